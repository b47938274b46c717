//! Going to any time, forward or back.

mod history;

pub(super) use history::History;
use kulisse_animation::TimelineSettings;

use super::Scene;

const TICKS_PER_SECOND: f64 = 60.0;
/// The ticks of an hour. They get longer for a later time.
const MOST_TICKS: f64 = 3600.0 * TICKS_PER_SECOND;

/// How long the animation of a scene lasts.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Playtime {
    /// The seconds that the longest timeline or clip takes to reach its end, or the end of its first endless loop.
    pub seconds: f64,
    /// Whether any of them goes on for ever.
    pub is_endless: bool,
}

impl Scene {
    /// Has the scene note from now on what playing changes, so that [`Scene::seek`] can take all of it back.
    ///
    /// Call it before the first update. It slows down hooks, root motion and keys that write attributes.
    pub fn keep_history(&mut self) {
        self.history.get_or_insert_default();
    }

    /// Starts over and plays up to `time` in silence, in 60 ticks a second or in one if that comes to the same.
    ///
    /// Edits stay. Timelines that code has started are stopped, and the clips that it has chosen start over. Without a
    /// [history](Scene::keep_history), the effects of hooks, of root motion and of controllers that have ceased to run
    /// are not taken back. With one, that only goes for what a hook has removed or reparented.
    ///
    /// ```
    /// # use kulisse_graph::{NodeBuilder, Scene};
    /// let mut scene = Scene::new();
    /// let clock = NodeBuilder::new("Timeline").with("endTime", 2).with("startOnActivate", true);
    /// let clock = scene.spawn(scene.root(), &clock)?;
    /// scene.keep_history();
    /// scene.update(5.0);
    /// scene.seek(0.5);
    /// assert_eq!((scene.time(), scene.timeline(clock)?.time()), (0.5, 0.5));
    /// # Ok::<(), kulisse_graph::SceneError>(())
    /// ```
    pub fn seek(&mut self, time: f64) {
        let time = if time.is_finite() { time.max(0.0) } else { 0.0 };
        let cues = self.voices.take_cues();
        self.start_over();
        let rate = if self.depends_on_ticks() { TICKS_PER_SECOND.min(MOST_TICKS / time) } else { 0.0 };
        // A remainder that is only rounding joins the tick before it.
        for tick in 1..(time * rate - 1e-7).ceil() as u32 {
            self.update(f64::from(tick) / rate - self.time);
        }
        self.update(time - self.time);
        self.time = time;
        self.take_events().for_each(drop);
        self.skip_audio();
        self.voices.resume_cues(cues, time);
    }

    /// How long its timelines and the clips of its models last; `None` if nothing takes any time.
    pub fn playtime(&self) -> Option<Playtime> {
        let timelines = self.clocks.timelines().map(|timeline| playtime_of(timeline.settings()));
        let playbacks = self.figures.rows.iter().flatten().flat_map(|figure| figure.animator.playbacks());
        let clips = playbacks.map(|playback| Playtime {
            seconds: f64::from(playback.clip().duration() / playback.speed.abs()),
            is_endless: playback.looping,
        });
        timelines
            .chain(clips)
            .filter(|playtime| playtime.seconds.is_normal())
            .reduce(|a, b| Playtime { seconds: a.seconds.max(b.seconds), is_endless: a.is_endless || b.is_endless })
    }

    fn start_over(&mut self) {
        self.follow_library();
        self.undo_history();
        self.clocks.start_over();
        self.trackers = Default::default();
        for number in 0..self.figures.rows.len() {
            let Some(figure) = &mut self.figures.rows[number] else { continue };
            let playbacks = figure.animator.layers_mut().iter_mut().flat_map(|layer| layer.playbacks_mut());
            playbacks.for_each(|playback| _ = playback.seek(0.0));
            let offset = figure.instance.time_offset.into();
            figure.own_playback().into_iter().for_each(|playback| _ = playback.seek(offset));
            self.figures.wake(number as u32);
        }
        self.time = 0.0;
        self.catch_up();
    }

    /// Whether one long tick may end elsewhere than many short ones.
    fn depends_on_ticks(&self) -> bool {
        let mut tracking = self.layout.tracking.iter().filter_map(|home| self.layout.rules.get(home)?.tracking);
        !self.hooked.is_empty()
            || self.clocks.any_has_parent()
            || self.has_keys_that_switch()
            || tracking.any(|tracking| tracking.damping > 0.0)
            || self.figures.rows.iter().flatten().any(|figure| figure.instance.root_motion.is_some())
    }
}

fn playtime_of(settings: TimelineSettings) -> Playtime {
    let TimelineSettings { start_time: start, end_time: end, loops, .. } = settings;
    let within = |time: f64| time.clamp(start.min(end), start.max(end));
    let (from, to) = (settings.loop_start.map_or(start, within), settings.loop_end.map_or(end, within));
    let way = match loops {
        ..0 => (to - start).abs(),
        _ => (end - start).abs() + (to - from).abs() * f64::from(loops.max(1) - 1),
    };
    Playtime { seconds: way / settings.time_scale.abs(), is_endless: loops < 0 }
}
