//! The `includeFor*` and `excludeFor*` attributes of nodes.

use kulisse_resource::Attribute;
use kulisse_resource::conditions::Condition;

use super::Spawn;

pub(super) fn condition_named(name: &str) -> Option<Condition> {
    (name.starts_with("includeFor") || name.starts_with("excludeFor")).then(|| Condition::named(name)).flatten()
}

impl Spawn<'_> {
    /// Whether a node is to be made. `list` is the value with its parameters filled in.
    pub(super) fn passes(&mut self, condition: Condition, written: Attribute<'_>, list: &str) -> bool {
        if list.trim().is_empty() {
            return true;
        }
        let (profile, capabilities) = &self.scene.circumstances;
        self.diagnostics.extend(condition.unknown_names(list).map(|warning| warning.at(written.value_location())));
        condition.passes(list, profile, capabilities).unwrap_or_else(|error| {
            self.diagnostics.push(error.into_diagnostic(written.name()).at(written.value_location()));
            false
        })
    }
}
