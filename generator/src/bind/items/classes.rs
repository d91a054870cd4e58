//! A class's Rust type, with its members and its traits.

use std::collections::{HashMap, HashSet};

use super::conversions::Conversions;
use super::functions::Offered;
use super::operators::Operator;
use super::output::Output;
use super::report::{Line, Report};
use super::table::{Named, Table};
use super::{Items, arguments, casts, inheritance, layout, lifecycle, ranges, subclass};
use crate::api::report::Kind;
use crate::api::{ClassItem, Debugging, Docs, Impl, Inline, SkipReason, Slot};
use crate::bind::names::{Namer, Spelling};
use crate::bind::rules::Ruled;
use crate::bind::types::keys;
use crate::model::{ClassId, InstanceRole, Model, Naming, Style, Type};
use crate::rust::Path;

/// What later steps need of the classes.
#[derive(Default)]
pub(super) struct OfClasses {
    pub operators: Vec<Operator>,
    pub conversions: Conversions,
}

/// The methods that Rust finds on a class, through `Deref` too.
#[derive(Clone, Default)]
struct Reachable {
    names: HashSet<String>,
    /// The name of each, by its C++ name and parameters.
    by_identity: HashMap<String, String>,
}

impl Reachable {
    fn and(mut self, model: &Model, Named { members, functions }: &Named) -> Self {
        let plain = members.callables.iter().filter(|callable| callable.receiver.is_some()).map(|it| &it.name);
        let generic = members.generics.iter().map(|generic| &generic.signature);
        let generic = generic.chain(members.choosers.iter().map(|it| &it.signature)).filter(|it| it.receiver.is_some());
        self.names.extend(plain.chain(generic.map(|signature| &signature.name)).cloned());
        for offered in functions.iter().filter(|offered| offered.function().method().is_some()) {
            let identity = keys::method_identity(model, offered.function());
            self.by_identity.insert(identity, offered.callables[0].name.clone());
        }
        self
    }
}

impl<'a> Items<'a> {
    /// A base comes before its heirs, which must keep clear of its names.
    pub(super) fn bind_classes(&self, out: &mut Output) -> OfClasses {
        let (model, homes) = (self.model, &self.types.homes);
        let is_listed = |&id: &ClassId| {
            model[id].exposed && model[id].naming != Naming::Impossible && !homes.is_inherited(&Type::Class(id))
        };
        let mut ids: Vec<_> = model.class_ids().filter(is_listed).collect();
        ids.sort_by_cached_key(|&id| model.ancestors(id).len());

        let (mut found, mut reachable) = (OfClasses::default(), HashMap::<_, Reachable>::new());
        for id in ids {
            let line =
                Line { cpp: model.class_name(id, Style::Prose), signature: self.declaration(id), kind: Kind::Class };
            match self.path_of(&Type::Class(id)) {
                Ok(path) => {
                    out.report.add_gated(line, self.types.gates.of_class(id), Ok(path.text()));
                    self.report_lack_of_members(id, &mut out.report);
                    let of_base = inheritance::first_base(self.facts, id).and_then(|base| reachable.get(&base));
                    let own = self.bind_class(id, path, of_base.cloned().unwrap_or_default(), &mut found, out);
                    reachable.insert(id, own);
                }
                Err(reason) if model[id].in_scope => {
                    out.report.add(line, Err(reason.clone()));
                    self.report_members(id, &homes.usable(&Type::Class(id)).err().unwrap_or(reason), &mut out.report);
                }
                Err(_) => {}
            }
        }
        found
    }

    fn declaration(&self, id: ClassId) -> String {
        format!("{} {}", self.model[id].keyword, self.model.class_name(id, Style::Prose))
    }

    fn report_lack_of_members(&self, id: ClassId, report: &mut Report) {
        let (class, cpp) = (&self.model[id], self.model.class_name(id, Style::Prose));
        if class.in_scope && class.arguments.is_some() && class.traits.is_some() && !class.has_members {
            let line = Line { signature: format!("the members of {cpp}"), cpp, kind: Kind::Class };
            report.add(line, Err(SkipReason::SpareInstance));
        }
    }

    /// For a class that is not bound.
    fn report_members(&self, id: ClassId, reason: &SkipReason, report: &mut Report) {
        for ruled in self.types.rules.methods(id) {
            report.add_function(&ruled.function, Err(reason.clone()));
        }
        for ruled in self.types.rules.fields(id) {
            report.add(self.field_line(ruled.field), Err(reason.clone()));
        }
        if let Some(declared) = self.contents.of_class(id) {
            self.add_data(&mut Table::new(self.signatures), declared, report);
        }
    }

    fn bind_class(
        &self,
        id: ClassId,
        path: &Path,
        of_base: Reachable,
        found: &mut OfClasses,
        out: &mut Output,
    ) -> Reachable {
        let (signatures, inner_module) = (self.signatures, self.names.paths.inner_module(id));
        let inline = layout::inline(signatures, id, &mut out.registry.ledger);
        let subclass = self.subclass(id, out);

        let mut table = Table::new(signatures);
        if let Some(subclass) = &subclass {
            table.add_functions(self.subclass_constructors(id, subclass, &mut out.report), "subclass", Spelling::Free);
        }
        self.add_methods(&mut table, id, subclass.is_some(), &mut out.report);
        // A method that overrides or repeats a base's is called what the base calls it.
        table.insist_on(|offered| of_base.by_identity.get(&keys::method_identity(self.model, offered.function())));
        if self.model[id].has_members {
            self.add_implied_members(&mut table, id, inline.as_ref(), &mut out.report);
        }
        let mut named = table.finish(path, inner_module, &mut Namer::of_class(of_base.names.clone()), out);
        if let Some(subclass) = subclass {
            out.module(inner_module).subclass = Some(subclass::with_constructors(subclass, &mut named));
        }
        self.report_clones(id, path, &mut out.report);
        self.report_conversions(id, path, &mut out.report);

        found.operators.extend(named.functions.iter().filter_map(|offered| Operator::of(offered, path, path.module())));
        let mut impls = self.impls(id, inline.as_ref(), &named.functions, &mut found.conversions);
        impls.extend(arguments::impls(signatures, id, &named.members));
        let reachable = of_base.and(self.model, &named);
        out.module(path.module()).classes.push(ClassItem {
            path: path.clone(),
            docs: Docs::of(&self.model[id].decl, self.declaration(id)),
            inline,
            members: named.members,
            impls,
            gate: self.types.gates.of_class(id),
        });
        reachable
    }

    fn spelling(&self, id: ClassId) -> Spelling {
        if self.contents.displayed.contains(&id) { Spelling::MemberOfDisplayed } else { Spelling::Member }
    }

    fn add_methods(&self, table: &mut Table<'a>, id: ClassId, has_subclass: bool, report: &mut Report) {
        let mut candidates = self.candidates(id);
        if has_subclass && self.model[id].is_abstract {
            // Its constructors are the subclass's.
            candidates.retain(|it| !it.function().is_constructor() || it.function().transfer(id).is_some());
        }
        let constructor = if self.types.constructs_as_cpp(id) { "new" } else { "zeroed" };
        table.add_functions(self.offer(candidates, report), constructor, self.spelling(id));
    }

    /// The functions that no header declares: `from_fields`, getters and setters, and `iter`.
    fn add_implied_members(&self, table: &mut Table<'a>, id: ClassId, inline: Option<&Inline>, report: &mut Report) {
        let aggregate = self.offer(Vec::from_iter(self.aggregate(id, inline)), report);
        table.add_functions(aggregate, "from_fields", self.spelling(id));
        self.add_class_data(table, id, report);
        if let Some((callable, wish)) = ranges::iteration(self.signatures, id) {
            table.add_accessor(callable, wish, None);
        }
    }

    fn report_clones(&self, id: ClassId, path: &Path, report: &mut Report) {
        let name = if self.facts.shape(id).is_inline() { "clone" } else { "to_owned" };
        for ruled in self.types.rules.methods(id) {
            if self.model[id].in_scope && self.is_clone(&ruled.function, id) {
                report.add_function(&ruled.function, Ok(path.join(name).text()));
            }
        }
    }

    /// The constructors that Rust reaches only by passing their argument where the class is expected.
    fn report_conversions(&self, id: ClassId, path: &Path, report: &mut Report) {
        let only_converts = |ruled: &&Ruled| ruled.function.is_instance_for(InstanceRole::Conversion);
        let mut reported = HashSet::new();
        for Ruled { function, .. } in self.types.rules.methods(id).iter().filter(only_converts) {
            let template = function.instance.as_ref().map(|instance| instance.template);
            if self.signatures.is_conversion(id, function) && reported.insert(template) {
                report.add_function(function, Ok(format!("runtime::Convert<{}>", path.text())));
            }
        }
    }

    fn impls(
        &self,
        id: ClassId,
        inline: Option<&Inline>,
        functions: &[Offered],
        conversions: &mut Conversions,
    ) -> Vec<Impl> {
        let mut impls = lifecycle::impls(self.signatures, id);
        impls.extend(casts::impls(self.signatures, id));
        impls.extend(conversions.by_constructors(self.signatures, id, functions));
        impls.extend(conversions.of_arguments(self.signatures, id, functions, &self.contents.by_value));
        let has_fields = inline.is_some_and(|inline| inline.slots.iter().any(Slot::is_field));
        impls.push(Impl::Debug(if has_fields { Debugging::Fields } else { Debugging::Name }));
        impls
    }
}
