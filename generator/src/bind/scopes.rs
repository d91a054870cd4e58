//! What each scope declares, and the functions, variables and macros of namespaces.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use quote::quote;

use super::functions::Site;
use super::names::Namer;
use super::overloads::Origin;
use super::table::{Candidate, Owner, Table};
use super::{Binder, Output, words};
use crate::model::{ClassId, EnumId, Function, Model, Scope, Variable};

/// Generated code uses these, and a function or a constant of the same name would hide them.
const PRELUDE: [&str; 4] = ["Ok", "Err", "Some", "None"];
/// What the crate's root has of its own.
const ROOT_VALUES: [&str; 2] = ["load", "SHIMS"];

#[derive(Default)]
pub(super) struct Declared<'m> {
    functions: Vec<&'m Function>,
    pub variables: Vec<&'m Variable>,
    /// Those whose enumerators belong to the scope around them.
    pub plain_enums: Vec<EnumId>,
}

pub(super) struct Contents<'m> {
    pub scopes: BTreeMap<&'m Scope, Declared<'m>>,
    /// The classes that have an `operator<<`.
    pub displayed: HashSet<ClassId>,
    /// The classes that some parameter takes by value.
    pub by_value: HashSet<ClassId>,
}

impl<'m> Contents<'m> {
    pub fn of(model: &'m Model) -> Self {
        let mut scopes = BTreeMap::<_, Declared>::new();
        model
            .functions
            .iter()
            .for_each(|function| scopes.entry(&function.decl.scope).or_default().functions.push(function));
        model
            .variables
            .iter()
            .for_each(|variable| scopes.entry(&variable.decl.scope).or_default().variables.push(variable));
        for id in model.enum_ids().filter(|&id| model[id].exposed && model[id].in_scope && !model[id].scoped) {
            scopes.entry(&model[id].decl.scope).or_default().plain_enums.push(id);
        }
        let printers = model.functions.iter().filter(|function| function.operator() == Some("<<"));
        let functions = model.functions.iter().chain(model.classes.iter().flat_map(|class| &class.methods));
        Self {
            scopes,
            by_value: functions
                .flat_map(|function| &function.parameters)
                .filter_map(|parameter| parameter.ty.class())
                .collect(),
            displayed: printers.filter_map(|function| function.parameters.get(1)?.ty.decayed().class()).collect(),
        }
    }
}

impl Output {
    pub fn value_namer(&mut self, module: &[String]) -> &mut Namer {
        let reserved = PRELUDE.into_iter().chain(ROOT_VALUES.into_iter().filter(|_| module.is_empty()));
        self.value_names.entry(module.to_vec()).or_insert_with(|| Namer::reserving(reserved))
    }
}

impl Binder<'_> {
    /// The preset's `root` and the global namespace share a module, and so a table.
    pub(super) fn bind_namespaces(&self, contents: &Contents, out: &mut Output) {
        let namespaces = || contents.scopes.iter().filter(|(scope, _)| scope.class().is_none());
        let (root, macros) = (Vec::new(), self.model.macros.iter().map(|item| &self.modules[&item.decl.scope]));
        let modules: BTreeSet<_> =
            namespaces().map(|(scope, _)| &self.modules[*scope]).chain(macros).chain([&root]).collect();
        for module in modules {
            let declared: Vec<_> = namespaces()
                .filter(|(scope, _)| self.modules[**scope] == *module)
                .map(|(_, declared)| declared)
                .collect();
            let functions = declared.iter().flat_map(|declared| &declared.functions);
            let candidates = functions.map(|&function| Candidate {
                function: function.clone(),
                site: Site::of(function),
                origin: Origin::Own,
                reported: true,
            });
            let mut table = Table::default();
            self.add_functions(&mut table, candidates.collect(), "new", &|name| self.function_word(name), out);
            declared.iter().for_each(|declared| self.add_data(&mut table, declared, None, out));
            self.add_macros(&mut table, module, out);
            let (root, segments) = (&self.input.root, module.iter().map(|name| words::ident(name)));
            let owner = Owner {
                module: module.clone(),
                class: None,
                path: quote!(#root #(::#segments)*),
                trait_module: module.clone(),
            };
            let mut namer = std::mem::take(out.value_namer(module));
            let (members, functions) = self.finish(table, &owner, &mut namer, out);
            *out.value_namer(module) = namer;
            self.collect_operators(&functions, &owner, out);

            let callables = members
                .callables
                .iter()
                .filter(|callable| callable.public)
                .map(|callable| (&callable.docs.alias, &callable.name));
            let generics = members.generics.iter().map(|generic| (&generic.docs.alias, &generic.name));
            for (cpp, name) in callables
                .chain(generics)
                .chain(members.constants.iter().map(|constant| (&constant.docs.alias, &constant.name)))
            {
                out.values.entry(cpp.clone()).or_default().push((module.clone(), name.clone()));
            }
            if module.is_empty() || !members.callables.is_empty() || !members.constants.is_empty() {
                out.api.module(module).members = members;
            }
        }
    }
}
