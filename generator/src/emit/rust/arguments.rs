//! The traits by which a value stands for an argument of another type, or of a longer life.

use proc_macro2::TokenStream;
use quote::quote;

use super::Writer;
use crate::api::{Accepted, Callable, ClassItem, Conversion, ConversionPath, SourceKind};
use crate::emit::shims::symbol;
use crate::preset::Link;

impl Writer<'_> {
    pub(super) fn conversion(&self, Conversion { from, to, path, accepted, .. }: &Conversion) -> TokenStream {
        let is_written = *accepted == Accepted::Exclusive;
        let (stage, restore) = match path {
            ConversionPath::Itself => (quote!(into.set_object(abi::address(self)); Ok(())), None),
            ConversionPath::Through(base) if is_written => {
                (quote!(<#base as abi::Output<#to>>::stage(self, into)), None)
            }
            ConversionPath::Through(base) => (quote!(<#base as abi::Input<#to>>::stage(self, into)), None),
            ConversionPath::Constructor(shim, kind) => self.by_constructor(shim, *kind),
        };
        let staging = |receiver, body| quote!(#[inline] fn stage(#receiver, into: &abi::Conversion) -> Result<(), Error> { #body });
        if is_written {
            let stage = staging(quote!(&mut self), stage);
            return quote!(unsafe impl abi::Output<#to> for #from { #stage #restore });
        }
        let (stage, as_input) = (staging(quote!(&self), stage), quote!(<Self as abi::Input<#to>>::stage(self, into)));
        let as_input = staging(quote!(&mut self), as_input);
        let by_value =
            (*accepted == Accepted::Any).then(|| quote!(unsafe impl abi::Convert<#to> for #from { #as_input }));
        quote! {
            unsafe impl abi::Input<#to> for #from { #stage }
            unsafe impl abi::Output<#to> for #from { #as_input }
            #by_value
        }
    }

    /// The body of `stage`, and the method that takes an output back.
    fn by_constructor(&self, shim: &Callable, kind: SourceKind) -> (TokenStream, Option<TokenStream>) {
        let (symbol, root, way) = (symbol(self.preset, shim), self.root, &shim.parameters[0].way);
        let declaration = match self.preset.native.link {
            Link::Static => quote!(unsafe extern "C" { #[link_name = #symbol] fn shim(); }),
            Link::Dynamic | Link::Symbols => {
                let place = self.places.of(&symbol);
                quote!(let shim = unsafe { #root::SHIMS.get::<abi::Converter>(#place) }?;)
            }
        };
        let arena = way.sent().arena().map(|_| quote!(let arena = &into.arena;));
        let wire = way.lower(&if kind == SourceKind::InPlace { quote!(self) } else { quote!((*self)) });
        let restore = (kind == SourceKind::Output).then(|| {
            let value = way.lift(&quote!(wire));
            quote!(unsafe fn restore(&mut self, from: &abi::Conversion) {
                if let Some(wire) = from.take_back() { *self = unsafe { #value }; }
            })
        });
        (quote!(#declaration #arena into.set(shim, #wire); Ok(())), restore)
    }

    /// What a `Tied` derefs to. Users never name it.
    pub(super) fn in_context(&self, class: &ClassItem, methods: &[Callable]) -> TokenStream {
        let path = &class.path;
        let methods = methods.iter().map(|method| self.gated(method.gate - class.gate, self.function(method)));
        quote!(const _: () = {
            #[repr(transparent)]
            pub struct InContext<'a>(::core::marker::PhantomData<&'a ()>, #path);

            impl<'a> InContext<'a> { #(#methods)* }

            impl ::core::ops::Deref for InContext<'_> {
                type Target = #path;
                #[inline]
                fn deref(&self) -> &#path { &self.1 }
            }

            unsafe impl abi::Native for InContext<'_> {
                fn native_size() -> Option<usize> { None }
                #[inline]
                fn from_address(address: Raw) -> *mut Self { abi::opaque(address) as *mut Self }
            }

            unsafe impl abi::InContext for #path { type Methods<'a> = InContext<'a>; }
        };)
    }
}
