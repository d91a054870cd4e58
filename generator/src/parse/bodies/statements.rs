//! Statements. Libclang lists only the parts of one that are there, so which is which follows from their types.

use clang_sys::*;

use super::expressions::constant;
use super::reader::{Reader, is_array, is_reference, referent};
use crate::model::Scalar;
use crate::model::code::{Code, Kind, Sort, Special};
use crate::parse::clang::Cursor;

fn is_condition(part: &Cursor) -> bool {
    part.is_expression() && part.ty().canonical().kind() == CXType_Bool
}

fn repeat(condition: Code, body: Code, step: Code) -> Code {
    Code::Loop(Box::new([condition, body, step]))
}

impl<'u> Reader<'_, 'u> {
    pub(super) fn statement(&mut self, statement: Cursor<'u>) -> Code {
        match statement.kind() {
            CXCursor_DeclStmt => self.all(&statement.children()),
            CXCursor_VarDecl | CXCursor_UnexposedDecl => self.declare(statement),
            _ if statement.is_expression() => self.scope(|reader| reader.effect(statement)),
            _ if statement.is_statement() => self.scope(|reader| reader.compound(statement)),
            _ => Code::NOTHING,
        }
    }

    fn all(&mut self, statements: &[Cursor<'u>]) -> Code {
        Code::Sequence(statements.iter().map(|&statement| self.statement(statement)).collect())
    }

    fn compound(&mut self, statement: Cursor<'u>) -> Code {
        let parts = statement.children();
        match (statement.kind(), &parts[..]) {
            (CXCursor_CompoundStmt | CXCursor_NullStmt | CXCursor_UnexposedStmt, _) => self.all(&parts),
            (CXCursor_BreakStmt, _) => Code::Break,
            (CXCursor_ContinueStmt, _) => Code::Continue,
            (CXCursor_ReturnStmt, _) => self.exit(parts.first().copied()),
            (CXCursor_IfStmt, _) if parts.iter().any(is_condition) => self.branch(&parts),
            (CXCursor_WhileStmt, [before @ .., condition, body]) => {
                repeat(self.all(before).then(self.value(*condition)), self.statement(*body), Code::NOTHING)
            }
            (CXCursor_DoStmt, &[body, condition]) => {
                let body = self.statement(body);
                repeat(Code::Integer(1), body, Code::choice(self.value(condition), Code::NOTHING, Code::Break))
            }
            (CXCursor_ForStmt, [head @ .., body]) => self.counting_loop(head, *body),
            (CXCursor_CXXForRangeStmt, [before @ .., variable, range, body]) => {
                self.all(before).then(self.range_loop(*variable, *range, *body))
            }
            (CXCursor_SwitchStmt, [before @ .., value, body]) => self.all(before).then(self.switch(*value, *body)),
            (CXCursor_CXXTryStmt, [block, handlers @ ..]) => self.attempt(*block, handlers),
            _ => {
                self.frame.is_irregular = true;
                self.all(&parts)
            }
        }
    }

    pub(super) fn declare(&mut self, variable: Cursor<'u>) -> Code {
        let (ty, value) = (variable.ty(), variable.initializer());
        if variable.has_static_storage() {
            return if variable.definition().is_some() { self.initialise_static(variable) } else { Code::NOTHING };
        }
        let local = self.local();
        let address = if is_reference(ty) { local.clone().load(Sort::REFERENCE) } else { local.clone() };
        // The names of a structured binding.
        for name in variable.children().into_iter().filter(|child| child.kind() == CXCursor_UnexposedDecl) {
            self.frame.variables.insert(name.address(), address.clone().within());
        }
        self.frame.variables.insert(variable.address(), address);
        match value {
            // A reference keeps its temporary alive, and a lock must outlast its own statement.
            Some(value) if is_reference(ty) || !self.sort(ty).is_scalar() => self.initialise(local, ty, value),
            Some(value) => self.scope(|reader| reader.initialise(local, ty, value)),
            None => self.apply(Special::Default, ty, local, None),
        }
    }

    fn exit(&mut self, value: Option<Cursor<'u>>) -> Code {
        let made = match (value, self.frame.result.clone()) {
            (Some(value), Some((to, ty))) if ty.canonical().kind() != CXType_Void => self.initialise(to, ty, value),
            (Some(value), _) => self.effect(value),
            (None, _) => Code::NOTHING,
        };
        made.then(Code::Return)
    }

    fn branch(&mut self, parts: &[Cursor<'u>]) -> Code {
        let first = parts.len().saturating_sub(3);
        let at = parts[first..].iter().position(is_condition).map_or(0, |at| first + at);
        let before = self.all(&parts[..at]);
        let arm = |reader: &mut Self, index| parts.get(index).map_or(Code::NOTHING, |&it| reader.statement(it));
        before.then(match constant(parts[at]) {
            Some(Code::Integer(value)) => arm(self, at + 1 + usize::from(value == 0)),
            _ => Code::choice(self.value(parts[at]), arm(self, at + 1), arm(self, at + 2)),
        })
    }

    fn counting_loop(&mut self, head: &[Cursor<'u>], body: Cursor<'u>) -> Code {
        let Some(at) = head.iter().position(is_condition) else {
            let (start, step) = head.split_at(usize::from(head.len() == 2 || head.iter().any(|it| it.is_statement())));
            let code = self.all(start).then(repeat(Code::Integer(1), self.statement(body), self.all(step)));
            let is_ambiguous = start.is_empty() && !step.is_empty();
            return if is_ambiguous { code.doubtful("a `for` with no condition") } else { code };
        };
        let (start, condition) = (self.all(&head[..at]), self.value(head[at]));
        start.then(repeat(condition, self.statement(body), self.all(&head[at + 1..])))
    }

    /// The compiler's own variables, for the range and for the iterator, are found through the loop's.
    fn range_loop(&mut self, variable: Cursor<'u>, range: Cursor<'u>, body: Cursor<'u>) -> Code {
        let hidden = |within: Cursor<'u>, prefix: &str| {
            let names = within.descendants().into_iter().filter(|it| it.kind() == CXCursor_DeclRefExpr);
            names.filter_map(Cursor::referenced).find(|named| named.name().starts_with(prefix))
        };
        let begin = hidden(variable, "__begin");
        let Some((begin, whole)) = begin.zip(begin.and_then(|begin| hidden(begin, "__range"))) else {
            self.frame.is_irregular = true;
            return Code::NOTHING;
        };
        let start = self.declare(whole).then(self.declare(begin));
        let (iterator, sort) = (self.frame.variables[&begin.address()].clone(), self.sort(begin.ty()));
        let is_known = is_array(range.ty()) || self.sort(referent(range.ty())).family().is_some();
        let advance = Code::Advance(Box::new(iterator), sort);
        let each = self.scope(|reader| reader.declare(variable).then(reader.statement(body)));
        let code = start.then(repeat(advance, each, Code::NOTHING));
        if is_known { code } else { code.doubtful("a loop over a range of the library's own") }
    }

    fn switch(&mut self, value: Cursor<'u>, body: Cursor<'u>) -> Code {
        let scalar = if let Kind::Number(scalar) = self.sort(value.ty()).kind { scalar } else { Scalar::Long };
        let (value, mut cases) = (self.value(value), Vec::new());
        for mut statement in if body.kind() == CXCursor_CompoundStmt { body.children() } else { vec![body] } {
            let mut labels = Vec::new();
            loop {
                match (statement.kind(), &statement.children()[..]) {
                    (CXCursor_DefaultStmt, &[inner]) => {
                        labels.push(None);
                        statement = inner;
                    }
                    (CXCursor_CaseStmt, &[label, inner]) => {
                        let Some(Code::Integer(label)) = constant(label) else { break };
                        labels.push(Some(label));
                        statement = inner;
                    }
                    _ => break,
                }
            }
            cases.push((labels, self.statement(statement)));
        }
        Code::Switch(Box::new(value), scalar, cases)
    }

    fn attempt(&mut self, block: Cursor<'u>, handlers: &[Cursor<'u>]) -> Code {
        let (block, mut codes, mut catches_all) = (self.statement(block), Vec::new(), false);
        for parts in handlers.iter().map(|handler| handler.children()) {
            catches_all |= parts.len() == 1;
            for caught in parts.iter().filter(|part| part.kind() == CXCursor_VarDecl) {
                self.frame.variables.insert(caught.address(), Code::Given);
            }
            codes.extend(parts.last().map(|&body| self.statement(body)));
        }
        Code::Try(Box::new(block), codes, catches_all)
    }
}
