//! Plain data, diagnostics, loading and the backend traits of the Kulisse scene engine.
