//! Each operator is a named function. This gives those that fit a trait of `std` an implementation that calls it.

use std::collections::HashMap;

use super::conversions::Conversions;
use super::functions::Offered;
use super::operands::{Choice, Declared};
use super::output::Output;
use crate::api::{ClassItem, Debugging, Delegate, Impl, Implementor, OperatorImpl, OperatorKind};
use crate::bind::signature::Signatures;
use crate::bind::types::Form;
use crate::model::Type;
use crate::preset::Gate;
use crate::rust::{Distinct, Known, Life, Path, RustType};

/// A bound operator that a trait may call.
pub(super) struct Operator {
    symbol: String,
    operands: Vec<Declared>,
    result: Type,
    output: RustType,
    borrows_context: bool,
    delegate: Delegate,
    module: Vec<String>,
}

/// One implementation that an operator could have.
struct Fit {
    kind: OperatorKind,
    left: Choice,
    right: Option<Choice>,
    output: Option<RustType>,
}

/// Finds the fits of operators, given what converts to each class.
struct Fitter<'a> {
    signatures: &'a Signatures<'a>,
    conversions: &'a Conversions,
}

impl Operator {
    /// For a function of the class or module `owner`, whose implementations go in `module`.
    pub fn of(offered: &Offered, owner: &Path, module: &[String]) -> Option<Self> {
        let (function, callable) = (offered.function(), &offered.callables[0]);
        let symbol = function.operator()?.to_owned();
        let count = function.parameters.len();
        let is_simple = callable.parameters.len() == count && callable.inputs().count() == count;
        if !is_simple || !callable.hazards.is_empty() || callable.status.is_some() {
            return None;
        }
        let object = offered.candidate.site.class.zip(callable.receiver.as_ref());
        let object = object.map(|(id, receiver)| Declared { cpp: Type::Class(id), takes: receiver.ty() });
        let others = function.parameters.iter().zip(&callable.parameters);
        let others = others.map(|(cpp, rust)| Declared { cpp: cpp.ty.decayed().clone(), takes: rust.way.parameter() });
        Some(Self {
            symbol,
            operands: object.into_iter().chain(others).collect(),
            result: function.result.clone(),
            output: callable.success_type(),
            borrows_context: callable.borrows_context,
            delegate: Delegate::to(owner, callable),
            module: module.to_vec(),
        })
    }

    fn owns_result(&self) -> bool {
        !self.output.contains(&RustType::is_reference) && !self.output.has_life(|life| life == Life::Elided)
    }
}

impl Fitter<'_> {
    fn fits(&self, operator: &Operator) -> Option<Vec<Fit>> {
        let signatures = self.signatures;
        match (operator.symbol.as_str(), operator.operands.as_slice()) {
            ("-", [only]) => self.unary(OperatorKind::Unary("Neg", "neg"), operator, only),
            ("~", [only]) => self.unary(OperatorKind::Unary("Not", "not"), operator, only),
            ("!", [only]) if only.cpp.class().is_some() => {
                self.unary(OperatorKind::Unary("Not", "not"), operator, only)
            }
            ("<<", [stream, value]) if matches!(signatures.types.form(&stream.cpp), Form::Stream { writes: true }) => {
                Some(vec![Fit {
                    kind: OperatorKind::Display,
                    left: value.borrowed(signatures)?,
                    right: None,
                    output: None,
                }])
            }
            ("==", [left, right]) => self.comparison(OperatorKind::Equal, operator, left, right),
            // `PartialOrd` asks `<` both ways round.
            ("<" | "<=>", [left, right]) if left.cpp == right.cpp => {
                self.comparison(OperatorKind::Less, operator, left, right)
            }
            ("[]", [left, right]) => self.subscript(operator, left, right),
            (symbol, [left, right]) => match OperatorKind::arithmetic(symbol)? {
                kind @ OperatorKind::Assign(..) => Some(self.pairs(kind, &[left.as_object(signatures)?], right, None)),
                kind => operator.owns_result().then(|| {
                    self.pairs(kind, &left.choices(signatures, self.conversions), right, Some(&operator.output))
                }),
            },
            _ => None,
        }
    }

    fn unary(&self, kind: OperatorKind, operator: &Operator, only: &Declared) -> Option<Vec<Fit>> {
        let choices = only.choices(self.signatures, &Conversions::default()).into_iter();
        let fits = choices.map(|left| Fit { kind, left, right: None, output: Some(operator.output.clone()) });
        operator.owns_result().then(|| fits.collect())
    }

    /// An enum compares as its integer does.
    fn comparison(
        &self,
        kind: OperatorKind,
        operator: &Operator,
        left: &Declared,
        right: &Declared,
    ) -> Option<Vec<Fit>> {
        if operator.output != RustType::BOOL || (left.cpp == right.cpp && matches!(left.cpp, Type::Enum(_))) {
            return None;
        }
        let (left, right) = (left.borrowed(self.signatures)?, right.borrowed(self.signatures)?);
        Some(vec![Fit { kind, left, right: Some(right), output: None }])
    }

    fn subscript(&self, operator: &Operator, object: &Declared, index: &Declared) -> Option<Vec<Fit>> {
        let Type::Reference(to) = &operator.result else { return None };
        let writes = operator.output.is_exclusive_reference();
        let lends_alike = operator.output.is_reference() && writes == object.takes.is_exclusive_reference();
        if !lends_alike || index.takes.has_life(|_| true) {
            return None;
        }
        let kind = if writes { OperatorKind::IndexMut } else { OperatorKind::Index };
        Some(self.pairs(kind, &[object.as_object(self.signatures)?], index, Some(&self.element(to)?)))
    }

    /// What `Index` can lend of this C++ type.
    fn element(&self, ty: &Type) -> Option<RustType> {
        use Form::*;
        match self.signatures.types.form(ty) {
            Plain => self.signatures.referent_type(ty).ok(),
            Text { .. } => Some(Known::BStr.into()),
            List { .. } | Map { .. } | Optional(..) | Tuple(_) | Variant(_) => None,
            Unique(_) | Shared(_) | Counted(_) | Function(_) | Stream { .. } | Time | Path | Nothing => None,
        }
    }

    fn pairs(&self, kind: OperatorKind, lefts: &[Choice], right: &Declared, output: Option<&RustType>) -> Vec<Fit> {
        let mut rights = right.choices(self.signatures, self.conversions);
        rights.extend(right.owners(self.signatures));
        let pairs = lefts.iter().flat_map(|left| rights.iter().map(move |right| (left.clone(), right.clone())));
        pairs.map(|(left, right)| Fit { kind, left, right: Some(right), output: output.cloned() }).collect()
    }
}

/// Two implementations that have the same would conflict.
fn operand_types(item: &OperatorImpl) -> RustType {
    RustType::Tuple([&item.left].into_iter().chain(&item.right).map(|operand| operand.ty.made_static()).collect())
}

/// The types that may get an implementation. Rust asks that one operand's type be this crate's.
fn implementors(signatures: &Signatures, operator: &Operator, fit: &Fit) -> Vec<Implementor> {
    let is_arithmetic = matches!(fit.kind, OperatorKind::Binary(..) | OperatorKind::Unary(..));
    let has_owners = |declared: &Declared, choice: &Choice| {
        let is_lent = operator.output.has_life(|life| life == Life::Call) && !operator.borrows_context;
        let fits_owners = declared.is_opaque(signatures) && !(is_lent && signatures.facts.is_tied(&declared.cpp));
        is_arithmetic && choice.is_local && fits_owners
    };
    let is_number = matches!(fit.left.operand.ty, RustType::Primitive(_));
    let on_right = fit.right.as_ref().is_some_and(|right| is_number && has_owners(&operator.operands[1], right));
    let all = [
        (Implementor::Left, fit.left.is_local || fit.right.as_ref().is_some_and(|right| right.is_local)),
        (Implementor::OwnersOnLeft, has_owners(&operator.operands[0], &fit.left)),
        (Implementor::OwnersOnRight, on_right),
    ];
    all.into_iter().filter_map(|(implementor, is_allowed)| is_allowed.then_some(implementor)).collect()
}

/// The implementations that Rust allows, each with its module. What a header declares beats what a conversion gives.
fn implementations<'o>(
    signatures: &Signatures,
    operators: &[&'o Operator],
    conversions: &Conversions,
) -> Vec<(&'o [String], OperatorImpl)> {
    let (mut seen, mut found) = (Distinct::default(), Vec::new());
    for conversions in [&Conversions::default(), conversions] {
        for &operator in operators {
            for fit in (Fitter { signatures, conversions }).fits(operator).unwrap_or_default() {
                for implementor in implementors(signatures, operator, &fit) {
                    let (left, right) = (fit.left.operand.clone(), fit.right.clone().map(|right| right.operand));
                    let (output, delegate) = (fit.output.clone(), operator.delegate.clone());
                    let item = OperatorImpl { kind: fit.kind, implementor, left, right, output, delegate };
                    if seen.insert_for((fit.kind, implementor), &operand_types(&item)) {
                        found.push((operator.module.as_slice(), item));
                    }
                }
            }
        }
    }
    found
}

pub(super) fn bind(signatures: &Signatures, operators: &[&Operator], conversions: &Conversions, out: &mut Output) {
    let found = implementations(signatures, operators, conversions);
    let key = |kind, item: &OperatorImpl| (kind, item.implementor, operand_types(item), item.output.clone());
    let gates: HashMap<_, _> = found.iter().map(|(_, item)| (key(item.kind, item), item.delegate.gate)).collect();
    let displays = found.iter().map(|(_, item)| item).filter(|item| item.kind == OperatorKind::Display);
    let displayed: HashMap<_, _> = displays.map(|item| (item.left.ty.clone(), item.delegate.gate)).collect();
    for (module, mut item) in found {
        let supertrait = match item.kind {
            OperatorKind::Less => OperatorKind::Equal,
            OperatorKind::IndexMut => OperatorKind::Index,
            own => own,
        };
        if let Some(&gate) = gates.get(&key(supertrait, &item)) {
            item.delegate.gate = item.delegate.gate | gate;
            out.module(module).operators.push(item);
        }
    }
    for class in out.modules.values_mut().flat_map(|module| &mut module.classes) {
        decide_display(class, &displayed);
    }
}

/// `displayed` has the types with an `operator<<` of their own. A class with none prints as its nearest base that has.
fn decide_display(class: &mut ClassItem, displayed: &HashMap<RustType, Gate>) {
    let gate_of = |path: &Path| displayed.get(&RustType::Item(path.clone()));
    let prints = |path: &Path| gate_of(path).is_some_and(|&gate| class.gate.covers(gate));
    let base = class.impls.iter().find_map(|item| match item {
        Impl::Inherits { base, .. } if gate_of(&class.path).is_none() && prints(base) => Some(base.clone()),
        _ => None,
    });
    if prints(&class.path) || base.is_some() {
        for item in &mut class.impls {
            if let Impl::Debug(how @ Debugging::Name) = item {
                *how = Debugging::Display;
            }
        }
    }
    class.impls.extend(base.map(Impl::DisplayAs));
}
