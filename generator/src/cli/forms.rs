//! Finds a C++ function's Rust forms in a crate's source, where the docs of each quote its signature.

use bstr::ByteSlice;
use quote::quote;
use syn::ext::IdentExt;
use syn::{Attribute, ImplItem, Item, Signature};

use super::signatures::{is_public, printed};
use crate::api::report::{Entry, Kind};
use crate::files::Files;

pub(super) struct Form {
    /// The path of its type or its module, with `::` at its end.
    owner: String,
    name: String,
    docs: String,
    pub declaration: String,
}

impl Form {
    fn new(owner: &str, signature: &Signature, attributes: &[Attribute]) -> Self {
        let text = |attribute: &Attribute| match &attribute.meta.require_name_value().ok()?.value {
            syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(text), .. }) => Some(text.value()),
            _ => None,
        };
        let (name, docs) = (signature.ident.unraw().to_string(), attributes.iter().filter_map(text).collect());
        Self { owner: owner.to_owned(), name, docs, declaration: printed(&quote!(#signature {})) }
    }

    /// The sentences in its docs about what it checks, which depends on the defaults that it leaves out.
    pub fn checks(&self) -> impl Iterator<Item = &str> {
        let sentence = |(start, _)| Some(&self.docs[start..start + self.docs[start..].find("`.")? + 2]);
        self.docs.match_indices("It checks that `").filter_map(sentence)
    }

    pub fn path(&self) -> String {
        format!("{}{}", self.owner, self.name)
    }

    /// An heir's copy of a method has the same docs, and another owner.
    pub fn is_of(&self, entry: &Entry) -> bool {
        let Some(rust) = entry.rust.as_ref().map(|rust| rust.replace("r#", "")) else { return false };
        let (owner, name) = rust.split_at(rust.rfind("::").map_or(0, |at| at + 2));
        let chooses_it =
            self.docs.split_once("calls one of these:").is_some_and(|(_, all)| all.contains(&format!("`{name}`")));
        let quotes_it = self.docs.contains(&format!("`{}`", entry.signature));
        owner.eq_ignore_ascii_case(&self.owner) && (quotes_it || chooses_it)
    }
}

fn forms_in(item: &Item, module: &str) -> Vec<Form> {
    match item {
        Item::Fn(function) if is_public(&function.vis) => vec![Form::new(module, &function.sig, &function.attrs)],
        Item::Impl(block) if block.trait_.is_none() => {
            let syn::Type::Path(ty) = &*block.self_ty else { return Vec::new() };
            let owner: String = ty.path.segments.iter().skip(1).map(|it| format!("{}::", it.ident.unraw())).collect();
            let form = |member: &ImplItem| match member {
                ImplItem::Fn(method) if is_public(&method.vis) => Some(Form::new(&owner, &method.sig, &method.attrs)),
                _ => None,
            };
            block.items.iter().filter_map(form).collect()
        }
        _ => Vec::new(),
    }
}

/// The functions of each file that has one of these texts.
fn near(files: &Files, texts: &[String]) -> Vec<Form> {
    let mut found = Vec::new();
    for (name, contents) in files.iter().filter(|(_, contents)| texts.iter().any(|text| contents.contains_str(text))) {
        let Some(inner) = name.strip_prefix("src/") else { continue };
        let module = inner.rsplit_once('/').map(|(folders, _)| folders.replace('/', "::") + "::").unwrap_or_default();
        let items = syn::parse_file(&contents.to_str_lossy()).map(|file| file.items).unwrap_or_default();
        found.extend(items.iter().flat_map(|item| forms_in(item, &module)));
    }
    found
}

/// Those of these entries, among others.
pub(super) fn of(files: &Files, entries: &[&Entry]) -> Vec<Form> {
    let has_functions = |entry: &&&Entry| entry.kind.is_callable() || entry.kind == Kind::Field;
    let callables = entries.iter().filter(has_functions).filter(|entry| entry.rust.is_some());
    near(files, &Vec::from_iter(callables.map(|entry| entry.signature.clone())))
}

/// Those whose Rust paths end with `path`.
pub(super) fn named(files: &Files, path: &str) -> Vec<Form> {
    let name = path.rsplit("::").next().unwrap_or(path);
    let starts = ["", "r#"].iter().flat_map(|raw| ['(', '<'].map(|next| format!("fn {raw}{name}{next}")));
    let mut forms = near(files, &Vec::from_iter(starts));
    forms.retain(|form| format!("::{}", form.path()).ends_with(&format!("::{path}")));
    forms
}
