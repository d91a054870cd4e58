//! What a callee gets the address of, and how long each such thing lasts.

use super::Facts;
use super::invocation::{Invocation, Moving};
use super::purposes::Purpose;
use crate::api::Sharing;
use crate::bind::types::{Form, ListKind, character};
/// A parameter that is not passed is a default argument.
pub(crate) use crate::evidence::Party as Origin;
use crate::evidence::{Holder, Keep};
use crate::model::{Function, Parameter, Qualifier, Type};

pub(super) struct Source {
    pub origin: Origin,
    pub referent: Type,
    pub hold: Hold,
    /// Only the object itself is meant, not what it leads to.
    pub shallow: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Hold {
    /// Rust's own memory, which a lifetime can protect.
    Direct,
    /// The same if it is kept, and otherwise a copy with a NUL added.
    CString,
    /// A C++ value made for the call, which can be moved to the heap.
    Temporary,
    /// Made for the call, and gone after it.
    Fleeting,
}

impl Source {
    fn new(origin: Origin, referent: &Type, hold: Hold) -> Self {
        Self { origin, referent: referent.clone(), hold, shallow: false }
    }

    pub fn is_direct(&self) -> bool {
        self.hold == Hold::Direct
    }

    pub fn is_object(&self) -> bool {
        self.origin == Origin::Object
    }

    pub fn name(&self, function: &Function) -> String {
        name_of(self.origin, function)
    }
}

/// As a hazard or a skip names it.
pub(super) fn name_of(origin: Origin, function: &Function) -> String {
    let Origin::Parameter(index) = origin else { return "self".into() };
    match function.parameters[index].name.as_str() {
        "" => format!("argument {}", index + 1),
        name => name.to_owned(),
    }
}

impl Facts<'_> {
    pub(super) fn sources(&self, call: &Invocation) -> Vec<Source> {
        let mut sources = Vec::from_iter(self.object_source(call));
        if !call.copies {
            sources.extend((0..call.function.parameters.len()).flat_map(|index| self.parameter_sources(call, index)));
        }
        sources
    }

    /// The sources that a result may point into: all, or those that a rule lists and those that the body shows.
    pub(super) fn lenders(&self, call: &Invocation, mut sources: Vec<Source>) -> Vec<Source> {
        let listed = &call.rules.lenders;
        let is_listed = |origin| match origin {
            Origin::Object => listed.has_object(),
            Origin::Parameter(index) => listed.names(index, &call.function.parameters[index]),
        };
        let is_seen = |source: &Source| self.seen_keeps(call, source).any(|keep| keep.holder == Holder::Result);
        sources.retain(|source| listed.is_empty() || is_listed(source.origin) || is_seen(source));
        sources
    }

    /// The pointers into a source that the call's body is seen to keep.
    pub(super) fn seen_keeps<'c>(
        &self,
        call: &Invocation<'c>,
        source: &Source,
    ) -> impl Iterator<Item = &'c Keep> + use<'c> {
        let declared =
            if let Origin::Parameter(index) = source.origin { Some(&call.function.parameters[index].ty) } else { None };
        let is_itself = declared.is_none_or(|ty| match ty.decayed() {
            Type::Pointer(_) | Type::Array(..) => !source.shallow,
            value => value == source.referent.bare(),
        });
        let is_view = !is_itself || self.is_class(&source.referent, |shape| shape.view);
        // Its closure, which another object may get, points into it.
        let is_captured = source.referent.class().is_some_and(|id| self.bodies.captures_itself(id));
        let is_into_source = move |keep: &Keep| match keep.is_indirect {
            true => is_view || (is_captured && keep.holder != Holder::Result),
            false => is_itself,
        };
        let (origin, keeps) = (source.origin, call.conduct.into_iter().flat_map(|conduct| &conduct.keeps));
        keeps.filter(move |keep| keep.kept == origin && !keep.is_adopted && is_into_source(keep))
    }

    fn object_source(&self, call: &Invocation) -> Option<Source> {
        let (method, id) = call.function.method().zip(call.site.class)?;
        let referent = if method.is_const { Type::Class(id).constant() } else { Type::Class(id) };
        let is_consumed = (method.qualifier == Qualifier::RValue && self.shape(id).is_inline())
            || self.moving(call) == Some(Moving::Owner);
        Some(Source::new(Origin::Object, &referent, if is_consumed { Hold::Fleeting } else { Hold::Direct }))
    }

    fn parameter_sources(&self, call: &Invocation, index: usize) -> Vec<Source> {
        let (origin, ty) = (Origin::Parameter(index), call.function.parameters[index].ty.adjusted());
        let Some(&purpose) = call.purposes.get(index) else {
            return self.default_sources(origin, &call.function.parameters[index]);
        };
        match (purpose, &ty) {
            (Purpose::Length | Purpose::Several | Purpose::Owning | Purpose::Keeps | Purpose::Out { .. }, _) => {
                Vec::new()
            }
            (Purpose::Closure | Purpose::RestOfClosure, _) => Vec::new(),
            (Purpose::MaybeText, _) => {
                ty.pointee().map_or(Vec::new(), |to| self.argument_sources(origin, &to.clone().reference()))
            }
            (Purpose::Ordinary, Type::Pointer(to)) if ty.wide_unit().is_some() => {
                vec![Source::new(origin, to, Hold::Fleeting)]
            }
            (Purpose::Slice, Type::Pointer(to)) if self.is_copied_item(to) => {
                vec![Source::new(origin, to, Hold::Fleeting)]
            }
            (Purpose::Slice, Type::Pointer(to)) => vec![Source::new(origin, to, Hold::Direct)],
            (Purpose::Ordinary | Purpose::Slice | Purpose::Doubtful | Purpose::Reference | Purpose::Allocates, _) => {
                let passed = match ty.decayed() {
                    Type::Pointer(to) if purpose == Purpose::Reference || self.types.is_edited(to) => {
                        (**to).clone().reference()
                    }
                    _ if matches!(ty, Type::Array(..)) => ty.clone().reference(),
                    _ => ty.clone(),
                };
                self.argument_sources(origin, &passed)
            }
        }
    }

    /// A default that is a literal or a null pointer lasts for ever. One behind a reference does not, nor what a view
    /// is made from.
    ///
    /// ```cpp
    /// Label(const std::string& text = "none");
    /// Label(std::string_view text = std::string(8, '-'));
    /// ```
    fn default_sources(&self, origin: Origin, parameter: &Parameter) -> Vec<Source> {
        let ty = parameter.ty.adjusted();
        let itself = match &ty {
            Type::Reference(to) if to.is_const() => Some(to),
            Type::RValue(to) => Some(to),
            _ => None,
        };
        let itself =
            itself.map(|to| Source { shallow: self.types.is_view(to), ..Source::new(origin, to, Hold::Fleeting) });
        let viewed = self.sources_in_value(origin, ty.decayed()).into_iter().filter(|_| parameter.has_computed_default);
        itself.into_iter().chain(viewed.map(|source| Source { hold: Hold::Fleeting, ..source })).collect()
    }

    fn argument_sources(&self, origin: Origin, ty: &Type) -> Vec<Source> {
        let value = ty.decayed();
        let is_number = matches!(value, Type::Scalar(..) | Type::Enum(_) | Type::Pointer(_));
        let is_object = self.types.is_plain(value) && !is_number;
        let temporary = match ty {
            Type::Reference(to) if self.types.is_edited(to) => return vec![Source::new(origin, to, Hold::Fleeting)],
            Type::Reference(to) if is_object || !to.is_const() => return vec![Source::new(origin, to, Hold::Direct)],
            Type::Reference(to) | Type::RValue(to) => {
                let shallow = self.types.is_view(to) || value.is_c_string();
                Some(Source { shallow, ..Source::new(origin, to, Hold::Temporary) })
            }
            _ => None,
        };
        temporary.into_iter().chain(self.sources_in_value(origin, value)).collect()
    }

    /// What an argument points to, once it has been converted.
    fn sources_in_value(&self, origin: Origin, value: &Type) -> Vec<Source> {
        use Form::*;
        let one = |referent: &Type, hold| vec![Source::new(origin, referent, hold)];
        match self.types.form(value) {
            Plain if value.is_c_string() => one(&character(), Hold::CString),
            Plain if self.is_class(value, |shape| shape.view) => one(&value.clone().constant(), Hold::Direct),
            // The items are converted for the call.
            List { item, kind: ListKind::View } if self.flat(&item).is_none() => one(&item, Hold::Temporary),
            Text { .. } | List { .. } | Map { .. } | Optional(..) | Tuple(_) | Variant(_) => {
                self.lent_by(value).iter().map(|target| Source::new(origin, target, Hold::Direct)).collect()
            }
            Plain | Unique(_) | Shared(_) | Counted(_) | Function(_) | Stream { .. } | Time | Path | Nothing => {
                Vec::new()
            }
        }
    }

    /// Whether some of `targets`, which are inside a source, may be changed or freed while the source is borrowed.
    pub(super) fn may_change_while_borrowed(&self, call: &Invocation, source: &Source, targets: &[Type]) -> bool {
        let class = self.types.plain_class(&source.referent);
        let is_aliased = class.is_some_and(|id| self.shape(id).sharing != Sharing::None);
        is_aliased || (!call.is_getter() && self.may_refill(&source.referent, targets))
    }
}
