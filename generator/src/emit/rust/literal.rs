//! The values of constants.

use proc_macro2::{Literal as Token, TokenStream};
use quote::{ToTokens, quote};

use crate::api::Literal;
use crate::model::Scalar;
use crate::rust::RustType;

pub(super) fn value(literal: &Literal) -> TokenStream {
    match literal {
        Literal::Integer(scalar, value) => integer(*scalar, *value),
        Literal::Float(scalar, value) => float(*scalar, *value),
        Literal::Text(text) => quote!(#text),
        Literal::Bytes(bytes) => Token::byte_string(bytes).to_token_stream(),
        Literal::Enum(ty, scalar, value) => {
            let value = integer(*scalar, *value);
            quote!(#ty(#value))
        }
    }
}

fn integer(scalar: Scalar, value: i128) -> TokenStream {
    let magnitude = Token::u128_unsuffixed(value.unsigned_abs());
    match scalar {
        Scalar::Bool => (value != 0).to_token_stream(),
        // Their sign depends on the processor, and their bits do not.
        Scalar::Char | Scalar::WideChar if !(0..1 << (scalar.bits() - 1)).contains(&value) => {
            let bits = if scalar == Scalar::Char {
                Token::u8_suffixed(value as u8)
            } else {
                Token::u32_suffixed(value as u32)
            };
            let ty = RustType::from(scalar);
            quote!(#bits as #ty)
        }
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
        Scalar::Float => Token::f32_unsuffixed(value.abs() as f32),
        _ => Token::f64_unsuffixed(value.abs()),
    };
    quote!(#sign #magnitude)
}
