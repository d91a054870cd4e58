//! The C++ half of a subclass: a class whose virtual methods call Rust.

use crate::api::{Forwarder, Overridden, Override, Subclass};

pub(super) fn definition(subclass: &Subclass) -> String {
    let Forwarder { name, base, methods, fields, .. } = &subclass.forwarder;
    let overrides = subclass.methods.iter().enumerate().map(method);
    let protected = methods.iter().map(|(name, qualified)| {
        format!(
            "    template <class Self, class... Arguments> static decltype(auto) tenon_protected_{name}(Self& self, \
             Arguments&&... arguments) {{ return self.{qualified}(std::forward<Arguments>(arguments)...); }}\n"
        )
    });
    let methods: String =
        overrides.chain(protected).chain(fields.iter().map(|it| format!("    using {it};\n"))).collect();
    let constructor = format!(
        "template <class... Arguments> explicit {name}(tenon::Callback overrides, Arguments&&... arguments) : \
         {base}(std::forward<Arguments>(arguments)...), tenon_overrides(std::move(overrides)) {{}}"
    );
    format!("struct {name} final : {base} {{\n    tenon::Callback tenon_overrides;\n    {constructor}\n{methods}}};\n")
}

/// The override, and a public way to the base's body if there is one.
fn method((index, method): (usize, &Override)) -> String {
    let Overridden { name, qualified, parameters, result, kept, qualifiers, is_const, noexcept } = &method.cpp;
    let parameters = || parameters.iter().enumerate();
    let declared = parameters().map(|(at, ty)| format!("tenon::Same<{ty}> a{at}")).collect::<Vec<_>>().join(", ");
    let passed: Vec<_> = parameters().map(|(at, ty)| format!("std::forward<{ty}>(a{at})")).collect();
    let arguments = [&[format!("{index}, *this")], &passed[..]].concat().join(", ");
    let (noexcept, constant) = (if *noexcept { " noexcept" } else { "" }, if *is_const { " const" } else { "" });
    let (mut code, mut call) =
        (String::new(), format!("tenon_overrides.call<{}>({arguments})", method.callback.codecs()));
    if let Some(kept) = kept {
        code += &format!("    tenon::Returned<{kept}> tenon_returned_{index};\n");
        call = format!("tenon_returned_{index}.keep({call})");
    }
    code +=
        &format!("    tenon::Same<{result}> {name}({declared}){qualifiers}{noexcept} override {{ return {call}; }}\n");
    if method.inherited.is_some() {
        code += &format!(
            "    tenon::Same<{result}> tenon_base_{index}({declared}){constant} {{ return this->{qualified}({}); }}\n",
            passed.join(", ")
        );
    }
    code
}
