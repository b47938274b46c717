//! Choosing a virtual path, and seeing the image there.

use egui::{Button, ColorImage, Popup, PopupCloseBehavior, ScrollArea, TextureHandle, TextureOptions, Ui};
use kulisse_resource::config::Hint;
use kulisse_resource::vfs::VirtualPath;
use kulisse_resource::{Image, PixelFormat};

use crate::Files;

const PREVIEW_SIDE: usize = 128;

/// A folder as it was when it was entered.
#[derive(Clone)]
struct Listing {
    folder: VirtualPath,
    folders: Vec<String>,
    files: Vec<String>,
}

impl Listing {
    fn of(files: &Files, folder: VirtualPath) -> Option<Self> {
        Some(Self { folders: files.vfs.list_folders(&folder).ok()?, files: files.vfs.list(&folder).ok()?, folder })
    }

    /// Of the folder that `text` names or lies in, or else of the working directory.
    fn around(files: &Files, text: &str) -> Option<Self> {
        let named =
            text.parse::<VirtualPath>().ok().map(|path| if files.vfs.is_file(&path) { path.folder() } else { path });
        let above = named.as_ref().map(VirtualPath::folder);
        [named, above, "".parse().ok()].into_iter().flatten().find_map(|folder| Self::of(files, folder))
    }
}

pub(super) fn browser(ui: &mut Ui, files: &Files, hint: &Hint, text: &mut String) {
    let (button, id) = (ui.button("…").on_hover_text("Browse"), ui.make_persistent_id("listing"));
    let popup = Popup::menu(&button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    popup.show(|ui| {
        let kept = ui.data(|data| data.get_temp::<Listing>(id)).filter(|_| !button.clicked());
        let Some(listing) = kept.or_else(|| Listing::around(files, text)) else { return ui.close() };
        let entered = entries(ui, &listing, *hint == Hint::Folder, text).and_then(|folder| Listing::of(files, folder));
        ui.data_mut(|data| data.insert_temp(id, entered.unwrap_or(listing)));
    });
    if *hint == Hint::Image {
        preview(ui, files, text);
    }
}

/// Gives the folder that is to be entered.
fn entries(ui: &mut Ui, listing: &Listing, wants_folder: bool, text: &mut String) -> Option<VirtualPath> {
    let (folder, mut entered, mut chosen) = (&listing.folder, None, None);
    ui.set_min_width(200.0);
    ui.weak(folder.to_string());
    ScrollArea::vertical().min_scrolled_height(240.0).max_height(240.0).auto_shrink([true, false]).show(ui, |ui| {
        let up = (!folder.path().is_empty()).then_some("..");
        for name in up.into_iter().chain(listing.folders.iter().map(String::as_str)) {
            if ui.button(format!("{name}/")).clicked() {
                entered = folder.join(name).ok();
            }
        }
        for name in listing.files.iter().filter(|_| !wants_folder) {
            if ui.button(name).clicked() {
                chosen = folder.join(name).ok();
            }
        }
    });
    if wants_folder && ui.add(Button::new("Choose this folder").selected(true)).clicked() {
        chosen = Some(folder.clone());
    }
    if let Some(path) = chosen {
        *text = path.to_string();
        ui.close();
    }
    entered
}

fn preview(ui: &mut Ui, files: &Files, text: &str) {
    let id = ui.make_persistent_id("preview");
    let kept = ui.data(|data| data.get_temp::<(String, Option<TextureHandle>)>(id)).filter(|(path, _)| path == text);
    let (_, texture) = kept.unwrap_or_else(|| {
        let texture = thumbnail(files, text).map(|image| ui.ctx().load_texture(text, image, TextureOptions::LINEAR));
        ui.data_mut(|data| data.insert_temp(id, (text.to_owned(), texture.clone())));
        (String::new(), texture)
    });
    if let Some(texture) = texture {
        let small = egui::Image::new(&texture).fit_to_exact_size(egui::Vec2::splat(ui.spacing().interact_size.y));
        ui.add(small).on_hover_ui(|ui| _ = ui.image(&texture));
    }
}

fn thumbnail(files: &Files, text: &str) -> Option<ColorImage> {
    let path = text.parse().ok().filter(|path| files.vfs.is_file(path))?;
    let mut decoding = files.clone();
    decoding.capabilities = decoding.capabilities.with_all(false);
    let content = decoding.read_mounted(&path);
    let image = content.get::<Image>().filter(|image| image.layout().format == PixelFormat::Rgba8)?;
    let (width, height) = (image.layout().width as usize, image.layout().height as usize);
    let step = width.max(height).div_ceil(PREVIEW_SIDE);
    let rows = image.surface(0)?.as_chunks::<4>().0.chunks(width).step_by(step);
    let texels: Vec<_> = rows.flat_map(|row| row.iter().step_by(step)).flatten().copied().collect();
    Some(ColorImage::from_rgba_unmultiplied([width.div_ceil(step), height.div_ceil(step)], &texels))
}
