//! The tree of nodes. Its rows are listed when it changes, and a frame lays out only those that are in view.

use std::collections::HashMap;
use std::ops::Range;

use egui::{Align2, Key, ScrollArea, Sense, TextEdit, TextStyle, Ui, pos2, vec2};
use kulisse_graph::node::AttributeGroup;
use kulisse_graph::{NodeId, Scene, Value};

use super::icons::Icon;
use super::{Selection, lineage, presses};

const ROW_HEIGHT: f32 = 19.0;
const INDENT: f32 = 13.0;
/// What indenting leaves of a row, however deep it lies.
const LEAST_LABEL_WIDTH: f32 = 110.0;

#[derive(Clone, Copy)]
struct Row {
    node: NodeId,
    depth: u32,
    /// `None` for one that cannot be folded.
    is_open: Option<bool>,
    /// It is only listed since something below it passes the filter.
    is_context: bool,
}

#[derive(Default)]
pub(super) struct Tree {
    filter: String,
    /// The nodes that have been opened or closed. Of the others, those at the top and only children are open.
    folds: HashMap<NodeId, bool>,
    rows: Vec<Row>,
    /// The revision of the scene's tree that the rows are of; `None` if they are out of date.
    listed: Option<u64>,
    /// The rows that were wholly in view in the last frame.
    in_view: Range<usize>,
}

impl Tree {
    pub(super) fn show(&mut self, ui: &mut Ui, scene: &Scene, selection: &mut Selection) {
        let mut scroll = ScrollArea::vertical().id_salt("nodes").auto_shrink(false).animated(false);
        let filter = TextEdit::singleline(&mut self.filter).hint_text("Filter by id or tag");
        if ui.add(filter.desired_width(f32::INFINITY)).changed() {
            (self.listed, scroll) = (None, scroll.vertical_scroll_offset(0.0));
        }
        self.list(scene);
        for key in presses(ui) {
            self.follow_key(key, scene, selection);
            self.list(scene);
        }
        let revealed = selection.take_new(scene).and_then(|node| self.reveal(scene, node));
        if let Some(row) = revealed.filter(|row| !self.in_view.contains(row)) {
            let middle = (row as f32 + 0.5) * ROW_HEIGHT;
            scroll = scroll.vertical_scroll_offset((middle - ui.available_height() / 2.0).max(0.0));
        }
        if self.rows.is_empty() {
            ui.weak(if self.filter.is_empty() { "The scene has no nodes." } else { "No node matches." });
        }

        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let shown = scroll.show_rows(ui, ROW_HEIGHT, self.rows.len(), |ui, range| {
                range.for_each(|index| self.show_row(ui, scene, self.rows[index], selection));
            });
            let (top, height) = (shown.state.clamped_offset().y, shown.inner_rect.height());
            self.in_view = (top / ROW_HEIGHT).ceil() as usize..((top + height) / ROW_HEIGHT) as usize;
        });
    }

    fn show_row(&mut self, ui: &mut Ui, scene: &Scene, row: Row, selection: &mut Selection) {
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
        let (visuals, painter) = (ui.visuals(), ui.painter_at(rect));
        let is_selected = selection.get(scene) == Some(row.node);
        if is_selected || response.hovered() {
            let fill = if is_selected { visuals.selection.bg_fill } else { visuals.widgets.inactive.weak_bg_fill };
            painter.rect_filled(rect, 2.0, fill);
        }

        let fading = if !is_selected && (row.is_context || !scene.is_shown(row.node)) { 0.45 } else { 1.0 };
        let [strong, plain] = [visuals.strong_text_color(), visuals.text_color()].map(|it| it.gamma_multiply(fading));
        let indent = (row.depth as f32 * INDENT).min(rect.width() - LEAST_LABEL_WIDTH).max(0.0);
        let label = pos2(rect.left() + indent + INDENT + 4.0, rect.center().y);
        if let Some(is_open) = row.is_open {
            let icon = if is_open { Icon::Open } else { Icon::Closed };
            icon.paint(&painter, label - vec2(9.0, 0.0), 3.5, plain);
        }
        let text = |at, text: &str, color| {
            painter.text(at, Align2::LEFT_CENTER, text, TextStyle::Body.resolve(ui.style()), color)
        };
        let tag = scene.node_type(row.node).map_or("", |node_type| node_type.tag());
        let (name, color, remark) = match scene.id_of(row.node) {
            Some(id) => (id, strong, tag.to_owned()),
            None => (tag, plain, subject_of(scene, row.node).unwrap_or_default()),
        };
        let end = text(label, name, color).right();
        if !remark.is_empty() {
            text(pos2(end + 6.0, label.y), &remark, plain.gamma_multiply(0.7));
        }

        let Some(pointer) = response.interact_pointer_pos().filter(|_| response.clicked()) else { return };
        match row.is_open.filter(|_| pointer.x < label.x) {
            Some(is_open) => self.fold(row.node, !is_open),
            None if is_selected && response.double_clicked() => selection.wish_to_frame(),
            None => selection.set(scene, Some(row.node)),
        }
    }

    /// Up and down go through the rows. Right opens; left closes, or goes to the parent.
    fn follow_key(&mut self, key: Key, scene: &Scene, selection: &mut Selection) {
        if !matches!(key, Key::ArrowUp | Key::ArrowDown | Key::ArrowLeft | Key::ArrowRight) {
            return;
        }
        let selected = selection.get(scene).and_then(|node| self.position_of(node));
        let next = match selected.map(|index| (key, index, self.rows[index])) {
            None => Some(0),
            Some((Key::ArrowUp, index, _)) => index.checked_sub(1),
            Some((Key::ArrowRight, _, Row { node, is_open: Some(false), .. })) => return self.fold(node, true),
            Some((Key::ArrowLeft, _, Row { node, is_open: Some(true), .. })) => return self.fold(node, false),
            Some((Key::ArrowLeft, index, row)) => self.rows[..index].iter().rposition(|above| above.depth < row.depth),
            Some((Key::ArrowRight, _, Row { is_open: None, .. })) => None,
            Some((_, index, _)) => Some(index + 1),
        };
        if let Some(row) = next.and_then(|index| self.rows.get(index)) {
            selection.set(scene, Some(row.node));
        }
    }

    fn fold(&mut self, node: NodeId, is_open: bool) {
        self.folds.insert(node, is_open);
        self.listed = None;
    }

    /// Opens what lies above a node, drops a filter that hides it, and gives its row.
    fn reveal(&mut self, scene: &Scene, node: NodeId) -> Option<usize> {
        self.folds.extend(lineage(scene, node).skip(1).map(|above| (above, true)));
        self.position_of(node).or_else(|| {
            (self.filter, self.listed) = (String::new(), None);
            self.list(scene);
            self.position_of(node)
        })
    }

    fn position_of(&self, node: NodeId) -> Option<usize> {
        self.rows.iter().position(|row| row.node == node)
    }

    /// Brings the rows up to date.
    fn list(&mut self, scene: &Scene) {
        if self.listed.replace(scene.tree_revision()) == Some(scene.tree_revision()) {
            return;
        }
        self.folds.retain(|&node, _| scene.contains(node));
        self.rows.clear();
        let words: Vec<_> = self.filter.split_whitespace().map(str::to_lowercase).collect();
        let children = |node| scene.children(node).into_iter().flatten().peekable();
        // For each open node: its children that are still to come, and whether the first of them is.
        let mut open = vec![(children(scene.root()), true)];
        while let Some((siblings, is_first)) = open.last_mut() {
            let Some(node) = siblings.next() else {
                open.pop();
                // What is only context, and has nothing below it by now, is none.
                self.rows.pop_if(|row| row.is_context && row.depth as usize + 1 == open.len());
                continue;
            };
            let is_only_child = std::mem::take(is_first) && siblings.peek().is_none();
            let (depth, mut below) = (open.len() as u32 - 1, children(node));
            let is_open = (words.is_empty() && below.peek().is_some())
                .then(|| self.folds.get(&node).copied().unwrap_or(depth == 0 || is_only_child));
            self.rows.push(Row { node, depth, is_open, is_context: !matches(scene, node, &words) });
            if is_open.unwrap_or(!words.is_empty()) {
                open.push((below, true));
            }
        }
    }
}

/// The first node or resource that a node names, which tells those without an id apart.
fn subject_of(scene: &Scene, node: NodeId) -> Option<String> {
    let own = scene.node_type(node).ok()?.attributes().iter().filter(|it| it.group() == AttributeGroup::Own);
    own.filter_map(|attribute| scene.attribute(node, attribute.name()).ok()).find_map(|value| match value {
        Value::Node(other) => scene.id_of(other).map(str::to_owned),
        // An id in brackets was made up for a loose file, and says nothing.
        Value::Resource(handle) => {
            scene.library().id(handle)?.rsplit(':').next().filter(|id| !id.starts_with('(')).map(str::to_owned)
        }
        _ => None,
    })
}

/// Whether each word, which is in lower case, is part of the node's id or of its tag.
fn matches(scene: &Scene, node: NodeId, words: &[String]) -> bool {
    words.iter().all(|word| {
        let names = [scene.id_of(node), scene.node_type(node).ok().map(|node_type| node_type.tag())];
        names.into_iter().flatten().any(|name| name.to_lowercase().contains(word))
    })
}
