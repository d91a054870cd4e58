//! C++ that uses each instance of a template, since clang makes its body only then.

use crate::model::{ClassId, Function, FunctionKind, Model, Qualifier, Style, Type};

pub(super) const NAMESPACE: &str = "tenon_uses";

pub(super) fn uses(model: &Model, functions: &[&Function]) -> String {
    let classes = model.class_ids().filter(|&id| model[id].traits.is_some() && model[id].standard.is_none());
    let classes = classes.filter(|&id| is_instance(model, id));
    let of_classes = classes.flat_map(|id| special_uses(model, id));
    let instances = functions.iter().filter(|function| {
        function.instance.is_some()
            || function.kind == FunctionKind::Friend
            || function.decl.scope.class().is_some_and(|id| is_instance(model, id))
    });
    let statements = of_classes.chain(instances.filter_map(|function| call(model, function)));
    // Each is a function, so that one which fails spoils no other.
    let lines: String =
        statements.enumerate().map(|(index, code)| format!("void use{index}() {{ {code}; }}\n")).collect();
    format!("namespace {NAMESPACE} {{\ntemplate <class Subject> Subject&& make();\n{lines}}}\n")
}

fn is_instance(model: &Model, id: ClassId) -> bool {
    model[id].arguments.is_some() || model[id].decl.scope.class().is_some_and(|outer| is_instance(model, outer))
}

fn make(model: &Model, ty: &Type) -> String {
    format!("make<{}>()", model.code(ty))
}

fn special_uses(model: &Model, id: ClassId) -> Vec<String> {
    let (class, traits) = (model.code(&Type::Class(id)), model[id].traits());
    let uses = [
        (true, format!("using TenonType = {class}")),
        (traits.destructible, format!("::delete make<{class}*>()")),
        (traits.default_constructible, format!("::new {class}()")),
        (traits.copyable, format!("::new {class}(make<const {class}&>())")),
        (traits.copyable && traits.assignable, format!("make<{class}&>() = make<const {class}&>()")),
    ];
    uses.into_iter().filter_map(|(is_possible, code)| is_possible.then_some(code)).collect()
}

fn call(model: &Model, function: &Function) -> Option<String> {
    function.identity.as_ref().filter(|_| function.parameters.iter().all(|it| model.can_name(&it.ty)))?;
    let arguments: Vec<_> = function.parameters.iter().map(|it| make(model, &it.ty.adjusted())).collect();
    let (arguments, class) = (arguments.join(", "), function.decl.scope.class().map(Type::Class));
    let listed: String = function.instance.iter().map(|it| model.arguments(&it.arguments, Style::Code)).collect();
    let name = &function.decl.name;
    Some(match (function.kind, class) {
        (FunctionKind::Constructor { .. }, Some(class)) => format!("::new {}({arguments})", model.code(&class)),
        (FunctionKind::Method(method), Some(class)) => {
            let class = if method.is_const { class.constant() } else { class };
            let object = make(model, &if method.qualifier == Qualifier::RValue { class } else { class.reference() });
            match method.conversion {
                true => format!("{object}.operator tenon::Same<{}>()", model.code(&function.result)),
                false => format!("({object}.{name} {listed})({arguments})"),
            }
        }
        (FunctionKind::Friend, _) => format!("{name}({arguments})"),
        _ => format!("({} {listed})({arguments})", model.qualified(&function.decl, Style::Code)),
    })
}
