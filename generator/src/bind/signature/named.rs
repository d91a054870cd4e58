//! The form of a function in which any default argument can be set by name.

use std::rc::Rc;

use super::Signatures;
use super::arguments::Sending;
use super::parameters::Frame;
use crate::api::{Bound, Callable, Parameter, Role, SkipReason};
use crate::bind::rules::Ruled;
use crate::bind::safety::Purpose;
use crate::bind::types::{Site, Usage};
use crate::model::Type;
use crate::passing::{Defaulted, Needs, Setting, Way};
use crate::rust::{Life, RustType};

/// With fewer, `f_with` restates nothing.
const FEWEST_DEFAULTS: usize = 2;
/// The Rust parameter that has the settings.
const NAMED: &str = "named";

impl Signatures<'_> {
    /// `short` is the form with no default arguments.
    pub(super) fn named(&self, ruled: &Ruled, site: Site, short: &Callable) -> Option<Callable> {
        let function = &*ruled.function;
        let (required, all) = (function.required(), function.parameters.len());
        let is_plain = site.usage == Usage::Call && function.instance.is_none() && !function.variadic;
        if !is_plain || all - required < FEWEST_DEFAULTS || function.parameters.iter().any(|it| it.name == NAMED) {
            return None;
        }
        let (key, expression) = (format!("{} with names", short.key), self.call(function, site));
        self.shim_naming(key, ruled, all, site, expression, true).ok()
    }

    /// The analyses take each argument for one that Rust passes. A default may stand in if nothing keeps it.
    pub(super) fn named_parameter(&self, frame: &Frame, index: usize) -> Bound<Parameter> {
        let declared = &frame.call.function.parameters[index];
        let ty = declared.ty.adjusted();
        let refusal = || -> SkipReason { self.types.unsupported(&ty) };
        let is_lent = frame.borrows.lives[index] == Life::Elided && !frame.borrows.kept[index];
        let default = declared.default_code.clone().filter(|_| is_lent).ok_or_else(refusal)?;
        let nullable = declared.may_be_null() && !matches!(ty, Type::Scalar(..));
        let at = Sending { nullable, ..Sending::part(Life::Elided) };
        let inner = match (frame.call.purposes[index], &ty) {
            (Purpose::Ordinary, Type::Reference(to)) if to.is_const() && !self.types.is_object(to) => self.send(to, at),
            (Purpose::Ordinary, _) => self.send(&ty, at),
            (Purpose::Reference, Type::Pointer(to)) if self.types.is_plain(to) => self.pointer_as_reference(&ty, at),
            (Purpose::MaybeText, Type::Pointer(to)) => Ok(self.behind_pointer(&ty, self.send(to, at)?)),
            _ => Err(refusal()),
        }?;
        // A raw pointer would make the function `unsafe` for those who set other arguments.
        let is_tied = inner.parameter().has_life(|life| life != Life::Static);
        let way = Some(inner).filter(|it| !it.sent().has(Needs::RAW) && !is_tied);
        let cpp = self.model.code(&if ty.pointee().is_some() && !matches!(ty, Type::Pointer(_)) {
            ty.clone()
        } else {
            Type::RValue(Box::new(ty.bare().clone()))
        });
        let inner = way.ok_or_else(refusal)?;
        let setting = self.setting(&ty, &inner);
        let way = Rc::new(Defaulted { inner, setting: setting.clone(), cpp, default });
        Ok(Parameter { name: frame.names[index].clone(), way, role: Role::Named(setting) })
    }

    fn setting(&self, ty: &Type, way: &Way) -> Setting {
        let rust = way.parameter();
        let is_optional = rust.present().is_some();
        let (value, inner) = (rust.present().unwrap_or(&rust), self.present(ty));
        let class = self.flat_type(&inner).filter(|_| inner.class().is_some() && self.has_conversions(&inner));
        let is_lent = value.lent().is_some();
        match (class, self.numbers_in(&inner, value)) {
            _ if value.lent_items() == Some(&RustType::BYTE) => {
                if is_optional {
                    Setting::OptionalText
                } else {
                    Setting::Text
                }
            }
            (_, Some(item)) if is_optional => Setting::OptionalList(item),
            (_, Some(item)) => Setting::List(item),
            (Some(class), _) if is_optional && is_lent && self.takes_number(&inner) => {
                Setting::OptionalConverted(class)
            }
            _ if is_optional => Setting::Converted(rust),
            (Some(class), _) if !is_lent => Setting::Converted(class),
            (Some(class), _) if self.takes_number(&inner) => Setting::ConvertedAndLent(class),
            _ => Setting::Exact(rust),
        }
    }
}
