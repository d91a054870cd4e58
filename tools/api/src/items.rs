//! What a program may rely on of one item, a line for each fact. Parameters' names and bodies are no part of it.

use proc_macro2::TokenTree;
use quote::{ToTokens, quote};
use syn::{Attribute, Fields, FnArg, ImplItem, Item, ItemImpl, ItemMacro, Signature, TraitItem, Visibility};

/// What `#[name(…)]` holds, with no spaces.
pub fn attributes<'a>(all: &'a [Attribute], name: &'a str) -> impl Iterator<Item = String> + 'a {
    let lists = all.iter().filter(move |attribute| attribute.path().is_ident(name));
    lists.filter_map(|attribute| Some(attribute.meta.require_list().ok()?.tokens.to_string().replace(' ', "")))
}

fn is_hidden(all: &[Attribute]) -> bool {
    attributes(all, "doc").any(|text| text == "hidden")
}

pub fn is_public(visibility: &Visibility, all: &[Attribute]) -> bool {
    matches!(visibility, Visibility::Public(_)) && !is_hidden(all)
}

fn has(all: &[Attribute], name: &str) -> bool {
    all.iter().any(|attribute| attribute.path().is_ident(name))
}

/// A function may become safe, or `const`, and break nobody.
fn function(signature: &Signature) -> Vec<String> {
    let types = signature.inputs.iter().map(|input| match input {
        FnArg::Receiver(receiver) => receiver.to_token_stream().to_string().trim_start_matches("mut ").to_owned(),
        FnArg::Typed(typed) => typed.ty.to_token_stream().to_string(),
    });
    let (generics, bounds, result) = (&signature.generics, &signature.generics.where_clause, &signature.output);
    let shape = format!("fn{}({}) {}", quote!(#generics), Vec::from_iter(types).join(", "), quote!(#result #bounds));
    let written = signature.to_token_stream().to_string();
    let qualifiers = written.split("fn ").next().unwrap_or_default();
    let promises = [(!qualifiers.contains("unsafe"), "is safe"), (qualifiers.contains("const"), "is const")];
    promises.into_iter().filter(|(holds, _)| *holds).map(|(_, fact)| fact.into()).chain([shape]).collect()
}

fn fields(fields: &Fields, all: &[Attribute]) -> Vec<String> {
    let open = fields.iter().zip(fields.members()).filter(|(field, _)| is_public(&field.vis, &field.attrs));
    let mut facts: Vec<_> =
        open.map(|(field, name)| format!("has {}: {}", quote!(#name), field.ty.to_token_stream())).collect();
    if facts.len() == fields.len() && !has(all, "non_exhaustive") {
        facts.push(format!("has a literal of {} fields", facts.len()));
    }
    facts
}

fn derived(all: &[Attribute]) -> Vec<String> {
    attributes(all, "derive")
        .flat_map(|list| Vec::from_iter(list.split(',').map(|name| format!("derives {name}"))))
        .collect()
}

/// An item that has a name: that name, its visibility, its attributes and its facts.
pub fn named(item: &Item) -> Option<(String, &Visibility, &[Attribute], Vec<String>)> {
    let one = |tokens: &dyn ToTokens| vec![tokens.to_token_stream().to_string()];
    let (name, visibility, all, facts) = match item {
        Item::Fn(item) => (&item.sig.ident, &item.vis, &item.attrs, function(&item.sig)),
        Item::Const(item) => (&item.ident, &item.vis, &item.attrs, one(&item.ty)),
        Item::Static(item) => (&item.ident, &item.vis, &item.attrs, one(&item.ty)),
        Item::Type(item) => (&item.ident, &item.vis, &item.attrs, [one(&item.generics), one(&item.ty)].concat()),
        Item::Struct(item) => {
            let facts = [one(&item.generics), fields(&item.fields, &item.attrs), derived(&item.attrs)].concat();
            (&item.ident, &item.vis, &item.attrs, facts)
        }
        Item::Enum(item) => {
            let cases =
                item.variants.iter().map(|case| format!("has {} {}", case.ident, case.fields.to_token_stream()));
            let count = (!has(&item.attrs, "non_exhaustive")).then(|| format!("has {} cases", item.variants.len()));
            let facts = cases.chain(count).chain(one(&item.generics)).chain(derived(&item.attrs));
            (&item.ident, &item.vis, &item.attrs, facts.collect())
        }
        Item::Trait(item) => {
            let (mut facts, mut required) = ([one(&item.generics), one(&item.supertraits)].concat(), Vec::new());
            for member in &item.items {
                match member {
                    TraitItem::Fn(method) if !is_hidden(&method.attrs) => {
                        facts.extend(function(&method.sig).iter().map(|fact| format!("{}: {fact}", method.sig.ident)));
                        required.extend(method.default.is_none().then(|| method.sig.ident.to_string()));
                    }
                    TraitItem::Const(value) => {
                        facts.push(format!("{}: {}", value.ident, value.ty.to_token_stream()));
                        required.extend(value.default.is_none().then(|| value.ident.to_string()));
                    }
                    TraitItem::Type(ty) => {
                        facts.push(ty.to_token_stream().to_string());
                        required.push(ty.ident.to_string());
                    }
                    _ => {}
                }
            }
            required.sort();
            facts.push(format!("is {}safe to implement", if item.unsafety.is_some() { "un" } else { "" }));
            facts.push(format!("requires only {required:?}"));
            (&item.ident, &item.vis, &item.attrs, facts)
        }
        _ => return None,
    };
    Some((name.to_string(), visibility, all, facts))
}

/// The last word of each path in an `impl`'s type and trait.
pub fn subjects(item: &ItemImpl) -> Vec<String> {
    let (ty, name) = (&item.self_ty, item.trait_.as_ref().map(|(path, _)| path));
    let text = quote!(#ty #name).to_string().replace(" :: ", "::");
    let paths = text.split(|c: char| !c.is_alphanumeric() && !"_:#".contains(c));
    paths.filter_map(|path| path.rsplit("::").next()).map(str::to_owned).collect()
}

/// What each rule of a `macro_rules!` matches.
pub fn matchers(item: &ItemMacro) -> impl Iterator<Item = String> {
    let groups = item.mac.tokens.clone().into_iter().filter(|token| matches!(token, TokenTree::Group(_)));
    groups.step_by(2).map(|matcher| matcher.to_string())
}

/// The facts of an `impl`, each with the attributes of its member.
pub fn implementation(item: &ItemImpl) -> Vec<(&[Attribute], String)> {
    let bare = ItemImpl { attrs: Vec::new(), items: Vec::new(), ..item.clone() };
    let head = bare.to_token_stream().to_string().trim_end_matches([' ', '{', '}']).to_owned();
    let mut facts = Vec::from_iter(item.trait_.is_some().then(|| (&[][..], head.clone())));
    for member in &item.items {
        let (name, all, own) = match member {
            ImplItem::Fn(method) if is_public(&method.vis, &method.attrs) => {
                (&method.sig.ident, &method.attrs, function(&method.sig))
            }
            ImplItem::Const(value) if is_public(&value.vis, &value.attrs) => {
                (&value.ident, &value.attrs, vec![value.ty.to_token_stream().to_string()])
            }
            ImplItem::Type(ty) => (&ty.ident, &ty.attrs, vec![ty.ty.to_token_stream().to_string()]),
            _ => continue,
        };
        facts.extend(own.iter().map(|fact| (&all[..], format!("{head}: {name}: {fact}"))));
    }
    facts
}
