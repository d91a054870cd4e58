//! Prints Rust types. Every generated file imports `abi`, `Error` and `Raw` from the runtime.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::identifier::ident;
use super::path::Root;
use super::types::{FunctionPointer, Known, Life, RustType, Threads, Trait};

impl ToTokens for Life {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(match self {
            Self::Elided => quote!(),
            Self::Call => quote!('a),
            Self::Static => quote!('static),
        });
    }
}

/// For the places where a lifetime cannot be left out.
fn explicit(life: Life) -> TokenStream {
    if life == Life::Elided { quote!('_) } else { life.to_token_stream() }
}

impl ToTokens for Threads {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(match self {
            Self::Any => quote!(Send + Sync + 'static),
            Self::Same => quote!('static),
            Self::Scoped => quote!(),
        });
    }
}

fn known_path(known: Known, arguments: usize) -> TokenStream {
    match known {
        Known::Option => quote!(Option),
        Known::Result => quote!(Result),
        Known::Vec => quote!(Vec),
        Known::BTreeMap => quote!(::std::collections::BTreeMap),
        Known::BTreeSet => quote!(::std::collections::BTreeSet),
        Known::HashMap => quote!(::std::collections::HashMap),
        Known::HashSet => quote!(::std::collections::HashSet),
        Known::CStr => quote!(::core::ffi::CStr),
        Known::CString => quote!(::std::ffi::CString),
        Known::CVoid => quote!(::core::ffi::c_void),
        Known::Duration => quote!(::core::time::Duration),
        Known::SystemTime => quote!(::std::time::SystemTime),
        Known::SignedDuration => quote!(abi::SignedDuration),
        Known::Poll => quote!(::core::task::Poll),
        Known::Path => quote!(::std::path::Path),
        Known::PathBuf => quote!(::std::path::PathBuf),
        Known::DynBufRead => quote!(dyn ::std::io::BufRead),
        Known::DynWrite => quote!(dyn ::std::io::Write),
        Known::BStr => quote!(abi::BStr),
        Known::BString => quote!(abi::BString),
        Known::Complex => quote!(abi::Complex),
        Known::Edit => quote!(abi::Edit),
        Known::Snapshot => quote!(abi::Snapshot),
        Known::Error => quote!(Error),
        Known::Owned => quote!(abi::Owned),
        Known::OwnedWire => quote!(abi::OwnedWire),
        Known::Ptr => quote!(abi::Ptr),
        Known::Raw => quote!(Raw),
        Known::Shared => quote!(abi::Shared),
        Known::ShortVec => quote!(abi::ShortVec),
        Known::VarArg => quote!(abi::VarArg),
        Known::Variant => {
            let name = format_ident!("Variant{arguments}");
            quote!(abi::#name)
        }
    }
}

fn bound(name: &Trait, arguments: &[RustType]) -> TokenStream {
    let arguments = quote!(#(#arguments),*);
    match name {
        Trait::AsRef => quote!(AsRef<#arguments>),
        Trait::Into => quote!(Into<#arguments>),
        Trait::Argument => quote!(abi::Argument<#arguments>),
        Trait::Convert => quote!(abi::Convert<#arguments>),
        Trait::Numbers => quote!(abi::Numbers<#arguments>),
        Trait::OptionalNumbers => quote!(abi::OptionalNumbers<#arguments>),
        Trait::Objects => quote!(abi::Objects<#arguments>),
        Trait::OrNone => quote!(abi::OrNone<#arguments>),
        Trait::OneOf => quote!(abi::OneOf<#arguments>),
        Trait::Within => quote!(abi::Within<'a, #arguments>),
        Trait::Iterator => quote!(Iterator<Item = #arguments> + '_),
        Trait::Fn(result, threads) => {
            let result = ident(result);
            if *threads == Threads::Scoped {
                quote!(FnMut(#arguments) -> #result)
            } else {
                quote!(Fn(#arguments) -> #result + #threads)
            }
        }
        Trait::Overrides(path, threads) => quote!(#path + #threads),
    }
}

impl ToTokens for FunctionPointer {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let safety = self.is_unsafe.then(|| quote!(unsafe));
        let rest = self.variadic.then(|| quote!(...));
        let parameters = self.parameters.iter().map(ToTokens::to_token_stream).chain(rest);
        let result = self.result.as_ref().map(|result| quote!(-> #result));
        tokens.extend(quote!(#safety extern "C" fn(#(#parameters),*) #result));
    }
}

impl ToTokens for RustType {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(match self {
            Self::Primitive(name) => format_ident!("{name}").to_token_stream(),
            Self::Char => quote!(::core::ffi::c_char),
            Self::WideChar => quote!(abi::WChar),
            Self::Item(path) => path.to_token_stream(),
            Self::Known(known, arguments) => {
                let path = known_path(*known, arguments.len());
                match (known, &arguments[..]) {
                    (Known::Edit, [Self::Reference { life, to, .. }]) => {
                        let life = explicit(*life);
                        quote!(#path<#life, #to>)
                    }
                    (_, []) => path,
                    _ => quote!(#path<#(#arguments),*>),
                }
            }
            Self::Borrowing(life, class) => {
                let life = explicit(*life);
                quote!(abi::Borrowing<#life, #class>)
            }
            Self::Tied(life, class) => {
                let life = explicit(*life);
                quote!(abi::Tied<#life, #class>)
            }
            Self::Reference { life, mutable, to } => {
                let mutable = mutable.then(|| quote!(mut));
                match **to {
                    Self::Impl(..) => quote!(&#life #mutable (#to + ?Sized)),
                    _ => quote!(&#life #mutable #to),
                }
            }
            Self::Pointer { mutable: true, to } => quote!(*mut #to),
            Self::Pointer { mutable: false, to } => quote!(*const #to),
            Self::Array(item, len) => {
                let len = Literal::u64_unsuffixed(*len);
                quote!([#item; #len])
            }
            Self::Slice(item) => quote!([#item]),
            Self::Tuple(items) => quote!((#(#items,)*)),
            Self::Function(pointer) => pointer.to_token_stream(),
            Self::BoxedClosure { parameters, result, life } => {
                let life = explicit(*life);
                quote!(Box<dyn Fn(#(#parameters),*) -> #result + #life>)
            }
            Self::Impl(name, arguments) => {
                let bound = bound(name, arguments);
                quote!(impl #bound)
            }
            Self::T => quote!(T),
            Self::SelfType => quote!(Self),
        });
    }
}

impl RustType {
    /// For the report, whose paths start after `root`.
    pub fn text(&self, root: &Root) -> String {
        let printed = |tokens: TokenStream| tokens.to_string().replace(' ', "");
        let text = printed(quote!(#self)).replace(&printed(quote!(#root::)), "").replace("abi::", "runtime::");
        text.replace("*const", "*const ").replace("*mut", "*mut ")
    }
}
