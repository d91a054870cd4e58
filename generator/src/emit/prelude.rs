//! What a file of shims has between its `#include`s and its first shim.

use std::collections::BTreeSet;

use crate::api::{Definition, Message, Support};
use crate::preset::Gate;

/// For a file that has the features of `gate`.
pub(super) fn code(support: &Support, gate: Gate) -> String {
    let handlers: String = support.messages.iter().filter(|message| gate.covers(message.gate)).map(handler).collect();
    let body = match handlers.as_str() {
        "" => "return caught_any();".to_owned(),
        _ => format!("try {{\n        throw;\n    }}{handlers} catch (...) {{\n        return caught_any();\n    }}"),
    };
    // Many classes may ask for one definition.
    let usable = support.definitions.iter().filter(|(needs, _)| gate.covers(*needs));
    let distinct: BTreeSet<_> = usable.map(|(needs, item)| (*needs, definition(item))).collect();
    let definitions: String = distinct.into_iter().map(|(_, code)| code).collect();
    let undefined: String = support.shadowed.iter().map(|name| format!("#undef {name}\n")).collect();
    format!("{undefined}static tenon::Failure* tenon::caught() noexcept {{\n    {body}\n}}\n{definitions}")
}

fn handler(Message { class, expression, .. }: &Message) -> String {
    format!(
        " catch (const {class}& error) {{\n        return caught_as({});\n    }}",
        expression.replace("{}", "error")
    )
}

fn definition(item: &Definition) -> String {
    match item {
        Definition::Header(text) => (*text).to_owned(),
        Definition::Retainer { name, retain } => {
            let make = retain.as_ref().map_or_else(|| "Counted".to_owned(), |retain| format!("Counted::{retain}"));
            let from = format!("static Counted from(Object* object) {{ return {make}(object); }}");
            format!("struct {name} {{ template <class Counted, class Object> {from} }};\n")
        }
        Definition::Destruction { class, locks, is_ordered, has_closures } => format!(
            "namespace tenon {{ constexpr Destruction destruction(Destruction, const volatile Same<{class}>*) \
             {{ return {{{locks}, {is_ordered}, {has_closures}}}; }} }}\n"
        ),
        Definition::Holding { class, expression } => format!(
            "template <> struct tenon::Holding<{class}> {{ template <class T> static Held of(const T& object) \
             {{ return {}; }} }};\n",
            expression.replace("{}", "object")
        ),
        Definition::Deleter { name, class, expression } => {
            let call = expression.replace("{}", &format!("(*static_cast<{class}*>(object))"));
            format!("struct {name} {{ static void destroy(void* object) noexcept {{ {call}; }} }};\n")
        }
    }
}
