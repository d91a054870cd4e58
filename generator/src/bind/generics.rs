//! Makes one generic Rust function of the instances of a function template.
//!
//! An instance's signature with its argument replaced by `T` is a pattern. The pattern that fits most
//! instances becomes the generic function, and the other instances keep functions of their own.

use std::collections::{BTreeMap, HashMap, HashSet};

use proc_macro2::{Group, TokenStream, TokenTree};
use quote::quote;

use super::api::{Callable, Generic, GenericShape, GenericTrait};
use super::forms::Form;
use super::overloads::{Origin, Overload};
use super::table::{Offered, Owner};
use super::{Binder, Output, words};
use crate::model::{Argument, Style};

pub(super) struct Family {
    template: usize,
    keys: Vec<String>,
    shapes: Vec<GenericShape>,
    /// Indexes into the table's functions, each with its Rust type.
    instances: Vec<(usize, TokenStream)>,
}

/// Rust's type as text, the same for types that are one to Rust.
pub(super) fn identity(ty: &TokenStream) -> String {
    ty.to_string().replace(' ', "").replace("::core::ffi::c_char", "i8")
}

/// Replaces each whole occurrence of a type.
pub(super) fn replaced(tokens: &TokenStream, from: &TokenStream, to: &TokenStream) -> TokenStream {
    let texts = |tokens: &[TokenTree]| tokens.iter().map(ToString::to_string).collect::<Vec<_>>();
    let trees: Vec<_> = tokens.clone().into_iter().collect();
    let (all, wanted) = (texts(&trees), texts(&from.clone().into_iter().collect::<Vec<_>>()));
    let (mut result, mut at) = (TokenStream::new(), 0);
    while let Some(tree) = trees.get(at) {
        let in_path = [at.checked_sub(1), Some(at + wanted.len())]
            .into_iter()
            .flatten()
            .any(|beside| all.get(beside).is_some_and(|text| text == ":"));
        if all[at..].starts_with(&wanted) && !in_path {
            result.extend(to.clone());
            at += wanted.len();
            continue;
        }
        result.extend([match tree {
            TokenTree::Group(group) => Group::new(group.delimiter(), replaced(&group.stream(), from, to)).into(),
            other => other.clone(),
        }]);
        at += 1;
    }
    result
}

impl GenericShape {
    fn of(form: &Callable) -> Self {
        Self {
            method: String::new(),
            receiver: form.receiver.clone(),
            parameters: form.inputs().map(|parameter| (parameter.name.clone(), parameter.way.parameter())).collect(),
            result: form.on_failure.wrap_type(&form.success_type()),
            lifetime: form.lifetime,
            hazards: form.hazards.clone(),
        }
    }

    pub(crate) fn with(&self, from: &TokenStream, to: &TokenStream) -> Self {
        let parameters = self.parameters.iter().map(|(name, ty)| (name.clone(), replaced(ty, from, to))).collect();
        Self { parameters, result: replaced(&self.result, from, to), ..self.clone() }
    }

    fn text(&self) -> String {
        let (receiver, types, result) = (
            self.receiver.as_ref().map(|receiver| &receiver.ty),
            self.parameters.iter().map(|(_, ty)| ty),
            &self.result,
        );
        format!("{} {} {:?}", quote!(#receiver (#(#types),*) #result), self.lifetime, self.hazards)
    }
}

impl Binder<'_> {
    /// The Rust type that stands for an instance's one template argument.
    fn generic_argument(&self, offered: &Offered) -> Option<(usize, TokenStream)> {
        let function = &offered.candidate.function;
        let instance = function.instance.as_ref().filter(|_| !function.is_constructor())?;
        let [Argument::Type(ty)] = instance.arguments.as_slice() else { return None };
        let has_generics =
            offered.forms.iter().flat_map(|form| &form.parameters).any(|parameter| parameter.way.generics().is_some());
        let rust = match self.form(ty) {
            Form::Text { view: false } => quote!(abi::BString),
            _ => self.referent(ty).ok()?.rust,
        };
        let is_variadic = self.model.templates[instance.template].signature.contains("...");
        (!has_generics && !is_variadic && !ty.is_const()).then_some((instance.template, rust))
    }

    /// Among the functions from `first` on.
    pub(super) fn families(&self, functions: &[Offered], first: usize) -> Vec<Family> {
        let mut by_template = BTreeMap::<_, Vec<_>>::new();
        for (index, offered) in functions.iter().enumerate().skip(first) {
            if let Some((template, rust)) = self.generic_argument(offered) {
                by_template.entry(template).or_default().push((index, rust));
            }
        }
        let parameter = quote!(T);
        let family = |(template, instances): (usize, Vec<(usize, TokenStream)>)| {
            let shapes = |index: usize| functions[index].forms.iter().map(GenericShape::of);
            let patterns = instances.iter().map(|(index, rust)| {
                let pattern: Vec<_> = shapes(*index).map(|shape| shape.with(rust, &parameter)).collect();
                let mut seen = HashSet::new();
                let fits = |(index, rust): &&(usize, TokenStream)| {
                    pattern
                        .iter()
                        .map(|shape| shape.with(&parameter, rust).text())
                        .eq(shapes(*index).map(|shape| shape.text()))
                        && seen.insert(identity(rust))
                };
                let fitting: Vec<_> = instances.iter().filter(fits).cloned().collect();
                (pattern, fitting)
            });
            let (shapes, instances) =
                patterns.rev().max_by_key(|(_, fitting)| fitting.len()).filter(|(_, fitting)| !fitting.is_empty())?;
            let declared = &self.model.templates[template];
            let scope = functions[instances[0].0].candidate.site.class.map_or_else(
                || self.model.qualified(&declared.decl, Style::Prose),
                |id| self.model.class_name(id, Style::Prose),
            );
            let key = format!("{} in {scope}", declared.signature);
            let keys = [key.clone(), key + " with its defaults"][..shapes.len()].to_vec();
            Some(Family { template, keys, shapes, instances })
        };
        let mut keys = HashSet::new();
        by_template.into_iter().filter_map(family).filter(|family| keys.insert(family.keys[0].clone())).collect()
    }

    pub(super) fn family_overload<'f>(&self, family: &Family, functions: &'f [Offered]) -> Overload<'f> {
        let Offered { candidate, forms, .. } = &functions[family.instances[0].0];
        let rules = self.preset.rules.of_template(self.model, &self.model.templates[family.template]);
        let origin = if rules.instances().is_some() || !rules.list(|rule| &rule.each_class).is_empty() {
            candidate.origin
        } else {
            Origin::Tried
        };
        Overload { function: &candidate.function, keys: family.keys.clone(), origin, raw: forms[0].has_raw_pointer() }
    }

    pub(super) fn bind_family(
        &self,
        family: Family,
        functions: &mut [Offered],
        names: &HashMap<String, String>,
        owner: &Owner,
        out: &mut Output,
    ) -> Vec<Generic> {
        let Family { template, keys, mut shapes, instances } = family;
        shapes.iter_mut().zip(&keys).for_each(|(shape, key)| shape.method.clone_from(&names[key]));
        let (template, name) = (&self.model.templates[template], shapes[0].method.clone());
        let word = words::camel(&name);
        let trait_name =
            out.type_namer(&owner.trait_module).invent(&[format!("{word}Type"), format!("{word}TypeArgument")]);
        let is_opaque = |index: usize| {
            let instance = functions[index].candidate.function.instance.iter();
            instance
                .filter_map(|instance| instance.arguments[0].ty())
                .any(|ty| self.is_plain(ty) && self.flat(ty).is_none())
        };
        let any_opaque = instances.iter().any(|(index, _)| is_opaque(*index));
        let bound = self.item_tokens(&owner.trait_module, &trait_name);
        let (supertrait, bound) =
            if any_opaque { (quote!(abi::Native), quote!(#bound + ?Sized)) } else { (quote!(Sized), bound) };

        let implement = |(index, rust): (usize, TokenStream)| {
            let offered = &mut functions[index];
            let argument = rust
                .to_string()
                .replace(' ', "")
                .replace(&format!("{}::", identity(&self.input.root)), "")
                .replace("abi::", "runtime::");
            offered.generic_name = Some(format!("{}::<{argument}>", owner.text(&name)));
            offered.forms.iter_mut().for_each(|form| form.public = false);
            (offered.forms[0].gate, rust, offered.forms.iter().map(|form| owner.tokens(&form.name)).collect())
        };
        let instances: Vec<_> = instances.into_iter().map(implement).collect();
        let gate = instances.iter().map(|(gate, ..)| *gate).reduce(|shared, gate| shared & gate).unwrap_or_default();
        let cpp = self.model.qualified(&template.decl, Style::Prose);
        out.api.module(&owner.trait_module).generic_traits.push(GenericTrait {
            name: trait_name,
            cpp,
            supertrait,
            shapes: shapes.clone(),
            instances,
            gate,
        });
        let docs = self.docs(&template.decl, template.signature.clone());
        shapes
            .into_iter()
            .map(|shape| Generic { name: shape.method.clone(), docs: docs.clone(), bound: bound.clone(), shape, gate })
            .collect()
    }
}
