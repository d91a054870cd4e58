//! A class by value: held inline in Rust, or owned on the C++ heap.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};

use super::{Needs, OnFailure, Owner, Passing, Shortcut};
use crate::rust::{Life, RustType, Trait};

pub(crate) struct Value {
    pub rust: RustType,
    pub cpp: String,
    pub storage: Storage,
    pub accepts: Accepts,
    /// Its copy and move cannot throw.
    pub trivial: bool,
    pub raw: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Storage {
    Inline,
    Heap {
        /// The class forbids a plain `new`.
        global: bool,
        /// Its constructor may leave a field unset.
        zeroed: bool,
        owner: Owner,
    },
}

/// What a parameter takes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Accepts {
    /// The value, which is `Copy`.
    Copy,
    /// A reference, which C++ copies.
    Reference(Life),
    /// The value, which C++ moves from.
    Move,
    /// Anything that converts, which C++ moves from.
    Into,
    /// Anything that converts, to which C++ takes a const reference.
    IntoReference,
    /// An owner, a reference, or anything that converts.
    Either,
}

impl Passing for Value {
    fn parameter(&self) -> RustType {
        let rust = self.rust.clone();
        match self.accepts {
            Accepts::Copy | Accepts::Move => self.result(),
            Accepts::Reference(life) => rust.shared(life),
            Accepts::Into | Accepts::IntoReference => Trait::Into.of(rust),
            Accepts::Either => Trait::Argument.of(rust),
        }
    }

    fn result(&self) -> RustType {
        match self.storage {
            Storage::Inline => self.rust.clone(),
            Storage::Heap { owner, .. } => owner.of(&self.rust),
        }
    }

    fn wire_in(&self) -> TokenStream {
        if self.accepts == Accepts::Either { quote!(abi::Pair<Raw, bool>) } else { quote!(Raw) }
    }

    fn wire_out(&self) -> TokenStream {
        if self.storage == Storage::Inline { self.rust.to_token_stream() } else { quote!(abi::OwnedWire) }
    }

    fn lower(&self, place: &TokenStream) -> TokenStream {
        let rust = &self.rust;
        match self.accepts {
            Accepts::Copy | Accepts::IntoReference => quote!(abi::address(&#place)),
            Accepts::Reference(_) => quote!(abi::address::<#rust>(&#place)),
            Accepts::Move | Accepts::Into => quote!(abi::address_mut::<#rust>(&mut #place)),
            Accepts::Either => quote!(#place.source()),
        }
    }

    fn lift(&self, wire: &TokenStream) -> TokenStream {
        let Storage::Heap { owner, .. } = self.storage else { return wire.clone() };
        owner.lift(wire, &self.rust)
    }

    fn is_its_wire(&self) -> bool {
        self.storage == Storage::Inline
    }

    fn shortcut(&self) -> Option<Shortcut> {
        matches!(self.accepts, Accepts::Reference(_)).then_some(Shortcut::Address)
    }

    fn codec(&self) -> String {
        let storage = match self.storage {
            Storage::Inline => "Inline",
            Storage::Heap { global: false, .. } => "Boxed",
            Storage::Heap { global: true, .. } => "BoxedGlobal",
        };
        let by = match self.accepts {
            Accepts::IntoReference => return format!("tenon::Ref<const {}>", self.cpp),
            Accepts::Copy | Accepts::Reference(_) => ", tenon::ByCopy",
            Accepts::Move | Accepts::Into => "",
            Accepts::Either => ", tenon::ByEither",
        };
        format!("tenon::{storage}<{}{by}>", self.cpp)
    }

    fn sent(&self) -> Needs {
        Needs::MUTABLE.when(matches!(self.accepts, Accepts::Move | Accepts::Into | Accepts::Either))
            | Needs::THROWS.when(!self.trivial && self.accepts != Accepts::IntoReference)
            | Needs::RAW.when(self.raw)
    }

    fn received(&self) -> Needs {
        Needs::OWNED.when(self.storage != Storage::Inline)
            | Needs::THROWS.when(!self.trivial || self.storage != Storage::Inline)
    }

    fn in_place(&self, name: &str) -> Option<String> {
        self.sent().has(Needs::MUTABLE).then(|| format!("(*{name}.object)"))
    }

    fn binds_mut(&self) -> bool {
        self.accepts == Accepts::Move
    }

    fn prepare(&self, name: &Ident, failure: OnFailure) -> TokenStream {
        let rust = &self.rust;
        let converted = match failure {
            OnFailure::Return => quote!(abi::convert(#name)?),
            OnFailure::Panic => quote!(#name.into()),
        };
        match self.accepts {
            Accepts::Into => quote!(let mut #name: #rust = #converted;),
            Accepts::IntoReference => quote!(let #name: #rust = #converted;),
            Accepts::Either => {
                let held = failure.unwrap(&quote!(abi::Argument::hold(#name)));
                quote!(let mut #name = #held;)
            }
            _ => TokenStream::new(),
        }
    }

    // The call is written inside the `new`, so that its result is built in place, never copied.
    fn store(&self, out: &str, value: &str) -> String {
        let cpp = &self.cpp;
        match self.storage {
            Storage::Inline => format!("::new (static_cast<void*>({out})) {cpp}({value});"),
            Storage::Heap { zeroed: true, .. } => {
                format!("*{out} = tenon::own(::new (tenon::Zeroed{{}}) {cpp}({value}));")
            }
            Storage::Heap { global: false, .. } => format!("*{out} = tenon::own(new {cpp}({value}));"),
            Storage::Heap { global: true, .. } => format!("*{out} = tenon::own_global(::new {cpp}({value}));"),
        }
    }
}
