//! What each parameter of a function is for, by the preset and by its neighbours.

use super::Facts;
use crate::api::{Bound, Misfit, SkipReason};
use crate::bind::guesses;
use crate::bind::rules::{FunctionRules, Listed};
use crate::bind::types::{Form, Types};
use crate::evidence::Conduct;
use crate::model::{Parameter, Type};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Purpose {
    Ordinary,
    /// A pointer whose length is the next parameter.
    Slice,
    /// That length.
    Length,
    /// A pointer that stays raw: it is to the first of several objects, or the preset says so.
    Several,
    /// A C string, or bytes: the number after it may or may not be their length.
    Doubtful,
    /// A pointer that the preset says is a reference.
    Reference,
    Out {
        owning: bool,
    },
    /// A pointer to a const string, or null.
    MaybeText,
    /// The first of a function pointer and its `void*`.
    Closure,
    RestOfClosure,
    Owning,
    Keeps,
    /// The arena in which the result is made.
    Allocates,
}

/// The type of a parameter, in which `T*&&` is only a pointer.
fn passed_type(parameter: &Parameter) -> Type {
    match parameter.ty.adjusted() {
        Type::RValue(to) if matches!(to.bare(), Type::Pointer(_)) => to.bare().clone(),
        ty => ty,
    }
}

/// The purpose that a rule gives. A rule that names a parameter must fit it, while `*` or a type takes those
/// that it fits.
pub(super) fn declared(
    types: &Types,
    rules: &FunctionRules,
    index: usize,
    parameter: &Parameter,
) -> Bound<Option<Purpose>> {
    let applies = |key, listed: &Listed, fits: bool, misfit: fn(String) -> Misfit| match listed.names(index, parameter)
    {
        true if !fits => Err(SkipReason::Misapplied(key, misfit(parameter.name.clone()))),
        is_named => Ok(fits && (is_named || listed.covers(index))),
    };
    let ty = passed_type(parameter);
    let is_pointer = matches!(ty, Type::Pointer(_));
    let is_writable = matches!(&ty, Type::Pointer(to) | Type::Reference(to) if !to.is_const() && **to != Type::Void);
    let to_class = ty.pointee().is_some_and(|to| types.plain_class(to).is_some());
    let to_object = matches!(&ty, Type::Pointer(to) if !to.is_bytes() && !matches!(to.bare(), Type::Function(_)));

    let out = applies("out", &rules.out, is_writable, Misfit::NotWritable)?;
    let owning = applies("owning", &rules.owning, out || (to_class && is_pointer), Misfit::NotPointerToClass)?;
    Ok(if applies("raw", &rules.raw, is_pointer, Misfit::NotPointer)? {
        Some(Purpose::Several)
    } else if out {
        Some(Purpose::Out { owning })
    } else if owning {
        Some(Purpose::Owning)
    } else if applies("allocates", &rules.allocates, to_class, Misfit::NotPointerOrReferenceToClass)? {
        Some(Purpose::Allocates)
    } else if applies("keeps", &rules.keeps, to_class, Misfit::NotPointerOrReferenceToClass)? {
        Some(Purpose::Keeps)
    } else {
        applies("reference", &rules.reference, to_object, Misfit::NotPointerToObject)?.then_some(Purpose::Reference)
    })
}

fn may_be_several(parameters: &[Parameter], index: usize) -> bool {
    guesses::names_several(&parameters[index].name)
        || guesses::bounds_items(parameters, index)
        || parameters.iter().any(|it| guesses::may_measure(&it.name, &it.ty))
}

impl Facts<'_> {
    pub(super) fn purposes(
        &self,
        parameters: &[Parameter],
        rules: &FunctionRules,
        conduct: Option<&Conduct>,
    ) -> Bound<Vec<Purpose>> {
        let mut purposes = Vec::new();
        for (index, parameter) in parameters.iter().enumerate() {
            purposes.push(match declared(self.types, rules, index, parameter)? {
                Some(purpose) => purpose,
                None if purposes.last() == Some(&Purpose::Slice) => Purpose::Length,
                None => self.shown(parameters, index, conduct).unwrap_or_else(|| self.guessed(parameters, index)),
            });
        }
        Ok(purposes)
    }

    /// By an attribute, or by what the body does with a pointer.
    fn shown(&self, parameters: &[Parameter], index: usize, conduct: Option<&Conduct>) -> Option<Purpose> {
        let ty = passed_type(&parameters[index]);
        let Type::Pointer(to) = &ty else { return None };
        let next = parameters.get(index + 1).filter(|next| next.ty.scalar().is_some_and(|it| !it.is_floating()));
        let can_be_slice = next.is_some() && to.is_const() && self.has_slice(to);
        if let Some(length) = &parameters[index].marks.counted_by {
            return Some(if can_be_slice && next?.name == *length { Purpose::Slice } else { Purpose::Several });
        }
        match conduct? {
            it if it.range_ends.contains(&index) && ty.is_c_string() => Some(Purpose::Several),
            it if it.reads_text(index) && !it.is_measured_by_next(index) && !it.is_opaque => Some(Purpose::Ordinary),
            it if it.reads_text(index) && next.is_some() => Some(Purpose::Doubtful),
            it if it.is_measured_by_next(index) && can_be_slice && guesses::may_measure(&next?.name, &next?.ty) => {
                Some(Purpose::Slice)
            }
            _ => None,
        }
    }

    pub fn is_pointer_to_text(&self, ty: &Type) -> bool {
        matches!(ty.bare(), Type::Pointer(to) if to.is_const() && matches!(self.types.form(to), Form::Text { .. }))
    }

    /// Whether an array of it is made for a call, from a slice of references.
    pub fn is_copied_item(&self, item: &Type) -> bool {
        let is_value =
            |id| self.can_clone(id) && !self.model[id].traits().polymorphic && self.types.homes.is_bound(item);
        self.types.plain_class(item).is_some_and(is_value)
            && self.is_class(item, |shape| !shape.is_inline() && !shape.view && !shape.is_shared())
    }

    fn has_slice(&self, item: &Type) -> bool {
        *item.bare() == Type::Void
            || (self.types.is_plain(item) && self.is_flat_data(item))
            || self.is_copied_item(item)
    }

    fn guessed(&self, parameters: &[Parameter], index: usize) -> Purpose {
        if guesses::bounds_text(parameters, index) {
            return Purpose::Several;
        }
        let measure = |at| parameters.get(at).filter(|next: &&Parameter| guesses::may_measure(&next.name, &next.ty));
        let ty = passed_type(&parameters[index]);
        if ty.wide_unit().is_some() && guesses::bounds_items(parameters, index) {
            return Purpose::Several;
        }
        if self.is_pointer_to_text(&ty) && !may_be_several(parameters, index) {
            return Purpose::MaybeText;
        }
        let (Type::Pointer(to), Some(length)) = (&ty, measure(index + 1)) else { return Purpose::Ordinary };

        // Two numbers, as in `fwrite(data, size, count)`, multiply.
        let is_alone = measure(index + 2).is_none_or(|second| second.name.is_empty());
        if to.is_const()
            && self.has_slice(to)
            && is_alone
            && guesses::surely_measures(&parameters[index].name, to, length)
        {
            Purpose::Slice
        } else if ty.is_c_string() {
            Purpose::Doubtful
        } else if self.types.form(to).is_stream() {
            Purpose::Ordinary
        } else {
            Purpose::Several
        }
    }
}
