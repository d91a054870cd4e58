//! The Rust for a C API that is called with no shims.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use super::Writer;
use crate::api::{Callable, Description, EnumItem, FieldAccess, StatusCode, Symbol};
use crate::passing::{OnFailure, Way};
use crate::preset::Gate;
use crate::rust::ident;

/// The body of a field's accessor.
pub(super) fn field(callable: &Callable, offset: u64, access: FieldAccess) -> TokenStream {
    let (offset, ty) = (Literal::u64_unsuffixed(offset), callable.success_type());
    match access {
        FieldAccess::Read => quote!(unsafe { abi::address(self).byte_add(#offset).cast::<#ty>().read_unaligned() }),
        FieldAccess::Lend => quote!(unsafe { &mut *abi::address_mut(self).byte_add(#offset).cast() }),
        FieldAccess::Write => {
            quote!(unsafe { ::core::ptr::write_unaligned(abi::address_mut(self).byte_add(#offset).cast(), value) })
        }
    }
}

/// Files that are in the folders that the build script finds.
fn needs(files: impl Iterator<Item = String>) -> TokenStream {
    quote!(&[#(runtime::abi::need!(#files, env!("TENON_LIBRARY_DIRS"))),*])
}

impl Writer<'_> {
    fn libraries_name(&self, feature: Option<usize>) -> Ident {
        let suffix = feature.map(|index| format!("_{}", self.preset.features.get(index).name.replace('-', "_")));
        format_ident!("__LIBRARIES{}", suffix.unwrap_or_default())
    }

    /// A static for each list of libraries, and the body of `load`.
    pub(super) fn libraries(&self) -> (TokenStream, TokenStream) {
        let (native, features) = (&self.preset.native, &self.preset.features);
        let of_features = features.iter().enumerate().map(|(index, feature)| {
            (Some(index), features.gate(index), [&feature.libraries[..], &feature.unchecked_libraries].concat())
        });
        let lists = [(None, Gate::default(), native.libraries.clone())].into_iter().chain(of_features);
        let variable = native
            .sdk()
            .map(|sdk| sdk.variable())
            .unwrap_or_else(|| format!("TENON_{}_DIR", self.preset.identifier().to_uppercase()));
        let dirs = native.sdk.iter().flat_map(|sdk| &sdk.library_dirs);
        let mut statics = quote!(
            const __SEARCH: runtime::abi::Search =
                runtime::abi::Search { variable: #variable, below: &[#(#dirs),*] };
        );
        let mut load = TokenStream::new();
        for (feature, gate, files) in lists.filter(|(feature, _, files)| feature.is_none() || !files.is_empty()) {
            let name = self.libraries_name(feature);
            let files =
                files.iter().map(|file| if file.contains(".so") { file.clone() } else { format!("lib{file}.so") });
            let files = needs(files);
            let mut library = quote!(runtime::abi::Library::named(#files, __SEARCH));
            let companions = feature.map(|index| &features.get(index).companions).filter(|files| !files.is_empty());
            if let Some(companions) = companions.map(|files| needs(files.iter().cloned())) {
                library.extend(quote!(.with_companions(#companions)));
            }
            statics.extend(self.gated(gate, quote!(pub(crate) static #name: runtime::abi::Library = #library;)));
            load.extend(self.gated(gate, quote!(#name.load()?;)));
        }
        (statics, quote!(#load ::core::result::Result::Ok(())))
    }

    /// An item, and an expression for a `Result` with the function.
    fn lookup(&self, symbol: &Symbol, signature: TokenStream) -> (TokenStream, TokenStream) {
        let (root, libraries, name) = (self.root, self.libraries_name(symbol.feature), &symbol.name);
        (
            quote!(static SYMBOL: abi::Shim<unsafe extern "C" fn #signature> = abi::Shim::new();),
            quote!(SYMBOL.get(&#root::#libraries, #name)),
        )
    }

    pub(super) fn c_call(&self, callable: &Callable, symbol: &Symbol, code: Option<&Way>) -> TokenStream {
        let wires = callable.parameters.iter().map(|parameter| parameter.way.wire_in());
        let arguments = callable.parameters.iter().map(|parameter| {
            let name = ident(&parameter.name);
            parameter.way.lower(&quote!(#name))
        });
        let result = callable.result.as_ref().or(code).map(|way| way.wire_out()).map(|wire| quote!(-> #wire));
        let (declaration, found) = self.lookup(symbol, quote!((#(#wires),*) #result));
        let found = callable.on_failure.unwrap(&found);
        let call = quote!(#found(#(#arguments),*));
        let value = callable.result.as_ref().map_or(call.clone(), |way| way.lift(&call));
        let outcome = match callable.on_failure {
            _ if code.is_some() => quote!(abi::Code::check(#call)),
            OnFailure::Return => quote!(Ok(#value)),
            OnFailure::Panic => value,
        };
        quote!(#declaration unsafe { #outcome })
    }

    pub(super) fn status_code(&self, item: &EnumItem, StatusCode { success, description }: &StatusCode) -> TokenStream {
        let (path, name, success) = (&item.path, item.path.name(), Literal::i128_unsuffixed(*success));
        let text = description.as_ref().map_or(quote!(None), |Description { symbol, by_pointer }| {
            let (declaration, found) = self
                .lookup(symbol, if *by_pointer { quote!((#path, *mut Raw) -> #path) } else { quote!((#path) -> Raw) });
            let pointer = match by_pointer {
                true => quote!({ let mut text = ::core::ptr::null_mut(); #found.ok()?(self, &mut text); text }),
                false => quote!(#found.ok()?(self)),
            };
            quote!(#declaration unsafe { abi::static_text(#pointer) })
        });
        quote!(impl abi::Code for #path {
            const NAME: &'static str = #name;
            const SUCCESS: i64 = #success;
            #[inline] fn number(self) -> i64 { self.0 as i64 }
            fn text(self) -> Option<&'static ::core::ffi::CStr> { #text }
        })
    }
}
