//! One callable's C++ function.

use crate::bind::api::{Callable, Precondition, Role};
use crate::passing::Needs;

/// What the two sides of a call must agree on.
pub(super) struct Protocol {
    pub needs: Needs,
    pub returns: Returns,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Returns {
    /// A failure, or null.
    Failure,
    /// The call's result, which otherwise goes to memory that Rust provides.
    Result,
    Nothing,
}

impl Protocol {
    pub fn of(callable: &Callable) -> Self {
        let sent = callable.inputs().map(|parameter| parameter.way.sent());
        let needs = Needs::all(sent.chain(callable.yields().iter().map(|way| way.received())));
        let is_checked = callable.status.is_some() || !callable.preconditions.is_empty();
        let returns = match callable.yields()[..] {
            _ if !callable.noexcept || is_checked || needs.has(Needs::THROWS) => Returns::Failure,
            [only] if callable.result.is_some() && only.is_returnable() => Returns::Result,
            _ => Returns::Nothing,
        };
        Self { needs, returns }
    }
}

pub(super) fn code(callable: &Callable, symbol: &str) -> String {
    let Protocol { needs, returns } = Protocol::of(callable);
    let returned = callable.result.as_ref().filter(|_| returns == Returns::Result);
    let mut parameters: Vec<_> = callable.receiver.iter().map(|receiver| format!("{} self", receiver.codec)).collect();
    let mut outs: Vec<_> =
        callable.result.iter().filter(|_| returned.is_none()).map(|way| format!("{}::Out* out", way.codec())).collect();
    let mut before: Vec<_> = (needs.has(Needs::SCRATCH) || callable.attaches)
        .then(|| "tenon::Scratch scratch;".to_owned())
        .into_iter()
        .collect();
    let (mut arguments, mut after) = (Vec::new(), Vec::new());
    for (index, parameter) in callable.parameters.iter().enumerate() {
        let (name, way) = (format!("a{index}"), &parameter.way);
        if let Role::Out { cpp, pointer } = &parameter.role {
            outs.push(format!("{}::Out* {name}_out", way.codec()));
            before.push(format!("tenon::Same<{cpp}> {name}{{}};"));
            arguments.push(if *pointer { format!("std::addressof({name})") } else { name.clone() });
            after.push(way.store(&format!("{name}_out"), &format!("std::move({name})")));
        } else {
            parameters.push(format!("{} {name}", way.codec()));
            before.extend(way.declare(&name));
            let argument = way.argument(&name);
            arguments.push(if parameter.role == Role::Constant {
                format!("tenon::constant({argument})")
            } else {
                argument
            });
        }
    }
    parameters.extend(outs);
    parameters.extend(needs.has(Needs::ALLOCATE).then(|| "tenon::Allocate allocate".to_owned()));
    after.extend(callable.attaches.then(|| "tenon::attach(out, scratch);".to_owned()));
    after.extend((returns == Returns::Failure).then(|| "return nullptr;".to_owned()));

    let call = format!("{}{}{}", callable.call.0, arguments.join(", "), callable.call.1);
    let store = |value: &str| callable.result.as_ref().map(|way| way.store("out", value));
    let mut lines = before;
    lines.extend(callable.preconditions.iter().map(|Precondition { code, text }| {
        let message = format!("`{}` needs {text}", callable.docs.alias).replace(['\n', '\r'], " ");
        format!("if (!({code})) throw std::invalid_argument(R\"tenon({message})tenon\");")
    }));
    match &callable.status {
        // In a lambda, the status is read while the call's temporaries are still alive.
        Some(status) => {
            let of = |expression: &String| expression.replace("{}", "status");
            let code =
                status.code.iter().map(|code| format!(", static_cast<std::int64_t>({})", of(code))).collect::<String>();
            lines.push("return [&](auto&& status) -> tenon::Failure* {".into());
            let check =
                format!("if (!({})) return tenon::failed(status, {}{code});", of(&status.ok), of(&status.message));
            let value = status.value.as_ref().and_then(|value| store(&value.replace("{}", "std::move(status)")));
            lines.extend([check].into_iter().chain(value).chain(after).map(|line| format!("    {line}")));
            lines.push(format!("}}({call});"));
        }
        None if returned.is_some() => lines.push(format!("return {call};")),
        None => lines.extend([store(&call).unwrap_or_else(|| format!("{call};"))].into_iter().chain(after)),
    }
    let body: String = lines.iter().map(|line| format!("    {line}\n")).collect();
    let parameters = parameters.join(", ");
    if returns == Returns::Failure {
        format!(
            "TENON_SHIM tenon::Failure* {symbol}({parameters}) noexcept try {{\n{body}}} catch (...) {{ return tenon::caught(); }}\n"
        )
    } else {
        let result = returned.map_or_else(|| "void".into(), |way| format!("{}::Out", way.codec()));
        format!("TENON_SHIM {result} {symbol}({parameters}) noexcept {{\n{body}}}\n")
    }
}
