//! What a lookup can fail with.

use crate::{Code, Diagnostic};

/// Why an id gave no resource.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LookupError {
    /// Nothing has this id.
    #[error("there is no resource `{id}`")]
    #[non_exhaustive]
    Missing {
        /// The id, as `package:id`.
        id: String,
        /// A similar id that exists.
        suggestion: Option<String>,
    },
    /// The resource is of another type.
    #[error("`{id}` is a resource of type {found}, not {expected}")]
    #[non_exhaustive]
    WrongKind {
        /// The id, as `package:id`.
        id: String,
        /// What was asked for.
        expected: &'static str,
        /// What is there.
        found: &'static str,
    },
    /// The package lists it, but loading it gave an error.
    #[error("`{id}` could not be loaded")]
    #[non_exhaustive]
    Broken {
        /// The id, as `package:id`.
        id: String,
    },
}

impl From<LookupError> for Diagnostic {
    fn from(error: LookupError) -> Self {
        match &error {
            LookupError::Missing { suggestion, .. } => Self::error(Code::MISSING_RESOURCE, error.to_string())
                .with_help(suggestion.as_ref().map(|id| format!("did you mean `{id}`?"))),
            LookupError::WrongKind { .. } => Self::error(Code::WRONG_KIND, error.to_string()),
            LookupError::Broken { .. } => Self::error(Code::MISSING_RESOURCE, error.to_string()),
        }
    }
}
