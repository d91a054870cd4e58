//! An item's doc comment and attributes.

use proc_macro2::TokenStream;
use quote::quote;

use crate::api::{Docs, Hazard};
use crate::emit::comment;

pub(super) fn lines(lines: impl IntoIterator<Item = String>) -> TokenStream {
    let lines = lines.into_iter().map(|line| if line.is_empty() { line } else { format!(" {line}") });
    quote!(#(#[doc = #lines])*)
}

pub(super) fn attributes(docs: &Docs, name: &str, hazards: &[Hazard]) -> TokenStream {
    let mut paragraphs: Vec<Vec<String>> = docs.comment.iter().map(|raw| comment::markdown(raw)).collect();
    if !docs.signature.is_empty() {
        let place =
            if docs.header.is_empty() { String::new() } else { format!(", in {}", comment::code_span(&docs.header)) };
        paragraphs.push(vec![format!("{}{place}.", comment::code_span(&docs.signature))]);
    }
    paragraphs
        .extend(docs.notes.iter().map(ToString::to_string).reduce(|all, note| all + " " + &note).map(|all| vec![all]));
    if !hazards.is_empty() {
        // A hazard may be a preset's own text.
        paragraphs.push(
            ["# Safety".to_owned()]
                .into_iter()
                .chain(hazards.iter().map(|hazard| comment::text(&hazard.to_string()).replace("\\`", "`")))
                .collect(),
        );
    }
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    let text = lines(paragraphs.join(&String::new()));
    let alias = &docs.alias;
    let alias =
        (!alias.is_empty() && alias != name && !alias.contains(['"', '\''])).then(|| quote!(#[doc(alias = #alias)]));
    let deprecated = docs.deprecated.then(|| quote!(#[deprecated]));
    quote!(#text #alias #deprecated)
}
