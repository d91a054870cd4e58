//! Where each type and module goes.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::namer::Wish;
use super::registry::Registry;
use super::words;
use crate::bind::types::{Home, Types};
use crate::model::{ClassId, Decl, Model, Naming, Scope, Style, Type};
use crate::rust::{Path, Root, camel, legal, snake, suffixed};

pub(crate) struct Paths {
    pub root: Root,
    /// Of every class and enum that is bound.
    types: HashMap<Type, Path>,
    /// The module for what is declared inside each class and namespace.
    modules: HashMap<Scope, Vec<String>>,
}

/// A class or an enum that this crate defines.
struct OwnType<'m> {
    ty: Type,
    decl: &'m Decl,
    naming: &'m Naming,
    rename: Option<&'m str>,
}

impl Paths {
    /// Names the namespaces, and then the types of each scope. The namespace `lifted` becomes the crate's root.
    pub(super) fn new(types: &Types, root: Root, lifted: &[String], registry: &mut Registry) -> Self {
        let model = types.model;
        let mut paths = Self { root, types: HashMap::new(), modules: namespace_modules(types, lifted, registry) };
        // A class comes after its scope in the model, so this order has outer scopes first.
        let mut by_scope = BTreeMap::<_, Vec<_>>::new();
        for ty in model.named_types() {
            match types.homes.of(&ty) {
                Ok(Home::Inherited(path, _)) => drop(paths.types.insert(ty, path.clone())),
                Ok(Home::Own) => {
                    OwnType::of(types, ty)
                        .into_iter()
                        .for_each(|own| by_scope.entry(&own.decl.scope).or_default().push(own));
                }
                Err(_) => {}
            }
        }
        let aliases = alias_names(types);
        for (scope, own_types) in by_scope {
            let module = paths.modules.get(scope).cloned().unwrap_or_default();
            let wishes: Vec<_> = own_types.iter().map(|own| own.wish(model, aliases.get(&own.ty).copied())).collect();
            let namer = registry.types.of(&module);
            let names = namer.grant(&wishes, &mut registry.ledger);
            for (own, name) in own_types.into_iter().zip(names) {
                if let Some(id) = own.ty.class() {
                    let inner = namer.invent(&class_module_names(model, id, &name));
                    paths.modules.insert(Scope::Class(id), [&module[..], &[inner]].concat());
                }
                paths.types.insert(own.ty, paths.item(&module, &name));
            }
        }
        paths
    }

    /// The path of a class or an enum, if it is bound.
    pub fn of(&self, ty: &Type) -> Option<&Path> {
        self.types.get(ty.bare())
    }

    /// For a class that is known to be bound.
    pub fn of_class(&self, id: ClassId) -> &Path {
        &self.types[&Type::Class(id)]
    }

    /// The module for what a scope declares. A class that this crate does not define has none.
    pub fn module_of(&self, scope: &Scope) -> Option<&[String]> {
        self.modules.get(scope).map(Vec::as_slice)
    }

    /// The same for a class that this crate is known to define.
    pub fn inner_module(&self, id: ClassId) -> &[String] {
        &self.modules[&Scope::Class(id)]
    }

    pub fn module(&self, module: &[String]) -> Path {
        Path::new(self.root.clone(), module)
    }

    pub fn item(&self, module: &[String], name: &str) -> Path {
        self.module(module).join(name)
    }
}

impl<'m> OwnType<'m> {
    fn of(types: &Types<'m>, ty: Type) -> Option<Self> {
        let (model, rules) = (types.model, types.rules);
        match ty {
            Type::Class(id) => {
                Some(Self { ty, decl: &model[id].decl, naming: &model[id].naming, rename: rules[id].rename })
            }
            Type::Enum(id) => {
                Some(Self { ty, decl: &model[id].decl, naming: &model[id].naming, rename: rules[id].rename })
            }
            _ => None,
        }
    }

    /// An instance of a template takes the name of its `alias`, if it has one.
    fn wish(&self, model: &Model, alias: Option<&str>) -> Wish {
        let key = model.spell(&self.ty, Style::Key);
        let in_full = legal(&words::of_text(&key));
        let is_instance = self.ty.class().is_some_and(|id| model[id].arguments.is_some());
        let wish = match self.naming {
            Naming::OfField(field) => Wish::invented(key, [camel(field), camel(field) + "Type"]),
            _ if is_instance => {
                let spelt = legal(&words::of_type(model, &self.ty));
                Wish::invented(key, alias.map(legal).into_iter().chain([spelt]))
            }
            _ => Wish::as_written(key, &self.decl.name),
        };
        wish.or(in_full).renamed(self.rename)
    }
}

/// The first alias of each type, outside any class.
fn alias_names<'m>(types: &Types<'m>) -> HashMap<&'m Type, &'m str> {
    let mut names = HashMap::new();
    for alias in types.model.aliases.iter().filter(|alias| alias.decl.scope.class().is_none()) {
        if types.homes.is_wanted(&alias.decl, &types.rules.of_decl(&alias.decl)).is_ok() {
            names.entry(&alias.target).or_insert(alias.decl.name.as_str());
        }
    }
    names
}

/// For the module that holds the nested types of a class whose Rust type is called `name`.
fn class_module_names(model: &Model, id: ClassId, name: &str) -> [String; 3] {
    let word = snake(name);
    [word.clone(), suffixed(&word, "members"), legal(&words::of_text(&model.class_name(id, Style::Key)))]
}

fn namespace_modules(types: &Types, lifted: &[String], registry: &mut Registry) -> HashMap<Scope, Vec<String>> {
    let model = types.model;
    let mut modules = HashMap::from([(Scope::Namespace(Vec::new()), Vec::new())]);
    for (index, feature) in types.features.iter().enumerate() {
        if let Some(name) = feature.module.as_deref().map(legal) {
            registry.types.of(&[]).claim(&name);
            modules.insert(Scope::Feature(index), vec![name]);
        }
    }
    let type_decls = model.classes.iter().map(|class| &class.decl).chain(model.enums.iter().map(|item| &item.decl));
    let type_names: BTreeSet<_> = type_decls.map(|decl| (&decl.scope, &decl.name)).collect();
    for path in model.namespaces() {
        let Some((name, outer)) = path.split_last() else { continue };
        let outer = Scope::Namespace(outer.to_vec());
        let mut module = modules[&outer].clone();
        if path == lifted {
            module.clear();
        } else {
            // `namespace Mesh` leaves the name `mesh` to a `struct mesh` beside it.
            // A module called `std` would clash with Rust's.
            let word = if path == ["std"] { "cpp_std".into() } else { snake(name) };
            let usual = (!type_names.contains(&(&outer, &word))).then(|| word.clone());
            let names: Vec<_> = usual.into_iter().chain([legal(name), word + "_"]).collect();
            module.push(registry.types.of(&module).invent(&names));
        }
        modules.insert(Scope::Namespace(path.to_vec()), module);
    }
    modules
}
