//! Finds the C++ declaration behind a Rust function, as a rule would name it.

use std::collections::HashMap;
use std::fs;

use crate::api::Lock;
use crate::api::report::Entry;
use crate::emit::package::REPORT;
use crate::error::{Error, Result};
use crate::preset::{Audit, Preset};

#[derive(Clone)]
pub(crate) struct Origin {
    pub cpp: String,
    /// Its parameter list, if other functions have its name.
    overload: Option<String>,
}

pub(super) struct Origins {
    /// The C++ name for each signature in the report.
    names: HashMap<String, String>,
    /// The same for each Rust path.
    items: HashMap<String, String>,
    lock: Lock,
}

impl Origin {
    pub(super) fn is_excluded_by(&self, audit: &Audit) -> bool {
        audit.excludes(&self.cpp, self.overload.as_deref())
    }

    /// What a rule's `match` says for it.
    pub fn pattern(&self) -> String {
        format!("{}{}", self.cpp, self.overload.as_deref().unwrap_or_default())
    }
}

impl Origins {
    pub fn read(preset: &Preset) -> Result<Self> {
        let path = preset.output.join(REPORT);
        let report = fs::read_to_string(&path)
            .map_err(|error| Error::io("read", &path, error).remedy("run `tenon generate` first"))?;
        let entries: Vec<_> = report.lines().filter_map(Entry::parse).collect();
        let items = entries.iter().rev().filter_map(|entry| Some((entry.rust.clone()?, entry.cpp.clone()))).collect();
        let names = entries.into_iter().map(|entry| (entry.signature, entry.cpp)).collect();
        Ok(Self { names, items, lock: Lock::read(&preset.lock_path())? })
    }

    /// From the lines of a function's docs, one of which has its C++ signature and its header.
    pub fn find(&self, docs: impl Iterator<Item = String>, rust_name: &str) -> Option<Origin> {
        let line =
            docs.filter(|line| line.starts_with(" `") && line.ends_with("`.") && line.contains("`, in `")).last()?;
        let signature = line.split('`').nth(1)?;
        let cpp = self.names.get(signature).map_or_else(|| declared_name(signature), String::as_str);
        Some(Origin { cpp: cpp.to_owned(), overload: self.overload(cpp, rust_name) })
    }

    pub fn copy_constructor(&self, rust_class: &str) -> Option<Origin> {
        let class = self.items.get(rust_class)?;
        let name = class.split('<').next()?.rsplit("::").next()?;
        Some(Origin { cpp: format!("{class}::{name}"), overload: Some(format!("(const {class}&)")) })
    }

    /// The lock lists each form of each overload. That with all the parameters is `name` or `name_with`.
    fn overload(&self, cpp: &str, name: &str) -> Option<String> {
        let start = format!("{cpp}(");
        let forms = self.lock.names.starting_with(&start);
        let (own, others): (Vec<_>, Vec<_>) =
            forms.partition(|(_, form)| matches!(form.strip_prefix(name), Some("" | "_with")));
        let list = &own.iter().max_by_key(|(key, _)| key.len())?.0[cpp.len()..];
        (!others.is_empty()).then(|| list[..=list.rfind(')').unwrap_or_default()].to_owned())
    }
}

/// For a member of a class that is out of the preset's scope, and so not in the report.
fn declared_name(signature: &str) -> &str {
    let (mut depth, mut start) = (0, 0);
    for (at, c) in signature.char_indices() {
        match c {
            _ if signature[..at].ends_with("operator") => {
                return signature[start..].split('(').next().unwrap_or_default();
            }
            '<' => depth += 1,
            '>' => depth -= 1,
            ' ' | '&' | '*' if depth == 0 => start = at + 1,
            '(' if depth == 0 => return &signature[start..at],
            _ => {}
        }
    }
    &signature[start..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_found_among_types_and_template_arguments() {
        assert_eq!(declared_name("const Pair<int, F(int)> &a::B<int, 3>::get(int d) const"), "a::B<int, 3>::get");
        assert_eq!(declared_name("bool a::B::operator<(const B &other)"), "a::B::operator<");
        assert_eq!(declared_name("std::vector<long> a::B::sizes"), "a::B::sizes");
    }
}
