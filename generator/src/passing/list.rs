//! Vectors, spans, sets and their kin.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

use super::{Needs, Passing, Shortcut, Way};
use crate::rust::{Known, Life, RustType};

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
    pub rust: RustType,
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
    Set(Known),
}

impl List {
    /// Items that are sent as a slice, or received as a vector, one at a time.
    pub fn of_items(cpp: String, item_cpp: String, item: Way) -> Self {
        Self { cpp, item_cpp, item, flat: None, view: false, life: Life::Elided, gives: Gives::Vector, len: None }
    }

    fn slice_of(&self, item: RustType, life: Life) -> RustType {
        let items = match self.len {
            Some(len) => RustType::Array(Box::new(item), len),
            None => item.slice(),
        };
        items.reference(life, self.flat.as_ref().is_some_and(|flat| flat.mutable))
    }

    fn owner_of(&self, item: RustType) -> RustType {
        match self.len {
            Some(len) => RustType::Array(Box::new(item), len),
            None => Known::Vec.of(item),
        }
    }

    fn flat_item(&self) -> RustType {
        self.flat.as_ref().map_or_else(|| self.item.result(), |flat| flat.rust.clone())
    }
}

impl Passing for List {
    fn parameter(&self) -> RustType {
        let item = self.flat.as_ref().map_or_else(|| self.item.parameter(), |flat| flat.rust.clone());
        let is_consumed = self.item.sent().has(Needs::MUTABLE) || (self.len.is_some() && !self.view);
        match (&self.gives, &self.flat) {
            (Gives::Set(_), _) => self.result().shared(Life::Elided),
            (_, None) if is_consumed => self.owner_of(item),
            _ => self.slice_of(item, self.life),
        }
    }

    fn result(&self) -> RustType {
        let item = self.flat_item();
        match self.gives {
            Gives::Vector => self.owner_of(item),
            Gives::Slice(life) => self.slice_of(item, life),
            Gives::Short => Known::ShortVec.of(item),
            Gives::Set(set) => set.of(item),
        }
    }

    fn wire_in(&self) -> TokenStream {
        quote!(abi::Span)
    }

    fn wire_out(&self) -> TokenStream {
        if matches!(self.gives, Gives::Short) { self.result().to_token_stream() } else { quote!(abi::Span) }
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

    fn is_its_wire(&self) -> bool {
        matches!(self.gives, Gives::Short)
    }

    fn shortcut(&self) -> Option<Shortcut> {
        let is_lent = self.flat.as_ref().is_some_and(|item| !item.mutable) && self.parameter().lent_items().is_some();
        is_lent.then_some(Shortcut::Span)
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
