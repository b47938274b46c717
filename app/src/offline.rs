//! Playing without a wall clock: the same calls give the same pictures and sound.

use kulisse_graph::Scene;
use kulisse_render_vk::VulkanRenderer;
use kulisse_resource::Image;
use kulisse_resource::audio::AudioOutput;

use crate::Error;

/// A remainder this short is rounding, and joins the tick before it.
const SLIVER: f64 = 1e-9;

/// Plays a scene up to the scene time `until`, in ticks of `1 / ticks_per_second` and a partial one at the end.
///
/// A time that is past or not finite gives one empty tick.
///
/// ```
/// let mut scene = kulisse::Scene::new();
/// kulisse::advance(&mut scene, 0.625, 4, &mut kulisse::audio::Silence::new())?;
/// assert_eq!(scene.time(), 0.625);
/// # Ok::<(), kulisse::Error>(())
/// ```
pub fn advance(scene: &mut Scene, until: f64, ticks_per_second: u32, audio: &mut dyn AudioOutput) -> Result<(), Error> {
    let start = scene.time();
    let until = if until.is_finite() { until } else { start };
    for tick in 1_u64.. {
        // Multiplying keeps the error of one tick out of the next.
        let end = start + tick as f64 / f64::from(ticks_per_second.max(1));
        let is_last = end > until - SLIVER;
        scene.update(if is_last { until } else { end } - scene.time());
        scene.play_audio(audio)?;
        if is_last {
            break;
        }
    }
    Ok(())
}

/// Draws a scene as it stands with an offscreen renderer. The picture is RGBA8, and opaque as a window would show it
/// unless the renderer has a transparent [background](kulisse_render_vk::Options::background).
pub fn render_image(scene: &mut Scene, renderer: &mut VulkanRenderer) -> Result<Image, Error> {
    scene.draw(renderer)?;
    let mut image = renderer.read_pixels()?;
    if !renderer.is_transparent() {
        image.data_mut().as_chunks_mut().0.iter_mut().for_each(|[_, _, _, alpha]| *alpha = u8::MAX);
    }
    Ok(image)
}
