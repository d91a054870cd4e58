//! From C++ words to Rust identifiers.

use heck::{ToSnakeCase, ToUpperCamelCase};
use proc_macro2::{Ident, Span};
use sha2::{Digest, Sha256};

/// These cannot be raw identifiers.
const NEVER_RAW: [&str; 5] = ["self", "Self", "super", "crate", "_"];

/// Makes any text an identifier, raw or not.
pub(crate) fn legal(name: &str) -> String {
    let mut legal: String = name.chars().map(|c| if unicode_ident::is_xid_continue(c) { c } else { '_' }).collect();
    if !legal.starts_with(|c| c == '_' || unicode_ident::is_xid_start(c)) {
        legal.insert(0, '_');
    }
    if NEVER_RAW.contains(&&*legal) { legal + "_" } else { legal }
}

/// `name` has been through [`legal`].
pub(crate) fn ident(name: &str) -> Ident {
    let keyword = name.len() <= 8 && (name == "gen" || syn::parse_str::<Ident>(name).is_err());
    if keyword { Ident::new_raw(name, Span::call_site()) } else { Ident::new(name, Span::call_site()) }
}

/// The underscores before a name, the rest of it, and those after it.
fn split(name: &str) -> (&str, &str, &str) {
    let start = name.len() - name.trim_start_matches('_').len();
    let end = name.trim_end_matches('_').len().max(start);
    (&name[..start], &name[start..end], &name[end..])
}

/// Underscores at either end stay.
pub(crate) fn snake_text(name: &str) -> String {
    let (before, core, after) = split(name);
    if core.contains(char::is_uppercase) { format!("{before}{}{after}", core.to_snake_case()) } else { name.to_owned() }
}

pub(crate) fn snake(name: &str) -> String {
    legal(&snake_text(name))
}

pub(crate) fn upper(name: &str) -> String {
    if name.contains(char::is_lowercase) { legal(&snake(name).to_uppercase()) } else { legal(name) }
}

pub(crate) fn camel(name: &str) -> String {
    legal(&name.to_upper_camel_case())
}

/// A suffix goes before trailing underscores, which often mean "in place".
pub(crate) fn suffixed(name: &str, suffix: &str) -> String {
    let (before, core, after) = split(name);
    let suffix = suffix.trim_matches('_');
    legal(&format!("{before}{core}{}{suffix}{after}", if suffix.is_empty() { "" } else { "_" }))
}

/// Rustdoc names a file for each item, and an instance's arguments can be longer than a file's name may be.
pub(crate) fn shortened(name: String) -> String {
    const LONGEST: usize = 120;
    if name.len() <= LONGEST {
        return name;
    }
    let start: String = name.char_indices().take_while(|&(at, _)| at < LONGEST - 16).map(|(_, c)| c).collect();
    let digest: String = Sha256::digest(&name)[..4].iter().map(|byte| format!("{byte:02x}")).collect();
    format!("{}_{digest}", start.trim_end_matches('_'))
}
