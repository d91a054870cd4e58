//! A crate in memory, before it is written.

/// Contents by relative path, with `/` between folders.
pub(crate) type Files = std::collections::BTreeMap<String, Vec<u8>>;

/// What is below this folder is a symbolic link, and its contents are the path that it leads to.
pub(crate) const LINKS: &str = "linked";

pub(crate) fn is_link(name: &str) -> bool {
    std::path::Path::new(name).starts_with(LINKS)
}
