//! A case as a row of statements that the borrow checker accepts. The harness runs them, and a finding prints them.

use super::case::{Call, Case, Value};
use super::catalogue::{Catalogue, Function, Holder};
use super::shape::{Shape, Usage};
use crate::rust::{Life, RustType};

#[derive(Default)]
pub(super) struct Program {
    pub steps: Vec<Step>,
    pub variables: Vec<Variable>,
}

pub(super) enum Step {
    Call {
        /// It has a variable for each object.
        call: Call,
        /// The part of the result that goes into the next variable. With none, the call may fail.
        part: Option<usize>,
    },
    Drop(usize),
}

pub(super) struct Variable {
    pub holder: Holder,
    pub is_changed: bool,
    is_live: bool,
    /// The variables that it borrows from.
    sources: Vec<usize>,
}

/// How long the values that are made for one argument last.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lasting {
    /// They are freed after the call.
    Call,
    /// A literal lasts for ever, and all else is freed after the call.
    Literal,
    /// The result borrows them, so they are leaked.
    Always,
}

impl Lasting {
    pub fn of(function: &Function, call: &Call, part: Option<usize>, parameter: usize) -> Self {
        match part {
            Some(part) if function.lends(&function.parts[part], parameter) => Self::Always,
            _ if call.frees_arguments => Self::Call,
            _ => Self::Literal,
        }
    }

    /// Whether what a reference points to is never freed.
    pub fn keeps(self, life: Life, mutable: bool, value: &Value) -> bool {
        let is_literal = !mutable && value.variables().is_empty();
        life == Life::Static || self == Self::Always || (self == Self::Literal && is_literal)
    }
}

struct Builder<'a> {
    catalogue: &'a Catalogue,
    program: Program,
}

impl Program {
    pub fn of(catalogue: &Catalogue, case: &Case) -> Self {
        let mut builder = Builder { catalogue, program: Self::default() };
        builder.case(case);
        builder.program
    }
}

impl Builder<'_> {
    fn case(&mut self, case: &Case) -> Option<usize> {
        let this = self.call(&case.call, case.part, None);
        for call in &case.then {
            self.call(call, None, this);
        }
        this
    }

    fn call(&mut self, call: &Call, part: Option<usize>, this: Option<usize>) -> Option<usize> {
        let function = &self.catalogue.functions[call.function];
        let first = self.program.variables.len();
        let mut arguments = Vec::<Value>::new();
        for (ty, value) in function.parameters.iter().zip(&call.arguments) {
            arguments.push(match value {
                Value::Same(earlier) => arguments[*earlier].clone(),
                _ => self.value(ty, value, this),
            });
        }
        let kept = part.map(|part| {
            let part = &function.parts[part];
            let lenders = arguments.iter().enumerate().filter(|(at, _)| function.lends(part, *at));
            let sources = lenders.flat_map(|(_, value)| value.variables()).collect();
            self.program.variables.push(Variable { holder: part.holder, is_changed: false, is_live: true, sources });
            self.program.variables.len() - 1
        });
        let Call { function, frees_arguments, panics, .. } = *call;
        self.program.steps.push(Step::Call { call: Call { function, arguments, frees_arguments, panics }, part });
        if frees_arguments {
            self.free_since(first, kept);
        }
        kept
    }

    /// Drops the variables from `first` on, but for `kept` and what that borrows.
    fn free_since(&mut self, first: usize, kept: Option<usize>) {
        let mut needed = Vec::from_iter(kept);
        for index in (first..self.program.variables.len()).rev() {
            let variable = &mut self.program.variables[index];
            if needed.contains(&index) {
                needed.extend(&variable.sources);
            } else if std::mem::take(&mut variable.is_live) {
                self.program.steps.push(Step::Drop(index));
            }
        }
    }

    fn value(&mut self, ty: &RustType, value: &Value, this: Option<usize>) -> Value {
        match (self.catalogue.shape(ty), value) {
            (Some(Shape::Object(demand)), _) => {
                let index = if let Value::Object(case) = value { self.case(case) } else { this };
                let index = index.expect("a case that is an argument, or that calls follow, keeps a part");
                let variable = &mut self.program.variables[index];
                variable.is_changed |= demand.usage == Usage::Borrow { mutable: true };
                variable.is_live &= matches!(demand.usage, Usage::Borrow { .. } | Usage::BorrowShared);
                Value::Variable(index)
            }
            (Some(Shape::Reference { to, .. }), _) => self.value(to, value, this),
            (Some(Shape::Variant(cases)), Value::Variant(index, inner)) => {
                Value::Variant(*index, Box::new(self.value(&cases[*index], inner, this)))
            }
            (Some(shape), Value::List(items)) => {
                let items = items.iter().enumerate().map(|(at, item)| self.value(shape.item(at), item, this));
                Value::List(items.collect())
            }
            _ => value.clone(),
        }
    }
}
