//! One callable's C++ function.

use std::collections::BTreeSet;

use super::call;
use super::shims::digest;
use crate::api::{Anchor, Call, Callable, DefaultArgument, Occupant, Parameter, Precondition, Protection, Role};
use crate::passing::{Needs, Way};
use crate::preset::Status;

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
        let is_checked = callable.status.is_some()
            || !callable.preconditions.is_empty()
            || !callable.protection.needs_vacant.is_empty();
        let returns = match callable.yields()[..] {
            _ if !callable.noexcept || is_checked || needs.has(Needs::THROWS) => Returns::Failure,
            [only] if callable.result.is_some() && only.is_returnable() => Returns::Result,
            _ => Returns::Nothing,
        };
        Self { needs, returns }
    }
}

/// The shim's parameters and statements, as far as the C++ function's parameters give them.
#[derive(Default)]
struct Frame {
    inputs: Vec<String>,
    /// Where results go.
    outputs: Vec<String>,
    before: Vec<String>,
    arguments: Vec<String>,
    after: Vec<String>,
}

/// Whether a conversion may fail after a result has been stored, which must then be freed.
fn fails_late(callable: &Callable) -> bool {
    let writes_back = callable.inputs().any(|parameter| parameter.way.sent().has(Needs::ALLOCATE));
    writes_back || callable.yields().iter().skip(1).any(|way| way.received().has(Needs::THROWS))
}

fn wire_name(index: usize) -> String {
    format!("a{index}")
}

impl Frame {
    /// Comes right after the result has been stored at `out`. It is declared first, so that it is destroyed last.
    fn guard(&mut self, out: &str, way: &Way) {
        let allocate = if way.received().has(Needs::ALLOCATE) { "allocate" } else { "nullptr" };
        self.before.insert(0, format!("tenon::Undo<{}> {out}_undo{{{allocate}}};", way.codec()));
        self.after.push(format!("{out}_undo.stored = {out};"));
    }

    fn add(&mut self, name: String, Parameter { way, role, .. }: &Parameter) {
        if let Role::Out { cpp, pointer } = role {
            self.outputs.push(format!("{}::Out* {name}_out", way.codec()));
            self.before.push(format!("tenon::Same<{cpp}> {name}{{}};"));
            self.after.push(way.store(&format!("{name}_out"), &format!("std::move({name})")));
            self.arguments.push(if *pointer { format!("std::addressof({name})") } else { name });
        } else {
            self.inputs.push(format!("{} {name}", way.codec()));
            self.before.extend(way.declare(&name));
            let argument = way.argument(&name);
            self.arguments.push(if *role == Role::Constant {
                format!("tenon::constant({argument})")
            } else {
                argument
            });
        }
    }

    fn of(callable: &Callable, Protocol { needs, returns }: &Protocol) -> Self {
        let mut frame = Self::default();
        frame.inputs.extend(callable.receiver.iter().map(|receiver| format!("tenon::Ref<{}> self", receiver.cpp)));
        if let Some(way) = callable.result.as_ref().filter(|_| *returns != Returns::Result) {
            frame.outputs.push(format!("{}::Out* out", way.codec()));
        }
        if needs.has(Needs::SCRATCH) || callable.attaches {
            frame.before.push("tenon::Scratch scratch;".into());
        }
        let needs_guard = |way: &&Way| fails_late(callable) && !way.is_returnable();
        if let Some(way) = callable.result.as_ref().filter(needs_guard) {
            frame.guard("out", way);
        }
        for (index, parameter) in callable.parameters.iter().enumerate() {
            frame.add(wire_name(index), parameter);
            if parameter.is_out() && needs_guard(&&parameter.way) {
                frame.guard(&format!("{}_out", wire_name(index)), &parameter.way);
            }
        }
        frame.outputs.extend(needs.has(Needs::ALLOCATE).then(|| "tenon::Allocate allocate".into()));
        frame.after.extend(callable.anchor.map(|Anchor { whole, parts }| {
            let out = |index| format!("{}_out", wire_name(index));
            format!("tenon::anchor({}, {});", whole.map_or("out".into(), out), out(parts))
        }));
        frame.after.extend(callable.attaches.then(|| "tenon::attach(out, scratch);".into()));
        frame.after.extend((*returns == Returns::Failure).then(|| "return nullptr;".into()));
        frame
    }
}

/// A rule's C++, with what each mark stands for.
fn filled(callable: &Callable, marked: &Precondition) -> String {
    let Precondition { condition, object, arguments, defaults, members, .. } = marked;
    let mut code = object.as_ref().map_or_else(|| condition.clone(), |it| condition.replace("{}", &call::object(it)));
    for (index, parameter) in callable.parameters.iter().enumerate() {
        for (mark, _) in arguments.iter().filter(|(_, name)| *name == parameter.name) {
            let (way, wire) = (&parameter.way, wire_name(index));
            let argument = match parameter.role {
                Role::Out { pointer: true, .. } => format!("std::addressof({wire})"),
                Role::Out { pointer: false, .. } => wire,
                _ => way.in_place(&wire).unwrap_or_else(|| way.argument(&wire)),
            };
            code = code.replace(mark, &argument);
        }
    }
    for (index, member) in members.iter().enumerate() {
        code = code
            .replace(&format!("{{m{}}}", index + 1), &format!("tenon::tenon_field(tenon::{}())", field_tag(member)));
    }
    for DefaultArgument { mark, ty, value, namespace } in defaults {
        let opened = |depth| format!("using namespace ::{}; ", namespace[..depth].join("::"));
        let usings: String = (1..=namespace.len()).map(opened).collect();
        code = code.replace(mark, &format!("[]() -> {ty} {{ {usings}return {value}; }}()"));
    }
    code.replace("{name}", &format!("R\"({})\"", callable.docs.alias))
}

fn check(callable: &Callable, precondition: &Precondition) -> String {
    let message = format!("`{}` needs {}", callable.docs.alias, precondition.text).replace(['\n', '\r'], " ");
    format!("if (!({})) tenon::refuse(R\"tenon({message})tenon\");", filled(callable, precondition))
}

fn field_tag(member: &str) -> String {
    format!("TenonField{:012x}", digest(member))
}

/// Lets checks read fields that are private. Several shims in a file may ask for one.
fn field_accessors(callable: &Callable) -> String {
    let members: BTreeSet<_> = callable.preconditions.iter().flat_map(|check| &check.members).collect();
    let accessor = |member: &String| {
        let tag = field_tag(member);
        format!("#ifndef HAS_{tag}\n#define HAS_{tag}\nTENON_FIELD({tag}, {member})\n#endif\n")
    };
    members.into_iter().map(accessor).collect()
}

/// The statements that keep callbacks from changing an object which is in use.
fn occupation(callable: &Callable) -> Vec<String> {
    let object =
        |occupant: &Occupant| match callable.parameters.iter().position(|it| Some(&it.name) == occupant.as_ref()) {
            Some(index) => format!("*{}.object", wire_name(index)),
            None => "self.lift()".to_owned(),
        };
    let message = format!("`{}` would change an object that an outer call is still using", callable.docs.alias);
    let Protection { occupies, needs_vacant, .. } = &callable.protection;
    let refusals =
        needs_vacant.iter().map(|it| format!("tenon::Occupied::refuse({}, R\"tenon({message})tenon\");", object(it)));
    let marks =
        occupies.iter().enumerate().map(|(at, it)| format!("const tenon::Occupied occupied{at}({});", object(it)));
    refusals.chain(marks).collect()
}

/// In a lambda, the status is read while the call's temporaries are still alive.
fn reading_status(callable: &Callable, status: &Status, call: &str, after: Vec<String>) -> Vec<String> {
    let of = |expression: &String| expression.replace("{}", "status");
    let code: String = status.code.iter().map(|code| format!(", static_cast<std::int64_t>({})", of(code))).collect();
    let check = format!("if (!({})) return tenon::failed(status, {}{code});", of(&status.ok), of(&status.message));
    let value = status.value.as_ref().map(|value| value.replace("{}", "std::move(status)"));
    let store = callable.result.as_ref().zip(value).map(|(way, value)| way.store("out", &value));
    let body = [check].into_iter().chain(store).chain(after).map(|line| format!("    {line}"));
    let open = "return [&](auto&& status) -> tenon::Failure* {".to_owned();
    [open].into_iter().chain(body).chain([format!("}}({call});")]).collect()
}

pub(super) fn code(callable: &Callable, call: &Call, symbol: &str) -> String {
    if let Call::Convert(..) = call {
        let expression = call::expression(call, &[callable.parameters[0].way.codec()]);
        return format!(
            "TENON_SHIM void {symbol}(tenon::Conversion* wire, void* local) {{\n    {expression}(wire, local);\n}}\n"
        );
    }
    let protocol = Protocol::of(callable);
    let Frame { inputs, outputs, before: mut lines, arguments, after } = Frame::of(callable, &protocol);
    lines.splice(
        ..0,
        callable.protection.locks.then(|| "const tenon::Lock lock;".to_owned()).into_iter().chain(occupation(callable)),
    );
    lines.extend(callable.preconditions.iter().map(|precondition| check(callable, precondition)));
    let Protection { guards, replacement, .. } = &callable.protection;
    lines.extend(guards.iter().enumerate().map(|(at, it)| format!("const auto guard{at} = {};", filled(callable, it))));
    let call = call::expression(call, &arguments);
    let call =
        replacement.as_ref().map_or(call.clone(), |it| format!("({})", filled(callable, it).replace("{call}", &call)));
    match (&callable.status, &callable.result) {
        (Some(status), _) => lines.extend(reading_status(callable, status, &call, after)),
        (None, Some(_)) if protocol.returns == Returns::Result => lines.push(format!("return {call};")),
        (None, Some(way)) => lines.extend([way.store("out", &call)].into_iter().chain(after)),
        (None, None) => lines.extend([format!("{call};")].into_iter().chain(after)),
    }

    let body: String = lines.iter().map(|line| format!("    {line}\n")).collect();
    let head = format!("{symbol}({}) noexcept", [inputs, outputs].concat().join(", "));
    field_accessors(callable)
        + &match (protocol.returns, &callable.result) {
            (Returns::Failure, _) => {
                format!(
                    "TENON_SHIM tenon::Failure* {head} try {{\n{body}}} catch (...) {{ return tenon::caught(); }}\n"
                )
            }
            (Returns::Result, Some(way)) => format!("TENON_SHIM {}::Out {head} {{\n{body}}}\n", way.codec()),
            (Returns::Result | Returns::Nothing, _) => format!("TENON_SHIM void {head} {{\n{body}}}\n"),
        }
}
