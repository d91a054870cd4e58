//! The traits that a class implements.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

use super::Writer;
use crate::api::{BaseAccess, Callable, ClassItem, Debugging, Delegate, Handing, Impl, Operand, Slot};
use crate::passing::OnFailure;
use crate::rust::{Path, ident};

/// A call whose error, if it has one, is a panic.
pub(super) fn delegated(delegate: &Delegate, arguments: &[TokenStream]) -> TokenStream {
    let path = &delegate.path;
    let call = quote!(#path(#(#arguments),*));
    if delegate.on_failure == OnFailure::Return { quote!(abi::raise(#call)) } else { call }
}

/// The argument that is made from the operand called `name`.
pub(super) fn handed(operand: &Operand, name: TokenStream) -> TokenStream {
    match operand.handing {
        Handing::AsIs => name,
        Handing::Borrowed => quote!(&#name),
        Handing::Dereferenced => quote!(*#name),
        Handing::Owned => quote!(&*#name),
        Handing::BehindOwner => quote!(&**#name),
    }
}

pub(super) fn debug(path: &Path, body: &TokenStream) -> TokenStream {
    quote!(impl ::core::fmt::Debug for #path {
        #[inline]
        fn fmt(&self, formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result { #body }
    })
}

impl Writer<'_> {
    pub(super) fn native(&self, path: &Path, size: Option<TokenStream>) -> TokenStream {
        let size = size.map_or_else(|| quote!(None), |size| quote!(Some(#size)));
        quote!(unsafe impl abi::Native for #path {
            #[inline]
            fn native_size() -> Option<usize> { #size }
            #[inline]
            fn from_address(address: Raw) -> *mut Self { abi::opaque(address) as *mut Self }
        })
    }

    pub(super) fn inherits(
        &self,
        path: &Path,
        base: &Path,
        upcast: &TokenStream,
        BaseAccess { mutable, deref }: BaseAccess,
    ) -> TokenStream {
        let (shared, exclusive) = (quote!(abi::base::<Self, #base>(self)), quote!(abi::base_mut::<Self, #base>(self)));
        let mut items = quote! {
            unsafe impl abi::Inherits<#base> for #path { #[inline] unsafe fn upcast(object: Raw) -> Raw { #upcast } }
            impl AsRef<#base> for #path { #[inline] fn as_ref(&self) -> &#base { #shared } }
        };
        items.extend(mutable.then(|| quote!(impl AsMut<#base> for #path { #[inline] fn as_mut(&mut self) -> &mut #base { unsafe { #exclusive } } })));
        items.extend(deref.then(|| derefs(path, base, &shared, mutable.then_some(&exclusive))));
        items
    }

    pub(super) fn implementation(&self, class: &ClassItem, item: &Impl) -> TokenStream {
        let path = &class.path;
        let with = |callable: &Callable, write: &dyn Fn(TokenStream) -> TokenStream| write(self.body(callable));
        match item {
            Impl::Send => quote!(unsafe impl Send for #path {}),
            Impl::Sync => quote!(unsafe impl Sync for #path {}),
            Impl::Proof(_) => quote!(),
            Impl::Native(size) => self.native(path, size.as_ref().map(|size| with(size, &|body| quote!({ #body })))),
            Impl::Opaque(size) => self.native(path, size.map(|size| Literal::u64_unsuffixed(size).into_token_stream())),
            Impl::Drop(call) => {
                with(call, &|body| quote!(impl Drop for #path { #[inline] fn drop(&mut self) { #body } }))
            }
            Impl::Clone(call) => {
                with(call, &|body| quote!(impl Clone for #path { #[inline] fn clone(&self) -> Self { #body } }))
            }
            Impl::ToOwned(call) => with(
                call,
                &|body| quote!(impl ToOwned for #path { type Owned = abi::Owned<Self>; #[inline] fn to_owned(&self) -> abi::Owned<Self> { #body } }),
            ),
            Impl::FromReference => {
                quote!(impl From<&#path> for #path { #[inline] fn from(value: &Self) -> Self { Clone::clone(value) } })
            }
            Impl::IntoOwned(call) => with(
                call,
                &|body| quote!(impl From<#path> for abi::Owned<#path> { #[inline] fn from(mut value: #path) -> Self { #body } }),
            ),
            Impl::Element(call) => with(
                call,
                &|body| quote!(unsafe impl abi::Element for #path { #[inline] fn new_array(len: usize) -> Result<abi::OwnedWire, Error> { #body } }),
            ),
            Impl::Share(call) => with(
                call,
                &|body| quote!(impl abi::Share for #path { #[inline] fn share(mut owner: abi::Owned<Self>) -> abi::Shared<Self> { let object = abi::offer(&mut owner); #body } }),
            ),
            Impl::Exception(call) => with(
                call,
                &|body| quote!(unsafe impl abi::Exception for #path { #[inline] unsafe fn find(failure: Raw) -> Raw { #body } }),
            ),
            Impl::Default(delegate) => {
                let call = delegated(delegate, &[]);
                quote!(impl Default for #path { #[inline] fn default() -> Self { #call } })
            }
            Impl::From { from, to, delegate } => {
                let call = delegated(delegate, &[quote!(value)]);
                quote!(impl From<#from> for #to { #[inline] fn from(value: #from) -> Self { #call } })
            }
            Impl::Argument { from, to, delegate } => {
                let (function, argument, from) = (&delegate.path, handed(from, quote!(self)), &from.ty);
                let made = match delegate.on_failure {
                    OnFailure::Return => quote!(#function(#argument)?),
                    OnFailure::Panic => quote!(#function(#argument)),
                };
                quote!(unsafe impl abi::Argument<#to> for #from {
                    #[inline] fn hold(self) -> Result<abi::Held<#to>, Error> { Ok(abi::Held::Owned(#made)) }
                })
            }
            Impl::Converts(conversion) => self.conversion(conversion),
            Impl::InContext(methods) => self.in_context(class, methods),
            Impl::Duplicate(call) => with(
                call,
                &|body| quote!(impl abi::Duplicate for #path { #[inline] unsafe fn duplicate(&self) -> abi::Tied<'static, Self> { #body } }),
            ),
            Impl::Within(base) => {
                let object = if base == path { quote!(*self) } else { quote!(abi::base::<#path, #base>(self)) };
                quote!(unsafe impl<'a> abi::Within<'a, #base> for &'a #path {
                    #[inline] fn address(&self) -> Raw { abi::address(#object) }
                })
            }
            Impl::Inherits { base, upcast, in_place, downcast, access } => {
                let downcast = downcast.as_deref().map(|call| {
                    with(call, &|body| quote!(unsafe impl abi::Downcast<#base> for #path { #[inline] unsafe fn downcast(object: Raw) -> Raw { #body } }))
                });
                let upcast = if *in_place { quote!(object) } else { self.body(upcast) };
                let inherits = self.inherits(path, base, &upcast, *access);
                quote!(#inherits #downcast)
            }
            Impl::Downcasts(mutable) => downcasts(path, *mutable),
            Impl::Pointee { target, arrow, mutable } => with(arrow, &|body| {
                let exclusive = quote!(abi::object_mut::<#target>({ #body }));
                derefs(
                    path,
                    target,
                    &quote!(unsafe { abi::object::<#target>({ #body }) }),
                    mutable.then_some(&exclusive),
                )
            }),
            Impl::DisplayAs(base) => quote!(impl ::core::fmt::Display for #path {
                    #[inline]
            fn fmt(&self, formatter: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                        ::core::fmt::Display::fmt(abi::base::<Self, #base>(self), formatter)
                    }
                }),
            Impl::Debug(how) => debug(path, &debugging(class, how)),
        }
    }
}

fn derefs(path: &Path, target: &Path, shared: &TokenStream, exclusive: Option<&TokenStream>) -> TokenStream {
    let exclusive = exclusive.map(|body| quote!(impl ::core::ops::DerefMut for #path { #[inline] fn deref_mut(&mut self) -> &mut #target { unsafe { #body } } }));
    quote! {
        impl ::core::ops::Deref for #path { type Target = #target; #[inline] fn deref(&self) -> &#target { #shared } }
        #exclusive
    }
}

fn downcasts(path: &Path, mutable: bool) -> TokenStream {
    let exclusive = mutable.then(|| {
        quote! {
            /// The object as a derived class, if it is one.
            pub fn downcast_mut<T: abi::Downcast<Self> + ?Sized>(&mut self) -> Option<&mut T> {
                unsafe { T::from_address(T::downcast(abi::address_mut(self))).as_mut() }
            }
        }
    });
    quote!(impl #path {
        /// The object as a derived class, if it is one.
        pub fn downcast_ref<T: abi::Downcast<Self> + ?Sized>(&self) -> Option<&T> {
            unsafe { T::from_address(T::downcast(abi::address(self))).as_ref() }
        }
        #exclusive
    })
}

fn debugging(class: &ClassItem, how: &Debugging) -> TokenStream {
    let name = class.path.name();
    match how {
        Debugging::Display => quote!(::core::fmt::Display::fmt(self, formatter)),
        Debugging::Name => quote!(formatter.debug_struct(#name).finish_non_exhaustive()),
        Debugging::Fields => {
            let slots = || class.inline.iter().flat_map(|inline| &inline.slots);
            let (labels, fields): (Vec<_>, Vec<_>) = slots()
                .filter_map(|slot| if let Slot::Field { name, .. } = slot { Some((name, ident(name))) } else { None })
                .unzip();
            let finish = if fields.len() == slots().count() { quote!(finish) } else { quote!(finish_non_exhaustive) };
            quote!(formatter.debug_struct(#name) #(.field(#labels, &self.#fields))* .#finish())
        }
    }
}
