//! The library's macros, and which of them are safe to put in a probe.

use std::collections::{BTreeMap, BTreeSet};

use clang_sys::*;

use super::clang::Cursor;
use super::headers::Standing;
use super::importer::Importer;
use super::probe::{Constant, Probe};
use crate::model::{Macro, Meaning, Scope};

/// These would end the probe early, act on the compiler, or depend on where or when they are used.
const UNPROBEABLE: [&str; 20] = [
    ";",
    "{",
    "}",
    "_Pragma",
    "__FILE__",
    "__FILE_NAME__",
    "__BASE_FILE__",
    "__LINE__",
    "__INCLUDE_LEVEL__",
    "__func__",
    "__FUNCTION__",
    "__PRETTY_FUNCTION__",
    "__builtin_FILE",
    "__builtin_FUNCTION",
    "__builtin_LINE",
    "__COUNTER__",
    "__DATE__",
    "__TIME__",
    "__TIMESTAMP__",
    "__VERSION__",
];

/// Whether a macro, and every macro that it uses, is balanced and harmless.
fn is_probeable(name: &str, all: &BTreeMap<String, Cursor>, visited: &mut BTreeSet<String>) -> bool {
    let Some(definition) = all.get(name).filter(|_| visited.insert(name.to_owned())) else { return true };
    let mut open = Vec::new();
    let tokens = definition.tokens();
    let sound = tokens.iter().skip(1).all(|token| match token.as_str() {
        "(" | "[" => {
            open.push(token.as_str());
            true
        }
        ")" => open.pop() == Some("("),
        "]" => open.pop() == Some("["),
        token => !UNPROBEABLE.contains(&token) && is_probeable(token, all, visited),
    });
    sound && open.is_empty()
}

impl Importer<'_> {
    pub(super) fn macros(&mut self, top: &[Cursor]) {
        // The last definition is the one that callers see.
        let all: BTreeMap<_, _> = top
            .iter()
            .filter(|cursor| cursor.kind() == CXCursor_MacroDefinition)
            .map(|&cursor| (cursor.name(), cursor))
            .collect();
        let namespaces = &self.preset.namespaces;
        let least = if namespaces.is_empty() || namespaces.contains(&Vec::new()) {
            Standing::Library
        } else {
            Standing::Listed
        };
        for (name, &cursor) in &all {
            if self.headers.of(cursor).standing < least {
                continue;
            }
            let decl = self.decl(cursor, &Scope::Namespace(Vec::new()));
            let meaning = if cursor.is_function_like() { Meaning::FunctionLike } else { Meaning::Other };
            if meaning == Meaning::Other && cursor.tokens().len() > 1 && is_probeable(name, &all, &mut BTreeSet::new())
            {
                let index = self.model.macros.len();
                self.probes.extend([Probe::Expansion(index), Probe::Value(Constant::Macro(index))]);
            }
            self.model.macros.push(Macro { decl, meaning });
        }
    }
}
