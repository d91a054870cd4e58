//! Reads the bodies of the model's functions, and of all that they call, as a [`Program`].
//!
//! The headers are one unit and each source file is another. A function is known across them by its identity.

mod allocations;
mod calls;
mod expressions;
mod instances;
mod objects;
mod operators;
mod reader;
mod routines;
mod sorts;
mod statements;

use std::collections::HashSet;

use clang_sys::*;
use tenon_build::Progress;

use super::checker::Checker;
use super::clang::{Bodies, Cursor, Unit};
use super::errors::refuse_errors;
use super::identity::{function_identity, identity};
use super::input::Input;
use super::namespaces::{is_standard, namespace_path};
use crate::error::Result;
use crate::model::code::{Program, Special};
use crate::model::{Function, Model};
use crate::protobuf;
use calls::called;
use reader::{Index, Reader};

/// `checker` has the headers. It is fit to check shims afterwards.
pub(crate) fn read_bodies(input: &Input, model: &Model, checker: &mut Checker, progress: &Progress) -> Result<Program> {
    let methods = model.classes.iter().flat_map(|class| &class.methods);
    let mut functions: Vec<&Function> = model.functions.iter().chain(methods).collect();
    functions.retain(|function| !protobuf::is_described(model, &function.decl));
    let classes = model.classes.iter().filter(|class| class.exposed && !protobuf::is_described(model, &class.decl));
    let wanted = Wanted {
        functions: functions.iter().filter_map(|function| function.identity.as_deref()).collect(),
        classes: classes.map(|class| &*class.identity).collect(),
    };

    let mut index = Index::default();
    let unit = checker.with_text(&instances::uses(model, &functions))?;
    let mut reader = Reader::new(&mut index, input.preset, true);
    reader.read_all(unit.root(), &|cursor| wanted.has(cursor), progress);

    for source in input.preset.native.readable().filter(|source| !protobuf::is_described_source(&source.path)) {
        let text = format!("#include \"{}\"\n", source.path.display());
        let unit = Unit::parse(&text, &input.flags, Bodies::ParsedOnce)?;
        // Clang may refuse what the real compiler takes, and what it could not read stays hidden.
        if input.preset.native.read.contains(source) {
            refuse_errors(&unit.errors(), input)?;
        }
        let is_own = |cursor: Cursor| cursor.definition().is_some_and(|it| !it.is_in_system_header());
        Reader::new(&mut index, input.preset, false).read_all(unit.root(), &is_own, progress);
    }
    Ok(index.program)
}

/// The identities of what the model has.
struct Wanted<'m> {
    functions: HashSet<&'m str>,
    classes: HashSet<&'m str>,
}

impl Wanted<'_> {
    fn has(&self, cursor: Cursor) -> bool {
        match cursor.is_record() {
            true => self.classes.contains(&*identity(cursor)),
            false => self.functions.contains(&*function_identity(cursor)),
        }
    }
}

impl<'u> Reader<'_, 'u> {
    fn read_all(&mut self, root: Cursor<'u>, is_wanted: &dyn Fn(Cursor) -> bool, progress: &Progress) {
        self.find(root, is_wanted);
        self.finish(progress);
    }

    fn find(&mut self, scope: Cursor<'u>, is_wanted: &dyn Fn(Cursor) -> bool) {
        for child in scope.children() {
            match child.kind() {
                CXCursor_Namespace if child.name() == instances::NAMESPACE => self.find_used(child, is_wanted),
                CXCursor_Namespace if is_standard(&namespace_path(child)) => {}
                CXCursor_Namespace | CXCursor_LinkageSpec | CXCursor_UnexposedDecl | CXCursor_FriendDecl => {
                    self.find(child, is_wanted);
                }
                CXCursor_FunctionDecl if is_wanted(child) => _ = self.routine(child),
                CXCursor_VarDecl if !self.is_in_headers && is_wanted(child) => _ = self.static_of(child),
                _ if child.is_record() && child.definition().is_some_and(|it| it.is_at(child)) => {
                    self.find_in_class(child, is_wanted);
                    self.find(child, is_wanted);
                }
                _ => {}
            }
        }
    }

    fn find_in_class(&mut self, class: Cursor<'u>, is_wanted: &dyn Fn(Cursor) -> bool) {
        let ty = class.ty().canonical();
        if self.is_in_headers {
            self.index.in_headers.insert(identity(class));
        }
        if !is_wanted(class) {
            return;
        }
        for special in [Special::Default, Special::Copy, Special::Assign, Special::Destroy] {
            self.special(ty, special);
        }
        // A `using` offers a base's methods.
        let mut pending = vec![ty];
        while let Some(ty) = pending.pop() {
            pending.extend(ty.bases().into_iter().map(|base| base.ty().canonical()));
            ty.methods().into_iter().filter(|&method| is_wanted(method)).for_each(|method| _ = self.routine(method));
        }
    }

    /// No walk finds a template's instances, but the text that uses them leads there.
    fn find_used(&mut self, uses: Cursor<'u>, is_wanted: &dyn Fn(Cursor) -> bool) {
        for cursor in uses.descendants() {
            match cursor.kind() {
                CXCursor_CallExpr => _ = called(cursor).filter(|&it| is_wanted(it)).map(|it| self.routine(it)),
                CXCursor_TypeAliasDecl => {
                    if let Some(class) = cursor.aliased().canonical().declaration().and_then(Cursor::definition) {
                        self.find_in_class(class, is_wanted);
                    }
                }
                _ => {}
            }
        }
    }
}
