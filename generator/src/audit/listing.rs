//! Prints cases as a Rust program.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::case::{Call, Case, Value};
use super::catalogue::{Catalogue, Function, Holder, Purpose, Spelling};
use super::harness::wire::{closure_of, fields_of, variant_of};
use super::program::{Lasting, Program, Step};
use super::shape::{List, Shape, Text, Usage};
use crate::rust::{Known, Life, RustType, Trait, ident};

pub(super) fn tokens(source: &str) -> TokenStream {
    source.parse().expect("it was printed from tokens")
}

/// An expression for what a function gives on success.
pub(super) fn call(function: &Function, arguments: &[TokenStream]) -> TokenStream {
    let attempt = attempt(function, arguments);
    if function.returns_result && function.purpose != Purpose::Sample { quote!(#attempt?) } else { attempt }
}

fn attempt(function: &Function, arguments: &[TokenStream]) -> TokenStream {
    match (&function.spelling, arguments) {
        (Spelling::Assignment(field), [object, value]) => {
            let field = tokens(field);
            quote!({ (#object).#field = #value; })
        }
        (Spelling::Expression(expression), [value]) => {
            let expression = tokens(expression);
            quote!({ let value = #value; let _ = #expression; })
        }
        (Spelling::Expression(expression), _) => tokens(expression),
        (Spelling::Path(path) | Spelling::Assignment(path), _) => {
            let path = tokens(path);
            quote!(#path(#(#arguments),*))
        }
    }
}

/// An iterator runs no C++ until it is asked for items.
pub(super) fn exhausted(function: &Function, result: TokenStream) -> TokenStream {
    match function.result {
        RustType::Impl(Trait::Iterator, _) => quote!(#result.take(100).count()),
        _ => result,
    }
}

/// A whole program, which runs the cases one after another. `crates` ends with the audited one.
pub(super) fn program(catalogue: &Catalogue, crates: &[String], cases: &[Case]) -> String {
    let body = |case| Printer { catalogue, program: &Program::of(catalogue, case) }.statements();
    let bodies = cases.iter().map(body).map(|body| if cases.len() == 1 { body } else { quote!({ #body }) });
    let main = quote!(fn main() -> std::result::Result<(), runtime::Error> { #(#bodies)* Ok(()) });
    let mut main = main.to_string().replace("abi :: ", "runtime :: ");
    for name in crates {
        main = main.replace(&format!(":: {name} :: "), " ");
    }
    let (crates, main) = (crates.iter().map(|name| ident(name)), tokens(&main));
    let file = quote!(#![forbid(unsafe_code)] #(use #crates::*;)* #main);
    syn::parse2(file.clone()).map_or_else(|_| file.to_string(), |file| prettyplease::unparse(&file))
}

struct Printer<'a> {
    catalogue: &'a Catalogue,
    program: &'a Program,
}

fn variable(index: usize) -> TokenStream {
    format_ident!("v{}", index + 1).into_token_stream()
}

impl Printer<'_> {
    fn statements(&self) -> TokenStream {
        let mut variables = self.program.variables.iter().enumerate();
        let mut statements = TokenStream::new();
        for step in &self.program.steps {
            statements.extend(match step {
                Step::Drop(index) if matches!(self.program.variables[*index].holder, Holder::Reference { .. }) => {
                    continue;
                }
                Step::Drop(index) => {
                    let name = variable(*index);
                    quote!(drop(#name);)
                }
                Step::Call { call, part: None } => self.discarded(call),
                Step::Call { call: made, part: Some(part) } => {
                    let function = &self.catalogue.functions[made.function];
                    let object = function.parts[*part].taken_from(call(function, &self.arguments(made, Some(*part))));
                    let (index, declared) = variables.next().expect("each part that is kept has a variable");
                    let is_mutable = declared.is_changed && !matches!(declared.holder, Holder::Reference { .. });
                    let (mutable, name) = (is_mutable.then(|| quote!(mut)), variable(index));
                    quote!(let #mutable #name = #object;)
                }
            });
        }
        statements
    }

    fn discarded(&self, made: &Call) -> TokenStream {
        let (function, arguments) = (&self.catalogue.functions[made.function], self.arguments(made, None));
        let expression = match function.result {
            RustType::Impl(Trait::Iterator, _) => exhausted(function, call(function, &arguments)),
            _ => attempt(function, &arguments),
        };
        match made.panics {
            true => quote!(let _ = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| drop(#expression)));),
            false => quote!(let _ = #expression;),
        }
    }

    fn arguments(&self, call: &Call, part: Option<usize>) -> Vec<TokenStream> {
        let function = &self.catalogue.functions[call.function];
        let pairs = function.parameters.iter().zip(&call.arguments).enumerate();
        pairs.map(|(at, (ty, value))| self.value(ty, value, Lasting::of(function, call, part, at))).collect()
    }

    fn value(&self, ty: &RustType, value: &Value, lasting: Lasting) -> TokenStream {
        let shape = self.catalogue.shape(ty).expect("a value was drawn for it");
        match (&shape, value) {
            (Shape::Reference { life, mutable, to }, _) => self.reference(*life, *mutable, to, value, lasting),
            (Shape::Object(demand), Value::Variable(index)) => self.object(demand.usage, *index),
            (Shape::Closure(closure), _) => closure_of(*closure),
            (Shape::Writer, _) => quote!(std::io::sink()),
            (Shape::Variant(cases), Value::Variant(index, inner)) => {
                variant_of(cases.len(), *index, &self.value(&cases[*index], inner, lasting))
            }
            (Shape::Bool, Value::Number(number)) => (*number != 0).into_token_stream(),
            (Shape::Enum { path, integer, enumerators }, Value::Number(number)) => {
                match enumerators.iter().find(|(_, value)| value == number) {
                    Some((name, _)) => tokens(&format!("{}::{name}", path.to_token_stream())),
                    None => {
                        let number = self.value(integer, value, lasting);
                        quote!(#path(#number))
                    }
                }
            }
            (Shape::Duration, Value::Number(number)) => tokens(&format!("std::time::Duration::from_millis({number})")),
            (_, Value::Number(number)) => Literal::i128_unsuffixed(*number).into_token_stream(),
            (_, Value::Float(bits)) => float(ty, f64::from_bits(*bits)),
            (Shape::Text(kind), Value::Text(bytes)) => owned_text(*kind, bytes),
            (_, Value::List(items)) => {
                let items = items.iter().enumerate().map(|(at, item)| self.value(shape.item(at), item, lasting));
                list(&shape, &items.collect::<Vec<_>>())
            }
            _ => unreachable!("a value is drawn for its shape"),
        }
    }

    fn reference(&self, life: Life, mutable: bool, to: &RustType, value: &Value, lasting: Lasting) -> TokenStream {
        let is_kept = lasting.keeps(life, mutable, value);
        let is_constant = is_kept && !mutable && value.variables().is_empty();
        let must_leak = life == Life::Static || lasting == Lasting::Always;
        let (owner, mutable) = (self.value(to, value, lasting), mutable.then(|| quote!(mut)));
        match (self.catalogue.shape(to), value) {
            (Some(Shape::Text(kind)), Value::Text(bytes))
                if is_constant && !matches!(to, RustType::Known(Known::Vec, _)) =>
            {
                literal_text(kind, bytes)
            }
            (Some(Shape::List(List::Slice, item)), Value::List(items)) if is_constant => {
                let items = items.iter().map(|value| self.value(&item, value, lasting));
                quote!(&[#(#items),*])
            }
            _ => {
                let reference =
                    if must_leak { quote!(&#mutable *Box::leak(Box::new(#owner))) } else { quote!(&#mutable #owner) };
                if *to == Known::BStr.into() { quote!(abi::BStr::new(#reference)) } else { reference }
            }
        }
    }

    fn object(&self, usage: Usage, index: usize) -> TokenStream {
        let name = variable(index);
        let through = (self.program.variables[index].holder != Holder::Inline).then(|| quote!(*));
        match usage {
            Usage::Borrow { mutable: false } => quote!(&#through #name),
            Usage::Borrow { mutable: true } => quote!(&mut #through #name),
            Usage::Leak { mutable: false } => quote!(&#through *Box::leak(Box::new(#name))),
            Usage::Leak { mutable: true } => quote!(&mut #through *Box::leak(Box::new(#name))),
            Usage::BorrowShared => quote!(&#name),
            Usage::Move(_) => name,
        }
    }
}

fn float(ty: &RustType, number: f64) -> TokenStream {
    let number = if *ty == RustType::Primitive("f32") { f64::from(number as f32) } else { number };
    match number {
        f64::INFINITY => quote!(#ty::INFINITY),
        f64::NEG_INFINITY => quote!(#ty::NEG_INFINITY),
        _ if number.is_nan() => quote!(#ty::NAN),
        _ => tokens(&format!("{number:?}")),
    }
}

fn list(shape: &Shape, items: &[TokenStream]) -> TokenStream {
    match (shape, items) {
        (Shape::Option(_), []) => quote!(None),
        (Shape::Option(_), [item]) => quote!(Some(#item)),
        (Shape::Fields(kind, _), _) => fields_of(*kind, items),
        (Shape::List(List::Collection(collection), _), _) if *collection != Known::Vec => {
            let collection = RustType::from(*collection);
            quote!(#collection::from([#(#items),*]))
        }
        _ => quote!(Vec::from([#(#items),*])),
    }
}

fn literal_text(kind: Text, bytes: &[u8]) -> TokenStream {
    let (text, bytes) = (String::from_utf8_lossy(bytes), Literal::byte_string(bytes));
    match kind {
        Text::Bytes | Text::Reader => quote!(#bytes),
        Text::Str => quote!(#text),
        Text::C => tokens(&format!("c{}", Literal::string(&text))),
        Text::BString => quote!(abi::BStr::new(#bytes)),
        Text::Path => quote!(std::path::Path::new(#text)),
    }
}

fn owned_text(kind: Text, bytes: &[u8]) -> TokenStream {
    let literal = literal_text(kind, bytes);
    match kind {
        Text::Bytes => quote!(#literal.to_vec()),
        Text::Reader => quote!(std::io::Cursor::new(#literal)),
        Text::Str | Text::C | Text::BString | Text::Path => quote!(#literal.to_owned()),
    }
}
