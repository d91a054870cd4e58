//! What safe Rust can call in a crate. It is read from the crate's own source, so it is what users get.

mod conversions;
mod origins;
mod results;
mod samples;
mod source;
mod types;

use std::collections::HashMap;

pub(crate) use origins::Origin;
pub(super) use results::{Holder, Part};

use crate::error::Result;
use crate::preset::Preset;
use crate::rust::{Known, Life, Path, RustType};

#[derive(Default)]
pub(super) struct Catalogue {
    pub functions: Vec<Function>,
    pub items: HashMap<Path, Item>,
    sources: conversions::Sources,
    pub words: Vec<String>,
    /// The presets' expressions to run first.
    pub preparations: Vec<String>,
}

pub(super) enum Item {
    Class { is_opaque: bool },
    Enum { integer: RustType, enumerators: Vec<(String, i128)> },
}

#[derive(Clone)]
pub(super) struct Function {
    /// As a user writes it after the crate's name.
    pub name: String,
    pub spelling: Spelling,
    pub purpose: Purpose,
    /// With the receiver first. An `impl Trait` is replaced by one type that has the trait.
    pub parameters: Vec<RustType>,
    pub has_receiver: bool,
    /// What it gives on success.
    pub result: RustType,
    pub returns_result: bool,
    /// The objects in its result.
    pub parts: Vec<Part>,
    pub origin: Option<Origin>,
}

/// Each string is Rust source.
#[derive(Clone)]
pub(super) enum Spelling {
    Path(String),
    /// A preset's expression, in which the one parameter, if it has one, is `value`.
    Expression(String),
    /// Assigns the second parameter to this field of the first.
    Assignment(String),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    /// One of the crate's safe functions.
    Audited,
    Excluded,
    /// A trait's method or a parent crate's function, which other calls need.
    Supporting,
    Sample,
}

impl Catalogue {
    pub fn read(preset: &Preset) -> Result<Self> {
        let mut catalogue = Self::default();
        for owner in preset.ancestors().into_iter().chain([preset]) {
            let purpose = if owner.path == preset.path { Purpose::Audited } else { Purpose::Supporting };
            source::read(owner, purpose, &mut catalogue)?;
            samples::read(owner, &mut catalogue)?;
        }
        catalogue.sources.fill_in(&mut catalogue.functions);
        catalogue.drop_idle_conversions();
        for function in &mut catalogue.functions {
            function.parts = results::parts(&function.result, &catalogue.items);
        }
        Ok(catalogue)
    }

    /// A conversion between smart pointers exists only for some classes, among them all that a function takes.
    fn drop_idle_conversions(&mut self) {
        let is_conversion = |function: &Function| {
            function.purpose == Purpose::Supporting
                && matches!(function.parameters[..], [RustType::Known(Known::Owned | Known::Shared, _)])
        };
        let others = self.functions.iter().filter(|function| !is_conversion(function));
        let mut taken: Vec<_> = others.flat_map(|function| &function.parameters).cloned().collect();
        taken.retain(|ty| ty.contains(&|ty| matches!(ty, RustType::Known(Known::Owned | Known::Shared, _))));
        self.functions.retain(|function| {
            !is_conversion(function) || taken.iter().any(|ty| ty.contains(&|ty| *ty == function.result))
        });
    }

    pub fn class<'a>(&self, ty: &'a RustType) -> Option<&'a Path> {
        match ty {
            RustType::Item(path) if matches!(self.items.get(path), Some(Item::Class { .. })) => Some(path),
            _ => None,
        }
    }

    /// The class of a parameter that borrows one object for the call, and whether it borrows exclusively.
    pub fn borrowed_class<'a>(&self, ty: &'a RustType) -> Option<(&'a Path, bool)> {
        match ty {
            RustType::Reference { life: Life::Elided | Life::Call, mutable, to } => Some((self.class(to)?, *mutable)),
            _ => None,
        }
    }
}

impl Function {
    fn new(name: String, spelling: Spelling, parameters: Vec<RustType>, result: RustType) -> Self {
        let (result, returns_result) = match result {
            RustType::Known(Known::Result, mut arguments) if arguments.len() == 2 => (arguments.swap_remove(0), true),
            plain => (plain, false),
        };
        let (purpose, parts) = (Purpose::Supporting, Vec::new());
        Self { name, spelling, purpose, parameters, has_receiver: false, result, returns_result, parts, origin: None }
    }

    /// Whether the borrow checker ties a part of its result to a parameter.
    pub fn lends(&self, part: &Part, parameter: usize) -> bool {
        let from_receiver = self.has_receiver && self.parameters[0].is_reference();
        match part.life {
            Life::Static => false,
            Life::Call => self.parameters[parameter].has_life(|life| life == Life::Call),
            Life::Elided => !from_receiver || parameter == 0,
        }
    }
}
