//! Which classes and enums get a Rust type, and where each type and module goes.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use proc_macro2::TokenStream;
use quote::quote;

use super::api::RustPath;
use super::lock::Lock;
use super::names::{Namer, Wish};
use super::{Binder, Bound, Output, SkipReason, words};
use crate::model::{ClassId, Decl, Naming, Scope, Style, Type};

/// What the crate's root has of its own.
const ROOT_NAMES: [&str; 2] = ["runtime", "ext"];

impl Output {
    pub fn type_namer(&mut self, module: &[String]) -> &mut Namer {
        self.type_names
            .entry(module.to_vec())
            .or_insert_with(|| Namer::reserving(ROOT_NAMES.into_iter().filter(|_| module.is_empty())))
    }
}

impl Binder<'_> {
    pub(super) fn item_tokens(&self, module: &[String], name: &str) -> TokenStream {
        self.path_tokens(&RustPath { other_crate: None, module: module.to_vec(), name: name.to_owned() })
    }

    pub(super) fn path_tokens(&self, path: &RustPath) -> TokenStream {
        let segments = path.module.iter().chain([&path.name]).map(|name| words::ident(name));
        let root = path
            .other_crate
            .as_deref()
            .map(words::ident)
            .map_or_else(|| self.input.root.clone(), |name| quote!(::#name));
        quote!(#root #(::#segments)*)
    }

    /// For a class that is known to be bound.
    pub(super) fn class_tokens(&self, id: ClassId) -> TokenStream {
        self.class_paths[id.0].as_ref().map(|path| self.path_tokens(path)).unwrap_or_default()
    }

    /// The path of a class or an enum.
    pub(super) fn path_of(&self, ty: &Type) -> Bound<&RustPath> {
        let path = match ty.bare() {
            Type::Class(id) => &self.class_paths[id.0],
            Type::Enum(id) => &self.enum_paths[id.0],
            other => return Err(SkipReason::Unsupported(self.model.prose(other))),
        };
        path.as_ref().map_err(|reason| match reason {
            SkipReason::Unnameable(_) | SkipReason::Vocabulary(_) | SkipReason::UsesSkipped(..) => reason.clone(),
            _ => SkipReason::UsesSkipped(self.model.prose(ty.bare()), Box::new(reason.clone())),
        })
    }

    pub(super) fn scope_is_bound(&self, scope: &Scope) -> Bound<()> {
        match scope {
            Scope::Class(id) => self.path_of(&Type::Class(*id)).map(drop),
            Scope::Feature(_) => Ok(()),
            Scope::Namespace(path) => self
                .preset
                .rules
                .skipped_namespace(path)
                .map_or(Ok(()), |reason| Err(SkipReason::ByPreset(reason.to_owned()))),
        }
    }

    /// Fails if the declaration's scope is not bound, or if the preset skips it.
    pub(super) fn is_wanted(&self, decl: &Decl) -> Bound<()> {
        self.scope_is_bound(&decl.scope)?;
        self.preset
            .rules
            .of_decl(self.model, decl)
            .get(|rule| &rule.skip)
            .map_or(Ok(()), |reason| Err(SkipReason::ByPreset(reason.clone())))
    }

    /// Names the namespaces, and then the types of each scope, outer scopes first.
    pub(super) fn name_types(&mut self, out: &mut Output) {
        let model = self.model;
        let classes =
            model.class_ids().map(|id| (Type::Class(id), &model[id].decl, &model[id].naming, model[id].exposed));
        let enums = model.enum_ids().map(|id| (Type::Enum(id), &model[id].decl, &model[id].naming, model[id].exposed));
        let mut by_scope = BTreeMap::<_, Vec<_>>::new();
        for (ty, decl, naming, exposed) in classes.chain(enums) {
            let path = self
                .inherited_type(&ty)
                .map(|(path, _)| path.clone())
                .ok_or_else(|| SkipReason::Unnameable(model.prose(&ty)));
            if path.is_err() && exposed && *naming != Naming::Impossible {
                // A class comes after its scope in the model, so this order has outer scopes first.
                by_scope.entry(&decl.scope).or_default().push((ty.clone(), decl, naming));
            }
            if matches!(ty, Type::Class(_)) { self.class_paths.push(path) } else { self.enum_paths.push(path) }
        }
        self.name_namespaces(out);

        let mut aliases = HashMap::new();
        for alias in model
            .aliases
            .iter()
            .filter(|alias| alias.decl.scope.class().is_none() && self.is_wanted(&alias.decl).is_ok())
        {
            aliases.entry(&alias.target).or_insert(&alias.decl.name);
        }
        let mut lock = Lock::default();
        for (scope, types) in by_scope {
            let module = self.modules.get(scope).cloned().unwrap_or_default();
            let (mut named, mut wishes) = (Vec::new(), Vec::new());
            for (ty, decl, naming) in types {
                match self.type_wish(&ty, decl, naming, aliases.get(&ty).copied()) {
                    Ok(wish) => {
                        named.push(ty);
                        wishes.push(wish);
                    }
                    Err(reason) => *self.path_slot(&ty) = Err(reason),
                }
            }
            let names = out.type_namer(&module).grant(&wishes, self.input.lock, &mut lock);
            for (ty, name) in named.iter().zip(names) {
                *self.path_slot(ty) = Ok(RustPath { other_crate: None, module: module.clone(), name });
            }
            named.iter().filter_map(Type::class).for_each(|id| self.name_class_module(id, out));
        }
        out.api.lock = lock;
    }

    fn path_slot(&mut self, ty: &Type) -> &mut Bound<RustPath> {
        match ty {
            Type::Enum(id) => &mut self.enum_paths[id.0],
            _ => &mut self.class_paths[ty.class().map_or(0, |id| id.0)],
        }
    }

    fn type_wish(&self, ty: &Type, decl: &Decl, naming: &Naming, alias: Option<&String>) -> Bound<Wish> {
        let key = self.model.prose(ty);
        self.scope_is_bound(&decl.scope)?;
        let rules =
            ty.class().map_or_else(|| self.preset.rules.of_decl(self.model, decl), |id| self.rules[id.0].clone());
        if let Some(reason) = rules.get(|rule| &rule.skip) {
            return Err(SkipReason::ByPreset(reason.clone()));
        }
        if rules.is_vocabulary() {
            return Err(SkipReason::Vocabulary(key));
        }
        if matches!(ty, Type::Enum(id) if self.model[*id].underlying.is_none()) {
            return Err(SkipReason::Unsupported(key));
        }
        self.admitted(&key)?;
        let in_full = words::legal(&words::of_text(&key));
        let wish = match (naming, ty.class().and_then(|id| self.model[id].arguments.as_ref())) {
            (Naming::OfField(field), _) => Wish::invented(key, [words::camel(field), words::camel(field) + "Type"]),
            (_, Some(_)) => {
                let spelt = words::legal(&words::of_type(self.model, ty));
                Wish::invented(key, alias.map(|alias| words::legal(alias)).into_iter().chain([spelt]))
            }
            (_, None) => Wish::real(key, &decl.name, words::legal(&decl.name)).or(words::legal(&decl.name) + "_"),
        };
        Ok(wish.or(in_full).renamed(rules.get(|rule| &rule.rename)))
    }

    /// Every namespace that holds something, lifted if it is the preset's `root`.
    fn name_namespaces(&mut self, out: &mut Output) {
        let model = self.model;
        let types = model
            .classes
            .iter()
            .filter(|class| class.exposed)
            .map(|class| &class.decl)
            .chain(model.enums.iter().map(|item| &item.decl));
        let values = model.functions.iter().map(|item| &item.decl).chain(model.variables.iter().map(|item| &item.decl));
        let decls = types
            .chain(values)
            .chain(model.aliases.iter().map(|item| &item.decl))
            .chain(model.imports.iter().map(|item| &item.decl));
        let paths: BTreeSet<_> = decls
            .map(|decl| model.namespace(&decl.scope))
            .flat_map(|path| (1..=path.len()).map(|depth| &path[..depth]))
            .collect();
        let type_names: BTreeSet<_> = model
            .classes
            .iter()
            .map(|class| &class.decl)
            .chain(model.enums.iter().map(|item| &item.decl))
            .map(|decl| (&decl.scope, &decl.name))
            .collect();
        self.modules.insert(Scope::Namespace(Vec::new()), Vec::new());
        for (index, feature) in self.preset.features.iter().enumerate() {
            if let Some(name) = &feature.module {
                out.type_namer(&[]).claim(&words::legal(name));
                self.modules.insert(Scope::Feature(index), vec![words::legal(name)]);
            }
        }
        for path in paths {
            let Some((name, outer)) = path.split_last() else { continue };
            let outer = Scope::Namespace(outer.to_vec());
            let mut module = self.modules[&outer].clone();
            if path == self.preset.root {
                module.clear();
            } else {
                let word = words::snake(name);
                let usual = (!type_names.contains(&(&outer, &word))).then(|| word.clone());
                let names: Vec<_> = usual.into_iter().chain([words::legal(name), word + "_"]).collect();
                module.push(out.type_namer(&module).invent(&names));
            }
            self.modules.insert(Scope::Namespace(path.to_vec()), module);
        }
    }

    fn name_class_module(&mut self, id: ClassId, out: &mut Output) {
        let Ok(path) = &self.class_paths[id.0] else { return };
        let word = words::snake(&path.name);
        let names = [
            word.clone(),
            words::suffixed(&word, "members"),
            words::legal(&words::of_text(&self.model.class_name(id, Style::Prose))),
        ];
        let name = out.type_namer(&path.module).invent(&names);
        self.modules.insert(Scope::Class(id), [&path.module[..], &[name]].concat());
    }
}
