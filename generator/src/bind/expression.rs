//! The C++ expression by which a shim calls a function.

use super::functions::{Making, Site};
use super::{Binder, Bound, SkipReason};
use crate::model::{Adapter, ClassId, Function, FunctionKind, Qualifier, Scope, Style, Type};

/// The C++ before and after the arguments.
fn adapted(adapter: Adapter, object: &str, name: &str) -> (String, &'static str) {
    match adapter {
        Adapter::Method { around_arguments, around_result } => {
            let open = |function: Option<&str>| function.map(|function| format!("{function}(")).unwrap_or_default();
            let calls = 1 + around_arguments.iter().chain(&around_result).count();
            (format!("{}{object}.{name}({}", open(around_result), open(around_arguments)), &")))"[..calls])
        }
        Adapter::Function(function) if object.is_empty() => (format!("{function}("), ")"),
        Adapter::Function(function) => (format!("{function}({object}, "), ")"),
    }
}

impl Binder<'_> {
    /// The object as the class that declares a member.
    pub(super) fn object(&self, declared_in: &Scope, site_class: ClassId, is_const: bool) -> String {
        match declared_in {
            Scope::Class(base) if *base != site_class => {
                format!(
                    "static_cast<{}{}&>(self.lift())",
                    if is_const { "const " } else { "" },
                    self.model.code(&Type::Class(*base))
                )
            }
            _ => "self.lift()".into(),
        }
    }

    /// The call. Parentheses keep a function-like macro of the same name from expanding.
    pub(super) fn expression(&self, function: &Function, site: Site) -> Bound<(String, &'static str)> {
        if let Some(adapter) = function.adapter {
            let object = site
                .class
                .zip(function.method())
                .map(|(id, method)| self.object(&function.decl.scope, id, method.is_const));
            return Ok(adapted(adapter, &object.unwrap_or_default(), &function.decl.name));
        }
        let arguments = function
            .instance
            .as_ref()
            .map(|instance| self.model.arguments(&instance.arguments, Style::Code))
            .unwrap_or_default();
        let name = &function.decl.name;
        let before = match (function.kind, site.class) {
            (FunctionKind::Constructor { .. }, Some(id)) => return self.construction(id, site.making),
            (FunctionKind::Method(method), Some(id)) => {
                let object = self.object(&function.decl.scope, id, method.is_const);
                let object =
                    if method.qualifier == Qualifier::RValue { format!("std::move({object})") } else { object };
                let name = if method.conversion {
                    format!("operator tenon::Same<{}>", self.model.code(&function.result))
                } else {
                    format!("{name} {arguments}")
                };
                format!("({object}.{})(", name.trim_end())
            }
            (FunctionKind::Friend, _) => format!("{name}("),
            _ => format!(
                "({})(",
                format!("{} {arguments}", self.model.qualified(&function.decl, Style::Code)).trim_end()
            ),
        };
        Ok((before, ")"))
    }

    fn construction(&self, id: ClassId, making: Making) -> Bound<(String, &'static str)> {
        let class = self.model.code(&Type::Class(id));
        Ok(match (making, self.made_as(id, making)) {
            (Making::Subclass(name), None) => (format!("new {name}("), ")"),
            (Making::Subclass(_), Some((_, before, after))) => (before, after),
            _ if self.model[id].is_abstract => return Err(SkipReason::Abstract),
            (Making::Aggregate, _) => (class + "{", "}"),
            (_, Some((_, before, after))) => (before, after),
            (_, None) => (class + "(", ")"),
        })
    }
}
