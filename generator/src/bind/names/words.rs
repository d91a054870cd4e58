//! Types and other C++ text as words, from which names are invented.

use crate::model::{Argument, INTERNAL, Model, Scalar, Type};
use crate::rust::primitive_name;

/// Rust's name for the plainest C++ type of each size, and C++'s for its lookalikes.
fn scalar_word(scalar: Scalar) -> String {
    use Scalar::*;
    match scalar {
        Char | Byte | Char16 | Char32 | WideChar | LongLong | UnsignedLongLong => {
            scalar.spelling().trim_start_matches("std::").trim_end_matches("_t").replace(' ', "_")
        }
        _ => primitive_name(scalar).to_owned(),
    }
}

/// A type in a few words, each in its own spelling: `MaybeOwned_Tensor`.
pub(super) fn of_type(model: &Model, ty: &Type) -> String {
    match ty {
        Type::Void => "void".into(),
        Type::Scalar(scalar, _) => scalar_word(*scalar),
        Type::Enum(id) => model[*id].decl.name.clone(),
        Type::Class(id) => {
            with_arguments(model, &model[*id].decl.name, model[*id].arguments.as_deref().unwrap_or_default())
        }
        Type::Std(name, _) if name.starts_with("basic_") => name["basic_".len()..].to_owned(),
        Type::Std(name, arguments) => with_arguments(model, name.rsplit("::").next().unwrap_or(name), arguments),
        _ if ty.is_c_string() => "cstr".into(),
        Type::Const(inner) | Type::Reference(inner) | Type::RValue(inner) => of_type(model, inner),
        Type::Pointer(inner) => of_type(model, inner) + "_ptr",
        Type::Array(inner, _) => of_type(model, inner) + "_array",
        Type::Function(_) => "fn".into(),
        Type::Iterator(_) => of_text(INTERNAL),
        Type::Other(text) => of_text(text),
    }
}

pub(super) fn with_arguments(model: &Model, name: &str, arguments: &[Argument]) -> String {
    let words = arguments.iter().map(|argument| match argument {
        Argument::Type(ty) => of_type(model, ty),
        Argument::Value(text) => of_text(text.rsplit("::").next().unwrap_or(text)),
    });
    words.fold(name.to_owned(), |name, word| name + "_" + &word)
}

/// Any C++ text in words: the longest way to tell two things apart without a number.
pub(super) fn of_text(text: &str) -> String {
    let spoken = text.replace("&&", " move ").replace('&', " ref ").replace('*', " ptr ").replace('-', " minus ");
    spoken.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
}
