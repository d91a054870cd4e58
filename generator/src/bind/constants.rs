//! Constants, variables and macros.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

use super::api::{Callable, Constant};
use super::functions::Site;
use super::names::Wish;
use super::report::Kind;
use super::scopes::Declared;
use super::table::Table;
use super::{Binder, Bound, Output, SkipReason, rust_types, words};
use crate::model::{
    ClassId, Decl, EnumId, Function, FunctionKind, Meaning, Model, Naming, Scalar, Scope, Style, Type, Value, Variable,
};
use crate::preset::Case;

pub(super) fn integer(scalar: Scalar, value: i128) -> TokenStream {
    let magnitude = Literal::u128_unsuffixed(value.unsigned_abs());
    match scalar {
        Scalar::Bool => (value != 0).to_token_stream(),
        _ if value < 0 => quote!(-#magnitude),
        _ => quote!(#magnitude),
    }
}

fn float(scalar: Scalar, value: f64) -> TokenStream {
    let (ty, sign) = (rust_types::scalar(scalar), value.is_sign_negative().then(|| quote!(-)));
    if !value.is_finite() {
        return if value.is_nan() { quote!(#ty::NAN) } else { quote!(#sign #ty::INFINITY) };
    }
    let magnitude = if scalar == Scalar::Float {
        Literal::f32_unsuffixed(value.abs() as f32)
    } else {
        Literal::f64_unsuffixed(value.abs())
    };
    quote!(#sign #magnitude)
}

/// What `verify` rejects a constant's value under.
pub(crate) fn value_key(model: &Model, decl: &Decl) -> String {
    format!("the value of {}", model.qualified(decl, Style::Prose))
}

impl Binder<'_> {
    fn constant_wish(&self, decl: &Decl, key: String) -> Wish {
        let name = if self.preset.case == Case::Keep { words::legal(&decl.name) } else { words::upper(&decl.name) };
        let rules = self.preset.rules.of_decl(self.model, decl);
        Wish::real(key, &decl.name, name.clone()).or(name + "_").renamed(rules.get(|rule| &rule.rename))
    }

    fn constant(&self, decl: &Decl, signature: String, ty: &Type, value: &Value) -> Bound<Constant> {
        self.admitted(&value_key(self.model, decl))?;
        let (rust, value) = match (ty.bare(), value) {
            (Type::Scalar(scalar), Value::Integer(value)) => (rust_types::scalar(*scalar), integer(*scalar, *value)),
            (Type::Scalar(scalar), Value::Float(value)) => (rust_types::scalar(*scalar), float(*scalar, *value)),
            (Type::Enum(id), Value::Integer(value)) => self.enum_value(*id, *value)?,
            (_, Value::Text(bytes)) => match str::from_utf8(bytes) {
                Ok(text) => (quote!(&'static str), quote!(#text)),
                Err(_) => (quote!(&'static [u8]), Literal::byte_string(bytes).to_token_stream()),
            },
            _ => return Err(self.unsupported(ty)),
        };
        Ok(Constant {
            name: String::new(),
            docs: self.docs(decl, signature),
            ty: rust,
            value,
            gate: self.decl_gate(decl) | self.gate(ty),
        })
    }

    /// An enum with no name is only a way to declare integers.
    pub(super) fn enum_value(&self, id: EnumId, value: i128) -> Bound<(TokenStream, TokenStream)> {
        let (ty, item) = (Type::Enum(id), &self.model[id]);
        let underlying = item.underlying.ok_or_else(|| self.unsupported(&ty))?;
        if item.naming == Naming::Impossible {
            let small = underlying == Scalar::Unsigned
                && item.enumerators.iter().all(|enumerator| i32::try_from(enumerator.value).is_ok());
            let scalar = if small { Scalar::Int } else { underlying };
            return Ok((rust_types::scalar(scalar), integer(scalar, value)));
        }
        let (path, value) = (self.path_tokens(self.path_of(&ty)?), integer(underlying, value));
        Ok((path.clone(), quote!(#path(#value))))
    }

    /// Adds a scope's variables and enumerators. `heir` is the class that inherits them, if one does.
    pub(super) fn add_data(&self, table: &mut Table, declared: &Declared, heir: Option<ClassId>, out: &mut Output) {
        let key = |decl: &Decl| {
            let name = self.model.qualified(decl, Style::Prose);
            heir.map_or(name.clone(), |heir| format!("{name} in {}", self.model.class_name(heir, Style::Prose)))
        };
        let wish = |wish: Wish| if heir.is_some() { Wish { real: None, ..wish } } else { wish };
        for variable in &declared.variables {
            let decl = &variable.decl;
            let signature = format!("{} {}", self.model.prose(&variable.ty), self.model.qualified(decl, Style::Prose));
            let line = heir.is_none().then(|| self.line(decl, signature.clone(), Kind::Constant));
            // If only the real compiler knows the value, a function asks for it.
            let value = variable.value.as_ref().filter(|_| self.admitted(&value_key(self.model, decl)).is_ok());
            let constant = value.map(|value| self.constant(decl, signature.clone(), &variable.ty, value));
            match self.is_wanted(decl).and_then(|()| constant.transpose()) {
                Ok(Some(constant)) => table.add_constant(constant, wish(self.constant_wish(decl, key(decl))), line),
                Ok(None) => match self.variable_getter(variable, key(decl)) {
                    Ok(getter) => {
                        let docs = self.docs(decl, signature);
                        let setter = self
                            .variable_setter(variable, key(decl))
                            .map(|setter| Callable { docs: docs.clone(), ..setter });
                        self.add_accessors(
                            table,
                            decl,
                            heir.is_some(),
                            [Some(Callable { docs, ..getter }), None, setter],
                            line,
                        );
                    }
                    Err(reason) => out.report_line(line, Err(reason)),
                },
                Err(reason) => out.report_line(line, Err(reason)),
            }
        }
        for &id in &declared.plain_enums {
            let item = &self.model[id];
            for enumerator in &item.enumerators {
                let decl =
                    Decl { name: enumerator.name.clone(), comment: enumerator.comment.clone(), ..item.decl.clone() };
                let signature = format!("{} = {}", self.model.qualified(&decl, Style::Prose), enumerator.value);
                let line = heir.is_none().then(|| self.line(&decl, signature.clone(), Kind::Constant));
                match self
                    .is_wanted(&decl)
                    .and_then(|()| self.constant(&decl, signature, &Type::Enum(id), &Value::Integer(enumerator.value)))
                {
                    Ok(constant) if !item.decl.name.is_empty() => {
                        table.conveniences.push(Constant { name: words::legal(&decl.name), ..constant })
                    }
                    Ok(constant) => table.add_constant(constant, wish(self.constant_wish(&decl, key(&decl))), line),
                    Err(reason) => out.report_line(line.filter(|_| item.decl.name.is_empty()), Err(reason)),
                }
            }
        }
    }

    /// What can change is copied, and so is what may have no address. The rest is borrowed for ever.
    fn variable_getter(&self, variable: &Variable, key: String) -> Bound<Callable> {
        if !self.has_shims() {
            return Err(SkipReason::NeedsShim);
        }
        let (ty, value) = (&variable.ty, variable.ty.decayed());
        let fixed = ty.pointee().filter(|_| matches!(ty, Type::Reference(_))).unwrap_or(ty).is_const();
        let copyable = !self.is_plain(value)
            || value.class().is_some_and(|id| self.shape(id).copyable && !self.shape(id).is_shared());
        let is_array = matches!(value, Type::Array(..));
        let by_value = !is_array
            && (self.flat(value).is_some_and(|flat| flat.copy) || (copyable && (!fixed || variable.thread_local)));
        if variable.thread_local && !by_value {
            return Err(SkipReason::ThreadLocal);
        }
        let name = self.model.qualified(&variable.decl, Style::Code);
        let (result, expression) = match value {
            _ if by_value && self.is_object(value) => (value.clone(), name),
            _ if by_value => (value.clone(), format!("static_cast<{}>({name})", self.model.code(value))),
            Type::Array(item, len) if len.is_none() || !fixed => (Type::Pointer(item.clone()), name),
            _ => (ty.clone().reference(), name),
        };
        let kind =
            if matches!(variable.decl.scope, Scope::Class(_)) { FunctionKind::Static } else { FunctionKind::Free };
        let function = Function::implied(variable.decl.clone(), kind, Vec::new(), result);
        let raw = matches!(function.result, Type::Pointer(_)) && !(fixed && function.result.is_c_string());
        self.getter(&function, Site::of(&function), key, expression, raw)
    }

    fn variable_setter(&self, variable: &Variable, key: String) -> Option<Callable> {
        let mut setter =
            self.setter(&variable.decl, &variable.ty, &[], &self.model.qualified(&variable.decl, Style::Code), key)?;
        setter
            .hazards
            .extend((!variable.thread_local).then(|| "No other thread may use the variable meanwhile.".to_owned()));
        Some(setter)
    }

    /// Macros that name something else wait for `bind_aliases`.
    pub(super) fn add_macros(&self, table: &mut Table, module: &[String], out: &mut Output) {
        for item in self.model.macros.iter().filter(|item| self.modules[&item.decl.scope] == module) {
            let (decl, signature) = (&item.decl, format!("#define {}", item.decl.name));
            let constant = match &item.meaning {
                Meaning::Name(_) => continue,
                Meaning::Constant(ty, value) => self.constant(decl, signature.clone(), ty, value),
                Meaning::FunctionLike => Err(SkipReason::FunctionLikeMacro),
                Meaning::Other => Err(SkipReason::NotConstant),
            };
            let line = Some(self.line(decl, signature.clone(), Kind::Macro));
            match self.is_wanted(decl).and(constant) {
                Ok(constant) => table.add_constant(constant, self.constant_wish(decl, signature), line),
                Err(reason) => out.report_line(line, Err(reason)),
            }
        }
    }
}
