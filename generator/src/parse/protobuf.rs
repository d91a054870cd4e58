//! Gives plain signatures to what protobuf offers only as templates, or through pointers to strings.

use super::Importer;
use crate::model::{
    Adapter, Argument, ClassId, Container, Decl, Function, FunctionKind, Method, Parameter, Scalar, Scope, Type,
};

fn standard(name: &str, argument: Type) -> Type {
    Type::Std(name.into(), vec![Argument::Type(argument)])
}

fn string() -> Type {
    standard("basic_string", Type::Scalar(Scalar::Char))
}

fn input(name: &str, ty: &Type) -> Parameter {
    Parameter::new(name, if ty.scalar().is_some() { ty.clone() } else { ty.clone().constant().reference() })
}

impl Importer<'_> {
    fn synthesise(
        &self,
        id: ClassId,
        name: &str,
        is_const: bool,
        parameters: Vec<Parameter>,
        result: Type,
    ) -> Function {
        let decl = Decl { scope: Scope::Class(id), name: name.into(), comment: None, ..self.model[id].decl.clone() };
        let written_result = self.model.prose(&result);
        Function {
            written_result,
            ..Function::implied(decl, FunctionKind::Method(Method::plain(is_const)), parameters, result)
        }
    }

    /// What a method that the header declares is bound as.
    pub(super) fn adapt_to_protobuf(&self, id: ClassId, mut function: Function) -> Vec<Function> {
        if !function.decl.is_from_protoc() || !self.model.is_message(id) {
            return vec![function];
        }
        let (name, pointer) = (function.decl.name.clone(), Type::Pointer(Box::new(string())));
        match function.parameters.as_mut_slice() {
            [] if name.starts_with("release_") && function.result == pointer => {
                function.result = standard("optional", string());
                function.adapter = Some(Adapter::Release);
            }
            [value] if name.starts_with("set_allocated_") && value.ty == pointer => {
                value.ty = standard("optional", string());
                function.adapter = Some(Adapter::Adopt);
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

    /// Adds `set_name(value)`, `set_name(index, value)` or `add_name(value)`, if that is what a template is.
    pub(super) fn string_setter(&mut self, id: ClassId, decl: &Decl, first_parameter: Option<Type>) -> bool {
        let is_setter = ["set_", "add_"].iter().any(|prefix| decl.name.starts_with(prefix));
        if !is_setter || !decl.is_from_protoc() || !self.model.is_message(id) {
            return false;
        }
        let index = first_parameter.filter(|ty| ty.scalar() == Some(Scalar::Int)).map(|ty| input("index", &ty));
        // By value, so that the message takes the shim's string over.
        let parameters = index.into_iter().chain([Parameter::new("value", string())]).collect();
        self.add_method(id, self.synthesise(id, &decl.name, false, parameters, Type::Void));
        true
    }

    /// A map's lookups, and a message's text format.
    pub(super) fn add_protobuf_members(&mut self, id: ClassId) {
        if self.model.is_runtime_class(id, "Message") {
            let stream = standard("basic_ostream", Type::Scalar(Scalar::Char)).reference();
            let parameters = vec![Parameter::new("out", stream), input("message", &Type::Class(id))];
            let decl = Decl { name: "operator<<".into(), comment: None, ..self.model[id].decl.clone() };
            let print = Function::implied(decl, FunctionKind::Friend, parameters, Type::Void);
            self.model.functions.push(Function { adapter: Some(Adapter::Print), ..print });
        }
        let class = &self.model[id];
        let (Some(Container::Map), Some(key), Some(value)) =
            (self.model.container(id), class.type_argument(0).cloned(), class.type_argument(1).cloned())
        else {
            return;
        };
        let found = match value == string() {
            true => standard("optional", standard("basic_string_view", Type::Scalar(Scalar::Char))),
            false => Type::Pointer(Box::new(value.clone().constant())),
        };
        // Newer versions have these from a private base.
        for (name, result) in [("size", Scalar::Size), ("empty", Scalar::Bool)] {
            self.add_method(id, self.synthesise(id, name, true, Vec::new(), Type::Scalar(result)));
        }
        let members = [
            ("contains", Adapter::Direct, true, Type::Scalar(Scalar::Bool)),
            ("get", Adapter::Find, true, found),
            ("operator[]", Adapter::At, true, value.clone().constant().reference()),
            ("operator[]", Adapter::Direct, false, value.clone().reference()),
            ("insert", Adapter::Insert, false, Type::Void),
            ("erase", Adapter::Direct, false, Type::Scalar(Scalar::Size)),
        ];
        for (name, adapter, is_const, result) in members {
            let parameters = [input("key", &key)].into_iter().chain((name == "insert").then(|| input("value", &value)));
            let function = self.synthesise(id, name, is_const, parameters.collect(), result);
            self.add_method(id, Function { adapter: Some(adapter), ..function });
        }
    }
}
