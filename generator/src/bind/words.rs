//! From C++ words to Rust identifiers.

use heck::{ToSnakeCase, ToUpperCamelCase};
use proc_macro2::{Ident, Span};
use sha2::{Digest, Sha256};

use crate::model::{Argument, Model, Scalar, Type};

/// These cannot be raw identifiers.
const NEVER_RAW: [&str; 5] = ["self", "Self", "super", "crate", "_"];

/// Makes any text an identifier, raw or not.
pub(crate) fn legal(name: &str) -> String {
    let mut legal: String = name.chars().map(|c| if unicode_ident::is_xid_continue(c) { c } else { '_' }).collect();
    if !legal.starts_with(|c| c == '_' || unicode_ident::is_xid_start(c)) {
        legal.insert(0, '_');
    }
    if NEVER_RAW.contains(&&*legal) { legal + "_" } else { legal }
}

/// `name` has been through [`legal`].
pub(crate) fn ident(name: &str) -> Ident {
    let keyword = name.len() <= 8 && (name == "gen" || syn::parse_str::<Ident>(name).is_err());
    if keyword { Ident::new_raw(name, Span::call_site()) } else { Ident::new(name, Span::call_site()) }
}

/// The underscores before a name, the rest of it, and those after it.
fn split(name: &str) -> (&str, &str, &str) {
    let start = name.len() - name.trim_start_matches('_').len();
    let end = name.trim_end_matches('_').len().max(start);
    (&name[..start], &name[start..end], &name[end..])
}

/// Underscores at either end stay.
pub(super) fn snake_text(name: &str) -> String {
    let (before, core, after) = split(name);
    if core.contains(char::is_uppercase) { format!("{before}{}{after}", core.to_snake_case()) } else { name.to_owned() }
}

pub(crate) fn snake(name: &str) -> String {
    legal(&snake_text(name))
}

pub(super) fn upper(name: &str) -> String {
    if name.contains(char::is_lowercase) { legal(&snake(name).to_uppercase()) } else { legal(name) }
}

pub(super) fn camel(name: &str) -> String {
    legal(&name.to_upper_camel_case())
}

/// A suffix goes before trailing underscores, which often mean "in place".
pub(super) fn suffixed(name: &str, suffix: &str) -> String {
    let (before, core, after) = split(name);
    let suffix = suffix.trim_matches('_');
    legal(&format!("{before}{core}{}{suffix}{after}", if suffix.is_empty() { "" } else { "_" }))
}

/// Rustdoc names a file for each item, and an instance's arguments can be longer than a file's name may be.
pub(super) fn shortened(name: String) -> String {
    const LONGEST: usize = 120;
    if name.len() <= LONGEST {
        return name;
    }
    let start: String = name.char_indices().take_while(|&(at, _)| at < LONGEST - 16).map(|(_, c)| c).collect();
    let digest: String = Sha256::digest(&name)[..4].iter().map(|byte| format!("{byte:02x}")).collect();
    format!("{}_{digest}", start.trim_end_matches('_'))
}

pub(super) fn rust_scalar(scalar: Scalar) -> &'static str {
    use Scalar::*;
    match scalar {
        Bool => "bool",
        Char | SignedChar => "i8",
        UnsignedChar | Byte => "u8",
        Short => "i16",
        UnsignedShort | Char16 => "u16",
        Int | WideChar => "i32",
        Unsigned | Char32 => "u32",
        Long | LongLong => "i64",
        UnsignedLong | UnsignedLongLong => "u64",
        Int128 => "i128",
        UnsignedInt128 => "u128",
        Size => "usize",
        Difference => "isize",
        Float => "f32",
        Double => "f64",
    }
}

/// Rust's name for the plainest C++ type of each size, and C++'s for its lookalikes.
fn scalar_word(scalar: Scalar) -> String {
    use Scalar::*;
    match scalar {
        Char | Byte | Char16 | Char32 | WideChar | LongLong | UnsignedLongLong => {
            scalar.spelling().trim_start_matches("std::").trim_end_matches("_t").replace(' ', "_")
        }
        _ => rust_scalar(scalar).to_owned(),
    }
}

/// A type in a few words, each in its own spelling: `MaybeOwned_Tensor`.
pub(super) fn of_type(model: &Model, ty: &Type) -> String {
    match ty {
        Type::Void => "void".into(),
        Type::Scalar(scalar) => scalar_word(*scalar),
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
pub(crate) fn of_text(text: &str) -> String {
    let spoken = text.replace("&&", " move ").replace('&', " ref ").replace('*', " ptr ").replace('-', " minus ");
    spoken.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
}
