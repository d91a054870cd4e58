//! Vectors, spans, sets and their kin.

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::{Life, Needs, Passing, Way};

pub(crate) struct List {
    pub cpp: String,
    /// The C++ item type, with its `const`.
    pub item_cpp: String,
    pub item: Way,
    /// Set if a Rust slice of the items has C++'s layout.
    pub flat: Option<FlatItem>,
    /// The C++ type does not own its items.
    pub view: bool,
    /// Of the slice that is sent.
    pub life: Life,
    pub gives: Gives,
    /// Set if the length is part of the C++ type.
    pub len: Option<u64>,
}

pub(crate) struct FlatItem {
    pub rust: TokenStream,
    pub mutable: bool,
    pub raw: bool,
}

/// What Rust receives.
pub(crate) enum Gives {
    Vector,
    /// Only for flat items.
    Slice(Life),
    /// Only for flat items that are `Copy`.
    Short,
    /// A set of this type, which is also what is sent.
    Set(TokenStream),
}

impl List {
    fn slice_of(&self, item: &TokenStream, life: Life) -> TokenStream {
        let mutable = self.flat.as_ref().is_some_and(|flat| flat.mutable).then(|| quote!(mut));
        let items = self.array_of(item).unwrap_or_else(|| quote!([#item]));
        quote!(&#life #mutable #items)
    }

    fn array_of(&self, item: &TokenStream) -> Option<TokenStream> {
        self.len.map(Literal::u64_unsuffixed).map(|len| quote!([#item; #len]))
    }

    fn flat_item(&self) -> TokenStream {
        self.flat.as_ref().map_or_else(|| self.item.result(), |flat| flat.rust.clone())
    }
}

impl Passing for List {
    fn parameter(&self) -> TokenStream {
        let item = self.flat.as_ref().map_or_else(|| self.item.parameter(), |flat| flat.rust.clone());
        match (&self.gives, &self.flat) {
            (Gives::Set(_), _) => {
                let set = self.result();
                quote!(&#set)
            }
            (_, None) if self.item.sent().has(Needs::MUTABLE) || (self.len.is_some() && !self.view) => {
                self.array_of(&item).unwrap_or_else(|| quote!(Vec<#item>))
            }
            _ => self.slice_of(&item, self.life),
        }
    }

    fn result(&self) -> TokenStream {
        let item = self.flat_item();
        match &self.gives {
            Gives::Vector => self.array_of(&item).unwrap_or_else(|| quote!(Vec<#item>)),
            Gives::Slice(life) => self.slice_of(&item, *life),
            Gives::Short => quote!(abi::ShortVec<#item>),
            Gives::Set(set) => quote!(#set<#item>),
        }
    }

    fn wire_in(&self) -> TokenStream {
        quote!(abi::Span)
    }

    fn wire_out(&self) -> TokenStream {
        if matches!(self.gives, Gives::Short) { self.result() } else { quote!(abi::Span) }
    }

    fn lower(&self, place: &TokenStream) -> TokenStream {
        match &self.flat {
            Some(FlatItem { mutable: true, .. }) => quote!(abi::Span::of_mut(&mut #place[..])),
            Some(_) => quote!(abi::Span::of(&#place[..])),
            None => {
                let each = if self.item.sent().has(Needs::MUTABLE) { quote!(iter_mut) } else { quote!(iter) };
                let wire = self.item.lower(&quote!((*item)));
                quote!(abi::Span::collect(&arena, #place.#each().map(|item| #wire)))
            }
        }
    }

    fn lift(&self, wire: &TokenStream) -> TokenStream {
        let item = self.flat_item();
        match (&self.gives, &self.flat) {
            (Gives::Short, _) => wire.clone(),
            (Gives::Slice(_), Some(FlatItem { mutable: true, .. })) => quote!(#wire.as_mut_slice::<#item>()),
            (Gives::Slice(_), _) => quote!(#wire.as_slice::<#item>()),
            (_, Some(_)) => quote!(#wire.into_vec::<#item>()),
            (_, None) => {
                let (each, value, whole) = (self.item.wire_out(), self.item.lift(&quote!(wire)), self.result());
                let items = quote!(#wire.into_vec::<#each>().into_iter().map(|wire| #value));
                if self.len.is_some() { quote!(abi::array(#items)) } else { quote!(#items.collect::<#whole>()) }
            }
        }
    }

    fn codec(&self) -> String {
        let (cpp, item_cpp, item) = (&self.cpp, &self.item_cpp, self.item.codec());
        let list = match (self.view, &self.flat) {
            (false, None) if self.len.is_some() => format!("tenon::Array<{cpp}, {item}>"),
            (false, None) => format!("tenon::List<{cpp}, {item}>"),
            (false, Some(_)) => format!("tenon::FlatList<{cpp}, {item_cpp}, {item}>"),
            (true, None) => format!("tenon::View<{cpp}, {item_cpp}, {item}>"),
            (true, Some(_)) => format!("tenon::FlatView<{cpp}, {item_cpp}, {item}>"),
        };
        match self.gives {
            Gives::Slice(_) => format!("tenon::Borrowed<{list}>"),
            Gives::Short => format!("tenon::Short<{list}, {item_cpp}>"),
            Gives::Vector | Gives::Set(_) => list,
        }
    }

    fn sent(&self) -> Needs {
        match &self.flat {
            Some(flat) => {
                Needs::THROWS.when(!self.view) | Needs::MUTABLE.when(flat.mutable) | Needs::RAW.when(flat.raw)
            }
            None => self.item.sent() | Needs::ARENA | Needs::THROWS | Needs::SCRATCH.when(self.view),
        }
    }

    fn received(&self) -> Needs {
        (self.item.received() | Needs::ALLOCATE | Needs::THROWS).when(!matches!(self.gives, Gives::Slice(_)))
    }
}
