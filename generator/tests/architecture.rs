//! The rules of docs/architecture.md that the compiler cannot enforce, checked on the generator's source.

use std::fs;
use std::path::Path;

use quote::ToTokens;
use regex_lite::Regex;
use syn::visit::{self, Visit};
use walkdir::WalkDir;

/// Each may import only those before it.
const MODULES: [&str; 19] = [
    "error", "files", "model", "rust", "protobuf", "preset", "passing", "api", "parse", "evidence", "bind", "emit",
    "verify", "write", "warnings", "pipeline", "bindings", "audit", "cli",
];
const STEPS_OF_BIND: [&str; 9] =
    ["guesses", "rules", "types", "safety", "names", "signature", "c_api", "suggestions", "items"];
/// Modules that are in order, and must still know nothing of each other.
const STRANGERS: [(&str, &str); 4] = [("evidence", "parse"), ("bind", "parse"), ("emit", "bind"), ("verify", "bind")];

/// The path and the text of each Rust file below `src/folder`, but for unit tests and their samples.
fn sources(folder: &str) -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder);
    let mut found = Vec::new();
    for entry in WalkDir::new(&root).sort_by_file_name().into_iter().map(Result::unwrap) {
        let path = entry.path().strip_prefix(&root).unwrap().to_str().unwrap().to_owned();
        if path.ends_with(".rs") && !path.ends_with("tests.rs") && path != "sample.rs" {
            let text = fs::read_to_string(entry.path()).unwrap();
            found.push((path, text.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned()));
        }
    }
    assert!(found.len() > 10, "{} has too few files", root.display());
    found
}

/// The first names of the paths that follow `prefix` in a text, as in `prefix::a::b` and `prefix::{a, b::c}`.
fn names_after(prefix: &str, text: &str) -> Vec<String> {
    let paths = Regex::new(&format!(r"\b{prefix}::(\{{[^;]*\}}|\w+)")).unwrap();
    let first_name = Regex::new(r"(?:^|[{,]\s*)(\w+)").unwrap();
    let groups = paths.captures_iter(text).map(|found| found[1].to_owned());
    groups
        .flat_map(|group| first_name.captures_iter(&group).map(|name| name[1].to_owned()).collect::<Vec<_>>())
        .collect()
}

/// The imports among the modules of a folder, each as a file, its module, and the module that it imports.
fn imports(folder: &str, prefix: &str, modules: &[&str]) -> Vec<(String, String, String)> {
    let mut found = Vec::new();
    for (path, text) in sources(folder).into_iter().filter(|(path, _)| path != "lib.rs" && path != "mod.rs") {
        let own = path.split(['/', '.']).next().unwrap().to_owned();
        assert!(modules.contains(&&*own), "`{own}` needs a place in the order, here and in docs/architecture.md");
        let mut used = names_after(prefix, &text);
        if path == format!("{own}/mod.rs") || path == format!("{own}.rs") {
            used.extend(names_after("super", &text));
        }
        used.retain(|name| modules.contains(&name.as_str()) && *name != own);
        found.extend(used.into_iter().map(|name| (path.clone(), own.clone(), name)));
    }
    assert!(found.len() > modules.len(), "too few imports were found in src/{folder}");
    found
}

fn assert_in_order(folder: &str, prefix: &str, order: &[&str]) {
    let position = |name: &str| order.iter().position(|known| *known == name);
    for (path, own, used) in imports(folder, prefix, order) {
        assert!(position(&used) < position(&own), "{path} imports `{used}`, which comes after `{own}`");
    }
}

#[test]
fn a_module_imports_only_those_before_it() {
    assert_in_order("", "crate", &MODULES);
    for (path, own, used) in imports("", "crate", &MODULES) {
        assert!(!STRANGERS.contains(&(&own, &used)), "{path} imports `{used}`: they should meet in `model` or `api`");
    }
}

#[test]
fn a_step_of_bind_imports_only_those_before_it() {
    assert_in_order("bind", "crate::bind", &STEPS_OF_BIND);
}

/// Counts the `match`es on a `Form`, and those of them that have an arm for any form.
#[derive(Default)]
struct FormMatches {
    all: usize,
    with_wildcard: usize,
}

impl Visit<'_> for FormMatches {
    fn visit_expr_match(&mut self, found: &syn::ExprMatch) {
        let is_on_form = matches!(&*found.expr, syn::Expr::MethodCall(call) if call.method == "form");
        let patterns: Vec<_> = found.arms.iter().map(|arm| arm.pat.to_token_stream().to_string()).collect();
        if is_on_form || patterns.iter().any(|pattern| pattern.starts_with("Form ::") || pattern == "Plain") {
            let takes_any = |pattern: &String| pattern.chars().all(|c| c == '_' || c.is_lowercase());
            self.all += 1;
            self.with_wildcard += usize::from(patterns.iter().any(takes_any));
        }
        visit::visit_expr_match(self, found);
    }
}

fn form_matches(text: &str) -> FormMatches {
    let mut matches = FormMatches::default();
    matches.visit_file(&syn::parse_file(text).unwrap());
    matches
}

#[test]
fn every_match_on_a_form_lists_them_all() {
    let careless = "fn f() { match types.form(ty) { Time => 1, _ => 0 }; match form { Form::Time => 1, other => 0 }; }";
    assert_eq!(form_matches(careless).with_wildcard, 2);

    let mut count = 0;
    for (path, text) in sources("bind") {
        let matches = form_matches(&text);
        assert_eq!(matches.with_wildcard, 0, "bind/{path} has a `match` on a form that a new form would slip through");
        count += matches.all;
    }
    assert!(count > 10);
}

#[test]
fn the_generator_names_no_vendor() {
    let vendor = Regex::new("(?i)torch|tensorflow|cuda|opencv").unwrap();
    for (path, text) in sources("") {
        assert!(!vendor.is_match(&text), "{path} names a vendor, which only a preset may");
    }
}
