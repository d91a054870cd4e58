//! What parameters are called.

use super::namer::Namer;
use crate::model::Parameter;
use crate::rust::snake;

/// What the body of a generated function calls its own locals.
const LOCALS: [&str; 9] = ["arena", "item", "overrides", "shim", "slot", "status", "this", "value_", "wire"];

/// Distinct Rust names for a function's parameters.
pub(crate) fn parameter_names(parameters: &[Parameter], reserved: &[&str]) -> Vec<String> {
    let mut namer = Namer::reserving(LOCALS.into_iter().chain(reserved.iter().copied()));
    let name = |(index, parameter): (usize, &Parameter)| {
        let written = parameter.name.trim_start_matches('_');
        let is_usable = written.starts_with(|c: char| !c.is_ascii_digit());
        let word = if is_usable { snake(written) } else { format!("arg{index}") };
        namer.invent(&[word.clone(), word + "_"])
    };
    parameters.iter().enumerate().map(name).collect()
}

/// For the `...` after parameters of these names.
pub(crate) fn variadic_name(others: &[String]) -> String {
    Namer::reserving(others.iter().map(String::as_str)).invent(&["arguments".into(), "variable_arguments".into()])
}
