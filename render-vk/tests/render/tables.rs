//! Rows that are retained from frame to frame. Each pixel of the target has an instance of its own.

use std::ops::Range;

use kulisse_resource::render::{Draw, Identity, Instance, Outcome, Table};

use crate::stage::*;

const SIDE: u32 = 32;
const CELLS: u32 = SIDE * SIDE;

pub(crate) struct Grid {
    pub stage: Stage,
    owner: Identity,
}

impl Grid {
    pub(crate) fn new(cells: u32) -> Self {
        let mut stage = Stage::new(SIDE);
        stage.parameters = [RED, GREEN, BLUE].map(diffuse).into();
        stage.draws.push(Draw::new(stage.plain, stage.square, 0..0));
        stage.passes[0].draws = 0..1;
        let mut grid = Self { stage, owner: Identity::unique() };
        grid.resize(cells);
        grid.render(&[]);
        grid
    }

    /// Cells that are added are red.
    fn resize(&mut self, cells: u32) {
        let cell = |i| Instance::new(on_pixels(SIDE, i % SIDE..i % SIDE + 1, i / SIDE..i / SIDE + 1));
        let stage = &mut self.stage;
        stage.instances.truncate(cells as usize);
        stage.instances.extend((stage.instances.len() as u32..cells).map(cell));
        (stage.order, stage.draws[0].instances) = ((0..cells).rev().collect(), 0..cells);
    }

    pub(crate) fn paint(&mut self, rows: &[Range<u32>], parameters: u32) {
        rows.iter().cloned().flatten().for_each(|row| self.stage.instances[row as usize].parameters = parameters);
    }

    pub(crate) fn render(&mut self, changed: &[Range<u32>]) -> Outcome {
        let owner = self.owner;
        self.stage.render(|frame| (frame.owner, frame.instances.changed) = (owner, changed)).unwrap()
    }

    fn shown(&mut self) -> String {
        self.stage.read().sketch().replace('/', "").trim_end_matches('.').into()
    }

    fn painted(&self) -> String {
        self.stage.instances.iter().map(|instance| ['R', 'G', 'B'][instance.parameters as usize]).collect()
    }
}

pub(crate) fn every(step: usize, first: u32, length: u32) -> Vec<Range<u32>> {
    (first..=CELLS - length).step_by(step).map(|row| row..row + length).collect()
}

#[test]
fn only_listed_rows_are_uploaded() {
    let mut grid = Grid::new(6);
    grid.paint(&[0..6], 1);
    grid.render(&[1..2, 2..2, 3..5]);
    assert_eq!(grid.shown(), "RGRGGR");

    let statistics = grid.stage.renderer.statistics();
    assert_eq!((statistics.draws, statistics.instances, statistics.triangles), (1, 6, 12));
    assert_eq!(statistics.uploaded_bytes, 3 * 64 + 6 * 4);
}

#[test]
fn changes_of_every_pattern_add_up_over_frames_in_flight() {
    let mut grid = Grid::new(CELLS);
    let patterns = [every(3, 0, 1), every(500, 7, 90), every(7, 1, 3), vec![], every(2, 1, 1), every(13, 0, 1)];
    for (frame, changed) in (1..).zip(patterns) {
        grid.paint(&changed, frame % 3);
        grid.render(&changed);
    }
    let painted = grid.painted();
    assert_eq!(grid.shown(), painted);

    grid.paint(&[0..CELLS], 2);
    grid.render(&[]);
    assert_eq!(grid.shown(), painted);
}

#[test]
fn a_table_keeps_its_rows_as_it_grows_and_shrinks() {
    let mut grid = Grid::new(2);
    for (frame, cells) in (1..).zip([5, 40, 45, 3, 50, CELLS]) {
        let before = grid.stage.instances.len() as u32;
        grid.resize(cells);
        let changed = [frame % 2..frame % 2 + 1, before.min(cells)..cells];
        grid.paint(&changed, frame % 3);
        grid.render(&changed);
        assert_eq!(grid.shown(), grid.painted(), "with {cells} rows");
    }
}

#[test]
fn another_owner_replaces_every_row() {
    let mut grid = Grid::new(4);
    grid.paint(&[0..4], 1);
    grid.stage.parameters[1] = diffuse(BLUE);
    grid.owner = Identity::unique();
    grid.render(&[1..2]);
    assert_eq!(grid.shown(), "BBBB");
}

#[test]
fn parameters_are_retained_and_an_empty_table_reads_as_white() {
    let mut grid = Grid::new(2);
    grid.paint(&[1..2], 1);
    grid.render(&[1..2]);
    let (owner, blues, first) = (grid.owner, [diffuse(BLUE); 3], [0..1]);
    let changes: [(_, &[_], _); 3] = [(&blues[..], &first, "BG"), (&[], &[], "WW"), (&blues[..1], &first, "BB")];
    for (rows, changed, shown) in changes {
        grid.stage.render(|frame| (frame.owner, frame.parameters) = (owner, Table::new(rows, changed))).unwrap();
        assert_eq!(grid.shown(), shown);
    }
}

#[test]
fn a_skipped_frame_takes_no_rows() {
    let mut grid = Grid::new(3);
    grid.stage.renderer.resize(glam::UVec2::ZERO).unwrap();
    grid.paint(&[0..1], 1);
    assert_eq!(grid.render(&[0..1]), Outcome::Skipped);
    grid.stage.renderer.resize(glam::UVec2::splat(SIDE)).unwrap();
    grid.paint(&[2..3], 2);
    grid.render(&[0..1, 2..3]);
    assert_eq!(grid.shown(), "GRB");
}
