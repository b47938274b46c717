//! The look: a dark house, and one warm light.

use std::sync::Arc;

use egui::{Color32, FontData, FontDefinitions, FontFamily, FontId, Margin, Shadow, Stroke, Style, TextStyle, vec2};
use kulisse_graph::node::Typeface;

pub(crate) const ACCENT: Color32 = Color32::from_rgb(0xf2, 0xa9, 0x3b);
pub(crate) const WELL: Color32 = Color32::from_rgb(0x12, 0x13, 0x17);
const PANEL: Color32 = Color32::from_rgb(0x1c, 0x1e, 0x24);
const POPUP: Color32 = Color32::from_rgb(0x23, 0x26, 0x2e);
const LINE: Color32 = Color32::from_rgb(0x33, 0x37, 0x42);
const TEXT: Color32 = Color32::from_rgb(0xc9, 0xcd, 0xd6);
const BRIGHT: Color32 = Color32::from_rgb(0xf4, 0xf5, 0xf8);

const BOLD: &str = "bold";

pub(crate) fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD.into()))
}

pub(super) fn apply(context: &egui::Context) {
    context.set_fonts(fonts());
    context.set_theme(egui::Theme::Dark);
    context.style_mut_of(egui::Theme::Dark, |style| {
        set_sizes(style);
        set_colors(&mut style.visuals);
    });
}

/// The scene's own font stands in for all of egui's.
fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::empty();
    let faces = [
        ("regular", Typeface::Regular, vec![FontFamily::Proportional, FontFamily::Monospace]),
        (BOLD, Typeface::Bold, vec![FontFamily::Name(BOLD.into())]),
    ];
    for (name, face, families) in faces {
        fonts.font_data.insert(name.to_owned(), Arc::new(FontData::from_static(face.embedded_file())));
        fonts.families.extend(families.into_iter().map(|family| (family, vec![name.to_owned()])));
    }
    fonts
}

fn set_sizes(style: &mut Style) {
    let plain = [TextStyle::Body, TextStyle::Button, TextStyle::Monospace].map(|it| (it, FontId::proportional(13.0)));
    style.text_styles.extend(plain);
    style.text_styles.extend([(TextStyle::Small, FontId::proportional(11.0)), (TextStyle::Heading, bold(14.0))]);
    style.interaction.selectable_labels = false;
    let spacing = &mut style.spacing;
    (spacing.item_spacing, spacing.button_padding) = (vec2(8.0, 4.0), vec2(7.0, 2.0));
    (spacing.interact_size.y, spacing.menu_margin, spacing.slider_rail_height) = (22.0, Margin::same(8), 4.0);
}

fn set_colors(visuals: &mut egui::Visuals) {
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, POPUP, WELL);
    (visuals.faint_bg_color, visuals.window_stroke) = (POPUP, Stroke::new(1.0, LINE));
    (visuals.hyperlink_color, visuals.warn_fg_color) = (ACCENT, ACCENT);
    visuals.error_fg_color = Color32::from_rgb(0xff, 0x6b, 0x68);
    visuals.selection.bg_fill = Color32::from_rgb(0x7a, 0x54, 0x1c);
    visuals.selection.stroke = Stroke::new(1.0, Color32::from_rgb(0xff, 0xe6, 0xbd));
    visuals.text_cursor.stroke.color = ACCENT;
    visuals.popup_shadow = Shadow { offset: [0, 4], blur: 14, spread: 0, color: Color32::from_black_alpha(110) };
    (visuals.window_shadow, visuals.slider_trailing_fill) = (visuals.popup_shadow, true);

    let widgets = &mut visuals.widgets;
    let raised = Color32::from_rgb(0x40, 0x45, 0x53);
    for (widget, fill, text) in [
        (&mut widgets.noninteractive, PANEL, TEXT),
        (&mut widgets.inactive, Color32::from_rgb(0x30, 0x34, 0x3f), TEXT),
        (&mut widgets.hovered, raised, BRIGHT),
        (&mut widgets.active, Color32::from_rgb(0x50, 0x56, 0x67), BRIGHT),
        (&mut widgets.open, raised, BRIGHT),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke.color) = (fill, fill, text);
        (widget.corner_radius, widget.bg_stroke.color) = (4.into(), fill);
    }
    widgets.noninteractive.bg_stroke.color = LINE;
}
