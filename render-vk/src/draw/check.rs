//! Refuses a frame that would make the device read out of range.
//!
//! The indices inside an instance are not checked, since that would touch every row: the shaders clamp them.

use std::ops::Range;

use kulisse_resource::render::{Frame, RenderError, Table, Target, TargetFormat};

use crate::lighting::shadows_suit;
use crate::store::{GpuProgram, Store};

pub(crate) fn check(frame: &Frame<'_>, store: &Store) -> Result<(), RenderError> {
    require(is_sound(&frame.instances), "the changed instances are not ascending, disjoint and within their table")?;
    require(is_sound(&frame.parameters), "the changed parameters are not ascending, disjoint and within their table")?;
    require(is_sound(&frame.regions), "the changed regions are not ascending, disjoint and within their table")?;
    require(is_sound(&frame.lights), "the changed lights are not ascending, disjoint and within their table")?;
    require(is_sound(&frame.palettes), "the changed palettes are not ascending, disjoint and within their table")?;

    let highest = frame.order.iter().fold(0, |highest, &row| row.max(highest)) as usize;
    require(frame.order.is_empty() || highest < frame.instances.rows.len(), "the order names a missing instance")?;
    for pass in frame.passes {
        require(is_within(&pass.draws, frame.draws), "a pass's range lies outside the draws")?;
        pass.target.iter().try_for_each(|target| check_target(target, store))?;
        require(is_within(&pass.lighting.lamps, frame.lamps), "a pass's range lies outside the lamps")?;
        if let Some(id) = pass.lighting.environment.and_then(|environment| environment.texture) {
            require(
                store.textures.get(id)?.prefiltered_levels.is_some(),
                "an environment has another kind of texture",
            )?;
        }
        if let Some(map) = pass.lighting.shadow_map {
            require(store.textures.get(map)?.comparing_sampler.is_some(), "a shadow map is no target for depth")?;
        }
    }
    for lamp in frame.lamps {
        let light =
            frame.lights.rows.get(lamp.light as usize).ok_or(RenderError::Invalid("a lamp names a missing light"))?;
        require(is_within(&lamp.shadows, frame.shadows), "a lamp's range lies outside the shadows")?;
        require(
            shadows_suit(light.kind, lamp.shadows.len()),
            "a lamp has a number of shadows that its kind cannot have",
        )?;
    }
    for draw in frame.draws {
        require(is_within(&draw.instances, frame.order), "a draw's range lies outside the order")?;
        if let GpuProgram::Shader(program) = store.programs.get(draw.program)? {
            let rows = u64::from(draw.first_row) + draw.instances.len() as u64;
            let fits = rows.saturating_mul(program.row_words().into()) <= frame.uniforms.len() as u64;
            require(fits || draw.instances.is_empty(), "a draw's rows lie outside the uniforms")?;
        }
        require(draw.mapping.is_none_or(|it| (it as usize) < frame.mappings.len()), "a draw names a missing mapping")?;
        let can_deform = store.meshes.get(draw.mesh)?.deformation.is_some();
        require(can_deform || !draw.is_deformed, "a deformed draw has a mesh without bones or morph targets")?;
        for &texture in draw.textures.iter().flatten() {
            store.textures.get(texture)?;
        }
    }
    Ok(())
}

fn check_target(target: &Target, store: &Store) -> Result<(), RenderError> {
    let colors = target.colors.iter().flatten().map(|&id| (id, false));
    let mut size = None;
    for (id, is_depth) in colors.chain(target.depth.map(|id| (id, true))) {
        let texture = store.textures.get(id)?;
        let format = texture.target_format.ok_or(RenderError::Invalid("a pass draws into an uploaded texture"))?;
        require((format == TargetFormat::Depth) == is_depth, "a target mistakes colours and depth for each other")?;
        require(target.colors.iter().filter(|&&it| it == Some(id)).count() < 2, "a target has one texture twice")?;
        require(
            *size.get_or_insert(texture.image.size()) == texture.image.size(),
            "a target's textures differ in size",
        )?;
    }
    require(size.is_some(), "a target has no texture")
}

fn require(holds: bool, fault: &'static str) -> Result<(), RenderError> {
    if holds { Ok(()) } else { Err(RenderError::Invalid(fault)) }
}

fn is_within<T>(range: &Range<u32>, items: &[T]) -> bool {
    range.start <= range.end && range.end as usize <= items.len()
}

fn is_sound<T>(table: &Table<'_, T>) -> bool {
    let step = |(sound, end), run: &Range<u32>| (sound & (end <= run.start) & (run.start <= run.end), run.end);
    let (sound, end) = table.changed.iter().fold((true, 0), step);
    sound && end as usize <= table.rows.len()
}
