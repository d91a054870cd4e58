//! Spells in C++ what an expectation claims of a function or an aggregate.

use crate::api::{Claim, Premises};
use crate::bind::types::Types;
use crate::model::{ClassId, Field, Function, FunctionKind, Model, Style, Type};

/// Another processor has other sizes for these. That is no change to a class that Rust does not hold inline, and the
/// shims assert the layout of one that it does.
pub(super) fn premises(types: &Types, id: ClassId) -> Premises {
    let model = types.model;
    let fields = types.classes_inside(id).flat_map(|class| &model[class].fields);
    let of_platform = fields.filter(|field| is_platforms(model, &field.ty) && model.can_name(&field.ty));
    of_platform.filter_map(|field| Some((model.code(&field.ty), field.layout?.size))).collect()
}

fn is_platforms(model: &Model, ty: &Type) -> bool {
    const HOLDERS: [&str; 5] = ["array", "optional", "pair", "tuple", "variant"];
    match ty.bare() {
        Type::Class(id) => model.platform_headers.contains(&model[*id].decl.header),
        Type::Array(item, _) => item.is_va_list_item() || is_platforms(model, item),
        holder @ Type::Std(name, _) if HOLDERS.contains(&&**name) => {
            holder.parts().into_iter().any(|part| is_platforms(model, part))
        }
        Type::Std(name, _) => name.ends_with("mutex"),
        _ => false,
    }
}

/// An aggregate is made from its fields by their places.
pub(super) fn field_order(model: &Model, id: ClassId, premises: &Premises) -> Vec<Claim> {
    let (class, fields) = (model.code(&Type::Class(id)), &model[id].fields);
    if !model[id].traits().aggregate || fields.len() < 2 || fields.iter().any(|field| field.in_union) {
        return Vec::new();
    }
    let (whole, bits): (Vec<_>, Vec<_>) = fields.iter().partition(|field| field.layout.is_some());
    let offset = |it: &Field| Claim::Offset {
        class: class.clone(),
        field: it.decl.name.clone(),
        offset: it.offset,
        premises: premises.clone(),
    };
    let fields = Vec::from_iter(bits.iter().map(|field| (field.decl.name.clone(), model.code(&field.ty))));
    whole
        .into_iter()
        .map(offset)
        .chain((bits.len() > 1).then(|| Claim::Order { class: class.clone(), fields }))
        .collect()
}

pub(super) fn function_type(model: &Model, function: &Function) -> String {
    let parameters = function.parameters.iter().map(|parameter| model.code(&parameter.ty));
    let parameters = Vec::from_iter(parameters.chain(function.variadic.then(|| "...".to_owned()))).join(", ");
    let noexcept = if function.noexcept { " noexcept" } else { "" };
    format!("auto({parameters}){}{noexcept} -> {}", function.qualifiers(), model.code(&function.result))
}

pub(super) fn of_function(model: &Model, function: &Function) -> Vec<Claim> {
    let (result, noexcept) = (model.code(&function.result), function.noexcept);
    let class = function.decl.scope.class().map(|id| model.code(&Type::Class(id)));
    let arguments = || Vec::from_iter(function.parameters.iter().map(|it| argument(model, &it.ty))).join(", ");
    match function.kind {
        FunctionKind::Constructor { .. } => {
            let is_made = function.decl.scope.class().is_some_and(|id| !model[id].is_abstract);
            let expression = format!("::new (tenon::Anywhere{{}}) {}({})", class.unwrap_or_default(), arguments());
            is_made.then_some(Claim::Compiles { expression, noexcept }).into_iter().collect()
        }
        FunctionKind::Friend => {
            let expression = format!("{}({})", function.decl.name, arguments());
            let found = format!("decltype({expression})");
            vec![Claim::SameType { found, expected: result }, Claim::Compiles { expression, noexcept }]
        }
        FunctionKind::Free | FunctionKind::Static | FunctionKind::Method(_) => {
            let function_type = function_type(model, function);
            let name = match (function.method(), &class) {
                (Some(method), Some(class)) if method.conversion => format!("{class}::operator {result}"),
                _ => model.function_name(function, Style::Code),
            };
            vec![Claim::Signature { name, class: class.filter(|_| function.method().is_some()), function_type }]
        }
    }
}

/// An expression that a parameter takes only while it has this type.
fn argument(model: &Model, ty: &Type) -> String {
    let is_written = matches!(ty, Type::Reference(to) if !to.is_const());
    match ty.decayed() {
        number @ (Type::Scalar(..) | Type::Enum(_)) if !is_written => {
            format!("tenon::Exactly<{}>()", model.code(number))
        }
        _ => format!("tenon::any<{}>()", model.code(&ty.adjusted())),
    }
}
