//! A class's type and its inherent items.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::{Writer, choice, defaults, defined, docs, enums, generic};
use crate::api::{ClassItem, Inline, Slot};
use crate::preset::Gate;
use crate::rust::ident;

pub(super) fn opaque(name: &str) -> TokenStream {
    let name = defined(name);
    quote!(#[repr(transparent)] pub struct #name { _opaque: abi::Opaque })
}

fn inline(class: &ClassItem, Inline { layout, copy, slots, .. }: &Inline) -> TokenStream {
    let (name, path) = (defined(class.path.name()), &class.path);
    let [size, align] = [layout.size, layout.align].map(Literal::u64_unsuffixed);
    let (mut fields, mut offsets) = (Vec::new(), Vec::new());
    for slot in slots {
        match slot {
            Slot::Field { name, docs, ty, offset } => {
                let (docs, name, offset) =
                    (docs::attributes(docs, name, &[]), ident(name), Literal::u64_unsuffixed(*offset));
                fields.push(quote!(#docs pub #name: #ty));
                offsets.push(quote!(assert!(::core::mem::offset_of!(#path, #name) == #offset);));
            }
            Slot::Hidden { name, size } => {
                let (name, size) = (ident(name), Literal::u64_unsuffixed(*size));
                fields.push(quote!(#name: abi::Hidden<#size>));
            }
        }
    }
    let derive = copy.then(|| quote!(#[derive(Clone, Copy)]));
    quote! {
        #derive
        #[repr(C, align(#align))]
        pub struct #name { #(#fields),* }
        const _: () = {
            assert!(::core::mem::size_of::<#path>() == #size);
            assert!(::core::mem::align_of::<#path>() == #align);
            #(#offsets)*
        };
    }
}

impl Writer<'_> {
    pub(super) fn class(&self, class: &ClassItem) -> TokenStream {
        let (docs, path, members) =
            (docs::attributes(&class.docs, class.path.name(), &[]), &class.path, &class.members);
        let definition = class.inline.as_ref().map_or_else(|| opaque(class.path.name()), |own| inline(class, own));
        let gated = |gate: Gate, item: TokenStream| self.gated(gate - class.gate, item);
        let constants = members.constants.iter().map(|item| gated(item.gate, enums::constant(item)));
        let functions = members.callables.iter().map(|item| gated(item.gate, self.function(item)));
        let generics = members.generics.iter().map(|item| gated(item.gate, generic::function(item)));
        let choosers = members.choosers.iter().map(|item| gated(item.gate, choice::chooser(item)));
        let items: TokenStream = constants.chain(functions).chain(generics).chain(choosers).collect();
        let defaults = members.callables.iter().filter_map(|item| Some(gated(item.gate, defaults::definition(item)?)));
        let inherent = (!items.is_empty()).then(|| quote!(impl #path { #items }));
        let impls = class.impls.iter().map(|item| match (item.gate() - class.gate, self.implementation(class, item)) {
            (gate, items) if gate == Gate::default() => items,
            (gate, items) => self.gated(gate, quote!(const _: () = { #items };)),
        });
        quote!(#docs #definition #inherent #(#defaults)* #(#impls)*)
    }
}
