//! Gives plain signatures to what protobuf offers only as templates, or through pointers to strings.
//!
//! The C++ functions that the adapters name are in `support.h`.

use super::classes::{Container, container, is_from_protoc, is_message, is_runtime_class};
use crate::model::{
    Adapter, Argument, ClassId, Decl, Function, FunctionKind, Method, Model, Parameter, Scalar, Scope, Type,
};

/// The method of the same name takes the arguments as they are.
const DIRECT: Adapter = Adapter::Method { around_arguments: None, around_result: None };
/// The method gives up a string that is on the heap.
const RELEASE: Adapter = Adapter::Method { around_arguments: None, around_result: Some("tenon::protobuf::taken") };
/// The method takes one over.
const ADOPT: Adapter = Adapter::Method { around_arguments: Some("tenon::protobuf::given"), around_result: None };
const PRINT: Adapter = Adapter::Function("tenon::protobuf::print");
const FIND: Adapter = Adapter::Function("tenon::protobuf::get");
const AT: Adapter = Adapter::Function("tenon::protobuf::at");
const INSERT: Adapter = Adapter::Function("tenon::protobuf::insert");

/// The C++ that shims need if this class is bound: the functions that the adapters call.
pub(crate) fn support(model: &Model, id: ClassId) -> Option<&'static str> {
    let headers = [("Message", include_str!("support.h")), ("MessageLite", super::strings::HEADER)];
    headers.into_iter().find_map(|(class, header)| is_runtime_class(model, id, class).then_some(header))
}

/// What a method that the header declares is bound as. For most, that is the method itself.
pub(crate) fn adapt_method(model: &Model, id: ClassId, mut function: Function) -> Vec<Function> {
    if !is_from_protoc(&function.decl) || !is_message(model, id) {
        return vec![function];
    }
    let (name, pointer) = (function.decl.name.clone(), Type::Pointer(Box::new(string())));
    match function.parameters.as_mut_slice() {
        [] if name.starts_with("release_") && function.result == pointer => {
            function.result = standard("optional", string());
            function.adapter = Some(RELEASE);
        }
        [value] if name.starts_with("set_allocated_") && value.ty == pointer => {
            value.ty = standard("optional", string());
            function.adapter = Some(ADOPT);
        }
        // Who owns the result depends on whether there is an arena.
        [arena] if name == "New" && arena.default.is_some() => {
            arena.default = None;
            return vec![Function { parameters: Vec::new(), ..function.clone() }, function];
        }
        _ => {}
    }
    vec![function]
}

/// The method that stands for a member template: `set_name(value)`, `set_name(index, value)` or `add_name(value)`.
pub(crate) fn adapt_template(model: &Model, id: ClassId, decl: &Decl, starts_with_int: bool) -> Option<Function> {
    let is_setter = ["set_", "add_"].iter().any(|prefix| decl.name.starts_with(prefix));
    if !is_setter || !is_from_protoc(decl) || !is_message(model, id) {
        return None;
    }
    let index = starts_with_int.then(|| Parameter::new("index", Type::number(Scalar::Int)));
    // By value, so that the message takes the shim's string over.
    let value = Parameter::new("value", string());
    let parameters = index.into_iter().chain([value]).collect();
    Some(method(model, id, &decl.name, false, parameters, Type::Void))
}

/// The methods and friends that a class gets beyond those it declares: a message's text format, and a map's lookups.
pub(crate) fn added_functions(model: &Model, id: ClassId) -> Vec<Function> {
    if is_runtime_class(model, id, "Message") {
        return vec![printer(model, id)];
    }
    match (container(model, id), model[id].type_argument(0), model[id].type_argument(1)) {
        (Some(Container::Map), Some(key), Some(value)) => map_methods(model, id, key, value),
        _ => Vec::new(),
    }
}

fn printer(model: &Model, id: ClassId) -> Function {
    let stream = standard("basic_ostream", Type::number(Scalar::Char)).reference();
    let parameters = vec![Parameter::new("out", stream), input("message", &Type::Class(id))];
    let decl = Decl { name: "operator<<".into(), comment: None, ..model[id].decl.clone() };
    Function { adapter: Some(PRINT), ..Function::implied(decl, FunctionKind::Friend, parameters, Type::Void) }
}

fn map_methods(model: &Model, id: ClassId, key: &Type, value: &Type) -> Vec<Function> {
    let found = match *value == string() {
        true => standard("optional", standard("basic_string_view", Type::number(Scalar::Char))),
        false => Type::Pointer(Box::new(value.clone().constant())),
    };
    let lookup = |name, adapter, is_const, result| Function {
        adapter: Some(adapter),
        ..method(model, id, name, is_const, vec![input("key", key)], result)
    };
    let entry = vec![input("key", key), input("value", value)];
    vec![
        // Newer versions have these two from a private base.
        method(model, id, "size", true, Vec::new(), Type::number(Scalar::Size)),
        method(model, id, "empty", true, Vec::new(), Type::number(Scalar::Bool)),
        lookup("contains", DIRECT, true, Type::number(Scalar::Bool)),
        lookup("get", FIND, true, found),
        lookup("operator[]", AT, true, value.clone().constant().reference()),
        lookup("operator[]", DIRECT, false, value.clone().reference()),
        Function { parameters: entry, ..lookup("insert", INSERT, false, Type::Void) },
        lookup("erase", DIRECT, false, Type::number(Scalar::Size)),
    ]
}

fn method(
    model: &Model,
    id: ClassId,
    name: &str,
    is_const: bool,
    parameters: Vec<Parameter>,
    result: Type,
) -> Function {
    let decl = Decl { scope: Scope::Class(id), name: name.into(), comment: None, ..model[id].decl.clone() };
    let kind = FunctionKind::Method(Method::plain(is_const));
    let written_result = model.prose(&result);
    Function { written_result, ..Function::implied(decl, kind, parameters, result) }
}

fn standard(name: &str, argument: Type) -> Type {
    Type::Std(name.into(), vec![Argument::Type(argument)])
}

pub(super) fn string() -> Type {
    standard("basic_string", Type::number(Scalar::Char))
}

fn input(name: &str, ty: &Type) -> Parameter {
    Parameter::new(name, if ty.scalar().is_some() { ty.clone() } else { ty.clone().constant().reference() })
}
