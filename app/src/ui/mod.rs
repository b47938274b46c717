//! Panels, toolbars and settings for tools, through [`egui`].

pub use egui;
