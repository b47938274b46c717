//! One of a frame's tables, with a row added.

use std::ops::Range;

use kulisse_resource::render::Table;

/// It is a copy, which follows the original at the cost of the rows that change.
pub(super) struct Extended<T> {
    rows: Vec<T>,
    changed: Vec<Range<u32>>,
    /// How many of the original's rows the renderer has.
    pub(super) held: usize,
}

impl<T> Default for Extended<T> {
    fn default() -> Self {
        Self { rows: Vec::new(), changed: Vec::new(), held: 0 }
    }
}

impl<T: Copy> Extended<T> {
    pub(super) fn follow(&mut self, original: &Table<'_, T>, last: T) -> Table<'_, T> {
        let kept = self.held.min(original.rows.len()).min(self.rows.len().saturating_sub(1));
        self.rows.truncate(kept);
        self.rows.extend(original.rows[kept..].iter().chain([&last]));

        let runs = original.changed.iter().map(|run| run.start..run.end.min(kept as u32));
        self.changed.clear();
        self.changed.extend(runs.filter(|run| !run.is_empty()));
        for run in self.changed.iter().map(|run| run.start as usize..run.end as usize) {
            self.rows[run.clone()].copy_from_slice(&original.rows[run]);
        }
        self.changed.push(kept as u32..self.rows.len() as u32);
        Table::new(&self.rows, &self.changed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_renderer_that_takes_only_the_changed_rows_has_them_all() {
        let (mut copy, mut received) = (Extended::default(), [0; 8]);
        let steps: [(&[u8], &[Range<u32>]); 5] = [
            (&[1, 2], &[0..1, 1..2]),
            (&[7, 2, 3, 4], &[0..1, 3..4]),
            (&[7], &[]),
            (&[], &[]),
            (&[5, 6, 8], &[0..1, 1..3]),
        ];
        for (rows, changed) in steps {
            let table = copy.follow(&Table::new(rows, changed), 9);
            table.changed.iter().cloned().flatten().for_each(|row| received[row as usize] = table.rows[row as usize]);
            assert_eq!(received[..=rows.len()], [rows, &[9]].concat());
            copy.held = rows.len();
        }
    }
}
