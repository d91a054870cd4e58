//! The C++ expression that a shim evaluates.

use crate::api::{Call, Construction, Object, Place, SourceKind};
use crate::model::Adapter;

const SELF: &str = "self.lift()";

pub(super) fn object(Object { base, moved }: &Object) -> String {
    let object = base.as_ref().map_or_else(|| SELF.to_owned(), |base| format!("static_cast<{base}&>({SELF})"));
    if *moved { format!("std::move({object})") } else { object }
}

fn place(place: &Place) -> String {
    match place {
        Place::Field(of, name) => format!("{}.{name}", object(of)),
        Place::Variable(name) => name.clone(),
    }
}

fn with_template_arguments(name: &str, arguments: &str) -> String {
    format!("{name} {arguments}").trim_end().to_owned()
}

/// Parentheses around a function's name keep a function-like macro of that name from expanding.
pub(super) fn expression(call: &Call, arguments: &[String]) -> String {
    let list = arguments.join(", ");
    match call {
        Call::Function { name, template_arguments } => {
            format!("({})({list})", with_template_arguments(name, template_arguments))
        }
        Call::Friend(name) => format!("{name}({list})"),
        Call::Method { object: of, name, template_arguments } => {
            format!("({}.{})({list})", object(of), with_template_arguments(name, template_arguments))
        }
        Call::Conversion { object: of, to } => format!("({}.operator tenon::Same<{to}>)({list})", object(of)),
        Call::Adapted { adapter, object: of, name } => adapted(*adapter, of.as_ref().map(object), name, &list),
        Call::Construct(class, how) => construction(class, how, &list),
        Call::BaseBody(index) => format!("{SELF}.tenon_base_{index}({list})"),

        Call::Read(from) => place(from),
        Call::Copy(from, ty) => format!("static_cast<{ty}>({})", place(from)),
        Call::Assign(to) => format!("{} = {list}", place(to)),
        Call::AssignArray(to) => format!("tenon::assign({}, {list})", place(to)),

        Call::AddressOf(inner) => format!("std::addressof({})", expression(inner, arguments)),
        Call::IsLess(inner) => format!("{} < 0", expression(inner, arguments)),
        Call::Postfix(inner) => expression(inner, &[arguments, &["0".to_owned()]].concat()),

        Call::Object => SELF.to_owned(),
        Call::Argument => list,
        Call::Arrow => format!("{SELF}.operator->()"),
        Call::Destroy => format!("std::destroy_at(std::addressof({SELF}))"),
        Call::With(class, field) => format!("[&] {{ {class} copy({SELF}); copy.{field} = {list}; return copy; }}()"),
        Call::SizeOf(class) => format!("sizeof({class})"),
        // Its argument is the codec of the source.
        Call::Convert(class, kind) => match kind {
            SourceKind::InPlace => format!("tenon::convert_in_place<{class}, {list}>"),
            SourceKind::Copy => format!("tenon::convert_copy<{class}, {list}>"),
            SourceKind::CString => format!("tenon::convert_c_string<{class}>"),
            SourceKind::Output => format!("tenon::convert_output<{class}, {list}>"),
        },
        Call::NewArray { class, global: false } => format!("tenon::own_array<{class}>({list})"),
        Call::NewArray { class, global: true } => format!("tenon::own_array_global<{class}>({list})"),
        Call::Share(class) => format!("tenon::share<{class}>({list})"),
        Call::FindException(class) => format!("tenon::find_exception<{class}>({list})"),
        Call::Downcast(class) => format!("dynamic_cast<{class}*>({list})"),
    }
}

fn adapted(adapter: Adapter, object: Option<String>, name: &str, list: &str) -> String {
    let through =
        |function: Option<&str>, inner: &str| function.map_or_else(|| inner.to_owned(), |it| format!("{it}({inner})"));
    let rest = if list.is_empty() { String::new() } else { format!(", {list}") };
    match (adapter, object) {
        (Adapter::Method { around_arguments, around_result }, object) => {
            let call = format!("{}.{name}({})", object.unwrap_or_default(), through(around_arguments, list));
            through(around_result, &call)
        }
        (Adapter::Function(function), Some(object)) => format!("{function}({object}{rest})"),
        (Adapter::Macro, _) => format!("{name}({list})"),
        (Adapter::Protected, _) => format!("{SELF}.tenon_protected_{name}({SELF}{rest})"),
        (Adapter::Function(function), None) => format!("{function}({list})"),
    }
}

fn construction(class: &str, how: &Construction, list: &str) -> String {
    match how {
        Construction::Value => format!("{class}({list})"),
        Construction::Braces => format!("{class}{{{list}}}"),
        Construction::New => format!("new {class}({list})"),
        Construction::SharedPtr => format!("std::shared_ptr<{class}>(new {class}({list}))"),
        Construction::Counted { template, make, as_shared } => {
            let made = match make {
                Some(make) => format!("({template}<{class}>::{make}({list}))"),
                None => format!("{template}<{class}>(new {class}({list}))"),
            };
            if *as_shared { format!("tenon::as_shared({made})") } else { made }
        }
    }
}
