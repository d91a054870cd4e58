//! The rules that `init` and `generate` suggest work as they are printed.

use crate::cargo::{cargo, user_of_demo};
use crate::project::{Project, assert_has};

const LIBRARY: &str = r#"#include "demo.h"
namespace demo {
Status check(int code) { return Status(code); }
Status put(Table* table, Text) { return ++table->rows, Status(); }
Status open(Text name, Table** table) { return *table = new Table{{name.data(), name.size()}}, Status(); }
Status count_rows(const Table* table, long* total) { return *total = table->rows, Status(); }
StatusOr<int> parse(Text digits) { return std::stoi(std::string(digits.data(), digits.size())); }
Fault fill(int level) { return level > 9 ? FAULT_FULL : FAULT_OK; }
int sum(View<int> numbers) { int all = 0; for (int number : numbers) all += number; return all; }
Ref<Page> first_page() { return new Page; }
Picture blank() { return {}; }
Table* new_table() { return new Table; }
void tableclose(Table* table) { delete table; }
long count_all(const Table* first, std::size_t count) { return first[count - 1].rows; }
}"#;

const PROGRAM: &str = r#"#![forbid(unsafe_code)]
fn main() -> Result<(), demo::runtime::Error> {
    let failure = demo::check(5).unwrap_err();
    assert_eq!((failure.to_string().as_str(), failure.code()), ("failure 5", Some(5)));
    assert_eq!(demo::fill(10).unwrap_err().to_string(), "full");
    assert_eq!((demo::parse("42")?, demo::sum(&[1, 2, 3])?), (42, 6));
    assert_eq!(demo::first_page()?.unwrap().number(), 4);
    let mut table = demo::open("first")?;
    demo::put(&mut table, "key")?;
    assert_eq!((demo::count_rows(&table)?, demo::count_rows(&demo::new_table()?.unwrap())?), (3, 2));
    assert_eq!(demo::count_all(&[&*demo::new_table()?.unwrap(), &*table])?, 3);
    Ok(())
}"#;

fn project() -> Project {
    let project = Project::empty();
    project.put("demo.h", include_str!("suggestions.h"));
    project.put("library.cpp", LIBRARY);
    project.shell("$CXX -c -fPIC library.cpp; ar rcs liblibrary.a library.o");
    let printed = project.tenon("init demo --header demo.h --library liblibrary.a --trust").exits(0).stdout;
    assert_has(&printed, &["Suggested rules in its comments"]);
    project
}

/// The preset that `init` wrote, and its suggestions without their comment marks.
fn split(project: &Project) -> (String, String) {
    let preset = project.text("demo/preset.toml");
    let (own, comments) = preset.split_once("# Uncomment those that are true.\n").unwrap();
    (own.to_owned(), comments.lines().map(|line| line.strip_prefix("# ").unwrap_or(line).to_owned() + "\n").collect())
}

#[test]
fn the_rules_in_a_new_presets_comments_make_its_program_safe() {
    let project = project();
    let (own, suggested) = split(&project);
    assert!(suggested.starts_with("\n# 4 calls: `demo::Status` becomes a `Result`"), "{suggested}");
    assert_has(&suggested, &["match = \"demo::Picture\"\nhandle = true"]);
    assert!(!suggested.contains("unpack") && !suggested.contains("new_page"), "{suggested}");
    project.put("demo/preset.toml", &(own + &suggested));
    let generated = project.tenon("generate demo").exits(0);
    assert!(!generated.stderr.contains("warning"), "{}", generated.stderr);
    assert_eq!(project.reported("demo::tableclose")["safety"], "unsafe");
    user_of_demo(&project, "suggested", PROGRAM);
    cargo(&project, "app", "run");
}

#[test]
fn generate_prints_the_best_rules_that_the_preset_does_not_have() {
    let project = project();
    let preview = || project.tenon("generate demo --preview").exits(0).stdout;
    let printed = preview();
    assert!(printed.contains("wait in the preset's comments") && !printed.contains("[[rule]]"), "{printed}");

    project.put("demo/preset.toml", &split(&project).0);
    let printed = preview();
    let rules = &printed[printed.find("\n# ").unwrap()..];
    let calls = rules.lines().filter_map(|line| line.strip_prefix("# ")?.split(' ').next()?.parse::<usize>().ok());
    let calls = Vec::from_iter(calls);
    assert!(calls.len() == 5 && calls.is_sorted_by(|a, b| a >= b), "{printed}");
    project.append("demo/preset.toml", rules);
    let printed = preview();
    assert!(printed.contains("[[rule]]") && !printed.contains("demo::Status\""), "{printed}");
}
