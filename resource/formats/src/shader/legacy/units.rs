//! Numbers the texture units and the registers, as the old compilers did.

use std::collections::BTreeSet;

/// What a variable asks for.
pub(super) struct Claim {
    /// The first number, if the source names it.
    pub first: Option<u32>,
    pub count: u32,
}

/// The first number of each claim. Those that name none get what the others leave, in their order.
pub(super) fn assign(claims: &[Claim]) -> Vec<u32> {
    let named: BTreeSet<_> =
        claims.iter().filter_map(|claim| claim.first.map(|first| (first, first.saturating_add(claim.count)))).collect();
    let (mut named, mut next) = (named.into_iter().peekable(), 0_u32);
    let mut take = |count: u32| {
        while let Some((_, end)) = named.next_if(|&(first, _)| first < next.saturating_add(count)) {
            next = next.max(end);
        }
        let first = next;
        next = next.saturating_add(count);
        first
    };
    claims.iter().map(|claim| claim.first.unwrap_or_else(|| take(claim.count))).collect()
}
