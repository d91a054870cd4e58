//! The objects that can be taken out of a function's result.

use std::collections::HashMap;

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use super::Item;
use crate::rust::{Known, Life, Path, RustType, Trait};

#[derive(Clone)]
pub(crate) struct Part {
    pub class: Path,
    pub holder: Holder,
    /// `Life::Static` if it borrows nothing.
    pub life: Life,
    route: Vec<Pick>,
}

/// What a variable has its object in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Holder {
    Inline,
    Owned,
    Shared,
    Borrowing,
    Reference { mutable: bool },
}

#[derive(Clone, Copy)]
enum Pick {
    Some,
    First,
    Field(usize),
}

pub(super) fn parts(result: &RustType, items: &HashMap<Path, Item>) -> Vec<Part> {
    let whole = |class: &RustType, holder, life| match class {
        RustType::Item(path) if matches!(items.get(path), Some(Item::Class { .. })) => {
            vec![Part { class: path.clone(), holder, life, route: Vec::new() }]
        }
        _ => Vec::new(),
    };
    let through = |pick, inner: &RustType| {
        let mut found = parts(inner, items);
        found.iter_mut().for_each(|part| part.route.insert(0, pick));
        found
    };
    match result {
        RustType::Item(_) => whole(result, Holder::Inline, Life::Static),
        RustType::Known(Known::Owned, class) => whole(&class[0], Holder::Owned, Life::Static),
        RustType::Known(Known::Shared, class) => whole(&class[0], Holder::Shared, Life::Static),
        RustType::Borrowing(life, class) => whole(class, Holder::Borrowing, *life),
        RustType::Reference { life, mutable, to } => match &**to {
            RustType::Slice(item) => through(Pick::First, &item.clone().reference(*life, *mutable)),
            class => whole(class, Holder::Reference { mutable: *mutable }, *life),
        },
        RustType::Known(Known::Option, item) => through(Pick::Some, &item[0]),
        RustType::Known(Known::Vec, item) | RustType::Impl(Trait::Iterator, item) => through(Pick::First, &item[0]),
        RustType::Tuple(fields) => {
            fields.iter().enumerate().flat_map(|(at, ty)| through(Pick::Field(at), ty)).collect()
        }
        _ => Vec::new(),
    }
}

impl Part {
    /// An expression that takes it out of `result`, and panics if it is not there.
    pub fn taken_from(&self, result: TokenStream) -> TokenStream {
        self.route.iter().fold(result, |whole, pick| match pick {
            Pick::Some => quote!(#whole.unwrap()),
            Pick::First => quote!(#whole.into_iter().next().unwrap()),
            Pick::Field(index) => {
                let index = Literal::usize_unsuffixed(*index);
                quote!(#whole.#index)
            }
        })
    }
}

impl Holder {
    pub fn is_mutable(self) -> bool {
        !matches!(self, Self::Shared | Self::Reference { mutable: false })
    }
}
