//! Says what is wrong with headers that do not compile.

use super::clang::{Diagnostic, Unit};
use super::input::Input;
use crate::error::{Error, Result};

const SHOWN_COLUMNS: usize = 300;

/// Fails if the headers themselves do not compile.
pub(super) fn refuse_errors(errors: &[Diagnostic], input: &Input) -> Result<()> {
    if let Some(missing) = errors.iter().find(|error| error.message.contains("file not found")) {
        let wanted_by = if Unit::is_main(&missing.file) {
            input.preset.path.display().to_string()
        } else {
            format!("{}:{}", missing.file, missing.line)
        };
        let searched: String = input.include_dirs.iter().map(|dir| format!("{}, ", dir.display())).collect();
        let header = missing.message.split('\'').nth(1).unwrap_or(&missing.message);
        return Err(Error::new(format!(
            "{wanted_by}: cannot find the header `{header}` in {searched}the system's folders"
        ))
        .remedy("install the library's development package, or add its folder to `include` under [native]"));
    }
    let Some(first) = errors.first() else { return Ok(()) };
    let source = std::fs::read(&first.file).unwrap_or_default();
    if source.contains(&0) {
        return Err(Error::new(format!("the headers do not compile\n{} is not text", first.file))
            .remedy("name a header in its place; if it is one, save it as UTF-8"));
    }
    let text = String::from_utf8_lossy(&source)
        .lines()
        .nth(first.line.saturating_sub(1) as usize)
        .unwrap_or_default()
        .trim()
        .chars()
        .take(SHOWN_COLUMNS)
        .collect::<String>();
    let place = match first.file.as_str() {
        "" => "the compiler's flags".to_owned(),
        file if Unit::is_main(file) => format!("the end of {}", input.preset.headers.join(", ")),
        file => format!("{file}:{}:{}", first.line, first.column),
    };
    let more = if errors.len() > 1 { format!("\n(and {} more errors)", errors.len() - 1) } else { String::new() };
    Err(Error::new(format!("the headers do not compile\n{place}: {}\n    {}{more}", first.message, text))
        .remedy("fix the header, or give it the `standard` and `defines` that it needs under [native]"))
}
