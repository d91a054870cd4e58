//! The functions and constants of one class or module: gathered first, then named together.

use std::collections::HashMap;

use proc_macro2::TokenStream;
use quote::quote;

use super::api::{Callable, Constant, Delegate, Members};
use super::functions::Site;
use super::generics::Family;
use super::names::{Namer, Wish};
use super::overloads::{Origin, Overload};
use super::report::{Kind, path_text};
use super::{Binder, Bound, Output, SkipReason, words};
use crate::model::{Decl, Function, Scalar, Style, Type};

/// A function to bind.
pub(super) struct Candidate<'s> {
    pub function: Function,
    pub site: Site<'s>,
    pub origin: Origin,
    /// It gets a line in the report.
    pub reported: bool,
}

/// A function with at least one form bound.
pub(super) struct Offered<'s> {
    pub candidate: Candidate<'s>,
    pub forms: Vec<Callable>,
    /// How a user calls it, if that is through a generic function.
    pub generic_name: Option<String>,
}

/// A line of the report that waits for its Rust name.
pub(super) struct Line {
    pub cpp: String,
    pub signature: String,
    pub kind: Kind,
}

#[derive(Default)]
pub(super) struct Table<'s> {
    pub wishes: Vec<Wish>,
    pub functions: Vec<Offered<'s>>,
    families: Vec<Family>,
    accessors: Vec<(Callable, Option<Line>)>,
    constants: Vec<(String, Constant, Option<Line>)>,
    /// Left out if their names are taken.
    pub conveniences: Vec<Constant>,
}

/// The Rust module or type that a table's items go in.
pub(super) struct Owner {
    pub module: Vec<String>,
    pub class: Option<String>,
    pub path: TokenStream,
    /// Where the traits of its generic functions go.
    pub trait_module: Vec<String>,
}

impl Owner {
    pub fn tokens(&self, name: &str) -> TokenStream {
        let (path, name) = (&self.path, words::ident(name));
        quote!(#path::#name)
    }

    pub fn text(&self, name: &str) -> String {
        path_text(&self.module, &self.class.as_deref().into_iter().chain([name]).collect::<Vec<_>>())
    }

    pub fn delegate(&self, callable: &Callable) -> Delegate {
        Delegate { path: self.tokens(&callable.name), on_failure: callable.on_failure, gate: callable.gate }
    }
}

impl Table<'_> {
    pub fn add_accessor(&mut self, callable: Callable, wish: Wish, line: Option<Line>) {
        self.wishes.push(Wish { key: callable.key.clone(), ..wish });
        self.accessors.push((callable, line));
    }

    pub fn add_constant(&mut self, constant: Constant, wish: Wish, line: Option<Line>) {
        self.constants.push((wish.key.clone(), constant, line));
        self.wishes.push(wish);
    }
}

impl Output {
    pub fn report_line(&mut self, line: Option<Line>, outcome: Bound<String>) {
        if let Some(Line { cpp, signature, kind }) = line {
            self.report(cpp, signature, kind, outcome);
        }
    }
}

impl Binder<'_> {
    pub(super) fn line(&self, decl: &Decl, signature: String, kind: Kind) -> Line {
        Line { cpp: self.model.qualified(decl, Style::Prose), signature, kind }
    }

    fn one_form(&self, function: &Function, count: usize, site: Site) -> Bound<Callable> {
        if self.renaming_macros.contains(function.decl.name.as_str()) {
            return Err(SkipReason::HiddenByMacro);
        }
        match function.operator() {
            // Rust cannot hold an ordering of C++'s, and needs only to know which side is less.
            Some("<=>") => {
                let mut less =
                    self.callable(&Function { result: Type::Scalar(Scalar::Bool), ..function.clone() }, count, site)?;
                less.call.1 += " < 0";
                Ok(less)
            }
            // The `int` only marks the postfix form.
            Some("++" | "--") if count + usize::from(function.method().is_some()) == 2 => {
                let mut postfix = self.callable(function, count, site)?;
                postfix.parameters.pop();
                postfix.call.1.insert_str(0, if count == 1 { "0" } else { ", 0" });
                Ok(postfix)
            }
            _ => self.callable(function, count, site),
        }
    }

    /// Binds what can be bound, and reports the rest. `constructor` is what a constructor is called.
    pub(super) fn add_functions<'s>(
        &self,
        table: &mut Table<'s>,
        candidates: Vec<Candidate<'s>>,
        constructor: &str,
        word: &dyn Fn(&str) -> String,
        out: &mut Output,
    ) {
        let keys = |candidate: &Candidate| {
            Self::counts(&candidate.function)
                .into_iter()
                .map(|count| (count, self.key(&candidate.function, count, candidate.site)))
                .collect::<Vec<_>>()
        };
        let keys: Vec<_> = candidates.iter().map(keys).collect();
        let mut uses = HashMap::<_, usize>::new();
        keys.iter().flatten().for_each(|(_, key)| *uses.entry(key).or_default() += 1);

        let first = table.functions.len();
        for (candidate, keys) in candidates.into_iter().zip(&keys) {
            let form = |(count, key): &(usize, String)| {
                let form = self.one_form(&candidate.function, *count, candidate.site)?;
                if uses[key] > 1 { Err(SkipReason::Ambiguous) } else { Ok(form) }
            };
            let forms: Vec<_> = keys.iter().map(form).collect();
            match forms.last() {
                Some(Err(reason)) if forms.iter().all(Result::is_err) => {
                    if candidate.reported {
                        self.report_function(out, &candidate.function, Err(reason.clone()));
                    }
                }
                _ => table.functions.push(Offered {
                    candidate,
                    forms: forms.into_iter().flatten().collect(),
                    generic_name: None,
                }),
            }
        }
        let families = self.families(&table.functions, first);
        let plain = table.functions[first..].iter().map(|Offered { candidate, forms, .. }| Overload {
            function: &candidate.function,
            keys: forms.iter().map(|form| form.key.clone()).collect(),
            origin: if candidate.function.instance.is_some() { Origin::Instance } else { candidate.origin },
            raw: forms[0].has_raw_pointer(),
        });
        let overloads: Vec<_> =
            plain.chain(families.iter().map(|family| self.family_overload(family, &table.functions))).collect();
        self.wish_overloads(&overloads, constructor, word, &mut table.wishes);
        table.families.extend(families);
    }

    /// Names everything, and reports it. The functions come back named.
    pub(super) fn finish<'s>(
        &self,
        table: Table<'s>,
        owner: &Owner,
        namer: &mut Namer,
        out: &mut Output,
    ) -> (Members, Vec<Offered<'s>>) {
        let Table { wishes, mut functions, families, accessors, constants, conveniences } = table;
        let granted = namer.grant(&wishes, self.input.lock, &mut out.api.lock);
        let names: HashMap<_, _> = wishes.into_iter().map(|wish| wish.key).zip(granted).collect();
        let mut members = Members::default();
        functions
            .iter_mut()
            .flat_map(|offered| &mut offered.forms)
            .for_each(|form| form.name.clone_from(&names[&form.key]));
        for family in families {
            members.generics.extend(self.bind_family(family, &mut functions, &names, owner, out));
        }
        for offered in &functions {
            if offered.candidate.reported {
                let (form, generic) = (&offered.forms[0], offered.generic_name.clone());
                let outcome = match generic {
                    Some(rust) => Ok(rust),
                    None if form.public => Ok(owner.text(&form.name)),
                    None => Err(SkipReason::Private(owner.text(&form.name))),
                };
                self.report_function(out, &offered.candidate.function, outcome);
            }
            members.callables.extend(offered.forms.iter().cloned());
        }
        for (mut callable, line) in accessors {
            callable.name.clone_from(&names[&callable.key]);
            out.report_line(line, Ok(owner.text(&callable.name)));
            members.callables.push(callable);
        }
        for (key, mut constant, line) in constants {
            constant.name.clone_from(&names[&key]);
            out.report_line(line, Ok(owner.text(&constant.name)));
            members.constants.push(constant);
        }
        members.constants.extend(conveniences.into_iter().filter(|constant| namer.claim(&constant.name)));
        (members, functions)
    }
}
