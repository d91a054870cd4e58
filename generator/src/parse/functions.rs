//! Functions, methods and constructors.

use clang_sys::*;

use super::clang::Cursor;
use super::identity::function_identity;
use super::importer::Importer;
use super::namespaces::surroundings;
use super::parameters::{callback_names, default, has_default};
use super::spelling::written;
use super::{attributes, defaults};
use crate::model::*;
use crate::protobuf;

fn kind(cursor: Cursor) -> FunctionKind {
    match cursor.kind() {
        CXCursor_Constructor => FunctionKind::Constructor { explicit: cursor.is_explicit() },
        CXCursor_FunctionDecl => FunctionKind::Free,
        _ if cursor.is_static() => FunctionKind::Static,
        kind => {
            let is_final = cursor.children().iter().any(|child| child.kind() == CXCursor_CXXFinalAttr);
            let dispatch = match () {
                () if cursor.is_pure() => Dispatch::Pure,
                () if is_final => Dispatch::Final,
                () if cursor.is_virtual() => Dispatch::Virtual,
                () => Dispatch::Direct,
            };
            let conversion = kind == CXCursor_ConversionFunction;
            FunctionKind::Method(Method {
                is_const: cursor.is_const(),
                qualifier: cursor.ty().qualifier(),
                dispatch,
                conversion,
                explicit: conversion && cursor.is_explicit(),
            })
        }
    }
}

impl Importer<'_> {
    pub(super) fn function(&mut self, cursor: Cursor, scope: &Scope) -> Function {
        let (kind, prototype) = (kind(cursor), cursor.ty());
        let patterns =
            std::iter::successors(Some(cursor), |cursor| cursor.template()).last().unwrap_or(cursor).parameters();
        let own = cursor.parameters();
        let parameter = |(index, &parameter): (usize, &Cursor)| {
            let pattern = patterns.get(index).filter(|_| patterns.len() == own.len());
            Parameter {
                name: parameter.name(),
                ty: self.import_passed(parameter.ty()).bare().clone(),
                written: written(parameter.ty(), cursor),
                default: pattern.and_then(|&pattern| default(pattern)).or_else(|| default(parameter)),
                default_code: defaults::code(pattern.copied().filter(|&it| has_default(it)).unwrap_or(parameter)),
                has_computed_default: pattern.into_iter().chain([&parameter]).any(|&it| defaults::is_computed(it)),
                callback_names: callback_names(pattern.copied().unwrap_or(parameter)),
                marks: attributes::of_parameter(parameter),
            }
        };
        let parameters = own.iter().enumerate().map(parameter).collect();
        let (mut decl, result) = (self.decl(cursor, scope), self.import_passed(prototype.result()));
        let named_by_type = match (kind, scope) {
            (FunctionKind::Constructor { .. }, Scope::Class(id)) => Some(self.model[*id].decl.name.clone()),
            (FunctionKind::Method(Method { conversion: true, .. }), _) => {
                Some(format!("operator {}", self.model.prose(&result)))
            }
            _ => None,
        };
        let written_result = if named_by_type.is_some() { String::new() } else { written(prototype.result(), cursor) };
        decl.name = named_by_type.unwrap_or(decl.name);
        let non_null = matches!(result.bare(), Type::Pointer(_)) && attributes::returns_non_null(cursor);
        self.with_lengths(Function {
            decl,
            kind,
            access: Access::Public,
            parameters,
            result,
            written_result,
            variadic: prototype.is_variadic(),
            // The compiler works one out for a defaulted member, but only when something happens to ask.
            noexcept: prototype.is_noexcept()
                && (!cursor.is_defaulted() || cursor.tokens().iter().any(|token| token == "noexcept")),
            non_null,
            instance: None,
            linkage: if self.inline_members.contains(&cursor.usr()) { Linkage::Inline } else { cursor.linkage() },
            adapter: None,
            identity: Some(function_identity(cursor)),
            marks: attributes::of_object(cursor),
        })
    }

    /// Makes an array of each pointer that a rule gives a length.
    fn with_lengths(&self, mut function: Function) -> Function {
        if self.preset.rules.has_any(|rule| !rule.lengths.is_empty()) {
            let rules = self.preset.rules.of_function(&self.model, &function);
            for parameter in &mut function.parameters {
                if let (Type::Pointer(item), Some(len)) = (parameter.ty.adjusted(), rules.length_of(&parameter.name)) {
                    parameter.ty = Type::Array(item, Some(len));
                }
            }
        }
        function
    }

    pub(super) fn expose_function(&mut self, function: &Function, from: &Scope) {
        let skipped = self.preset.rules.of_function(&self.model, function).skip().is_some();
        if !skipped && !self.is_in_skipped_class(from) {
            function
                .parameters
                .iter()
                .map(|parameter| &parameter.ty)
                .chain([&function.result])
                .for_each(|ty| self.expose_in(ty, from));
            if function.instance.as_ref().is_none_or(|instance| instance.declared) {
                self.expose_lent_containers(function, from);
            }
        }
    }

    pub(super) fn free_function(&mut self, cursor: Cursor, kind: FunctionKind) {
        let scope = Scope::Namespace(surroundings(cursor).0);
        // An explicit specialisation is found through its template.
        if cursor.template().is_none() {
            self.add_free(cursor, kind, &scope, &scope);
        }
    }

    pub(super) fn add_free(&mut self, cursor: Cursor, kind: FunctionKind, scope: &Scope, from: &Scope) {
        if cursor.is_deleted() || cursor.is_invalid() {
            return;
        }
        let function = Function { kind, ..self.function(cursor, scope) };
        let identity = format!("{}{}", cursor.usr(), self.model.overload(&function, function.parameters.len()));
        let Some(&index) = self.functions.get(&identity) else {
            self.expose_function(&function, from);
            self.functions.insert(identity, self.model.functions.len());
            return self.model.functions.push(function);
        };
        // A later declaration may add `inline` and defaults, and name what the first left unnamed.
        if function.linkage == Linkage::Inline {
            self.model.functions[index].linkage = Linkage::Inline;
        }
        for (known, new) in self.model.functions[index].parameters.iter_mut().zip(function.parameters) {
            known.default = known.default.take().or(new.default);
            if known.name.is_empty() {
                known.name = new.name;
            }
        }
    }

    pub(super) fn method(&mut self, id: ClassId, cursor: Cursor, access: Access) {
        let usable = match access {
            Access::Public => true,
            Access::Protected => self.model[id].traits().polymorphic || cursor.kind() == CXCursor_Constructor,
            Access::Private => cursor.is_virtual(),
        };
        if !usable || cursor.is_deleted() || cursor.kind() == CXCursor_Destructor {
            return;
        }
        let function = Function { access, ..self.function(cursor, &Scope::Class(id)) };
        for function in protobuf::adapt_method(&self.model, id, function) {
            self.add_method(id, function);
        }
    }

    pub(super) fn add_method(&mut self, id: ClassId, function: Function) {
        let overload = |function: &Function| {
            // The model spells all the types that it cannot name alike.
            let unnamed = function.parameters.iter().filter(|parameter| !self.model.can_name(&parameter.ty));
            let name = self.model.function_name(function, Style::Prose);
            let overload = name + &self.model.overload(function, function.parameters.len());
            unnamed.fold(overload, |overload, parameter| overload + &parameter.written)
        };
        let methods = self.model[id].methods.iter().filter(|known| known.decl.name == function.decl.name);
        if methods.into_iter().any(|known| overload(known) == overload(&function)) {
            return;
        }
        if function.access == Access::Public || self.preset.rules.is_subclassable(&self.model, id) {
            self.expose_function(&function, &Scope::Class(id));
        }
        self.model.classes[id.0].methods.push(function);
    }
}
