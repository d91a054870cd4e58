//! The `...` of a C function, as a slice of the runtime's `VarArg`.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Needs, Passing};
use crate::rust::{Known, Life, RustType};

pub(crate) struct Variadic {
    /// How many floating-point registers the named parameters may take.
    pub named_floats: usize,
}

impl Passing for Variadic {
    fn parameter(&self) -> RustType {
        RustType::from(Known::VarArg).slice().shared(Life::Elided)
    }

    fn wire_in(&self) -> TokenStream {
        quote!(abi::Span)
    }

    fn lower(&self, place: &TokenStream) -> TokenStream {
        quote!(abi::Span::of(#place))
    }

    fn codec(&self) -> String {
        "tenon::Span".into()
    }

    fn sent(&self) -> Needs {
        Needs::THROWS
    }

    fn declare(&self, name: &str) -> Option<String> {
        Some(format!("const tenon::VarArgs {name}_local({name}, {});", self.named_floats))
    }

    fn argument(&self, name: &str) -> String {
        format!("TENON_SPREAD({name}_local)")
    }
}
