//! Declares a class, its *twin*, for each type of the standard library that Rust holds as an object.
//!
//! A type with no Rust equivalent is replaced by its twin wherever the API mentions it. A container keeps crossing as
//! a copy, and has a twin too where it is a base, or is lent to be changed.

mod members;

use clang_sys::*;

use super::clang::{Cursor, Ty};
use super::importer::{Importer, Progress};
use super::namespaces::surroundings;
use super::types::aliases;
use crate::model::*;

/// These cross as Rust's own types, whatever their arguments. `bind/types/forms.rs` says how.
const CONVERTED: [&str; 29] = [
    "array",
    "basic_string",
    "basic_string_view",
    "chrono::duration",
    "complex",
    "deque",
    "filesystem::path",
    "function",
    "initializer_list",
    "list",
    "map",
    "monostate",
    "multimap",
    "multiset",
    "nullopt_t",
    "nullptr_t",
    "optional",
    "pair",
    "remove_extent_t",
    "set",
    "shared_ptr",
    "span",
    "tuple",
    "unique_ptr",
    "unordered_map",
    "unordered_multimap",
    "unordered_multiset",
    "unordered_set",
    "variant",
];

fn is_converted(name: &str, arguments: &[Argument]) -> bool {
    let first = arguments.first().and_then(Argument::ty);
    match name {
        "vector" => true,
        "basic_istream" | "basic_ostream" => first == Some(&Type::number(Scalar::Char)),
        "chrono::time_point" => first.is_some_and(|clock| clock.is_std("chrono::system_clock")),
        _ => CONVERTED.contains(&name),
    }
}

fn is_alias(cursor: &Cursor) -> bool {
    matches!(cursor.kind(), CXCursor_TypedefDecl | CXCursor_TypeAliasDecl)
}

impl Importer<'_> {
    /// With its twin in the place of each type that has no Rust equivalent.
    pub(super) fn with_twins(&mut self, ty: &Type) -> Type {
        match ty {
            // A deleter and a unit of time never cross.
            Type::Std(name, _) if name.starts_with("chrono::") || name == "unique_ptr" && ty.parts().len() > 1 => {
                self.unless_converted(ty.clone())
            }
            Type::Std(name, arguments) if !is_converted(name, arguments) => self.unless_converted(ty.clone()),
            _ => ty.with_parts(&mut |part| self.with_twins(part)),
        }
    }

    fn unless_converted(&mut self, ty: Type) -> Type {
        let is_opaque = matches!(&ty, Type::Std(name, arguments) if !is_converted(name, arguments));
        is_opaque.then(|| self.twin(&ty)).flatten().map_or(ty, Type::Class)
    }

    /// The same for a parameter or a result, whose iterator has a name if the header wrote one.
    pub(super) fn import_passed(&mut self, written: Ty) -> Type {
        let ty = self.import(written);
        let is_reference = matches!(ty, Type::Reference(_) | Type::RValue(_));
        let iterator = matches!(ty.decayed(), Type::Iterator(_))
            .then(|| self.iterator_twin(if is_reference { written.pointee() } else { written }))
            .flatten();
        match (iterator.map(Type::Class), &ty) {
            (Some(twin), Type::Reference(to)) => if to.is_const() { twin.constant() } else { twin }.reference(),
            (Some(twin), _) => twin,
            (None, _) => {
                let ty = self.with_twins(&ty);
                self.name_after_alias(ty.decayed(), if is_reference { written.pointee() } else { written });
                ty
            }
        }
    }

    /// People know `std::mt19937` by that name, and not by its fourteen arguments.
    fn name_after_alias(&mut self, ty: &Type, written: Ty) {
        let Some(id) = ty.class().filter(|&id| self.model[id].standard.is_some()) else { return };
        let has_value = self.model[id].arguments.iter().flatten().any(|argument| argument.ty().is_none());
        let is_in_std =
            |alias: &Cursor| is_alias(alias) && matches!(surroundings(*alias), (path, None) if path == ["std"]);
        if let Some(alias) = aliases(written).filter_map(Ty::declaration).find(is_in_std).filter(|_| has_value) {
            let class = &mut self.model.classes[id.0];
            (class.decl.name, class.arguments) = (alias.name(), None);
        }
    }

    /// The twin of a container or a pair, which is made now if it is new.
    pub(super) fn container_twin(&mut self, ty: &Type) -> Option<ClassId> {
        members::is_container(ty).then(|| self.twin(ty)).flatten()
    }

    /// Gives a twin to each container that a function may change in place, or that is costly to copy out of it.
    pub(super) fn expose_lent_containers(&mut self, function: &Function, from: &Scope) {
        let is_contiguous = |ty: &Type| ty.is_std("vector") || ty.is_std("basic_string");
        let parameters = function.parameters.iter().map(|parameter| (&parameter.ty, false));
        for (ty, is_result) in parameters.chain([(&function.result, true)]) {
            if let Type::Reference(to) = ty
                && (!to.is_const() || (is_result && !is_contiguous(to)))
            {
                self.expose_in_place(to.bare(), from);
            }
        }
    }

    pub(super) fn expose_in_place(&mut self, ty: &Type, from: &Scope) {
        if let Some(twin) = self.container_twin(ty).filter(|_| !ty.is_std("pair")) {
            self.expose_in(&Type::Class(twin), from);
        }
    }

    fn twin(&mut self, ty: &Type) -> Option<ClassId> {
        let Type::Std(name, arguments) = ty else { return None };
        if let Some(&id) = self.model.twins.get(ty) {
            return Some(id);
        }
        if !self.model.can_name(ty) {
            return None;
        }
        let short = name.rsplit("::").next().unwrap_or(name).trim_start_matches("basic_");
        let is_narrow = name.starts_with("basic_") && arguments[..] == [Argument::Type(Type::number(Scalar::Char))];
        let id = self.declare_twin(Scope::Namespace(vec!["std".into()]), short, ty.clone());
        // These make its Rust name, in which a moment needs only its clock.
        let telling = if short == "time_point" { &arguments[..1] } else { arguments };
        self.model.classes[id.0].arguments = (!telling.is_empty() && !is_narrow).then(|| telling.to_vec());
        self.model.twins.insert(ty.clone(), id);
        Some(id)
    }

    /// An iterator is named as a member of its container. A mutable one converts to the const one.
    fn iterator_twin(&mut self, written: Ty) -> Option<ClassId> {
        let (container, alias) = aliases(written).filter_map(Ty::declaration).filter(is_alias).find_map(|alias| {
            let owner = self.import(alias.parent().filter(|parent| parent.is_record())?.ty());
            let owner = self.with_twins(&owner);
            Some((self.container_twin(&owner)?, alias.name())).filter(|(_, name)| name.ends_with("iterator"))
        })?;
        let Type::Iterator(item) = self.import(written).bare().clone() else { return None };
        let item = self.with_twins(&item);
        let constant = self.member_twin(container, "const_iterator", item.clone().constant());
        if alias == "const_iterator" {
            return Some(constant);
        }
        let count = self.model.classes.len();
        let mutable = self.member_twin(container, &alias, item);
        if mutable.0 >= count {
            let conversion = members::conversion(&self.model, mutable, constant);
            self.model.classes[constant.0].methods.push(conversion);
        }
        Some(mutable)
    }

    fn member_twin(&mut self, container: ClassId, name: &str, item: Type) -> ClassId {
        let key = format!("{}::{name}", self.model.class_name(container, Style::Prose));
        let known = self.classes.get(&key).copied();
        let id =
            known.unwrap_or_else(|| self.declare_twin(Scope::Class(container), name, Type::Iterator(Box::new(item))));
        self.classes.insert(key, id);
        id
    }

    fn declare_twin(&mut self, scope: Scope, name: &str, ty: Type) -> ClassId {
        let id = ClassId(self.model.classes.len());
        let header = "the standard library".to_owned();
        let decl = Decl { scope, name: name.to_owned(), header, feature: None, comment: None, deprecated: false };
        let field = Field {
            decl: Decl { scope: Scope::Class(id), name: String::new(), ..decl.clone() },
            ty: ty.clone(),
            access: Access::Private,
            offset: 0,
            layout: None,
            is_mutable: false,
            in_union: false,
            callback_names: Vec::new(),
        };
        let identity = format!("twin {}", id.0);
        self.model.classes.push(Class { fields: vec![field], standard: Some(ty), ..Class::named(decl, identity) });
        self.progress.push(Progress::default());
        id
    }

    /// What its layout is, and how it is built, is the standard library's secret.
    pub(super) fn learn_twin(&mut self, id: ClassId, traits: Traits) {
        let class = &mut self.model.classes[id.0];
        class.traits = Some(Traits { aggregate: false, trivially_copyable: false, ..traits });
        class.layout = Some(Layout { size: 1, align: 1 });
        let is_skipped = self.is_in_skipped_class(&Scope::Class(id));
        if self.lacks_members(id) && !is_skipped {
            self.model.classes[id.0].has_members = true;
            self.model.classes[id.0].item = members::item(&self.model[id]);
            for mut method in members::methods(&self.model, id) {
                method.parameters.iter_mut().for_each(|parameter| parameter.ty = self.with_twins(&parameter.ty));
                method.result = self.with_twins(&method.result);
                self.add_method(id, method);
            }
        }
    }
}
