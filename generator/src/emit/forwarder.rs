//! The C++ half of a subclass: a class whose virtual methods call Rust.

use crate::api::{Forwarder, Overridden, Override, Subclass};

pub(super) fn definition(subclass: &Subclass) -> String {
    let Forwarder { name, base, .. } = &subclass.forwarder;
    let methods: String = subclass.methods.iter().enumerate().map(method).collect();
    let constructor = format!(
        "template <class... Arguments> explicit {name}(tenon::Callback overrides, Arguments&&... arguments) : \
         {base}(std::forward<Arguments>(arguments)...), tenon_overrides(std::move(overrides)) {{}}"
    );
    format!("struct {name} final : {base} {{\n    tenon::Callback tenon_overrides;\n    {constructor}\n{methods}}};\n")
}

/// The override, and a public way to the base's body if there is one.
fn method((index, method): (usize, &Override)) -> String {
    let Overridden { name, qualified, parameters, result, qualifiers, is_const, noexcept } = &method.cpp;
    let parameters = || parameters.iter().enumerate();
    let declared = parameters().map(|(at, ty)| format!("tenon::Same<{ty}> a{at}")).collect::<Vec<_>>().join(", ");
    let passed: Vec<_> = parameters().map(|(at, ty)| format!("std::forward<{ty}>(a{at})")).collect();
    let arguments = [&[format!("{index}, *this")], &passed[..]].concat().join(", ");
    let (noexcept, constant) = (if *noexcept { " noexcept" } else { "" }, if *is_const { " const" } else { "" });
    let mut code = format!(
        "    tenon::Same<{result}> {name}({declared}){qualifiers}{noexcept} override {{ return tenon_overrides.call<{}>({arguments}); }}\n",
        method.callback.codecs()
    );
    if method.inherited.is_some() {
        code += &format!(
            "    tenon::Same<{result}> tenon_base_{index}({declared}){constant} {{ return this->{qualified}({}); }}\n",
            passed.join(", ")
        );
    }
    code
}
