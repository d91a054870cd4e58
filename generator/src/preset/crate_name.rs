//! What a crate may be called.

pub(crate) const NAME_REMEDY: &str =
    "use ASCII letters, digits, `-` and `_`, start with a letter, and avoid Rust's keywords";

pub(crate) fn is_crate_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_')
        && syn::parse_str::<syn::Ident>(&name.replace('-', "_")).is_ok()
}
