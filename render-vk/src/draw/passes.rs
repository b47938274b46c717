//! Records each run of passes with one target as one Vulkan rendering, so that a tiled GPU reloads it no more often
//! than it must.

use glam::{Vec3, Vec4, Vec4Swizzles};
use kulisse_resource::render::{Camera, Frame, Pass, Rect, Target, TextureId};

use super::plan::Step;
use super::rendering::{Rendering, rectangle};
use super::{Plan, Recorder};
use crate::Statistics;
use crate::gpu::Use;
use crate::store::Store;
use crate::target::Canvas;

/// Records a checked and planned frame, and counts what it draws.
pub(crate) fn record(
    recorder: Recorder<'_>,
    canvas: &Canvas,
    frame: &Frame<'_>,
    plan: &Plan,
    store: &Store,
) -> Statistics {
    let runs = frame.passes.chunk_by(|one, next| one.target == next.target);
    let canvas_runs = runs.clone().filter(|run| run[0].target.is_none()).count();
    let (mut passes, mut number) = (Passes { recorder, frame, store, steps: &plan.0 }, 0);
    for run in runs {
        if let Some(target) = &run[0].target {
            passes.on_textures(target, run);
        } else {
            number += 1;
            passes.on_canvas(canvas, run, number == 1, number == canvas_runs);
        }
    }
    if canvas_runs == 0 {
        passes.on_canvas(canvas, &[], true, true);
    }
    canvas.close(passes.recorder.commands);
    passes.recorder.statistics
}

struct Passes<'a, 'r> {
    recorder: Recorder<'r>,
    frame: &'a Frame<'a>,
    store: &'a Store,
    /// Those of the passes to come.
    steps: &'a [Option<Step>],
}

impl Passes<'_, '_> {
    fn on_canvas(&mut self, canvas: &Canvas, run: &[Pass], is_first: bool, is_last: bool) {
        if is_first {
            canvas.open(self.recorder.commands);
        } else {
            canvas.resume(self.recorder.commands);
        }
        let (first_color, first_depth) = is_first.then_some((self.frame.background, 1.0)).unzip();
        let (colors, depth) = ([Some(canvas.color), None, None, None], Some(canvas.depth));
        self.run(Rendering { size: canvas.size, colors, depth, first_color, first_depth, keeps_depth: !is_last }, run);
    }

    fn on_textures(&mut self, target: &Target, run: &[Pass]) {
        let (commands, store) = (self.recorder.commands, self.store);
        let image = |id: Option<TextureId>| Some(&store.textures.get(id?).ok()?.image);
        let (colors, depth) = (target.colors.map(image), image(target.depth));
        let all = colors.iter().flatten().map(|&it| (it, Use::COLOR)).chain(depth.map(|it| (it, Use::DEPTH)));
        let size = all.clone().next().expect("a checked target has a texture").0.size();
        let (colors, depth) = (colors.map(|it| Some(it?.view())), depth.map(|it| it.view()));

        all.clone().for_each(|(image, usage)| commands.transition(image.raw(), Use::TEXTURE, usage));
        self.run(Rendering { size, colors, depth, first_color: None, first_depth: None, keeps_depth: true }, run);
        all.for_each(|(image, usage)| commands.transition(image.raw(), usage, Use::TEXTURE));
    }

    fn run(&mut self, mut rendering: Rendering, run: &[Pass]) {
        let (commands, folded) = (self.recorder.commands, fold_clears(&mut rendering, run));
        rendering.begin(commands);
        for (index, pass) in run.iter().enumerate() {
            let draws = &self.frame.draws[pass.draws.start as usize..pass.draws.end as usize];
            let steps = self.steps.split_off(..draws.len()).expect("each draw of each pass has been planned");
            let Some(area) = confine(rendering.whole(), pass.scissor) else { continue };
            if index >= folded {
                rendering.clear(commands, pass, area);
            }
            self.recorder.set_camera(pass.camera.view_projection(), eye(&pass.camera));
            for (draw, step) in draws.iter().zip(steps) {
                if let Some(step) = step
                    && let Some(area) = confine(area, draw.scissor)
                    && let Ok(mesh) = self.store.meshes.get(draw.mesh)
                {
                    self.recorder.draw(draw, mesh, step, rectangle(area));
                }
            }
        }
        rendering.end(commands);
    }
}

/// Lets a rendering begin with the whole-target clears that precede every draw, and counts the passes that had them.
fn fold_clears(rendering: &mut Rendering, run: &[Pass]) -> usize {
    let (whole, mut folded) = (rendering.whole(), 0);
    for pass in run.iter().take_while(|pass| confine(whole, pass.scissor) == Some(whole)) {
        rendering.first_color = pass.clear_color.or(rendering.first_color);
        rendering.first_depth = pass.clear_depth.or(rendering.first_depth);
        folded += 1;
        if !pass.draws.is_empty() {
            break;
        }
    }
    folded
}

/// The part of `area` that a scissor leaves, if there is any.
fn confine(area: Rect, scissor: Option<Rect>) -> Option<Rect> {
    let scissor = scissor.unwrap_or(area);
    let origin = area.origin.max(scissor.origin);
    let size = (area.origin + area.size).min(scissor.origin.saturating_add(scissor.size)).saturating_sub(origin);
    (size.min_element() > 0).then_some(Rect { origin, size })
}

/// Where the rays of a camera meet: at a point, or for parallel rays in a direction.
fn eye(camera: &Camera) -> Vec4 {
    if camera.projection.row(3).xyz() == Vec3::ZERO {
        camera.world.matrix3.z_axis.extend(0.0)
    } else {
        camera.world.translation.extend(1.0)
    }
}
