//! Records each run of passes with one target as one Vulkan rendering, so that a tiled GPU reloads it no more often
//! than it must.

use kulisse_resource::render::{Frame, Pass, Rect, Target, TextureId};

use super::output::{confine, hdr_of, runs, viewport_of};
use super::plan::Step;
use super::rendering::Rendering;
use super::sky::Sky;
use super::{Plan, Recorder};
use crate::Statistics;
use crate::gpu::Use;
use crate::hdr::{BloomStep, Development};
use crate::lighting::eye;
use crate::store::Store;
use crate::target::Canvas;

/// Records a checked and planned frame, and counts what it draws.
pub(crate) fn record(
    mut recorder: Recorder<'_>,
    canvas: &Canvas,
    frame: &Frame<'_>,
    plan: &Plan,
    store: &Store,
) -> Statistics {
    if canvas.is_lent() {
        recorder.begin_section("take image");
        canvas
            .receive(recorder.commands, || plan.spread.iter().for_each(|spread| spread.record(&mut recorder, canvas)));
        recorder.end_section();
    }
    let canvas_runs = runs(frame).filter(|run| run[0].target.is_none()).count();
    let (developments, bloom_steps) = (&plan.darkroom.developments[..], &plan.darkroom.bloom_steps[..]);
    let (mut passes, mut number) =
        (Passes { recorder, frame, store, steps: &plan.steps, skies: &plan.skies, developments, bloom_steps }, 0);
    for run in runs(frame) {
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
    if canvas.is_lent() {
        passes.recorder.begin_section("return image");
        canvas.close(passes.recorder.commands);
        passes.recorder.end_section();
    } else {
        canvas.close(passes.recorder.commands);
    }
    passes.recorder.statistics
}

struct Passes<'a, 'r> {
    recorder: Recorder<'r>,
    frame: &'a Frame<'a>,
    store: &'a Store,
    /// Those of the passes to come.
    steps: &'a [Option<Step>],
    skies: &'a [Option<Sky>],
    developments: &'a [Development],
    bloom_steps: &'a [BloomStep],
}

impl Passes<'_, '_> {
    fn on_canvas(&mut self, canvas: &Canvas, run: &[Pass], is_first: bool, is_last: bool) {
        if is_first {
            canvas.open(self.recorder.commands);
        } else {
            canvas.resume(self.recorder.commands);
        }
        let rendering = Rendering {
            depth: Some(canvas.depth),
            resolve: canvas.resolve.filter(|_| is_last),
            first_color: (is_first && !canvas.is_kept).then_some(self.frame.background),
            first_depth: is_first.then_some(1.0),
            keeps_depth: !is_last,
            ..Rendering::new(canvas.size, canvas.color)
        };
        self.run(rendering, run);
    }

    fn on_textures(&mut self, target: &Target, run: &[Pass]) {
        let (commands, store) = (self.recorder.commands, self.store);
        let image = |id: Option<TextureId>| Some(&store.textures.get(id?).ok()?.image);
        let (colors, depth) = (target.colors.map(image), image(target.depth));
        let all = colors.iter().flatten().map(|&it| (it, Use::COLOR)).chain(depth.map(|it| (it, Use::DEPTH)));
        let any = all.clone().next().expect("a checked target has a texture").0;
        let (colors, depth) = (colors.map(|it| Some(it?.view())), depth.map(|it| it.view()));

        all.clone().for_each(|(image, usage)| commands.transition(image.raw(), Use::TEXTURE, usage));
        self.run(Rendering { colors, depth, ..Rendering::new(any.size(), any.view()) }, run);
        all.for_each(|(image, usage)| commands.transition(image.raw(), usage, Use::TEXTURE));
    }

    fn run(&mut self, target: Rendering, run: &[Pass]) {
        let Some(first) = run.first().filter(|pass| hdr_of(pass).is_some()) else { return self.draw(target, run) };
        let development = self.developments.split_off_first().expect("each HDR run has been planned");
        self.draw(development.open(&self.recorder, &target), run);
        development.close(&mut self.recorder, self.bloom_steps, &target, area_of(first, &target));
    }

    fn draw(&mut self, mut rendering: Rendering, run: &[Pass]) {
        let (commands, folded) = (self.recorder.commands, fold_clears(&mut rendering, run));
        // Loading counts towards the first pass, and storing towards the last.
        self.recorder.begin_section(run.first().map_or("background", |pass| pass.label));
        rendering.begin(commands);
        for (index, pass) in run.iter().enumerate() {
            if index > 0 {
                self.recorder.end_section();
                self.recorder.begin_section(pass.label);
            }
            let draws = &self.frame.draws[pass.draws.start as usize..pass.draws.end as usize];
            let steps = self.steps.split_off(..draws.len()).expect("each draw of each pass has been planned");
            let sky = self.skies.split_off_first().expect("each pass has been planned");
            let Some((viewport, area)) = viewport_of(pass, rendering.size).zip(area_of(pass, &rendering)) else {
                continue;
            };
            if index >= folded {
                rendering.clear(commands, pass, area);
            }
            self.recorder.set_viewport(viewport);
            sky.iter().for_each(|sky| sky.record(&mut self.recorder, area));
            self.recorder.set_camera(pass.camera.view_projection(), eye(&pass.camera));
            for (draw, step) in draws.iter().zip(steps) {
                if let Some(step) = step
                    && let Some(area) = confine(area, draw.scissor)
                    && let Ok(mesh) = self.store.meshes.get(draw.mesh)
                {
                    self.recorder.draw(draw, mesh, step, area);
                }
            }
        }
        rendering.end(commands);
        self.recorder.end_section();
    }
}

/// The pixels that a pass may touch, if there are any.
fn area_of(pass: &Pass, rendering: &Rendering) -> Option<Rect> {
    confine(viewport_of(pass, rendering.size)?, pass.scissor)
}

/// Lets a rendering begin with the whole-target clears that precede every draw, and counts the passes that had them.
fn fold_clears(rendering: &mut Rendering, run: &[Pass]) -> usize {
    let mut folded = 0;
    for pass in run {
        if area_of(pass, rendering) != Some(rendering.whole()) {
            break;
        }
        rendering.first_color = rendering.clear_color(pass).or(rendering.first_color);
        rendering.first_depth = pass.clear_depth.or(rendering.first_depth);
        folded += 1;
        if !pass.draws.is_empty() || pass.lighting.environment.is_some_and(|environment| environment.sky.is_some()) {
            break;
        }
    }
    folded
}
