//! The window and its renderer, kept as the game asks for them.

use std::sync::Arc;

use kulisse_render_vk::VulkanRenderer;
use kulisse_resource::glam::UVec2;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event_loop::ActiveEventLoop;
use winit::window::{CursorGrabMode, Fullscreen, Window};

use super::{WindowOptions, display};
use crate::{Error, game};

/// X11 counts pixels in 16 signed bits.
const LONGEST_SIDE: u32 = i16::MAX as u32;

pub(crate) struct Screen {
    pub(crate) renderer: VulkanRenderer,
    pub(crate) window: Arc<Window>,
    /// What the window has been told.
    applied: game::Window,
}

impl Screen {
    pub(super) fn open(events: &ActiveEventLoop, options: &WindowOptions) -> Result<Self, Error> {
        let size: Size = match options.size {
            None => LogicalSize::new(1280, 720).into(),
            Some(size) if size.max_element() <= LONGEST_SIDE => PhysicalSize::new(size.x.max(1), size.y.max(1)).into(),
            Some(_) => return Err(Error::Window(format!("a side cannot be longer than {LONGEST_SIDE} pixels"))),
        };
        let attributes = Window::default_attributes().with_title(&options.title).with_inner_size(size);
        let attributes = attributes.with_fullscreen(full_screen(options.is_full_screen));
        let window = Arc::new(events.create_window(attributes).map_err(|error| Error::Window(display::cause(&error)))?);
        let renderer = VulkanRenderer::for_window(window.clone(), pixels(window.inner_size()), &options.renderer)?;
        Ok(Self { renderer, window, applied: options.first_wishes() })
    }

    pub(super) fn follow(&mut self, wanted: &game::Window) {
        let Self { renderer, window, applied } = self;
        if applied.title != wanted.title {
            applied.title.clone_from(&wanted.title);
            window.set_title(&wanted.title);
        }
        if std::mem::replace(&mut applied.is_full_screen, wanted.is_full_screen) != wanted.is_full_screen {
            window.set_fullscreen(full_screen(wanted.is_full_screen));
        }
        renderer.set_vsync(wanted.vsync);
        // Another window may have the cursor while it has the focus. A refusal is tried again in the next frame.
        let captures = wanted.captures_cursor && window.has_focus();
        if applied.captures_cursor != captures {
            // Each system offers at least one of the two ways to hold it.
            let modes =
                if captures { [CursorGrabMode::Locked, CursorGrabMode::Confined] } else { [CursorGrabMode::None; 2] };
            if modes.into_iter().any(|mode| window.set_cursor_grab(mode).is_ok()) {
                applied.captures_cursor = captures;
                window.set_cursor_visible(!captures);
            }
        }
    }
}

pub(super) fn pixels(size: PhysicalSize<u32>) -> UVec2 {
    UVec2::new(size.width, size.height)
}

fn full_screen(is_on: bool) -> Option<Fullscreen> {
    is_on.then_some(Fullscreen::Borderless(None))
}
