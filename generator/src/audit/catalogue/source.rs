//! Walks the modules of a generated crate.

use std::fs;

use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::{Attribute, FnArg, ImplItem, ItemImpl, ItemMod, ItemStruct, ReceiverKind, ReturnType, Signature, Visibility};

use super::origins::Origins;
use super::types::{Scope, UNKNOWN, first_trait, life};
use super::{Catalogue, Function, Item, Purpose, Spelling};
use crate::error::{Error, Result};
use crate::preset::Preset;
use crate::rust::{Known, Life, Path, Root, RustType, ident};

/// Their methods run C++ that no named function does, or give an object in another form.
const TRAITS: [&str; 8] = ["AsMut", "AsRef", "Clone", "Default", "Deref", "DerefMut", "From", "ToOwned"];

struct Reader<'a> {
    preset: &'a Preset,
    root: Root,
    origins: Origins,
    purpose: Purpose,
    catalogue: &'a mut Catalogue,
}

pub(super) fn read(preset: &Preset, purpose: Purpose, catalogue: &mut Catalogue) -> Result<()> {
    let root = Root::Dependency(preset.identifier());
    let mut reader = Reader { preset, root: root.clone(), origins: Origins::read(preset)?, purpose, catalogue };
    reader.file(&preset.output.join("src/lib.rs"), &Path::new(root, &[]))
}

/// The text of each `#[name = "text"]`.
fn attribute_texts<'a>(attributes: &'a [Attribute], name: &'a str) -> impl Iterator<Item = String> + 'a {
    attributes.iter().filter_map(move |attribute| match &attribute.meta {
        syn::Meta::NameValue(pair) if pair.path.is_ident(name) => match &pair.value {
            syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(text), .. }) => Some(text.value()),
            _ => None,
        },
        _ => None,
    })
}

fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

fn is_of_set(block: &ItemImpl) -> bool {
    block.trait_.as_ref().and_then(|(path, _)| path.segments.last()).is_some_and(|name| name.ident == "OneOf")
}

/// `Self(-1)`.
fn enumerator_value(expression: &syn::Expr) -> Option<i128> {
    let syn::Expr::Call(call) = expression else { return None };
    match &*call.args.to_token_stream().to_string().replace([' ', '_'], "") {
        "false" => Some(0),
        "true" => Some(1),
        number => number.parse().ok(),
    }
}

/// A path as a user writes it after the crate's name.
fn short(path: &Path) -> String {
    Path::new(Root::Crate, &path.segments).text()
}

impl Reader<'_> {
    fn scope(&self, self_type: RustType) -> Scope<'_> {
        Scope { root: &self.root, self_type, outcomes: Vec::new() }
    }

    fn file(&mut self, file: &std::path::Path, module: &Path) -> Result<()> {
        let regenerate = |error: Error| error.remedy("run `tenon generate` first");
        let text = fs::read_to_string(file).map_err(|error| regenerate(Error::io("read", file, error)))?;
        let parsed = syn::parse_file(&text)
            .map_err(|error| regenerate(Error::new(format!("cannot parse {}: {error}", file.display()))))?;
        for item in &parsed.items {
            match item {
                syn::Item::Mod(ItemMod { attrs, .. })
                | syn::Item::Struct(ItemStruct { attrs, .. })
                | syn::Item::Impl(ItemImpl { attrs, .. })
                    if self.needs_extra(attrs) => {}
                // Hand-written code is reached through samples.
                syn::Item::Mod(inner) if inner.ident == "ext" && !is_public(&inner.vis) => {}
                syn::Item::Mod(inner) if inner.ident == "runtime" && module.segments.is_empty() => {}
                syn::Item::Mod(inner) => {
                    // A private module is one file of its parent, which exports all of it.
                    let name = inner.ident.unraw().to_string();
                    let module = if is_public(&inner.vis) { module.join(&name) } else { module.clone() };
                    for path in attribute_texts(&inner.attrs, "path") {
                        self.file(&file.with_file_name(path), &module)?;
                    }
                }
                syn::Item::Struct(declared) if declared.ident.to_string().ends_with("_defaults") => {}
                syn::Item::Struct(declared) => self.structure(module, declared),
                syn::Item::Fn(function) if is_public(&function.vis) => {
                    self.named(module, &function.sig, &function.attrs)
                }
                syn::Item::Impl(block) if block.generics.params.is_empty() || is_of_set(block) => match &block.trait_ {
                    Some((name, _)) => self.implementation(name, block),
                    None => self.members(block),
                },
                _ => {}
            }
        }
        Ok(())
    }

    /// The harness is built without the extras.
    fn needs_extra(&self, attributes: &[Attribute]) -> bool {
        let features = &self.preset.features;
        let conditions = attributes.iter().filter(|attribute| attribute.path().is_ident("cfg"));
        let text = String::from_iter(conditions.map(|condition| condition.to_token_stream().to_string()));
        features.is_extra(text.split('"').skip(1).step_by(2).filter_map(|name| features.named(name)).collect())
    }

    fn structure(&mut self, module: &Path, declared: &ItemStruct) {
        let path = module.join(&declared.ident.unraw().to_string());
        let mut item = Item::Class { is_opaque: false };
        for field in &declared.fields {
            let ty = self.scope(UNKNOWN).ty(&field.ty);
            match &field.ident {
                None if is_public(&field.vis) => item = Item::Enum { integer: ty, enumerators: Vec::new() },
                Some(name) if is_public(&field.vis) => {
                    let parameters = vec![RustType::Item(path.clone()).reference(Life::Elided, true), ty];
                    let (title, spelling) =
                        (format!("{}::{name}", short(&path)), Spelling::Assignment(name.to_string()));
                    self.catalogue.functions.push(Function::new(title, spelling, parameters, RustType::UNIT));
                }
                Some(name) if name == "_opaque" => item = Item::Class { is_opaque: true },
                _ => {}
            }
        }
        self.catalogue.items.insert(path, item);
    }

    fn members(&mut self, block: &ItemImpl) {
        let RustType::Item(owner) = self.scope(UNKNOWN).ty(&block.self_ty) else { return };
        for member in &block.items {
            match member {
                ImplItem::Fn(method) if is_public(&method.vis) => self.named(&owner, &method.sig, &method.attrs),
                ImplItem::Const(constant) => {
                    if let Some(Item::Enum { enumerators, .. }) = self.catalogue.items.get_mut(&owner) {
                        enumerators.extend(enumerator_value(&constant.expr).map(|it| (constant.ident.to_string(), it)));
                    }
                }
                _ => {}
            }
        }
    }

    /// A function of a module or of a type.
    fn named(&mut self, owner: &Path, signature: &Signature, attributes: &[Attribute]) {
        if self.needs_extra(attributes) {
            return;
        }
        let path = owner.join(&signature.ident.unraw().to_string());
        let spelled = (short(&path), path.to_token_stream().to_string());
        let Some(mut function) = self.function(spelled, RustType::Item(owner.clone()), signature) else { return };
        function.origin = self.origins.find(attribute_texts(attributes, "doc"), path.name());
        let is_excluded = function.origin.as_ref().is_some_and(|origin| origin.is_excluded_by(&self.preset.audit));
        function.purpose = if is_excluded { Purpose::Excluded } else { self.purpose };
        self.catalogue.functions.push(function);
    }

    fn implementation(&mut self, trait_path: &syn::Path, block: &ItemImpl) {
        let Some(last) = trait_path.segments.last() else { return };
        let owner = self.scope(UNKNOWN).ty(&block.self_ty);
        let arguments = self.scope(owner.clone()).arguments(last);
        if arguments.iter().chain([&owner]).any(|ty| ty.contains(&|ty| *ty == UNKNOWN)) {
            return;
        }
        if let ([target], kind @ ("Input" | "Output")) = (&arguments[..], &*last.ident.to_string()) {
            return self.catalogue.sources.add(target, owner, kind == "Output");
        }
        if let ([set], RustType::Known(Known::Variant, _)) = (&arguments[..], &owner)
            && last.ident == "OneOf"
        {
            return self.catalogue.sources.add_variant(set, owner);
        }
        let mut add = |spelling: proc_macro2::TokenStream, from, to| {
            let name = self.title(&spelling);
            self.catalogue.functions.push(Function::new(name, Spelling::Path(spelling.to_string()), vec![from], to));
        };
        let (owned, shared) = (Known::Owned.of(owner.clone()), Known::Shared.of(owner.clone()));
        match (&*last.ident.to_string(), &arguments[..]) {
            ("Display", []) => add(quote!(<#owner as ToString>::to_string), owner.shared(Life::Elided), UNKNOWN),
            ("Share", []) => add(quote!(<#shared as From<#owned>>::from), owned, shared),
            ("Inherits", [base]) => {
                add(quote!(<#owned>::upcast::<#base>), owned, Known::Owned.of(base.clone()));
                add(quote!(<#shared>::upcast::<#base>), shared, Known::Shared.of(base.clone()));
            }
            (name, _) if TRAITS.contains(&name) => self.trait_methods(name, &owner, &arguments, block),
            _ => {}
        }
    }

    fn trait_methods(&mut self, name: &str, owner: &RustType, arguments: &[RustType], block: &ItemImpl) {
        let origin = match (name, owner) {
            ("Clone" | "ToOwned", RustType::Item(class)) => self.origins.copy_constructor(&short(class)),
            _ => None,
        };
        let module = name.starts_with("Deref").then(|| quote!(::std::ops::));
        let (name, arguments) = (ident(name), (!arguments.is_empty()).then(|| quote!(<#(#arguments),*>)));
        for member in &block.items {
            let ImplItem::Fn(method) = member else { continue };
            let method_name = &method.sig.ident;
            let spelling = quote!(<#owner as #module #name #arguments>::#method_name);
            let function = self.function((self.title(&spelling), spelling.to_string()), owner.clone(), &method.sig);
            self.catalogue.functions.extend(function.map(|it| Function { origin: origin.clone(), ..it }));
        }
    }

    fn title(&self, spelling: &proc_macro2::TokenStream) -> String {
        let text = spelling.to_string().replace(" as ", "\n").replace(' ', "").replace('\n', " as ");
        text.replace(&format!("::{}::", self.preset.identifier()), "").replace("abi::", "")
    }

    /// `None` if it is `unsafe`, or is a generic function, whose instances have names of their own.
    fn function(&self, (name, path): (String, String), owner: RustType, signature: &Signature) -> Option<Function> {
        let mut scope = self.scope(owner.clone());
        for parameter in signature.generics.type_params() {
            let bound = first_trait(&parameter.bounds)?.segments.last().filter(|bound| bound.ident == "Outcome")?;
            let result = scope.arguments(bound).pop()?;
            scope.outcomes.push((parameter.ident.to_string(), result));
        }
        let parameters = signature.inputs.iter().map(|input| match input {
            FnArg::Typed(parameter) => scope.ty(&parameter.ty),
            FnArg::Receiver(receiver) => match &receiver.kind {
                ReceiverKind::Reference(_, lifetime, mutable) => {
                    owner.clone().reference(life(lifetime.as_ref()), mutable.is_some())
                }
                _ => owner.clone(),
            },
        });
        let result = match &signature.output {
            ReturnType::Default => RustType::UNIT,
            ReturnType::Type(_, ty) => scope.ty(ty),
        };
        let function = Function::new(name, Spelling::Path(path), parameters.collect(), result);
        let is_safe = !matches!(signature.safety, syn::Safety::Unsafe(_));
        is_safe.then(|| Function { has_receiver: signature.receiver().is_some(), ..function })
    }
}
