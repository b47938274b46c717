// The levels of an environment's cube map; see `src/environment`.

const ROUGHNESS_STEP = 0.6;
const FILTERED_LEVELS = 5.0;

// The level that holds what a surface of this roughness reflects.
fn level_for(roughness: f32, last_level: f32) -> f32 {
    let steps = min(FILTERED_LEVELS, last_level) - 1.0;
    let finest = pow(ROUGHNESS_STEP, steps);
    let filtered = last_level - log2(max(roughness, finest)) / log2(ROUGHNESS_STEP);
    // Below the finest lobe, the level goes by the lobe's width.
    let share = min(roughness / finest, 1.0);
    return filtered * share * share;
}

