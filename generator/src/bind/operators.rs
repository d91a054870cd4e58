//! Operators: each is a named function, and the traits of `std` call those that fit one.

use std::collections::{HashMap, HashSet};

use proc_macro2::TokenStream;
use quote::quote;

use super::api::{Callable, ClassItem, Debugging, Delegate, Impl, OperatorImpl, OperatorKind};
use super::forms::Form;
use super::generics::identity;
use super::outline::{Outline, has_token};
use super::table::{Offered, Owner};
use super::{Binder, Output, words};
use crate::model::{Function, Model, Scalar, Type};
use crate::preset::Gate;

/// Each symbol, with its trait and that trait's method.
const ARITHMETIC: [(&str, &str, &str); 10] = [
    ("+", "Add", "add"),
    ("-", "Sub", "sub"),
    ("*", "Mul", "mul"),
    ("/", "Div", "div"),
    ("%", "Rem", "rem"),
    ("&", "BitAnd", "bitand"),
    ("|", "BitOr", "bitor"),
    ("^", "BitXor", "bitxor"),
    ("<<", "Shl", "shl"),
    (">>", "Shr", "shr"),
];

pub(super) struct Operator {
    symbol: String,
    /// The C++ type of each operand, and the Rust type that its function takes.
    operands: Vec<(Type, TokenStream)>,
    result: Type,
    output: TokenStream,
    delegate: Delegate,
    module: Vec<String>,
}

pub(crate) fn arithmetic(symbol: &str) -> Option<OperatorKind> {
    let find = |symbol: &str| ARITHMETIC.iter().find(|(own, ..)| *own == symbol);
    let assign = symbol.strip_suffix('=').and_then(find).map(|(_, name, method)| OperatorKind::Assign(name, method));
    find(symbol).map(|(_, name, method)| OperatorKind::Binary(name, method)).or(assign)
}

/// The name of an operator's function. `None` for a function that is no operator, or one that Rust has no use for.
pub(super) fn word(model: &Model, function: &Function) -> Option<String> {
    if function.method().is_some_and(|method| method.conversion) {
        return Some(format!("to_{}", words::snake(&words::of_type(model, &function.result))));
    }
    let unary = function.parameters.len() + usize::from(function.method().is_some()) == 1;
    let word = match (function.operator()?, unary) {
        ("=", _) => return Some("assign".into()),
        ("()", _) => return Some("call".into()),
        ("-", true) => "neg",
        ("+", true) => "plus",
        ("*", true) => "deref",
        ("&", true) => "address",
        ("!", _) => "not",
        ("~", _) => "complement",
        ("++", true) => "increment",
        ("--", true) => "decrement",
        ("++", _) => "post_increment",
        ("--", _) => "post_decrement",
        ("->", _) => "arrow",
        ("[]", _) => "index",
        ("==", _) => "eq",
        ("!=", _) => "ne",
        ("<" | "<=>", _) => "lt",
        ("<=", _) => "le",
        (">", _) => "gt",
        (">=", _) => "ge",
        ("&&", _) => "and",
        ("||", _) => "or",
        (",", _) => "comma",
        (symbol, _) => match arithmetic(symbol)? {
            OperatorKind::Assign(_, method) => return Some(format!("op_{method}_assign")),
            OperatorKind::Binary(_, method) => method,
            _ => return None,
        },
    };
    Some(format!("op_{word}"))
}

/// One way to write an operand: its type in the trait's signature, and the argument made from it.
#[derive(Clone)]
struct Operand {
    ty: TokenStream,
    argument: TokenStream,
    local: bool,
}

impl Binder<'_> {
    pub(super) fn collect_operators(&self, functions: &[Offered], owner: &Owner, out: &mut Output) {
        for Offered { candidate, forms, .. } in functions {
            let (function, form): (_, &Callable) = (&candidate.function, &forms[0]);
            let Some(symbol) = function.operator() else { continue };
            let simple =
                form.parameters.len() == function.parameters.len() && form.inputs().count() == form.parameters.len();
            if simple && form.hazards.is_empty() && form.status.is_none() {
                let object = candidate
                    .site
                    .class
                    .zip(form.receiver.as_ref())
                    .map(|(id, receiver)| (Type::Class(id), receiver.ty.clone()));
                let others = function
                    .parameters
                    .iter()
                    .zip(&form.parameters)
                    .map(|(declared, bound)| (declared.ty.decayed().clone(), bound.way.parameter()));
                out.operators.push(Operator {
                    symbol: symbol.to_owned(),
                    operands: object.into_iter().chain(others).collect(),
                    result: function.result.clone(),
                    output: form.success_type(),
                    delegate: owner.delegate(form),
                    module: owner.module.clone(),
                });
            }
        }
    }

    pub(super) fn is_local(&self, ty: &Type) -> bool {
        self.path_of(ty).is_ok_and(|path| path.other_crate.is_none())
    }

    /// The operand, where the trait has a reference to it called `name`. Its type is the referent.
    fn borrowed(&self, (ty, takes): &(Type, TokenStream), name: &TokenStream) -> Option<Operand> {
        let outline = Outline::of(takes);
        if outline == Outline::Bytes {
            return Some(Operand { ty: quote!(str), argument: name.clone(), local: false });
        }
        let flat = self.referent(ty).ok().filter(|flat| {
            self.is_plain(ty) && !flat.raw && !has_token(takes, "static") && outline != Outline::Exclusive
        })?;
        let by_reference = outline == Outline::Shared || (outline.is_generic() && !flat.copy);
        let argument = if by_reference { name.clone() } else { flat.copy.then(|| quote!(*#name))? };
        Some(Operand { ty: flat.rust, argument, local: self.is_local(ty) })
    }

    /// By reference for a class, by value for whatever is inline, and with `converting`, as what converts to it.
    fn operands(
        &self,
        operand: &(Type, TokenStream),
        name: &TokenStream,
        converting: bool,
        out: &Output,
    ) -> Vec<Operand> {
        let (ty, takes) = operand;
        let Some(borrowed) = self.borrowed(operand, name) else { return Vec::new() };
        let referent = &borrowed.ty;
        let mut all = Vec::new();
        if self.flat(ty).is_none() || ty.class().is_some() {
            all.push(Operand { ty: quote!(&#referent), ..borrowed.clone() });
        }
        if self.flat(ty).is_some_and(|flat| !flat.raw) {
            all.push(Operand {
                argument: if Outline::of(takes).is_reference() { quote!(&#name) } else { name.clone() },
                ..borrowed
            });
        }
        if converting && Outline::of(takes) == Outline::Into {
            // One integer and one floating-point type, so that a literal's type is inferred.
            let sources = ty.class().and_then(|id| out.conversions.get(&id)).map(Vec::as_slice).unwrap_or_default();
            let best = |order: &[Scalar]| {
                order.iter().map(|&scalar| Type::Scalar(scalar)).find(|source| sources.contains(source))
            };
            let numbers = [
                best(&[Scalar::Double, Scalar::Float]),
                best(&[Scalar::Long, Scalar::LongLong, Scalar::Int, Scalar::Size, Scalar::Unsigned]),
            ];
            all.extend(numbers.iter().flatten().filter_map(|source| self.flat(source)).map(|flat| Operand {
                ty: flat.rust,
                argument: name.clone(),
                local: false,
            }));
        }
        all
    }

    fn implementations(
        &self,
        operator: &Operator,
        converting: bool,
        out: &Output,
    ) -> Option<Vec<(OperatorKind, Operand, Operand, TokenStream)>> {
        let (this, other, output) = (quote!(self), quote!(other), &operator.output);
        let nothing = Operand { ty: quote!(), argument: quote!(), local: false };
        let owns_result = !["&", "'"].iter().any(|sign| has_token(output, sign));
        let object = |(ty, takes): &(Type, TokenStream)| {
            let referent =
                self.referent(ty).ok().filter(|_| Outline::of(takes).is_reference() && !has_token(takes, "static"))?;
            Some(Operand { ty: referent.rust, argument: this.clone(), local: self.is_local(ty) })
        };
        let with_each = |kind, lefts: Vec<Operand>, right, output: &TokenStream| {
            let rights = self.operands(right, &other, converting, out);
            Some(
                lefts
                    .iter()
                    .flat_map(|left| rights.iter().map(|right| (kind, left.clone(), right.clone(), output.clone())))
                    .collect(),
            )
        };
        match (operator.symbol.as_str(), operator.operands.as_slice()) {
            (symbol @ ("-" | "~" | "!"), [only]) if owns_result && (symbol != "!" || only.0.class().is_some()) => {
                let kind =
                    if symbol == "-" { OperatorKind::Unary("Neg", "neg") } else { OperatorKind::Unary("Not", "not") };
                Some(
                    self.operands(only, &this, false, out)
                        .into_iter()
                        .map(|left| (kind, left, nothing.clone(), output.clone()))
                        .collect(),
                )
            }
            ("<<", [(stream, _), value]) if matches!(self.form(stream), Form::Stream { writes: true }) => {
                Some(vec![(OperatorKind::Display, self.borrowed(value, &this)?, nothing, quote!())])
            }
            (symbol @ ("==" | "<" | "<=>"), [left, right]) if identity(output) == "bool" => {
                let same = left.0 == right.0;
                // An enum compares as its integer does, and `PartialOrd` asks `<` both ways round.
                let wanted = !(same && matches!(left.0, Type::Enum(_))) && (symbol == "==" || same);
                let kind = if symbol == "==" { OperatorKind::Equal } else { OperatorKind::Less };
                wanted.then_some(vec![(kind, self.borrowed(left, &this)?, self.borrowed(right, &other)?, quote!())])
            }
            ("[]", [left, right]) => {
                let Type::Reference(to) = &operator.result else { return None };
                let referent = match self.form(to) {
                    _ if !Outline::of(output).is_reference() => return None,
                    Form::Plain => self.referent(to).ok()?.rust,
                    Form::Text { .. } => quote!(abi::BStr),
                    _ => return None,
                };
                let writes = |tokens: &TokenStream| Outline::of(tokens) == Outline::Exclusive;
                let kind = if writes(output) { OperatorKind::IndexMut } else { OperatorKind::Index };
                (!has_token(&right.1, "'") && writes(output) == writes(&left.1))
                    .then(|| with_each(kind, vec![object(left)?], right, &referent))?
            }
            (symbol, [left, right]) => match arithmetic(symbol)? {
                kind @ OperatorKind::Assign(..) => with_each(kind, vec![object(left)?], right, &quote!()),
                kind => {
                    owns_result.then(|| with_each(kind, self.operands(left, &this, converting, out), right, output))?
                }
            },
            _ => None,
        }
    }

    pub(super) fn bind_operators(&self, out: &mut Output) {
        let operators = std::mem::take(&mut out.operators);
        let (mut seen, mut found) = (HashSet::new(), Vec::new());
        // What a header declares beats what a conversion gives.
        for (converting, operator) in [false, true]
            .into_iter()
            .flat_map(|converting| operators.iter().map(move |operator| (converting, operator)))
        {
            for (kind, left, right, output) in self.implementations(operator, converting, out).unwrap_or_default() {
                if (left.local || right.local) && seen.insert((kind, identity(&left.ty), identity(&right.ty))) {
                    let arguments =
                        [left.argument, right.argument].into_iter().filter(|argument| !argument.is_empty()).collect();
                    found.push((
                        &operator.module,
                        OperatorImpl {
                            kind,
                            left: left.ty,
                            right: right.ty,
                            output,
                            delegate: operator.delegate.clone(),
                            arguments,
                        },
                    ));
                }
            }
        }
        let key =
            |kind, item: &OperatorImpl| (kind, identity(&item.left), identity(&item.right), identity(&item.output));
        let gates: HashMap<_, _> = found.iter().map(|(_, item)| (key(item.kind, item), item.delegate.gate)).collect();
        let displays = found.iter().filter(|(_, item)| item.kind == OperatorKind::Display);
        let displayed: HashMap<_, _> = displays.map(|(_, item)| (identity(&item.left), item.delegate.gate)).collect();
        for (module, mut item) in found {
            let supertrait = match item.kind {
                OperatorKind::Less => OperatorKind::Equal,
                OperatorKind::IndexMut => OperatorKind::Index,
                own => own,
            };
            if let Some(&gate) = gates.get(&key(supertrait, &item)) {
                item.delegate.gate = item.delegate.gate | gate;
                out.api.module(module).operators.push(item);
            }
        }
        for class in out.api.modules.values_mut().flat_map(|module| &mut module.classes) {
            decide_display(class, &displayed);
        }
    }
}

/// `displayed` has the types with an `operator<<` of their own. A class with none prints as its nearest base that has.
fn decide_display(class: &mut ClassItem, displayed: &HashMap<String, Gate>) {
    let prints = |ty: &TokenStream| displayed.get(&identity(ty)).is_some_and(|&gate| class.gate.covers(gate));
    let base = class.impls.iter().find_map(|item| match item {
        Impl::Inherits { base, .. } if !displayed.contains_key(&identity(&class.path)) && prints(base) => {
            Some(base.clone())
        }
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
