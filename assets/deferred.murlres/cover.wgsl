// Stretches a plane over the whole picture, wherever it is.

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) screen: vec2f,
}

@vertex
fn cover(@location(0) position: vec2f) -> Corner {
    return Corner(vec4f(position * 2, 0.5, 1), position * 2);
}
