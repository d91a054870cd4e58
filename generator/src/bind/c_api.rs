//! A C API that is called with no shims. Each function keeps its C signature, and Rust reaches fields by their offsets.

use std::rc::Rc;

use proc_macro2::TokenStream;

use super::api::{Callable, Description, FieldAccess, Route, StatusCode, Symbol};
use super::fields::INACTIVE;
use super::functions::{RAW_HAZARD, Site};
use super::roles::adjusted;
use super::signature::parameter_names;
use super::skip::SkipReason;
use super::{Binder, Bound, words};
use crate::model::{ClassId, EnumId, Field, Function, Linkage, Method, Style, Type};
use crate::passing::{Life, OnFailure, Plain, Reference, StandIn, StaticText, Way};
use crate::preset::Link;

/// A larger struct is passed in memory, whatever its fields are.
const LARGEST_IN_REGISTERS: u64 = 16;

impl Binder<'_> {
    pub(super) fn has_shims(&self) -> bool {
        self.preset.native.link != Link::Symbols
    }

    /// Whether its default constructor is bound as what it is, or only zeroes the bytes that C++ would set.
    pub(super) fn constructs_as_cpp(&self, id: ClassId) -> bool {
        self.has_shims() || self.model[id].traits().trivially_constructible
    }

    /// The Rust type that the preset puts in place of a typedef.
    pub(super) fn stand_in(&self, written: &str) -> Option<TokenStream> {
        let rules = self.preset.rules.of(&[written.trim_start_matches("const ")], None);
        rules
            .get(|rule| &rule.stand_in)
            .filter(|_| !self.has_shims())
            .map(|name| self.item_tokens(&[], &words::legal(name)))
    }

    /// Rust chooses a small struct's registers by its own fields, and hidden ones count as integers.
    fn is_passed_as_in_c(&self, ty: &Type) -> bool {
        let Some(id) = ty.class() else { return !matches!(ty.bare(), Type::Std(..)) };
        let class = &self.model[id];
        let is_open = |field: &Field| self.is_pub(id, field) && field.ty.scalar().is_some();
        let has_floats = self.own_bytes(id).iter().filter_map(Type::scalar).any(|scalar| scalar.is_floating());
        let in_registers = !class.fields.is_empty()
            && class.fields.iter().all(|field| field.layout.is_none() || self.is_aligned(id, field))
            && (!has_floats || (class.bases.is_empty() && class.fields.iter().all(is_open)));
        in_registers || class.layout.is_some_and(|layout| layout.size > LARGEST_IN_REGISTERS)
    }

    fn c_value(&self, ty: &Type, written: &str) -> Bound<Way> {
        let ty = match adjusted(ty) {
            Type::Array(item, _) | Type::Reference(item) => Type::Pointer(item),
            ty => ty,
        };
        let flat = self
            .flat(&ty)
            .filter(|flat| flat.copy && self.is_passed_as_in_c(&ty))
            .ok_or_else(|| self.unsupported(&ty))?;
        let holds_pointer = ty.class().is_some_and(|id| self.own_bytes(id).iter().any(|part| part.pointee().is_some()));
        let inner = Rc::new(Plain { rust: flat.rust, cpp: self.model.code(&ty), raw: flat.raw || holds_pointer });
        Ok(match self.stand_in(written) {
            Some(rust) => Rc::new(StandIn { rust, inner }),
            None => inner,
        })
    }

    fn symbol(&self, function: &Function) -> Option<Symbol> {
        let has_libraries = |&index: &usize| {
            let feature = self.preset.features.get(index);
            !feature.libraries.is_empty() || !feature.unchecked_libraries.is_empty()
        };
        let Linkage::C(name) = &function.linkage else { return None };
        Some(Symbol { name: name.clone(), feature: function.decl.feature.filter(has_libraries) })
    }

    pub(super) fn status_code(&self, id: EnumId) -> Option<StatusCode> {
        let code = self.preset.rules.of_decl(self.model, &self.model[id].decl).get(|rule| &rule.code)?;
        let success = self.model[id].enumerators.iter().find(|enumerator| enumerator.name == code.success)?;
        let named = self.model.functions.iter().filter(|function| Some(&function.decl.name) == code.describe.as_ref());
        let mut descriptions = named
            .filter(|function| function.parameters.first().is_some_and(|first| first.ty == Type::Enum(id)))
            .filter_map(|function| {
                let by_pointer =
                    matches!(&function.parameters[1..], [text] if text.ty.pointee().is_some_and(Type::is_c_string));
                let by_result = function.parameters.len() == 1 && function.result.is_c_string();
                Some(Description { symbol: self.symbol(function).filter(|_| by_pointer || by_result)?, by_pointer })
            });
        let description = descriptions.next();
        (description.is_some() == code.describe.is_some()).then_some(StatusCode { success: success.value, description })
    }

    pub(super) fn c_function(&self, function: &Function, site: Site) -> Bound<Callable> {
        let (rules, key) = (self.function_rules(function)?, self.key(function, function.parameters.len(), site));
        let mut callable = Callable::internal(key, String::new(), "");
        callable.gate = self.function_gate(function, site);
        callable.docs = self.docs(&function.decl, self.model.signature(function));
        if let Some(id) = site.class.filter(|_| function.is_constructor() && function.parameters.is_empty()) {
            callable.docs.note = Some("Every byte is zero.".into());
            self.flat(&Type::Class(id)).ok_or(SkipReason::NeedsShim)?;
            return Ok(Callable { route: Route::Zeroed, ..callable.giving(self.plain(&Type::Class(id))?) });
        }
        if function.linkage == Linkage::Inline {
            return Err(SkipReason::NotExported("the header defines it, and this crate has no shims".into()));
        }
        let symbol = self.symbol(function).filter(|_| !function.variadic).ok_or(SkipReason::NeedsShim)?;
        for (parameter, name) in function.parameters.iter().zip(parameter_names(&function.parameters, &[])) {
            callable = callable.taking(&name, self.c_value(&parameter.ty, &parameter.written)?);
        }
        let is_code = match function.result.bare() {
            Type::Enum(id)
                if self.preset.rules.of_decl(self.model, &self.model[*id].decl).get(|rule| &rule.code).is_some() =>
            {
                let why = "its `success` must be an enumerator, and its `describe` a function from a code to text";
                self.status_code(*id).map(|_| true).ok_or(SkipReason::Misapplied("code", why.into()))?
            }
            _ => false,
        };
        let result = match &function.result {
            Type::Void => None,
            ty if ty.is_c_string() && !callable.is_raw() => Some(Rc::new(StaticText) as Way),
            ty => Some(self.c_value(ty, &function.written_result)?),
        };
        let code = result.as_ref().filter(|_| is_code).map(|way| way.wire_out());
        callable.result = result.filter(|_| !is_code);
        callable.route = Route::Symbol { symbol, code };
        callable.on_failure =
            if rules.flag(|rule| &rule.infallible) && !is_code { OnFailure::Panic } else { OnFailure::Return };
        callable.hazards = rules
            .get(|rule| &rule.unsafe_because)
            .cloned()
            .into_iter()
            .chain(callable.is_raw().then(|| RAW_HAZARD.into()))
            .collect();
        self.admitted(&callable.key).map(|()| callable)
    }

    /// A setter is safe, because whatever function is given the struct is not.
    pub(super) fn c_field(&self, id: ClassId, field: &Field) -> Bound<[Option<Callable>; 3]> {
        let (ty, name) = (&field.ty, self.model.qualified(&field.decl, Style::Prose));
        let flat = self.flat(ty).filter(|flat| flat.copy && field.layout.is_some() && self.shape(id).is_inline());
        let (rust, value) = (flat.ok_or(SkipReason::NeedsShim)?.rust, self.plain(ty)?);
        let accessor = |suffix: &str, access, hazard: &str| Callable {
            route: Route::Field { offset: field.offset, access },
            receiver: Some(self.receiver(id, Method::plain(access == FieldAccess::Read), Life::Elided)),
            docs: self.docs(&field.decl, format!("{} {name}", self.model.prose(ty))),
            hazards: (field.in_union && !hazard.is_empty()).then(|| hazard.to_owned()).into_iter().collect(),
            gate: self.decl_gate(&field.decl) | self.gate(ty),
            ..Callable::internal(format!("{name}{suffix}"), String::new(), "")
        };
        let writable = self.is_assignable(ty);
        let lends = writable && self.is_object(ty) && self.is_aligned(id, field) && !self.is_pub(id, field);
        let reference = Rc::new(Reference::to(rust, self.model.code(ty), true, Life::Elided));
        Ok([
            Some(accessor("", FieldAccess::Read, INACTIVE).giving(value.clone())),
            lends.then(|| accessor(" &", FieldAccess::Lend, INACTIVE).giving(reference)),
            writable.then(|| accessor(" =", FieldAccess::Write, "").taking("value", value)),
        ])
    }
}
