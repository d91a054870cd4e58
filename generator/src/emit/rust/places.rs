//! Where a crate with dynamic shims keeps the address of each. A static for each would cost rustc as much as its function.

use std::collections::{BTreeSet, HashMap, HashSet};

use proc_macro2::{Literal, TokenStream};
use quote::quote;

use crate::emit::shims::digest;
use crate::emit::{Piece, Shims};

/// A place depends on a symbol's digest, so that a new shim moves few others.
pub(super) struct Places {
    pub count: usize,
    by_symbol: HashMap<String, usize>,
}

impl Places {
    pub fn new(shims: &Shims) -> Self {
        let symbols: BTreeSet<_> = shims.pieces().filter_map(Piece::symbol).collect();
        let (count, mut taken) = ((symbols.len() * 3 / 2).next_power_of_two(), HashSet::new());
        let place = |symbol: &String| {
            let first = digest(symbol) as usize;
            let free = (first..).map(|place| place % count).find(|&place| taken.insert(place));
            (symbol.clone(), free.unwrap_or_default())
        };
        Self { count, by_symbol: symbols.into_iter().map(place).collect() }
    }

    /// The two arguments by which the runtime finds a shim.
    pub fn of(&self, symbol: &str) -> TokenStream {
        let place = Literal::usize_unsuffixed(self.by_symbol[symbol]);
        quote!(#place, #symbol)
    }
}
