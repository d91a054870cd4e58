//! Rust code that C++ calls: a closure as a `std::function`, and the overrides of a subclass.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::tuple::{chain, chain_type, codecs, link};
use super::{Needs, OnFailure, Passing, Way};
use crate::rust::{Life, Path, RustType, Threads, Trait, ident};

/// The signature of something that one language calls in the other, later.
#[derive(Clone)]
pub(crate) struct Callback {
    pub parameters: Vec<Way>,
    pub result: Way,
}

impl Callback {
    /// The template arguments that describe it to C++.
    pub fn codecs(&self) -> String {
        self.result.codec() + &codecs(&self.parameters)
    }

    /// Rust that takes `arguments`, runs `call` on them, and sends its `Result` to `reply`.
    fn answer(&self, call: impl FnOnce(&[TokenStream]) -> TokenStream) -> TokenStream {
        let wires = chain_type(self.parameters.iter().map(|parameter| parameter.wire_out()));
        let arrivals: Vec<_> = self
            .parameters
            .iter()
            .enumerate()
            .map(|(index, way)| way.arrive(&format_ident!("_{index}"), &link(index)))
            .collect();
        let call = call(&arrivals.iter().map(|arrival| arrival.argument.clone()).collect::<Vec<_>>());
        let (before, after) =
            (arrivals.iter().map(|arrival| &arrival.before), arrivals.iter().map(|arrival| &arrival.after));
        let arena =
            (Needs::all(self.parameters.iter().map(|parameter| parameter.received())) | self.result.sent()).arena();
        let (mutable, sent) =
            (self.result.sent().has(Needs::MUTABLE).then(|| quote!(mut)), self.result.lower(&quote!(_value)));
        quote! {
            let wire = _arguments.cast::<#wires>().read();
            #arena
            #(#before)*
            let #mutable _value = #call?;
            #(#after)*
            abi::Reply::send(_reply, #sent);
            Ok(())
        }
    }
}

pub(crate) struct Closure {
    pub cpp: String,
    pub callback: Callback,
    /// The position of a sent closure among the parameters, which names the type that it returns.
    pub position: usize,
    pub threads: Threads,
    /// Of a received closure.
    pub life: Life,
}

impl Closure {
    fn type_parameter(&self) -> String {
        format!("R{}", self.position)
    }
}

impl Passing for Closure {
    fn parameter(&self) -> RustType {
        let parameters = self.callback.parameters.iter().map(|way| way.result()).collect();
        RustType::Impl(Trait::Fn(self.type_parameter(), self.threads), parameters)
    }

    fn result(&self) -> RustType {
        RustType::BoxedClosure {
            parameters: self.callback.parameters.iter().map(|way| way.parameter()).collect(),
            result: Box::new(self.callback.result.result().or_error()),
            life: self.life,
        }
    }

    fn wire_in(&self) -> TokenStream {
        quote!(Raw)
    }

    fn wire_out(&self) -> TokenStream {
        quote!(abi::Invocable)
    }

    fn lower(&self, place: &TokenStream) -> TokenStream {
        quote!(#place.offer())
    }

    fn lift(&self, wire: &TokenStream) -> TokenStream {
        let Callback { parameters, result } = &self.callback;
        let names: Vec<_> = (0..parameters.len()).map(|index| format_ident!("_{index}")).collect();
        let types = parameters.iter().map(|way| way.parameter());
        let wires = chain(parameters.iter().zip(&names).map(|(way, name)| way.lower(&quote!(#name))));
        let arena = Needs::all(parameters.iter().map(|way| way.sent())).arena();
        let (out, value, whole) = (result.wire_out(), result.lift(&quote!(wire)), self.result());
        let whole = if self.life == Life::Elided { quote!(_) } else { quote!(#whole) };
        quote!({
            let function = #wire;
            Box::new(move |#(mut #names: #types),*| {
                #arena
                function.invoke::<_, #out>(#wires).map(|wire| #value)
            }) as #whole
        })
    }

    fn codec(&self) -> String {
        format!("tenon::Function<{}, {}>", self.cpp, self.callback.codecs())
    }

    fn sent(&self) -> Needs {
        Needs::THROWS | Needs::RAW.when(self.callback.result.sent().has(Needs::RAW))
    }

    fn received(&self) -> Needs {
        Needs::THROWS
    }

    fn generics(&self) -> Option<TokenStream> {
        let (generic, result) = (ident(&self.type_parameter()), self.callback.result.result());
        Some(quote!(#generic: abi::Outcome<#result>))
    }

    fn prepare(&self, name: &Ident, _: OnFailure) -> TokenStream {
        let answer = self.callback.answer(|arguments| quote!(abi::Outcome::into_result(#name(#(#arguments),*))));
        if self.threads != Threads::Scoped {
            return quote!(let mut #name = abi::Closure::new(move |_, _arguments, _reply| unsafe { #answer }););
        }
        quote! {
            let mut #name = move |_arguments: Raw, _reply: *mut abi::Reply| -> Result<(), Error> { unsafe { #answer } };
            let mut #name = unsafe { abi::Scoped::new(&mut #name) };
        }
    }

    fn binds_mut(&self) -> bool {
        self.threads == Threads::Scoped
    }
}

/// The Rust half of a subclass: a value that implements the class's trait.
pub(crate) struct Overrides {
    pub trait_path: Path,
    pub threads: Threads,
    /// An error or a panic may go through the C++ that called the override.
    pub may_unwind: bool,
    /// In the order of their indexes in C++. Each one's first parameter is the object.
    pub methods: Vec<(String, Callback, OnFailure)>,
}

impl Passing for Overrides {
    fn parameter(&self) -> RustType {
        RustType::Impl(Trait::Overrides(self.trait_path.clone(), self.threads), Vec::new())
    }

    fn wire_in(&self) -> TokenStream {
        quote!(Raw)
    }

    fn lower(&self, place: &TokenStream) -> TokenStream {
        quote!(#place.offer())
    }

    fn codec(&self) -> String {
        "tenon::Overrides".into()
    }

    fn sent(&self) -> Needs {
        Needs::THROWS
            | Needs::RAW.when(self.methods.iter().any(|(_, callback, _)| callback.result.sent().has(Needs::RAW)))
    }

    fn prepare(&self, name: &Ident, _: OnFailure) -> TokenStream {
        let path = &self.trait_path;
        let arms = self.methods.iter().zip(0u32..).map(|((method, callback, failure), index)| {
            let method = ident(method);
            let answer = callback.answer(|arguments| match failure {
                OnFailure::Return => quote!(#path::#method(&#name, #(#arguments),*)),
                OnFailure::Panic if !self.may_unwind => {
                    quote!(abi::or_abort(|| #path::#method(&#name, #(#arguments),*)))
                }
                OnFailure::Panic => quote!(Ok::<_, Error>(#path::#method(&#name, #(#arguments),*))),
            });
            quote!(#index => { #answer })
        });
        quote! {
            let mut #name = abi::Closure::new(move |_method, _arguments, _reply| unsafe {
                // Naming it here moves it into the closure even if no method can be overridden.
                let _ = &#name;
                match _method { #(#arms)* _ => unreachable!() }
            });
        }
    }
}
