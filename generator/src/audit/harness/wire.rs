//! How a value travels to the harness: the numbers that are sent, and the Rust that reads them.

use std::collections::HashMap;

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use crate::audit::case::Value;
use crate::audit::catalogue::Catalogue;
use crate::audit::program::{Lasting, Program, Step};
use crate::audit::shape::{Closure, Fields, List, Shape, Text, Usage};
use crate::rust::{Known, RustType};

/// `slots` has the index in the harness's table of each function in it.
pub(crate) fn line(catalogue: &Catalogue, slots: &HashMap<usize, usize>, program: &Program) -> String {
    let mut words = Vec::new();
    for step in &program.steps {
        match step {
            Step::Drop(variable) => words.extend([-1, *variable as i128]),
            Step::Call { call, part } => {
                let function = &catalogue.functions[call.function];
                words.extend([slots[&call.function] as i128, part.map_or(-1, |part| part as i128)]);
                for (at, (ty, value)) in function.parameters.iter().zip(&call.arguments).enumerate() {
                    send(catalogue, ty, value, Lasting::of(function, call, *part, at), &mut words);
                }
            }
        }
    }
    words.iter().map(i128::to_string).collect::<Vec<_>>().join(" ")
}

fn send(catalogue: &Catalogue, ty: &RustType, value: &Value, lasting: Lasting, words: &mut Vec<i128>) {
    let shape = catalogue.shape(ty).expect("a value was drawn for it");
    match (&shape, value) {
        (Shape::Reference { life, mutable, to }, _) => {
            send(catalogue, to, value, lasting, words);
            words.push(lasting.keeps(*life, *mutable, value).into());
        }
        (Shape::Variant(cases), Value::Variant(index, inner)) => {
            words.push(*index as i128);
            send(catalogue, &cases[*index], inner, lasting, words);
        }
        (_, Value::List(items)) => {
            words.extend(matches!(shape, Shape::List(..) | Shape::Option(_)).then_some(items.len() as i128));
            items.iter().enumerate().for_each(|(at, item)| send(catalogue, shape.item(at), item, lasting, words));
        }
        (_, Value::Text(bytes)) => {
            words.extend([bytes.len() as i128].into_iter().chain(bytes.iter().map(|&it| it.into())))
        }
        (_, Value::Number(number)) => words.push(*number),
        (_, Value::Float(bits)) => words.push((*bits).into()),
        (_, Value::Variable(index)) => words.push(*index as i128),
        (_, Value::Variant(..) | Value::Object(_) | Value::This | Value::Same(_)) => {
            unreachable!("it is in no program")
        }
    }
}

/// One function for each type that the harness reads, so that thunks stay small.
pub(super) struct Receivers<'a> {
    catalogue: &'a Catalogue,
    indexes: HashMap<RustType, usize>,
    pub items: Vec<TokenStream>,
}

impl<'a> Receivers<'a> {
    pub fn new(catalogue: &'a Catalogue) -> Self {
        Self { catalogue, indexes: HashMap::new(), items: Vec::new() }
    }

    /// An expression that reads a value from `machine`.
    pub fn read(&mut self, ty: &RustType) -> TokenStream {
        if let Some(Shape::Closure(closure)) = self.catalogue.shape(ty) {
            return closure_of(closure);
        }
        let index = self.indexes.get(ty).copied().unwrap_or_else(|| {
            let body = self.body(ty);
            let (name, result) = (format_ident!("read{}", self.items.len()), ty.made_static());
            self.items.push(quote!(fn #name(machine: &mut Machine) -> #result { unsafe { #body } }));
            self.indexes.insert(ty.clone(), self.items.len() - 1);
            self.items.len() - 1
        });
        let name = format_ident!("read{index}");
        quote!(#name(machine))
    }

    /// For a type that has no size, it gives the owner of one.
    fn body(&mut self, ty: &RustType) -> TokenStream {
        let Some(shape) = self.catalogue.shape(ty) else { return quote!(unreachable!()) };
        match shape {
            Shape::Bool => quote!(machine.number() != 0),
            Shape::Integer { .. } => quote!(machine.number() as _),
            Shape::Float => quote!(f64::from_bits(machine.number() as u64) as _),
            Shape::Duration => quote!(::std::time::Duration::from_millis(machine.number() as u64)),
            Shape::Enum { path, integer, .. } => {
                let integer = self.read(integer);
                quote!(#path(#integer))
            }
            Shape::Text(Text::Bytes) => quote!(machine.bytes()),
            Shape::Text(Text::Str) => quote!(machine.text()),
            Shape::Text(Text::C) => quote!(::std::ffi::CString::new(machine.bytes()).unwrap()),
            Shape::Text(Text::BString) => quote!(abi::BString::from(machine.bytes())),
            Shape::Text(Text::Path) => quote!(::std::path::PathBuf::from(machine.text())),
            Shape::Text(Text::Reader) => quote!(::std::io::Cursor::new(machine.bytes())),
            Shape::Writer => quote!(::std::io::sink()),
            Shape::List(kind, item) => {
                let (item, collection) = (self.read(&item), (kind == List::Slice).then(|| quote!(::<Vec<_>>)));
                quote!((0..machine.number()).map(|_| #item).collect #collection())
            }
            Shape::Option(item) => {
                let item = self.read(item);
                quote!(if machine.number() == 0 { None } else { Some(#item) })
            }
            Shape::Fields(kind, fields) => fields_of(kind, &fields.iter().map(|it| self.read(it)).collect::<Vec<_>>()),
            Shape::Variant(cases) => {
                let arms = cases.iter().enumerate().map(|(index, case)| {
                    let (value, number) = (variant_of(cases.len(), index, &self.read(case)), index as i128);
                    quote!(#number => #value)
                });
                quote!(match machine.number() { #(#arms,)* _ => unreachable!() })
            }
            Shape::Object(demand) => {
                let class = demand.class;
                match demand.usage {
                    Usage::Borrow { .. } => quote!(&mut *machine.borrow::<#class>()),
                    Usage::Leak { .. } => quote!(&mut *machine.leak::<#class>()),
                    Usage::BorrowShared => quote!(&*machine.holder::<abi::Shared<#class>>()),
                    Usage::Move(_) => quote!(machine.take()),
                }
            }
            Shape::Reference { mutable, to, .. } => {
                let is_unsized = matches!(
                    self.catalogue.shape(to),
                    Some(Shape::Text(_) | Shape::Writer | Shape::List(List::Slice, _))
                );
                let value = if is_unsized { self.body(to) } else { self.read(to) };
                let (mutable, stored) = (mutable.then(|| quote!(mut)), quote!(*machine.temporary(value)));
                match to {
                    RustType::Known(Known::BStr, _) => quote!(let value = #value; abi::BStr::new(&#stored)),
                    _ => quote!(let value = #value; let stored = &#mutable #stored; stored),
                }
            }
            Shape::Closure(_) => quote!(unreachable!()),
        }
    }
}

pub(crate) fn fields_of(kind: Fields, fields: &[TokenStream]) -> TokenStream {
    match kind {
        Fields::Tuple => quote!((#(#fields,)*)),
        Fields::Array => quote!([#(#fields),*]),
        Fields::Complex => quote!(abi::Complex::new(#(#fields),*)),
    }
}

pub(crate) fn variant_of(cases: usize, index: usize, value: &TokenStream) -> TokenStream {
    let (name, case) = (format_ident!("Variant{cases}"), format_ident!("V{index}"));
    quote!(abi::#name::#case(#value))
}

pub(crate) fn closure_of(Closure { arity, fails }: Closure) -> TokenStream {
    let parameters = (0..arity).map(|_| quote!(_));
    let result = if fails { quote!(Err(abi::Error::new("refused"))) } else { quote!(()) };
    quote!(|#(#parameters),*| #result)
}
