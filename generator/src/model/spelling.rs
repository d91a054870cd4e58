//! Writes the model's types and names as C++, the same on every machine.

use super::{Argument, ClassId, Decl, Function, Model, Naming, Qualifier, Scalar, Scope, Type, Written};

/// Stands for a name that differs from one standard library to the next.
pub(crate) const INTERNAL: &str = "(a type internal to the standard library)";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Style {
    /// Compiles in any scope.
    Code,
    /// For people and rules. A type has one spelling, however the headers wrote it.
    Prose,
    /// As `Prose`, with `int64_t` and its kin as written, so that it is the same on every platform.
    Key,
    /// As `Prose`, without template arguments.
    Family,
}

impl Scalar {
    pub fn spelling(self) -> &'static str {
        match self {
            Self::Bool => "bool",
            Self::Char => "char",
            Self::SignedChar => "signed char",
            Self::UnsignedChar => "unsigned char",
            Self::Byte => "std::byte",
            Self::Char16 => "char16_t",
            Self::Char32 => "char32_t",
            Self::WideChar => "wchar_t",
            Self::Short => "short",
            Self::UnsignedShort => "unsigned short",
            Self::Int => "int",
            Self::Unsigned => "unsigned",
            Self::Long => "long",
            Self::UnsignedLong => "unsigned long",
            Self::LongLong => "long long",
            Self::UnsignedLongLong => "unsigned long long",
            Self::Int128 => "__int128",
            Self::UnsignedInt128 => "unsigned __int128",
            Self::Size => "std::size_t",
            Self::Difference => "std::ptrdiff_t",
            Self::Float => "float",
            Self::Double => "double",
        }
    }
}

impl Model {
    pub fn code(&self, ty: &Type) -> String {
        self.spell(ty, Style::Code)
    }

    pub fn prose(&self, ty: &Type) -> String {
        self.spell(ty, Style::Prose)
    }

    pub fn spell(&self, ty: &Type, style: Style) -> String {
        self.declare(ty, String::new(), style)
    }

    /// The name with its scopes before it.
    pub fn qualified(&self, decl: &Decl, style: Style) -> String {
        format!("{}{}", self.prefix(&decl.scope, style), decl.name)
    }

    /// A class as it is written before `::`.
    pub fn class_name(&self, id: ClassId, style: Style) -> String {
        let class = &self[id];
        if let Some(standard @ Type::Std(..)) = &class.standard {
            let whole = self.spell(standard, style);
            return if style == Style::Family { whole.split('<').next().unwrap_or_default().to_owned() } else { whole };
        }
        let name = self.type_name(&class.decl, &class.naming, style);
        match &class.arguments {
            Some(arguments) if style != Style::Family => name + &self.arguments(arguments, style),
            _ => name,
        }
    }

    pub fn arguments(&self, arguments: &[Argument], style: Style) -> String {
        let spelt = arguments.iter().map(|argument| match argument {
            Argument::Type(ty) => self.spell(ty, style),
            Argument::Value(text) => text.clone(),
        });
        format!("<{}>", spelt.collect::<Vec<_>>().join(", "))
    }

    /// What tells a function from its overloads when it is called with `count` arguments: `(int, bool) const`.
    pub fn overload(&self, function: &Function, count: usize) -> String {
        self.spell_overload(function, count, Style::Prose)
    }

    pub fn spell_overload(&self, function: &Function, count: usize, style: Style) -> String {
        let types = function.parameters[..count].iter().map(|parameter| self.spell(&parameter.ty, style));
        let list: Vec<_> = types.chain(function.variadic.then(|| "...".to_owned())).collect();
        format!("({}){}", list.join(", "), function.qualifiers())
    }

    /// A function's qualified name, with its template arguments.
    pub fn function_name(&self, function: &Function, style: Style) -> String {
        let name = match &function.result {
            number @ Type::Scalar(..) if style == Style::Key && function.method().is_some_and(|it| it.conversion) => {
                format!("{}operator {}", self.prefix(&function.decl.scope, style), self.spell(number, style))
            }
            _ => self.qualified(&function.decl, style),
        };
        match &function.instance {
            Some(instance) if style != Style::Family => name + &self.arguments(&instance.arguments, style),
            _ => name,
        }
    }

    /// The declaration much as the header wrote it, defaults included.
    pub fn signature(&self, function: &Function) -> String {
        let parameters = function.parameters.iter().map(|parameter| {
            let ty = if parameter.written.is_empty() { self.prose(&parameter.ty) } else { parameter.written.clone() };
            let gap = if parameter.name.is_empty() || ty.ends_with(['*', '&']) { "" } else { " " };
            let default = parameter.default.as_ref().map(|default| format!(" = {default}")).unwrap_or_default();
            format!("{ty}{gap}{}{default}", parameter.name)
        });
        let list: Vec<_> = parameters.chain(function.variadic.then(|| "...".to_owned())).collect();
        let result = &function.written_result;
        let gap = if result.is_empty() || result.ends_with(['*', '&']) { "" } else { " " };
        let noexcept = if function.noexcept { " noexcept" } else { "" };
        let name = self.function_name(function, Style::Prose);
        format!("{result}{gap}{name}({}){}{noexcept}", list.join(", "), function.qualifiers())
    }

    /// Whether code outside can write this type.
    pub fn can_name(&self, ty: &Type) -> bool {
        match ty {
            Type::Class(id) => self[*id].naming != Naming::Impossible,
            Type::Enum(id) => self[*id].naming != Naming::Impossible,
            Type::Iterator(_) | Type::Other(_) => false,
            _ => ty.parts().into_iter().all(|part| self.can_name(part)),
        }
    }

    fn prefix(&self, scope: &Scope, style: Style) -> String {
        match scope {
            Scope::Class(id) => self.class_name(*id, style) + "::",
            _ => {
                let global = if style == Style::Code { "::" } else { "" };
                self.namespace(scope).iter().fold(global.to_owned(), |prefix, name| prefix + name + "::")
            }
        }
    }

    fn type_name(&self, decl: &Decl, naming: &Naming, style: Style) -> String {
        let prefix = self.prefix(&decl.scope, style);
        match naming {
            Naming::OfField(field) if style == Style::Code => {
                format!("std::remove_cv_t<std::remove_all_extents_t<decltype({prefix}{field})>>")
            }
            Naming::OfField(field) => format!("decltype({prefix}{field})"),
            _ if decl.name.is_empty() => prefix + "(unnamed)",
            _ => prefix + &decl.name,
        }
    }

    /// Wraps a declarator in its type, as C does: `int (*inner)[3]`.
    fn declare(&self, ty: &Type, inner: String, style: Style) -> String {
        let indirect = |to: &Type, sign: &str| {
            let wraps = matches!(to, Type::Array(..) | Type::Function(_));
            self.declare(to, if wraps { format!("({sign}{inner})") } else { format!("{sign}{inner}") }, style)
        };
        let elaborated = |naming: &Naming, name: String| match naming {
            Naming::Hidden(keyword) if style == Style::Code => format!("tenon::Same<{keyword} {name}>"),
            _ => name,
        };
        let leaf = match ty {
            Type::Pointer(item) if item.is_va_list_item() && style == Style::Code => {
                "std::decay_t<std::va_list>".to_owned()
            }
            Type::Array(item, _) if item.is_va_list_item() && style == Style::Code => {
                format!("{}std::va_list", if item.is_const() { "const " } else { "" })
            }
            Type::Pointer(to) => return indirect(to, "*"),
            Type::Reference(to) => return indirect(to, "&"),
            Type::RValue(to) => return indirect(to, "&&"),
            Type::Const(of) if matches!(**of, Type::Pointer(_)) => {
                return self.declare(of, format!(" const{inner}"), style);
            }
            Type::Const(of) => return format!("const {}", self.declare(of, inner, style)),
            Type::Array(of, len) => {
                return self.declare(
                    of,
                    format!("{inner}[{}]", len.map(|len| len.to_string()).unwrap_or_default()),
                    style,
                );
            }
            Type::Function(prototype) => {
                let types = prototype.parameters.iter().map(|parameter| self.spell(parameter, style));
                let list: Vec<_> = types.chain(prototype.variadic.then(|| "...".to_owned())).collect();
                let noexcept = if prototype.noexcept { " noexcept" } else { "" };
                return self.declare(&prototype.result, format!("{inner}({}){noexcept}", list.join(", ")), style);
            }
            Type::Void => "void".to_owned(),
            Type::Scalar(_, Written::As(alias)) if style == Style::Code => format!("std::{alias}"),
            Type::Scalar(_, Written::As(alias)) if style == Style::Key => alias.to_string(),
            Type::Scalar(scalar, _) => scalar.spelling().to_owned(),
            Type::Enum(id) => elaborated(&self[*id].naming, self.type_name(&self[*id].decl, &self[*id].naming, style)),
            Type::Class(id) => elaborated(&self[*id].naming, self.class_name(*id, style)),
            Type::Std(name, arguments) => match (name.strip_prefix("basic_"), arguments.as_slice()) {
                (Some(short), [Argument::Type(Type::Scalar(Scalar::Char, _))]) => format!("std::{short}"),
                (_, []) if name != "tuple" => format!("std::{name}"),
                _ => format!("std::{name}{}", self.arguments(arguments, style)),
            },
            Type::Iterator(_) => INTERNAL.to_owned(),
            Type::Other(text) => text.clone(),
        };
        leaf + &inner
    }
}

impl Function {
    /// What follows a method's parameters, such as ` const &`.
    pub fn qualifiers(&self) -> String {
        let Some(method) = self.method() else { return String::new() };
        let reference = match method.qualifier {
            Qualifier::None => "",
            Qualifier::LValue => " &",
            Qualifier::RValue => " &&",
        };
        format!("{}{reference}", if method.is_const { " const" } else { "" })
    }
}
