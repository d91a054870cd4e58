//! What the functions for operators are called.

use super::words;
use crate::api::OperatorKind;
use crate::model::{Function, Model};
use crate::rust::snake;

/// The name of an operator's function. `None` for a function that is no operator, or one that Rust has no use for.
pub(crate) fn operator_word(model: &Model, function: &Function) -> Option<String> {
    if function.method().is_some_and(|method| method.conversion) {
        return Some(format!("to_{}", snake(&words::of_type(model, &function.result))));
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
        (symbol, _) => match OperatorKind::arithmetic(symbol)? {
            OperatorKind::Assign(_, method) => return Some(format!("op_{method}_assign")),
            OperatorKind::Binary(_, method) => method,
            _ => return None,
        },
    };
    Some(format!("op_{word}"))
}
