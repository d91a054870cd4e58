//! Functions that only argument-dependent lookup finds: a class's friends, and the operators of an instance.

use clang_sys::*;

use super::clang::{Cursor, Ty};
use super::importer::Importer;
use super::namespaces::{is_standard, surroundings};
use super::probe::Probe;
use super::spelling::{in_instance, overload, signature, spelt_arguments};
use crate::model::*;

/// These may be templates outside the class, which nothing ties to an instance until they are called.
pub(super) fn operator_probes(id: ClassId) -> impl Iterator<Item = Probe> {
    ["==", "!=", "<", "<=", ">", ">=", "+", "-", "*", "/", "<<"]
        .into_iter()
        .map(move |symbol| Probe::Operator(id, symbol))
}

/// The function whose name passes a test, among those that a probe calls.
fn called<'u>(probe: Cursor<'u>, test: impl Fn(&str) -> bool) -> Option<Cursor<'u>> {
    let calls = probe.descendants().into_iter().filter(|cursor| cursor.kind() == CXCursor_CallExpr);
    calls.filter_map(Cursor::referenced).find(|callee| test(&callee.name()))
}

impl Importer<'_> {
    /// `instance` is the class and the template that it was made from, if `cursor` is from that template.
    pub(super) fn friend(&mut self, id: ClassId, cursor: Cursor, instance: Option<(Ty, Cursor)>) {
        let (path, outer) = surroundings(cursor);
        if !self.model[id].in_scope || path != self.model.namespace(&Scope::Class(id)) || cursor.is_deleted() {
            return;
        }
        let scope = Scope::Namespace(path);
        let leftover = |signature, kind| Leftover { decl: self.decl(cursor, &scope), signature, kind };
        match (cursor.kind(), instance) {
            (CXCursor_FunctionTemplate, _) if outer.is_none() => {
                let leftover = leftover(signature(cursor), LeftoverKind::FriendTemplate);
                // One that is also declared outside the class is an ordinary template.
                let is_known = |known: &Template| {
                    known.decl.name == leftover.decl.name && known.overload == Some(overload(cursor))
                };
                if !self.model.templates.iter().any(is_known) {
                    self.model.leftovers.push(leftover);
                }
            }
            (CXCursor_FunctionDecl, Some((ty, template))) if outer.is_none() => {
                let text = format!("{} in {}", signature(cursor), self.model.class_name(id, Style::Prose));
                let call = self.call_of(id, cursor, ty, template);
                let probe = call.map(|call| Probe::Friend(id, call, leftover(text, LeftoverKind::Friend)));
                self.probes.extend(probe.filter(|_| !self.is_in_skipped_class(&Scope::Class(id))));
            }
            (CXCursor_FunctionDecl, None) if cursor.template().is_none() => {
                self.add_free(cursor, FunctionKind::Friend, &scope, &Scope::Class(id));
                // A defaulted one brings an `==` that nothing lists.
                self.probes.extend((cursor.name() == "operator<=>").then_some(Probe::Operator(id, "==")));
            }
            _ => {}
        }
    }

    /// A call to a template's friend. There is none if it takes no instance, since lookup then needs it declared elsewhere.
    fn call_of(&self, id: ClassId, friend: Cursor, instance: Ty, template: Cursor) -> Option<String> {
        let (arguments, class) = (spelt_arguments(instance), self.model.code(&Type::Class(id)));
        let own = |ty: Ty| {
            let inner = Some(ty.pointee()).filter(|to| to.kind() != CXType_Invalid).unwrap_or(ty);
            let is_own = inner.declaration().is_some_and(|decl| decl.is_at(template));
            is_own.then(|| inner.unqualified().spelling())
        };
        let types: Vec<_> = friend.ty().parameters().into_iter().map(Ty::canonical).collect();
        let value = |&ty: &Ty| match own(ty) {
            Some(name) => format!("tenon::make<{}>()", ty.spelling().replace(&name, &class)),
            None => format!("tenon::make<{}>()", in_instance(ty.spelling(), &arguments)),
        };
        let values: Vec<_> = types.iter().map(value).collect();
        types.iter().any(|&ty| own(ty).is_some()).then(|| format!("{}({})", friend.name(), values.join(", ")))
    }

    /// Whether the probe called the friend.
    pub(super) fn learn_friend(&mut self, id: ClassId, probe: Cursor, name: &str) -> bool {
        called(probe, |called| called == name).map(|friend| self.add_found(id, friend)).is_some()
    }

    pub(super) fn learn_operator(&mut self, id: ClassId, probe: Cursor) {
        let Some(operator) = called(probe, |name| name.starts_with("operator")) else { return };
        let takes_this =
            operator.parameters().last().is_some_and(|last| self.import(last.ty()).decayed().class() == Some(id));
        if takes_this && !is_standard(&surroundings(operator).0) {
            self.add_found(id, operator);
        }
    }

    fn add_found(&mut self, id: ClassId, function: Cursor) {
        let namespace = Scope::Namespace(self.model.namespace(&Scope::Class(id)).to_vec());
        self.add_free(function, FunctionKind::Friend, &namespace, &Scope::Class(id));
    }
}
