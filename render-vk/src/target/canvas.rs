//! The images of one frame, and the barriers around its renderings.

use ash::vk;
use glam::UVec2;

use super::loan::Loan;
use super::swapchain::Handover;
use crate::gpu::{Commands, Semaphores, Use};

/// Whose image ends up with the picture.
pub(super) enum Route<'a> {
    Offscreen(vk::Image),
    Window(vk::Image, Handover),
    Caller(Loan<'a>),
}

pub(crate) struct Canvas<'a> {
    pub size: UVec2,
    /// Of `color` and `depth`.
    pub samples: vk::SampleCountFlags,
    pub color: vk::ImageView,
    pub depth: vk::ImageView,
    /// With several samples: the picture, into which the last rendering resolves `color`.
    pub resolve: Option<vk::ImageView>,
    /// Whether `color` begins with a picture to draw over, and so not with the frame's background.
    pub is_kept: bool,
    pub(super) route: Route<'a>,
    pub(super) multisampled_image: Option<vk::Image>,
    pub(super) depth_image: vk::Image,
}

impl Canvas<'_> {
    /// Those of the frame's submission.
    pub(crate) fn semaphores(&self) -> Semaphores<'_> {
        match &self.route {
            Route::Offscreen(_) => Semaphores::default(),
            Route::Window(_, handover) => Semaphores { waits: &handover.acquired, signals: &handover.drawn },
            Route::Caller(loan) => loan.destination.semaphores(),
        }
    }

    /// Whether the picture goes to a caller's image.
    pub(crate) fn is_lent(&self) -> bool {
        matches!(self.route, Route::Caller(_))
    }

    /// Takes a caller's image over, before all passes. `spread` draws the picture to spread into `color`.
    pub(crate) fn receive(&self, commands: Commands<'_>, spread: impl FnOnce()) {
        if let Route::Caller(loan) = &self.route {
            loan.receive(commands, self, spread);
        }
    }

    /// Makes the images drawable once earlier frames and reads are done with them.
    pub(crate) fn open(&self, commands: Commands<'_>) {
        match self.route {
            Route::Offscreen(image) => commands.transition(image, Use::COLOR.discarded(), Use::COLOR),
            Route::Window(image, _) => commands.transition(image, Use::PRESENT.discarded(), Use::COLOR),
            Route::Caller(_) => (),
        }
        if let Some(image) = self.multisampled_image.filter(|_| !self.is_kept) {
            commands.transition(image, Use::COLOR.discarded(), Use::COLOR);
        }
        commands.transition(self.depth_image, Use::DEPTH.discarded(), Use::DEPTH);
    }

    /// Lets a rendering go on from where an earlier one of this frame ended.
    pub(crate) fn resume(&self, commands: Commands<'_>) {
        commands.barrier(Use::COLOR.or(Use::DEPTH), Use::COLOR.or(Use::DEPTH));
    }

    pub(crate) fn close(&self, commands: Commands<'_>) {
        match &self.route {
            Route::Offscreen(_) => (),
            Route::Window(image, _) => commands.transition(*image, Use::COLOR, Use::PRESENT),
            Route::Caller(loan) => loan.give_back(commands, self.samples),
        }
    }
}
