//! The functions and constants of one class or module: gathered first, then named together.

use std::collections::HashMap;

use super::functions::Offered;
use super::generics::Family;
use super::output::Output;
use super::report::Line;
use super::{choosers, relaxed};
use crate::api::{Callable, Constant, Lock, Members, SkipReason};
use crate::bind::names::{Namer, Spelling, Wish};
use crate::bind::signature::Signatures;
use crate::rust::{Path, suffixed};

pub(super) struct Table<'a> {
    signatures: &'a Signatures<'a>,
    wishes: Vec<Wish>,
    functions: Vec<Offered<'a>>,
    families: Vec<Family>,
    accessors: Vec<(Callable, Option<Line>)>,
    /// Each with its key.
    constants: Vec<(String, Constant, Option<Line>)>,
    /// These have their names already, and are left out if those are taken.
    conveniences: Vec<Constant>,
}

/// A table whose every item has its name.
pub(super) struct Named<'a> {
    pub members: Members,
    /// The functions among the members, with the C++ that each is for.
    pub functions: Vec<Offered<'a>>,
}

/// What the other forms of a locked function have been called.
fn promised_names(lock: &Lock, callable: &Callable) -> Vec<String> {
    let Some(name) = lock.names.get(&callable.key) else { return Vec::new() };
    let variants = callable.variants.iter().map(|(suffix, _)| suffixed(name, suffix));
    variants.chain(lock.names.get(&choosers::sharing_key(callable)).cloned()).collect()
}

impl<'a> Table<'a> {
    pub fn new(signatures: &'a Signatures<'a>) -> Self {
        Self {
            signatures,
            wishes: Vec::new(),
            functions: Vec::new(),
            families: Vec::new(),
            accessors: Vec::new(),
            constants: Vec::new(),
            conveniences: Vec::new(),
        }
    }

    /// `constructor` is what a constructor among them is called.
    pub fn add_functions(&mut self, functions: Vec<Offered<'a>>, constructor: &str, spelling: Spelling) {
        let first = self.functions.len();
        self.functions.extend(functions);
        let families = Family::find(self.signatures, &self.functions, first);
        let plain = self.functions[first..].iter().map(Offered::overload);
        let generic = families.iter().map(|family| family.overload(self.signatures, &self.functions));
        let overloads: Vec<_> = plain.chain(generic).collect();
        self.signatures.names.wish_overloads(&overloads, constructor, spelling, &mut self.wishes);
        self.families.extend(families);
    }

    pub fn add_accessor(&mut self, callable: Callable, wish: Wish, line: Option<Line>) {
        self.wishes.push(wish);
        self.accessors.push((callable, line));
    }

    pub fn add_constant(&mut self, constant: Constant, wish: Wish, line: Option<Line>) {
        self.constants.push((wish.key.clone(), constant, line));
        self.wishes.push(wish);
    }

    pub fn add_convenience(&mut self, constant: Constant) {
        self.conveniences.push(constant);
    }

    /// Of the functions so far, those that `name_of` names wish for those names, and no other does.
    pub fn insist_on<'n>(&mut self, name_of: impl Fn(&Offered) -> Option<&'n String>) {
        let named = |offered: &Offered| Some((offered.callables[0].key.clone(), name_of(offered)?));
        let kept: HashMap<_, _> = self.functions.iter().filter_map(named).collect();
        for wish in &mut self.wishes {
            match kept.get(&wish.key) {
                Some(&name) => (wish.real, wish.exact) = (Some(name.clone()), true),
                None => wish.real = wish.real.take().filter(|real| !kept.values().any(|&name| name == real)),
            }
        }
    }

    /// Names everything as an item of `owner`, and reports it. The traits of generic functions go in `trait_module`.
    pub fn finish(self, owner: &Path, trait_module: &[String], namer: &mut Namer, out: &mut Output) -> Named<'a> {
        let Self { signatures, wishes, mut functions, families, accessors, constants, conveniences } = self;
        let callables = functions.iter().flat_map(|offered| &offered.callables);
        let callables = callables.chain(accessors.iter().map(|(callable, _)| callable));
        namer.hold(callables.flat_map(|callable| promised_names(signatures.names.lock, callable)));
        let granted = namer.grant(&wishes, &mut out.registry.ledger);
        let names: HashMap<_, _> = wishes.into_iter().map(|wish| wish.key).zip(granted).collect();
        for callable in functions.iter_mut().flat_map(|offered| &mut offered.callables) {
            callable.name.clone_from(&names[&callable.key]);
        }

        let (mut members, mut generic_calls) = (Members::default(), HashMap::new());
        for family in families {
            let family = family.named(&names);
            generic_calls.extend(family.calls(owner));
            members.generics.extend(family.bind(signatures, &mut functions, owner, trait_module, out));
        }
        for (index, offered) in functions.iter().enumerate() {
            if offered.candidate.reported {
                let first = &offered.callables[0];
                let path = owner.join(&first.name).text();
                let outcome = if first.public { Ok(path) } else { Err(SkipReason::Private(path)) };
                out.tally.add(signatures.types, offered.function(), first);
                out.report.add_bound(offered.function(), first, generic_calls.remove(&index).map_or(outcome, Ok));
            }
        }
        let relax = |offered: &Offered| {
            let mut forms = offered.callables.clone();
            forms.iter_mut().for_each(|form| relaxed::relax(signatures, offered.function(), form, out));
            forms
        };
        let forms: Vec<_> = functions.iter().map(relax).collect();
        let choosers = choosers::bind(signatures, &functions, &forms, owner, namer, out);
        members.callables.extend(forms.into_iter().flatten());
        for (callable, line) in accessors {
            let name = names[&callable.key].clone();
            out.report.add_gated(line, callable.gate, Ok(owner.join(&name).text()));
            members.callables.push(Callable { name, ..callable });
        }
        let variants = members.callables.iter().flat_map(|callable| {
            let named = |(suffix, variant): &(&str, Callable)| Callable {
                name: suffixed(&callable.name, suffix),
                ..variant.clone()
            };
            callable.variants.iter().map(named)
        });
        let variants: Vec<_> = variants.filter(|variant| namer.claim(&variant.name)).collect();
        members.callables.extend(variants);
        for (chooser, key, name) in choosers {
            members.callables.iter_mut().filter(|it| it.key == key).for_each(|leader| leader.name.clone_from(&name));
            members.choosers.push(chooser);
        }
        for (key, constant, line) in constants {
            let name = names[&key].clone();
            out.report.add_gated(line, constant.gate, Ok(owner.join(&name).text()));
            members.constants.push(Constant { name, ..constant });
        }
        members.constants.extend(conveniences.into_iter().filter(|constant| namer.claim(&constant.name)));
        Named { members, functions }
    }
}
