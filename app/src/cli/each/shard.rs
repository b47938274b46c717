//! One share of the files.

use std::path::Path;
use std::str::FromStr;

/// A file's share depends on its name alone: not on the machine, nor on which other files there are.
#[derive(Clone, Copy)]
pub(super) struct Shard {
    /// From 1.
    number: u32,
    count: u32,
}

impl Shard {
    pub(super) fn holds(self, name: &Path) -> bool {
        let parts: Vec<_> = name.iter().map(|part| part.to_string_lossy()).collect();
        let [a, b, c, d, ..] = *blake3::hash(parts.join("/").as_bytes()).as_bytes();
        u32::from_be_bytes([a, b, c, d]) % self.count + 1 == self.number
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let both = text.split_once('/').and_then(|(number, count)| number.parse().ok().zip(count.parse().ok()));
        let shard = both.filter(|&(number, count)| (1..=count).contains(&number));
        shard.map(|(number, count)| Self { number, count }).ok_or("expected K/N with K from 1 to N, as in 2/8")
    }
}
