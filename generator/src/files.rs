//! A crate in memory, before it is written.

/// Contents by relative path, with `/` between folders.
pub(crate) type Files = std::collections::BTreeMap<String, Vec<u8>>;
