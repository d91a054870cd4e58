//! Reads the lines of format 1, which give a reason only as a sentence.

use super::{Entry, FORMAT};
use crate::api::SkipCode::{self, *};

/// How each sentence starts, once the name in backquotes that may open it is taken off.
const OPENINGS: [(&str, SkipCode); 32] = [
    ("skipped by the preset", ByPreset),
    ("the preset keeps it", Private),
    ("the preset's `", MisappliedRule),
    ("not exported: the header defines it", NeedsShim),
    ("not exported", NotExported),
    ("does not compile", DoesNotCompile),
    ("it is no C function", NeedsShim),
    ("crosses as one of Rust's", RustType),
    ("cannot be named", Unnameable),
    ("has no way across", UnsupportedType),
    ("this operator means nothing", UnsupportedDeclaration),
    ("variable templates", UnsupportedDeclaration),
    ("enumerators are reached", UnsupportedDeclaration),
    ("this specialisation", UnsupportedDeclaration),
    ("a concept", UnsupportedDeclaration),
    ("a friend", UnsupportedDeclaration),
    ("no call to this friend", UnsupportedDeclaration),
    ("a class's `using`", UnsupportedDeclaration),
    ("is only declared", Incomplete),
    ("has no destructor", NotOwnable),
    ("the class is abstract", Abstract),
    ("it may keep a pointer", KeepsTemporary),
    ("its `", CannotBorrow),
    ("it is thread-local", ThreadLocal),
    ("no instance of this template", NoInstances),
    ("a call is ambiguous", Ambiguous),
    ("a macro of the same name", HiddenByMacro),
    ("what it names is not bound", NamesNothing),
    ("the module has an item", NameTaken),
    ("its value depends", DependsOnCompiler),
    ("the macro takes arguments", FunctionLikeMacro),
    ("the macro is neither", NotConstant),
];

pub(super) fn migrated(entry: Entry) -> Entry {
    let (mut sentence, mut needs) = (entry.skipped.as_deref().unwrap_or_default(), None);
    while let Some((name, reason)) = sentence.strip_prefix("needs `").and_then(|rest| rest.split_once("`: ")) {
        (sentence, needs) = (reason, Some(name));
    }
    let (subject, rest) = sentence.strip_prefix('`').and_then(|rest| rest.split_once("` ")).unzip();
    let opens = |(opening, _): &&(&str, SkipCode)| rest.unwrap_or(sentence).starts_with(opening);
    let code = OPENINGS.iter().find(opens).map(|&(_, code)| code);
    let needs = subject.filter(|_| matches!(code, Some(NotOwnable | Incomplete))).or(needs).map(str::to_owned);
    Entry { code, needs, format: FORMAT, ..entry }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(skipped: Option<&str>) -> (Option<SkipCode>, Option<String>) {
        let line = serde_json::json!({
            "cpp": "f", "signature": "void f()", "kind": "function", "rust": null, "skipped": skipped, "format": 1
        });
        let entry = Entry::parse(&line.to_string()).unwrap();
        assert_eq!(entry.skipped.as_deref(), skipped);
        (entry.code, entry.needs)
    }

    #[test]
    fn a_sentence_gives_its_code_and_what_it_needs() {
        let cases = [
            ("not exported: f()", NotExported, None),
            ("skipped by the preset: it does not compile: `x` is only declared", ByPreset, None),
            ("`std::regex` has no way across in this position", UnsupportedType, None),
            ("`Db` has no destructor that Rust can call", NotOwnable, Some("Db")),
            ("needs `A::f`: needs `B<int>`: skipped by the preset: internal", ByPreset, Some("B<int>")),
            ("needs `A::f`: `Impl` is only declared", Incomplete, Some("Impl")),
            ("its `int&` may point into a temporary or into shared state", CannotBorrow, None),
        ];
        for (sentence, code, needs) in cases {
            assert_eq!(read(Some(sentence)), (Some(code), needs.map(str::to_owned)), "{sentence}");
        }
        assert_eq!(read(None), (None, None));
    }
}
