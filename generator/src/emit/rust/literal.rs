//! The values of constants.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use crate::api::Literal;
use crate::model::Scalar;
use crate::rust::RustType;

pub(super) fn value(literal: &Literal) -> TokenStream {
    match literal {
        Literal::Integer(scalar, value) => integer(*scalar, *value),
        Literal::Float(scalar, value) => float(*scalar, *value),
        Literal::Text(text) => quote!(#text),
        Literal::Bytes(bytes) => proc_macro2::Literal::byte_string(bytes).to_token_stream(),
        Literal::Enum(ty, scalar, value) => {
            let value = integer(*scalar, *value);
            quote!(#ty(#value))
        }
    }
}

fn integer(scalar: Scalar, value: i128) -> TokenStream {
    let magnitude = proc_macro2::Literal::u128_unsuffixed(value.unsigned_abs());
    match scalar {
        Scalar::Bool => (value != 0).to_token_stream(),
        _ if value < 0 => quote!(-#magnitude),
        _ => quote!(#magnitude),
    }
}

fn float(scalar: Scalar, value: f64) -> TokenStream {
    let (ty, sign) = (RustType::from(scalar), value.is_sign_negative().then(|| quote!(-)));
    if !value.is_finite() {
        return if value.is_nan() { quote!(#ty::NAN) } else { quote!(#sign #ty::INFINITY) };
    }
    let magnitude = match scalar {
        Scalar::Float => proc_macro2::Literal::f32_unsuffixed(value.abs() as f32),
        _ => proc_macro2::Literal::f64_unsuffixed(value.abs()),
    };
    quote!(#sign #magnitude)
}
