//! Makes one generic Rust function of the instances of a function template.
//!
//! An instance's signature with its argument replaced by `T` is a pattern. The pattern that fits most
//! instances becomes the generic function, and the other instances keep functions of their own.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::functions::Offered;
use super::output::Output;
use crate::api::{Docs, Generic, GenericInstance, GenericSignature, GenericTrait};
use crate::bind::names::{Overload, Rank};
use crate::bind::signature::Signatures;
use crate::bind::types::Form;
use crate::model::{Argument, InstanceRole, Style, Type};
use crate::rust::{Distinct, Known, Path, RustType, camel};

/// The instances of one template that fit one pattern.
pub(super) struct Family {
    template: usize,
    /// Without the defaulted arguments, and with them.
    keys: Vec<String>,
    /// One for each key.
    pattern: Vec<GenericSignature>,
    instances: Vec<Instance>,
}

#[derive(Clone)]
struct Instance {
    /// Among its table's functions.
    index: usize,
    /// What `T` is.
    argument: RustType,
    is_opaque: bool,
}

/// The Rust type that a user writes for a template's argument.
fn rust_argument(signatures: &Signatures, ty: &Type) -> Option<RustType> {
    use Form::*;
    match signatures.types.form(ty) {
        Plain => signatures.referent_type(ty).ok(),
        Text { view: false } => Some(Known::BString.into()),
        Text { view: true } | List { .. } | Map { .. } | Optional(..) | Tuple(_) | Variant(_) => None,
        Unique(_) | Shared(_) | Counted(_) | Function(_) | Stream { .. } | Time | Path | Nothing => None,
    }
}

impl Instance {
    /// With its template. Only a template of one type can be generic.
    fn of(signatures: &Signatures, index: usize, offered: &Offered) -> Option<(usize, Self)> {
        let instance = offered.function().instance.as_ref().filter(|_| !offered.function().is_constructor())?;
        let ([Argument::Type(ty)], InstanceRole::Ordinary) = (instance.arguments.as_slice(), instance.role) else {
            return None;
        };
        let mut parameters = offered.callables.iter().flat_map(|callable| &callable.parameters);
        let has_generics = parameters.any(|parameter| parameter.way.generics().is_some());
        let is_variadic = signatures.model.templates[instance.template].signature.contains("...");
        if has_generics || is_variadic || ty.is_const() {
            return None;
        }
        let is_opaque = signatures.types.is_plain(ty) && signatures.facts.flat(ty).is_none();
        Some((instance.template, Self { index, argument: rust_argument(signatures, ty)?, is_opaque }))
    }

    fn signatures(&self, functions: &[Offered]) -> Vec<GenericSignature> {
        functions[self.index].callables.iter().map(GenericSignature::of).collect()
    }

    fn pattern(&self, functions: &[Offered]) -> Vec<GenericSignature> {
        self.signatures(functions).iter().map(|own| own.replaced(&self.argument, &RustType::T)).collect()
    }

    fn fits(&self, pattern: &[GenericSignature], functions: &[Offered]) -> bool {
        let own = self.signatures(functions);
        let filled = pattern.iter().map(|general| general.replaced(&RustType::T, &self.argument));
        own.len() == pattern.len() && filled.zip(&own).all(|(filled, own)| filled.agrees_with(own))
    }
}

impl Family {
    /// Among the functions from `first` on.
    pub fn find(signatures: &Signatures, functions: &[Offered], first: usize) -> Vec<Self> {
        let mut by_template = BTreeMap::<_, Vec<_>>::new();
        for (index, offered) in functions.iter().enumerate().skip(first) {
            if let Some((template, instance)) = Instance::of(signatures, index, offered) {
                by_template.entry(template).or_default().push(instance);
            }
        }
        let families = by_template.into_iter().filter_map(|(id, all)| Self::largest(signatures, id, &all, functions));
        let mut keys = HashSet::new();
        families.filter(|family| keys.insert(family.keys[0].clone())).collect()
    }

    fn largest(signatures: &Signatures, template: usize, all: &[Instance], functions: &[Offered]) -> Option<Self> {
        let with_fitting = |leader: &Instance| {
            let (pattern, mut seen) = (leader.pattern(functions), Distinct::default());
            let fits = |it: &&Instance| it.fits(&pattern, functions) && seen.insert(&it.argument);
            let fitting: Vec<_> = all.iter().filter(fits).cloned().collect();
            (pattern, fitting)
        };
        let (pattern, instances) = all.iter().rev().map(with_fitting).max_by_key(|(_, fitting)| fitting.len())?;

        let (model, declared) = (signatures.model, &signatures.model.templates[template]);
        let scope = match functions[instances.first()?.index].candidate.site.class {
            Some(id) => model.class_name(id, Style::Key),
            None => model.qualified(&declared.decl, Style::Key),
        };
        let key = format!("{} in {scope}", declared.signature);
        let keys = [key.clone(), key + " with its defaults"][..pattern.len()].to_vec();
        Some(Self { template, keys, pattern, instances })
    }

    pub fn overload<'f>(&self, signatures: &Signatures, functions: &'f [Offered]) -> Overload<'f> {
        let first = &functions[self.instances[0].index];
        let is_listed = signatures.types.rules.template(self.template).lists_instances;
        let rank = if is_listed { first.candidate.rank } else { Rank::Tried };
        Overload { keys: self.keys.clone(), rank, ..first.overload() }
    }

    /// `names` has a name for each key.
    pub fn named(mut self, names: &HashMap<String, String>) -> Self {
        for (signature, key) in self.pattern.iter_mut().zip(&self.keys) {
            signature.name.clone_from(&names[key]);
        }
        self
    }

    /// How a user calls each instance, by its index.
    pub fn calls(&self, owner: &Path) -> impl Iterator<Item = (usize, String)> {
        let function = owner.join(&self.pattern[0].name).text();
        let call = move |instance: &Instance| format!("{function}::<{}>", instance.argument.text(&owner.root));
        self.instances.iter().map(move |instance| (instance.index, call(instance)))
    }

    /// Adds the trait, and gives the generic functions. The instances' own functions become private.
    pub fn bind(
        self,
        signatures: &Signatures,
        functions: &mut [Offered],
        owner: &Path,
        trait_module: &[String],
        out: &mut Output,
    ) -> Vec<Generic> {
        let (model, template) = (signatures.model, &signatures.model.templates[self.template]);
        let word = camel(&self.pattern[0].name);
        let name = out.registry.types.of(trait_module).invent(&[format!("{word}Type"), format!("{word}TypeArgument")]);
        let bound = signatures.names.paths.item(trait_module, &name);
        let has_opaque = self.instances.iter().any(|instance| instance.is_opaque);

        let implement = |instance: Instance| {
            let callables = &mut functions[instance.index].callables;
            callables.iter_mut().for_each(|callable| callable.public = false);
            let functions = callables.iter().map(|callable| owner.join(&callable.name)).collect();
            GenericInstance { ty: instance.argument, functions, gate: callables[0].gate }
        };
        let instances: Vec<_> = self.instances.into_iter().map(implement).collect();
        let gate = instances.iter().map(|it| it.gate).reduce(|shared, gate| shared & gate).unwrap_or_default();
        let cpp = model.qualified(&template.decl, Style::Prose);
        let item = GenericTrait { name, cpp, has_opaque, signatures: self.pattern.clone(), instances, gate };
        out.module(trait_module).generic_traits.push(item);

        let docs = Docs::of(&template.decl, template.signature.clone());
        let generic = |signature| Generic { docs: docs.clone(), bound: bound.clone(), has_opaque, signature, gate };
        self.pattern.into_iter().map(generic).collect()
    }
}
