//! Finds the Rust items whose signatures differ between a crate on disk and the one that would replace it.

use std::collections::BTreeMap;
use std::path::Path;

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Fields, ImplItem, Item, TraitItem, Visibility};
use walkdir::WalkDir;

use crate::files::Files;

/// Each item's declaration, by its path.
type Declarations = BTreeMap<String, TokenStream>;

/// The Rust of the crate in this folder.
pub(super) fn sources(output: &Path) -> Files {
    let on_disk = WalkDir::new(output.join("src")).into_iter().flatten().filter_map(|entry| {
        let name = entry.path().strip_prefix(output).ok()?.to_str()?.to_owned();
        Some((name, std::fs::read(entry.path()).ok()?))
    });
    on_disk.collect()
}

/// A line for each item that both have.
pub(super) fn changed(output: &Path, files: &Files) -> Vec<String> {
    let on_disk = sources(output);
    let (earlier, now) = (declarations(&on_disk, files), declarations(files, &on_disk));
    let line = |(path, now): (&String, &TokenStream)| {
        let was = earlier.get(path).filter(|was| was.to_string() != now.to_string())?;
        Some(format!("{path}\n    was {}\n    now {}", printed(was), printed(now)))
    };
    now.iter().filter_map(line).collect()
}

/// Those in the files that `others` lacks, or has with other contents.
fn declarations(files: &Files, others: &Files) -> Declarations {
    let mut found = Declarations::new();
    for (name, contents) in files.iter().filter(|(name, contents)| others.get(*name) != Some(contents)) {
        let Some(inner) = name.strip_prefix("src/") else { continue };
        let module = inner.rsplit_once('/').map(|(folders, _)| folders.replace('/', "::") + "::").unwrap_or_default();
        let items = syn::parse_file(&String::from_utf8_lossy(contents)).map(|file| file.items).unwrap_or_default();
        for (name, declaration) in items.iter().flat_map(declared) {
            found.insert(format!("{module}{name}"), declaration);
        }
    }
    found
}

pub(super) fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

/// The names that an item declares, each with an item that has no body.
fn declared(item: &Item) -> Vec<(String, TokenStream)> {
    let function = |owner: &str, sig: &syn::Signature| (format!("{owner}{}", sig.ident), quote!(#sig {}));
    let constant = |owner: &str, name: &syn::Ident, ty: &syn::Type, value: &syn::Expr| {
        (format!("{owner}{name}"), quote!(const #name: #ty = #value;))
    };
    match item {
        Item::Fn(item) if is_public(&item.vis) => vec![function("", &item.sig)],
        Item::Const(item) if is_public(&item.vis) => vec![constant("", &item.ident, &item.ty, &item.expr)],
        Item::Type(syn::ItemType { ident, ty, .. }) => vec![(ident.to_string(), quote!(type #ident = #ty;))],
        Item::Struct(syn::ItemStruct { ident, fields: Fields::Named(fields), .. }) => {
            let public = fields.named.iter().filter(|field| is_public(&field.vis));
            let public = public.map(|syn::Field { ident, ty, .. }| quote!(#ident: #ty));
            vec![(ident.to_string(), quote!(struct #ident { #(#public),* }))]
        }
        Item::Trait(item) => {
            let method = |it: &TraitItem| {
                if let TraitItem::Fn(it) = it { Some(function(&format!("{}::", item.ident), &it.sig)) } else { None }
            };
            item.items.iter().filter_map(method).collect()
        }
        Item::Impl(block) if block.trait_.is_none() => {
            let syn::Type::Path(ty) = &*block.self_ty else { return Vec::new() };
            let owner = ty.path.segments.last().map(|last| format!("{}::", last.ident)).unwrap_or_default();
            let member = |member: &ImplItem| match member {
                ImplItem::Fn(it) if is_public(&it.vis) => Some(function(&owner, &it.sig)),
                ImplItem::Const(it) if is_public(&it.vis) => Some(constant(&owner, &it.ident, &it.ty, &it.expr)),
                _ => None,
            };
            block.items.iter().filter_map(member).collect()
        }
        _ => Vec::new(),
    }
}

/// On one line, and without the paths that a user would not write.
pub(super) fn printed(declaration: &TokenStream) -> String {
    let text =
        syn::parse2(declaration.clone()).map_or_else(|_| declaration.to_string(), |it| prettyplease::unparse(&it));
    let line = Vec::from_iter(text.split_whitespace()).join(" ");
    let line = [("( ", "("), (", )", ")"), ("< ", "<"), (", >", ">"), (", }", " }"), ("crate::", ""), ("abi::", "")]
        .iter()
        .fold(line, |line, (from, to)| line.replace(from, to));
    line.trim_end_matches(" {}").trim_end_matches(';').to_owned()
}
