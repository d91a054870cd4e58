//! One callable's Rust function.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::{Writer, defaults, docs};
use crate::api::{Callable, Hazard, Parameter, Receiver, Role, Route, SelfBy};
use crate::emit::shim::{Protocol, Returns};
use crate::emit::shims::symbol;
use crate::passing::{Needs, OnFailure};
use crate::preset::{Link, Turn};
use crate::rust::{RustType, ident};

/// The runtime has a module for each number of wires up to this.
const MOST_WIRES: usize = 12;

/// `-> T`, or nothing for `()`.
pub(super) fn returning(ty: &RustType) -> Option<TokenStream> {
    (*ty != RustType::UNIT).then(|| quote!(-> #ty))
}

/// How a method declares `self`.
pub(super) fn declared(receiver: &Receiver) -> TokenStream {
    match receiver.by {
        SelfBy::Value => quote!(mut self),
        SelfBy::Owner => quote!(mut this: abi::Owned<Self>),
        SelfBy::Shared(life) => quote!(&#life self),
        SelfBy::Exclusive(life) => quote!(&#life mut self),
    }
}

fn address(receiver: &Receiver) -> TokenStream {
    match receiver.by {
        SelfBy::Value => quote!(abi::address_mut(&mut self)),
        SelfBy::Owner => quote!(abi::address_mut::<Self>(&mut this)),
        SelfBy::Shared(_) => quote!(abi::address(self)),
        SelfBy::Exclusive(_) => quote!(abi::address_mut(self)),
    }
}

pub(super) fn generics(lifetime: bool, types: impl IntoIterator<Item = TokenStream>) -> Option<TokenStream> {
    let all: Vec<_> = lifetime.then(|| quote!('a)).into_iter().chain(types).collect();
    (!all.is_empty()).then(|| quote!(<#(#all),*>))
}

pub(super) fn safety(hazards: &[Hazard]) -> Option<TokenStream> {
    (!hazards.is_empty()).then(|| quote!(unsafe))
}

/// Goes on with `rest` if `result` is `Ok`. Over a large crate, `?` would cost rustc a quarter more time.
fn with_success(
    failure: OnFailure,
    result: &TokenStream,
    name: Option<TokenStream>,
    rest: &TokenStream,
) -> TokenStream {
    match (failure, name) {
        (OnFailure::Return, name) => {
            let pattern = name.unwrap_or(quote!(()));
            quote!(match #result { Ok(#pattern) => { #rest } Err(error) => Err(error) })
        }
        (OnFailure::Panic, None) => quote!(abi::raise(#result); #rest),
        (OnFailure::Panic, Some(name)) => quote!(let #name = abi::raise(#result); #rest),
    }
}

/// The type and the value of each wire that comes from the receiver or a parameter.
fn sent(callable: &Callable) -> Vec<(TokenStream, TokenStream)> {
    let wire = |Parameter { name, way, role }: &Parameter| {
        let name = ident(name);
        let shortcut = way.shortcut().filter(|_| *role != Role::Forwarded).and_then(|shortcut| shortcut.lower(&name));
        (way.wire_in(), shortcut.unwrap_or_else(|| way.lower(&quote!(#name))))
    };
    let receiver = callable.receiver.iter().map(|receiver| (quote!(Raw), address(receiver)));
    receiver.chain(callable.inputs().map(wire)).collect()
}

/// The runtime's type that holds a turn.
fn guard(turn: Turn) -> Option<TokenStream> {
    match turn {
        Turn::None => None,
        Turn::Read => Some(quote!(abi::Reading)),
        Turn::Write => Some(quote!(abi::Writing)),
    }
}

/// What a function returns, once it has its value.
fn finished(failure: OnFailure, needs: Needs, value: TokenStream) -> TokenStream {
    match (failure, needs.has(Needs::OWNED)) {
        (OnFailure::Return, true) => quote!(abi::within_limit(#value)),
        (OnFailure::Return, false) => quote!(Ok(#value)),
        (OnFailure::Panic, true) => quote!(abi::raise(abi::within_limit(#value))),
        (OnFailure::Panic, false) => value,
    }
}

impl Writer<'_> {
    pub(super) fn function(&self, callable: &Callable) -> TokenStream {
        let (named, settings) = defaults::parameter(callable).unzip();
        let positional = callable.inputs().filter(|parameter| !matches!(parameter.role, Role::Named(_)));
        let parameters = positional.map(|parameter| {
            let (name, way) = (ident(&parameter.name), &parameter.way);
            let (mutable, ty) = (
                way.binds_mut().then(|| quote!(mut)),
                if parameter.role == Role::Forwarded { way.result() } else { way.parameter() },
            );
            quote!(#mutable #name: #ty)
        });
        let types = callable.inputs().filter_map(|parameter| parameter.way.generics());
        let generics = generics(callable.lifetime, types.chain(named.iter().map(|_| quote!(Values))));
        let parameters = callable.receiver.iter().map(declared).chain(parameters).chain(named);
        let (name, result) = (ident(&callable.name), returning(&callable.result_type()));
        let (safety, body) = (safety(&callable.hazards), self.body(callable));
        let head = if callable.public {
            let docs = docs::attributes(&callable.docs, &callable.name, &callable.hazards);
            quote!(#docs #[inline] pub)
        } else {
            quote!(#[inline] pub(crate))
        };
        quote!(#head #safety fn #name #generics (#(#parameters),*) #result { #settings #body })
    }

    /// Makes `shim` callable: an item, and the `Result` that holds it if it must be looked up.
    fn shim(&self, callable: &Callable, wires: &[TokenStream], returns: Returns) -> (TokenStream, Option<TokenStream>) {
        let (symbol, root) = (symbol(self.preset, callable), self.root);
        let result = match returns {
            Returns::Failure => Some(quote!(-> abi::Status)),
            Returns::Result => callable.result.as_ref().map(|way| way.wire_out()).map(|wire| quote!(-> #wire)),
            Returns::Nothing => None,
        };
        match self.preset.native.link {
            Link::Static => {
                (quote!(unsafe extern "C" { #[link_name = #symbol] fn shim(#(_: #wires),*) #result; }), None)
            }
            Link::Dynamic | Link::Symbols => {
                let place = self.places.of(&symbol);
                (quote!(), Some(quote!(#root::SHIMS.get::<unsafe extern "C" fn(#(#wires),*) #result>(#place))))
            }
        }
    }

    pub(super) fn body(&self, callable: &Callable) -> TokenStream {
        match &callable.route {
            Route::Shim(_) => self.short_call(callable).unwrap_or_else(|| self.shim_call(callable)),
            Route::Symbol { symbol, code } => self.c_call(callable, symbol, code.as_ref()),
            Route::Field { offset, access } => super::c_api::field(callable, *offset, *access),
            Route::Zeroed => quote!(unsafe { ::core::mem::zeroed() }),
        }
    }

    /// A body that leaves the lookup, the turn and the slot to the runtime. Few calls need more than that can do.
    fn short_call(&self, callable: &Callable) -> Option<TokenStream> {
        let (Protocol { needs, returns }, failure) = (Protocol::of(callable), callable.on_failure);
        let (wires, arguments): (Vec<_>, Vec<_>) = sent(callable).into_iter().unzip();
        let inputs = || callable.inputs().map(|parameter| (ident(&parameter.name), &parameter.way));
        let has_sequel = inputs().any(|(name, way)| !way.restore(&name).is_empty() || way.outcome(&name).is_some());
        if self.preset.native.link == Link::Static || wires.len() > MOST_WIRES || has_sequel {
            return None;
        }
        let (function, result) = match (returns, &callable.yields()[..], needs.has(Needs::ALLOCATE), callable.zeroes) {
            (Returns::Failure, [], false, _) => (quote!(run), None),
            (Returns::Nothing, [], false, _) => (quote!(ask), None),
            (Returns::Result, &[way], false, _) => (quote!(ask), Some(way)),
            (Returns::Failure, &[way], false, false) => (quote!(take), Some(way)),
            (Returns::Failure, &[way], false, true) => (quote!(take_zeroed), Some(way)),
            (Returns::Failure, &[way], true, false) => (quote!(take_allocated), Some(way)),
            (Returns::Nothing, &[way], false, false) => (quote!(fill), Some(way)),
            (Returns::Nothing, &[way], false, true) => (quote!(fill_zeroed), Some(way)),
            _ => return None,
        };
        let turn = guard(callable.protection.turn).unwrap_or(quote!(()));
        let (root, place) = (self.root, self.places.of(&symbol(self.preset, callable)));
        let lifted = result.filter(|way| returns != Returns::Result && !way.is_its_wire());
        let received = result.map(|way| way.wire_out()).or((returns == Returns::Nothing).then(|| quote!(())));
        let (module, types) = (format_ident!("with{}", wires.len()), wires.iter().chain(&received));
        let call = quote!(abi::#module::#function::<#turn, #(#types),*>(#root::SHIMS, #place, #(#arguments),*));
        let statements = match (lifted, failure) {
            (Some(way), _) => {
                with_success(failure, &call, Some(quote!(wire)), &finished(failure, needs, way.lift(&quote!(wire))))
            }
            (None, OnFailure::Return) => call,
            (None, OnFailure::Panic) => quote!(abi::raise(#call)),
        };
        let (prepare, arena) = (inputs().map(|(name, way)| way.prepare(&name, failure)), needs.arena());
        Some(quote!(#(#prepare)* #arena unsafe { #statements }))
    }

    fn shim_call(&self, callable: &Callable) -> TokenStream {
        let (Protocol { needs, returns }, failure) = (Protocol::of(callable), callable.on_failure);
        let inputs: Vec<_> = callable.inputs().map(|parameter| (ident(&parameter.name), &parameter.way)).collect();
        let yields = if returns == Returns::Result { Vec::new() } else { callable.yields() };
        let slots: Vec<_> = (0..yields.len())
            .map(|index| if yields.len() == 1 { format_ident!("slot") } else { format_ident!("_slot{index}") })
            .collect();

        let outs = slots.iter().map(|slot| (quote!(Raw), quote!(#slot.address())));
        let allocate = needs.has(Needs::ALLOCATE).then(|| (quote!(abi::Allocate), quote!(abi::ALLOCATOR)));
        let (wires, arguments): (Vec<_>, Vec<_>) = sent(callable).into_iter().chain(outs).chain(allocate).unzip();
        let (declaration, lookup) = self.shim(callable, &wires, returns);

        let (prepare, arena) = (inputs.iter().map(|(name, way)| way.prepare(name, failure)), needs.arena());
        let (out_wires, make) =
            (yields.iter().map(|way| way.wire_out()), if callable.zeroes { quote!(zeroed) } else { quote!(empty) });
        let restore: TokenStream = inputs.iter().map(|(name, way)| way.restore(name)).collect();
        let outcomes: Vec<_> =
            inputs.iter().filter_map(|(name, way)| way.outcome(name)).map(|outcome| failure.unwrap(&outcome)).collect();
        let values: Vec<_> = yields.iter().zip(&slots).map(|(way, slot)| way.lift(&quote!(#slot.take()))).collect();
        let value = if let [only] = &values[..] { only.clone() } else { quote!((#(#values),*)) };
        let gives_nothing =
            failure == OnFailure::Panic && !needs.has(Needs::OWNED) && values.is_empty() && outcomes.is_empty();
        let finish = |value| if gives_nothing { quote!() } else { finished(failure, needs, value) };
        let call = quote!(shim(#(#arguments),*));
        let call = guard(callable.protection.turn).map_or(call.clone(), |guard| quote!(#guard::begin().until(#call)));
        let statements = if returns == Returns::Result {
            if failure == OnFailure::Return { quote!(Ok(#call)) } else { call }
        } else if returns == Returns::Nothing {
            let end = finish(value);
            quote!(#call; #restore #end)
        } else if restore.is_empty() && outcomes.is_empty() {
            match (failure, &slots[..]) {
                (OnFailure::Return, []) => quote!(#call.check()),
                (OnFailure::Return, [slot]) if yields[0].is_its_wire() => {
                    quote!(#call.then_take(#slot))
                }
                _ => with_success(failure, &quote!(#call.check()), None, &finish(value)),
            }
        } else {
            let end = finish(failure.unwrap(&quote!(value_)));
            quote!(let value_ = #call.check().map(|()| #value); #restore #(#outcomes;)* #end)
        };
        let statements = match lookup {
            Some(lookup) => with_success(failure, &lookup, Some(quote!(shim)), &statements),
            None => statements,
        };
        quote! {
            #declaration
            #(#prepare)*
            #arena
            #(let mut #slots = abi::Slot::<#out_wires>::#make();)*
            unsafe { #statements }
        }
    }
}
