//! The walk over namespaces, and the simple declarations: enums, variables, aliases and `using`.

use clang_sys::*;

use wildmatch::WildMatch;

use super::clang::Cursor;
use super::headers::Standing;
use super::identity::identity;
use super::importer::Importer;
use super::namespaces::{is_standard, namespace_path, surroundings};
use super::probe::{Constant, Probe};
use crate::model::*;
use crate::protobuf;

impl Importer<'_> {
    pub(super) fn namespace(&mut self, children: &[Cursor], path: &[String]) {
        for &child in children {
            match child.kind() {
                CXCursor_LinkageSpec => self.namespace(&child.children(), path),
                CXCursor_UnexposedDecl if child.name().is_empty() => self.namespace(&child.children(), path),
                CXCursor_Namespace => {
                    let inner = namespace_path(child);
                    let related = |wanted: &Vec<String>| {
                        wanted.starts_with(&inner) || (inner.starts_with(wanted) && !wanted.is_empty())
                    };
                    let namespaces = &self.preset.namespaces;
                    let wanted = namespaces.is_empty() || namespaces.iter().any(related);
                    if wanted && !is_standard(&inner) && self.preset.rules.skipped_namespace(&inner).is_none() {
                        self.namespace(&child.children(), &inner);
                    }
                }
                CXCursor_MacroDefinition | CXCursor_MacroExpansion | CXCursor_InclusionDirective => {}
                CXCursor_FunctionDecl | CXCursor_CXXMethod
                    if child.template().is_some_and(|template| template.kind() == CXCursor_FunctionTemplate) =>
                {
                    self.specialisations.declare(child)
                }
                // A member defined outside its class is imported with the class.
                _ if self.wants(child, path) && child.parent().is_none_or(|parent| !is_class_like(parent)) => {
                    self.declaration(child, &Scope::Namespace(path.to_vec()));
                }
                CXCursor_CXXMethod | CXCursor_Constructor | CXCursor_ConversionFunction
                    if child.linkage() == Linkage::Inline =>
                {
                    self.inline_members.insert(child.usr());
                }
                _ => {}
            }
        }
    }

    /// Whether the preset asks for something declared directly in this namespace.
    pub(super) fn wants(&self, cursor: Cursor, path: &[String]) -> bool {
        let standing = self.headers.of(cursor).standing;
        let covers = |wanted: &Vec<String>| match wanted.split_last() {
            None => path.is_empty() && standing >= Standing::Library,
            Some((last, outer)) => {
                path.starts_with(wanted) || (path == outer && WildMatch::new(last).matches(&cursor.name()))
            }
        };
        match self.preset.namespaces.as_slice() {
            [] => standing >= Standing::Library,
            namespaces => standing != Standing::Inherited && namespaces.iter().any(covers),
        }
    }

    /// Imports anything but a method or a field, in a namespace or in a class.
    pub(super) fn declaration(&mut self, cursor: Cursor, scope: &Scope) {
        match cursor.kind() {
            // Libclang calls `using enum E;` an enum, though it has no integer type.
            CXCursor_EnumDecl if cursor.enum_integer().kind() == CXType_Invalid => {
                let (decl, signature) = (self.decl(cursor, scope), format!("using enum {}", cursor.name()));
                self.model.leftovers.push(Leftover { decl, signature, kind: LeftoverKind::EnumUsing });
            }
            CXCursor_StructDecl | CXCursor_ClassDecl | CXCursor_UnionDecl | CXCursor_EnumDecl
                if !cursor.is_anonymous_member() =>
            {
                let ty = self.import(cursor.ty());
                self.expose(&ty, 0);
            }
            CXCursor_FunctionDecl => self.free_function(cursor, FunctionKind::Free),
            CXCursor_VarDecl if self.seen.insert(cursor.usr()) => {
                let (decl, ty) = (self.decl(cursor, scope), self.import(cursor.definition().unwrap_or(cursor).ty()));
                self.variable(variable_of(cursor, decl, ty));
            }
            CXCursor_TypedefDecl | CXCursor_TypeAliasDecl => self.alias(cursor, scope),
            CXCursor_FunctionTemplate if cursor.template().is_none() => self.function_template(cursor, scope),
            CXCursor_ClassTemplate | CXCursor_TypeAliasTemplateDecl => self.class_template(cursor, scope),
            CXCursor_UsingDeclaration | CXCursor_UsingDirective | CXCursor_NamespaceAlias => {
                self.import_of(cursor, scope)
            }
            CXCursor_ConceptDecl => self.leftover_template(cursor, scope, LeftoverKind::Concept),
            // Libclang has no kind for a variable template.
            CXCursor_UnexposedDecl if cursor.printed().starts_with("template") => {
                self.leftover_template(cursor, scope, LeftoverKind::VariableTemplate)
            }
            _ => {}
        }
    }

    fn leftover_template(&mut self, cursor: Cursor, scope: &Scope, kind: LeftoverKind) {
        let decl = self.decl(cursor, scope);
        if self.seen.insert(format!("template {}", self.model.qualified(&decl, Style::Prose))) {
            let signature = format!("template <…> {}", self.model.qualified(&decl, Style::Prose));
            self.model.leftovers.push(Leftover { decl, signature, kind });
        }
    }

    pub(super) fn decl(&self, cursor: Cursor, scope: &Scope) -> Decl {
        let header = self.headers.of(cursor);
        let is_global = matches!(scope, Scope::Namespace(path) if path.is_empty());
        let part = header.feature.filter(|&index| is_global && self.preset.features.get(index).module.is_some());
        Decl {
            scope: part.map_or_else(|| scope.clone(), Scope::Feature),
            name: if cursor.is_unnamed() { String::new() } else { cursor.name() },
            header: header.name,
            feature: header.feature,
            comment: self.comment(cursor),
            deprecated: cursor.is_deprecated(),
        }
    }

    fn comment(&self, cursor: Cursor) -> Option<String> {
        self.preset.comments.then(|| cursor.comment())?
    }

    pub(super) fn is_skipped(&self, decl: &Decl) -> bool {
        self.preset.rules.of_decl(&self.model, decl).skip().is_some() || self.is_in_skipped_class(&decl.scope)
    }

    pub(super) fn variable(&mut self, variable: Variable) {
        let variable = Variable { ty: self.with_twins(&variable.ty), ..variable };
        if !self.is_skipped(&variable.decl) {
            self.expose_in(&variable.ty, &variable.decl.scope);
            if variable.ty.is_const() && !variable.is_table {
                self.probes.push(Probe::Value(Constant::Variable(self.model.variables.len())));
            }
        }
        self.model.variables.push(variable);
    }

    fn alias(&mut self, cursor: Cursor, scope: &Scope) {
        let decl = self.decl(cursor, scope);
        let (name, target) = (self.model.qualified(&decl, Style::Prose), self.import(cursor.aliased()));
        // `typedef struct S S` says nothing new.
        if name != self.model.prose(&target) && self.seen.insert(format!("alias {name}")) {
            if !self.is_skipped(&decl) {
                self.expose_aliased(&target, scope);
            }
            self.model.aliases.push(Alias { decl, target });
        }
    }

    fn import_of(&mut self, cursor: Cursor, scope: &Scope) {
        let named = || {
            let mut namespace =
                cursor.children().into_iter().rfind(|child| child.kind() == CXCursor_NamespaceRef)?.referenced()?;
            while namespace.kind() == CXCursor_NamespaceAlias {
                namespace = namespace.children().pop()?.referenced()?;
            }
            Some(namespace_path(namespace))
        };
        let (kind, from) = match cursor.kind() {
            CXCursor_UsingDirective => (ImportKind::Everything, named()),
            CXCursor_NamespaceAlias => (ImportKind::Namespace, named()),
            _ => (ImportKind::Name, cursor.used().first().map(|&used| surroundings(used).0)),
        };
        let decl = self.decl(cursor, scope);
        if let Some(from) = from
            && self.seen.insert(format!("using {from:?} {}", self.model.qualified(&decl, Style::Prose)))
        {
            self.model.imports.push(Import { decl, from, kind });
        }
    }

    /// Where a class or an enum is, whether it can be named, and whether the preset asks for it.
    pub(super) fn place_type(&mut self, cursor: Cursor) -> (Decl, Naming, bool) {
        let (path, outer) = surroundings(cursor);
        let local = std::iter::successors(cursor.parent(), |parent| parent.parent()).any(|parent| {
            matches!(
                parent.kind(),
                CXCursor_FunctionDecl | CXCursor_CXXMethod | CXCursor_Constructor | CXCursor_FunctionTemplate
            )
        });
        let alias = outer.filter(|_| cursor.access() != Access::Public).and_then(|outer| public_alias(outer, cursor));
        let (scope, reachable, in_scope) = match outer.and_then(|outer| self.import(outer.ty()).class()) {
            Some(outer) => {
                let public = (cursor.template().unwrap_or(cursor).access() == Access::Public || alias.is_some())
                    && self.model[outer].naming != Naming::Impossible;
                (Scope::Class(outer), public, public && self.model[outer].in_scope)
            }
            None => {
                // A parent's crate has only the instances that its own API mentions.
                let new_instance =
                    cursor.template().is_some() && self.headers.of(cursor).standing == Standing::Inherited;
                let wanted =
                    (self.wants(cursor, &path) || new_instance) && self.preset.rules.skipped_namespace(&path).is_none();
                (Scope::Namespace(path), outer.is_none(), wanted)
            }
        };
        let decl = self.decl(cursor, &scope);
        let decl = Decl { name: alias.unwrap_or(decl.name), ..decl };
        let naming = if reachable && !local && !decl.name.is_empty() { Naming::Direct } else { Naming::Impossible };
        let is_reached = outer.is_none() && protobuf::is_wanted_if_mentioned(&self.model, &decl);
        (decl, naming, (in_scope || is_reached) && !local)
    }

    pub(super) fn enumeration(&mut self, cursor: Cursor) -> EnumId {
        let cursor = cursor.definition().unwrap_or(cursor);
        if let Some(&id) = self.enums.get(&identity(cursor)) {
            return id;
        }
        let (decl, naming, in_scope) = self.place_type(cursor);
        let underlying = self.import(cursor.enum_integer()).scalar();
        let enumerators = self.enumerators(cursor, underlying);
        let id = EnumId(self.model.enums.len());
        self.model.enums.push(Enum {
            decl,
            naming,
            in_scope,
            exposed: false,
            scoped: cursor.is_scoped(),
            underlying,
            enumerators,
        });
        self.enums.insert(identity(cursor), id);
        id
    }

    pub(super) fn enumerators(&self, cursor: Cursor, underlying: Option<Scalar>) -> Vec<Enumerator> {
        let (children, signed) =
            (cursor.definition().unwrap_or(cursor).children(), underlying.is_some_and(Scalar::is_signed));
        let constants = children.into_iter().filter(|child| child.kind() == CXCursor_EnumConstantDecl);
        let enumerator = |child: Cursor| Enumerator {
            name: child.name(),
            value: child.enumerator_value(signed),
            comment: self.comment(child),
        };
        constants.map(enumerator).collect()
    }
}

pub(super) fn variable_of(cursor: Cursor, decl: Decl, ty: Type) -> Variable {
    let braces =
        cursor.definition().unwrap_or(cursor).initializer().is_some_and(|value| value.kind() == CXCursor_InitListExpr);
    let is_table = braces
        && matches!(
            cursor.ty().canonical().kind(),
            CXType_ConstantArray | CXType_IncompleteArray | CXType_DependentSizedArray
        );
    Variable { decl, ty, thread_local: cursor.is_thread_local(), is_table, value: None }
}

/// The name by which code outside a class can write one of its private types.
fn public_alias(outer: Cursor, private: Cursor) -> Option<String> {
    let names_it = |member: &Cursor| {
        matches!(member.kind(), CXCursor_TypedefDecl | CXCursor_TypeAliasDecl)
            && member.access() == Access::Public
            && member.aliased().is_same(private.ty())
    };
    let is_instance = private.ty().canonical().template_arguments().is_some();
    outer.children().into_iter().find(names_it).filter(|_| !is_instance).map(Cursor::name)
}

fn is_class_like(cursor: Cursor) -> bool {
    cursor.is_record() || matches!(cursor.kind(), CXCursor_ClassTemplate | CXCursor_ClassTemplatePartialSpecialization)
}
