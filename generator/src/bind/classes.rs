//! A class's Rust type, with its members and its traits.

use std::collections::{HashMap, HashSet};

use super::api::{ClassItem, Debugging, Impl, RustPath, Slot};
use super::functions::{Making, Site};
use super::members::copies_or_moves;
use super::names::Namer;
use super::report::Kind;
use super::scopes::Contents;
use super::table::{Offered, Owner, Table};
use super::{Binder, Output, SkipReason};
use crate::model::{Access, ClassId, Field, Function, Naming, Scope, Style, Type};

/// The names that Rust finds on a class, through `Deref` too.
#[derive(Clone, Default)]
pub(super) struct Reachable {
    names: HashSet<String>,
    /// By the method's name and parameters.
    methods: HashMap<String, String>,
}

impl Binder<'_> {
    pub(super) fn bind_classes(&self, contents: &Contents, out: &mut Output) {
        let model = self.model;
        let mut ids: Vec<_> =
            model.class_ids().filter(|&id| model[id].exposed && model[id].naming != Naming::Impossible).collect();
        ids.sort_by_cached_key(|&id| model.ancestors(id).len());
        let mut reachable = HashMap::new();
        for id in ids {
            let (class, path) = (&model[id], &self.class_paths[id.0]);
            if path.as_ref().is_ok_and(|path| path.other_crate.is_some()) {
                continue;
            }
            if class.in_scope || path.is_ok() {
                out.report(
                    model.class_name(id, Style::Prose),
                    self.class_signature(id),
                    Kind::Class,
                    path.clone().map(|path| path.text()),
                );
            }
            match (path, self.path_of(&Type::Class(id))) {
                (Ok(path), _) => {
                    let inherited =
                        self.first_base(id).and_then(|base| reachable.get(&base)).cloned().unwrap_or_default();
                    reachable.insert(id, self.bind_class(id, path, inherited, contents, out));
                }
                (_, Err(reason)) if class.in_scope => self.report_members(id, &reason, contents, out),
                _ => {}
            }
        }
    }

    fn class_signature(&self, id: ClassId) -> String {
        format!("{} {}", self.model[id].keyword, self.model.class_name(id, Style::Prose))
    }

    fn field_line(&self, field: &Field) -> super::table::Line {
        self.line(
            &field.decl,
            format!("{} {}", self.model.prose(&field.ty), self.model.qualified(&field.decl, Style::Prose)),
            Kind::Field,
        )
    }

    fn report_members(&self, id: ClassId, reason: &SkipReason, contents: &Contents, out: &mut Output) {
        let class = &self.model[id];
        for method in class.methods.iter().filter(|method| method.access == Access::Public) {
            self.report_function(out, method, Err(reason.clone()));
        }
        for field in class.fields.iter().filter(|field| field.access == Access::Public) {
            out.report_line(Some(self.field_line(field)), Err(reason.clone()));
        }
        if let Some(declared) = contents.scopes.get(&Scope::Class(id)) {
            self.add_data(&mut Table::default(), declared, None, out);
        }
    }

    fn bind_class(
        &self,
        id: ClassId,
        path: &RustPath,
        inherited: Reachable,
        contents: &Contents,
        out: &mut Output,
    ) -> Reachable {
        let (class, shape) = (&self.model[id], self.shape(id));
        let owner = Owner {
            module: path.module.clone(),
            class: Some(path.name.clone()),
            path: self.path_tokens(path),
            trait_module: self.modules[&Scope::Class(id)].clone(),
        };
        let (inline, check) = self.inline(id, out).unzip();
        let word = |name: &str| self.method_word(name, contents.displayed.contains(&id));
        let subclass_name = self.support_name("Subclass", id, Style::Prose);

        let mut table = Table::default();
        let subclass = self.subclass(id, &subclass_name, &mut table, out);
        let mut candidates = self.candidates(id, class.has_members);
        if subclass.is_some() && class.is_abstract {
            candidates.retain(|candidate| {
                !candidate.function.is_constructor() || copies_or_moves(&candidate.function, id).is_some()
            });
        }
        self.add_functions(
            &mut table,
            candidates,
            if self.constructs_as_cpp(id) { "new" } else { "zeroed" },
            &word,
            out,
        );
        self.keep_inherited_names(&mut table, &inherited);
        if class.has_members {
            self.add_functions(
                &mut table,
                self.aggregate(id, inline.as_ref()).into_iter().collect(),
                "from_fields",
                &word,
                out,
            );
            self.add_all_data(&mut table, id, contents, out);
            self.add_iteration(&mut table, id);
        }
        let mut namer = Namer::reserving(["downcast_ref", "downcast_mut"]).inheriting(inherited.names.clone());
        let (mut members, functions) = self.finish(table, &owner, &mut namer, out);
        if let Some(mut subclass) = subclass {
            let made: HashSet<_> = functions
                .iter()
                .filter(|offered| matches!(offered.candidate.site.making, Making::Subclass(_)))
                .flat_map(|offered| &offered.forms)
                .map(|form| &form.key)
                .collect();
            subclass.constructors = members.callables.extract_if(.., |callable| made.contains(&callable.key)).collect();
            subclass.gate = subclass.gate | subclass.constructors.iter().map(|callable| callable.gate).collect();
            out.api.module(&owner.trait_module).subclass = Some(subclass);
        }
        self.collect_operators(&functions, &owner, out);
        let copies = class
            .methods
            .iter()
            .filter(|method| method.access == Access::Public && copies_or_moves(method, id) == Some(false));
        for copy in copies.filter(|_| class.in_scope && shape.copyable && !shape.view) {
            self.report_function(out, copy, Ok(owner.text(if shape.is_inline() { "clone" } else { "to_owned" })));
        }

        let mut impls =
            [self.lifecycle(id), self.conversions_to_bases(id), self.conversions_from(id, &functions, &owner, out)]
                .into_iter()
                .flatten()
                .collect::<Vec<_>>();
        impls.extend(self.arguments_from(id, &functions, &contents.by_value, &owner, out));
        let has_fields = inline.iter().flat_map(|inline| &inline.slots).any(|slot| matches!(slot, Slot::Field { .. }));
        impls.push(Impl::Debug(if has_fields { Debugging::Fields } else { Debugging::Name }));

        let mut reachable = inherited;
        let with_receiver =
            members.callables.iter().filter(|callable| callable.receiver.is_some()).map(|callable| &callable.name);
        reachable.names.extend(
            with_receiver
                .chain(
                    members
                        .generics
                        .iter()
                        .filter(|generic| generic.shape.receiver.is_some())
                        .map(|generic| &generic.name),
                )
                .cloned(),
        );
        for Offered { candidate, forms, .. } in
            functions.iter().filter(|offered| offered.candidate.function.method().is_some())
        {
            reachable.methods.insert(self.method_identity(&candidate.function), forms[0].name.clone());
        }
        let docs = self.docs(&class.decl, self.class_signature(id));
        out.api.module(&path.module).classes.push(ClassItem {
            name: path.name.clone(),
            path: owner.path,
            docs,
            inline,
            members,
            impls,
            gate: self.class_gate(id),
            checks: check.into_iter().collect(),
        });
        reachable
    }

    pub(super) fn method_identity(&self, method: &Function) -> String {
        let arguments = method
            .instance
            .as_ref()
            .map(|instance| self.model.arguments(&instance.arguments, Style::Prose))
            .unwrap_or_default();
        format!("{}{arguments}{}", method.decl.name, self.model.overload(method, method.parameters.len()))
    }

    /// A method that overrides or repeats a base's is called what the base calls it.
    fn keep_inherited_names(&self, table: &mut Table, inherited: &Reachable) {
        let name = |offered: &Offered| {
            Some((
                offered.forms[0].key.clone(),
                inherited.methods.get(&self.method_identity(&offered.candidate.function))?,
            ))
        };
        let kept: HashMap<_, _> = table.functions.iter().filter_map(name).collect();
        for wish in &mut table.wishes {
            match kept.get(&wish.key) {
                Some(&name) => (wish.real, wish.exact) = (Some(name.clone()), true),
                None => wish.real = wish.real.take().filter(|real| !kept.values().any(|&name| name == real)),
            }
        }
    }

    fn add_all_data(&self, table: &mut Table, id: ClassId, contents: &Contents, out: &mut Output) {
        let site = Site::class(id, Making::Itself);
        let public =
            |id: ClassId| self.model[id].fields.iter().enumerate().filter(|(_, field)| field.access == Access::Public);
        for (index, field) in public(id) {
            let line = self.model[id].in_scope.then(|| self.field_line(field));
            match self.field_accessors(id, index, site, self.is_pub(id, field)) {
                Ok(accessors) => self.add_accessors(table, &field.decl, false, accessors, line),
                Err(reason) => out.report_line(line, Err(reason)),
            }
        }
        contents
            .scopes
            .get(&Scope::Class(id))
            .into_iter()
            .for_each(|declared| self.add_data(table, declared, None, out));
        for ancestor in self.ancestors(id) {
            for (index, field) in public(ancestor.id)
                .filter(|(_, field)| ancestor.writers && !self.is_hidden(&ancestor, &field.decl.name))
            {
                if let Ok([getter, for_writing, setter]) = self.field_accessors(ancestor.id, index, site, false) {
                    self.add_accessors(
                        table,
                        &field.decl,
                        false,
                        [getter.filter(|_| ancestor.readers), for_writing, setter],
                        None,
                    );
                }
            }
            contents
                .scopes
                .get(&Scope::Class(ancestor.id))
                .into_iter()
                .for_each(|declared| self.add_data(table, declared, Some(id), out));
        }
    }
}
