//! The poses that a renderer keeps a copy of.

use std::ops::Range;

use foldhash::HashMap;
use glam::Vec4;
use kulisse_resource::render::Table;

/// Stretches of rows. Models come in few sizes, so a freed stretch waits for another of its length.
#[derive(Default)]
pub(crate) struct Palettes {
    rows: Vec<Vec4>,
    free: HashMap<usize, Vec<u32>>,
    unsent: Vec<Range<u32>>,
}

impl Palettes {
    pub(crate) fn allocate(&mut self, length: usize) -> Range<u32> {
        let start = self.free.get_mut(&length).and_then(Vec::pop).unwrap_or_else(|| {
            let start = self.rows.len();
            self.rows.resize(start + length, Vec4::ZERO);
            self.write(start as u32..self.rows.len() as u32);
            start as u32
        });
        start..start + length as u32
    }

    pub(crate) fn free(&mut self, rows: Range<u32>) {
        self.free.entry(rows.len()).or_default().extend((!rows.is_empty()).then_some(rows.start));
    }

    /// Rows to change.
    pub(crate) fn write(&mut self, rows: Range<u32>) -> &mut [Vec4] {
        self.unsent.extend((!rows.is_empty()).then(|| rows.clone()));
        &mut self.rows[rows.start as usize..rows.end as usize]
    }

    pub(crate) fn table(&mut self) -> Table<'_, Vec4> {
        self.unsent.sort_unstable_by_key(|rows| rows.start);
        self.unsent.dedup_by(|next, last| {
            let touches = next.start <= last.end;
            last.end = if touches { last.end.max(next.end) } else { last.end };
            touches
        });
        Table::new(&self.rows, &self.unsent)
    }

    /// Notes that the renderer has taken the last table.
    pub(crate) fn mark_sent(&mut self) {
        self.unsent.clear();
    }
}
