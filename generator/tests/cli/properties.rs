//! Random headers, from fixed seeds.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;
use serde_json::Value;

use crate::cargo::{cargo, user_of_demo};
use crate::project::Project;

/// A C++ type, and one of its values as Rust sends it and as Rust expects it back.
struct Sample {
    cpp: String,
    sent: String,
    expected: String,
}

fn same(cpp: &str, value: String) -> Sample {
    Sample { cpp: cpp.into(), sent: value.clone(), expected: value }
}

fn number(rng: &mut Rng) -> Sample {
    match rng.u8(..9) {
        0 => same("bool", rng.bool().to_string()),
        1 => same("signed char", format!("{}i8", rng.i8(..))),
        2 => same("unsigned short", format!("{}u16", rng.u16(..))),
        3 => same("int", format!("{}i32", rng.i32(..))),
        4 => same("long long", format!("{}i64", rng.i64(..))),
        5 => same("std::size_t", format!("{}usize", rng.usize(..))),
        6 => same("float", format!("{:?}f32", rng.f32() - 0.5)),
        7 => same("double", format!("{:?}f64", rng.f64() * 1e300)),
        _ => same("Level", format!("demo::Level({})", rng.u8(..))),
    }
}

fn sample(rng: &mut Rng, depth: u8) -> Sample {
    let wrap = |cpp: String, parts: &[Sample], sent: fn(String) -> String, expected: fn(String) -> String| Sample {
        cpp,
        sent: sent(parts.iter().map(|part| part.sent.clone() + ",").collect()),
        expected: expected(parts.iter().map(|part| part.expected.clone() + ",").collect()),
    };
    match rng.u8(..if depth == 0 { 2 } else { 5 }) {
        0 => number(rng),
        1 => {
            let bytes =
                format!("b\"{}\".as_slice()", Vec::from_iter((0..rng.u8(..40)).map(|_| rng.u8(..))).escape_ascii());
            Sample {
                cpp: "std::string".into(),
                expected: format!("demo::runtime::BString::from({bytes})"),
                sent: bytes,
            }
        }
        2 => {
            let item = sample(rng, depth - 1);
            wrap(
                format!("std::optional<{}>", item.cpp),
                &[item],
                |item| format!("Some({item})"),
                |item| format!("Some({item})"),
            )
        }
        3 => {
            let item = sample(rng, depth - 1);
            wrap(
                format!("std::vector<{}>", item.cpp),
                &[item],
                |item| format!("[{item}].as_slice()"),
                |item| format!("vec![{item}]"),
            )
        }
        _ => {
            let items = [sample(rng, depth - 1), sample(rng, depth - 1)];
            wrap(
                format!("std::pair<{}, {}>", items[0].cpp, items[1].cpp),
                &items,
                |both| format!("({both})"),
                |both| format!("({both})"),
            )
        }
    }
}

/// A class that keeps its constructor's arguments, with a function that returns one of its own, and Rust that checks both.
fn class(rng: &mut Rng, index: usize) -> (String, String) {
    let samples: Vec<_> = (0..rng.u8(1..9)).map(|_| sample(rng, 2)).collect();
    let mut declare = |(at, sample): (usize, &Sample)| match rng.bool() {
        true => format!("const {}& a{at}", sample.cpp),
        false => format!("{} a{at}", sample.cpp),
    };
    let parameters = Vec::from_iter(samples.iter().enumerate().map(&mut declare)).join(", ");
    let arguments = Vec::from_iter(samples.iter().map(|sample| &*sample.sent)).join(", ");
    let initialisers = Vec::from_iter((0..samples.len()).map(|at| format!("f{at}_(a{at})"))).join(", ");
    let mut cpp = format!("class C{index} {{\npublic: C{index}({parameters}) : {initialisers} {{}}\n");
    let mut rust = format!("let object = demo::C{index}::new({arguments})?;\n");
    for (at, Sample { cpp: ty, expected, .. }) in samples.iter().enumerate() {
        cpp += &format!("private: {ty} f{at}_;\npublic: {ty} get{at}() const {{ return f{at}_; }}\n");
        rust += &format!("assert_eq!(object.get{at}()?, {expected});\n");
    }
    let (at, quiet) = (rng.usize(..samples.len()), rng.bool());
    let (qualifier, unwrap) = if quiet { ("noexcept", "") } else { ("", "?") };
    cpp += &format!("}};\ninline {} pick{index}({parameters}) {qualifier} {{ return a{at}; }}\n", samples[at].cpp);
    (cpp, rust + &format!("assert_eq!(demo::pick{index}({arguments}){unwrap}, {});\n", samples[at].expected))
}

#[test]
fn random_classes_and_signatures_return_what_they_are_given() {
    let mut rng = Rng::with_seed(1);
    let (cpp, rust): (String, String) = (0..40).map(|index| class(&mut rng, index)).unzip();
    let includes = "#include <optional>\n#include <string>\n#include <vector>\n";
    let project = Project::generated(&format!("{includes}enum class Level : unsigned char {{ Low }};\n{cpp}"));
    user_of_demo(
        &project,
        "random-values",
        &format!("fn main() -> Result<(), demo::runtime::Error> {{\n{rust}Ok(())\n}}\n"),
    );
    cargo(&project, "app", "run");
}

/// Words that Tenon adds to names itself, and that Rust reserves, in every case and joined in every way.
fn colliding_name(rng: &mut Rng) -> String {
    const WORDS: [&str; 14] =
        ["get", "set", "x", "with", "mut", "i32", "f64", "type", "self", "clone", "cpp", "load", "op", "add"];
    let mut name = String::from(["", "", "", "_"][rng.usize(..4)]);
    for _ in 0..rng.u8(1..3) {
        let word = WORDS[rng.usize(..WORDS.len())];
        name += &[word.to_owned(), word.to_uppercase(), word[..1].to_uppercase() + &word[1..]][rng.usize(..3)];
        name += ["", "_"][rng.usize(..2)];
    }
    name
}

#[test]
fn distinct_declarations_never_share_a_rust_name() {
    let (mut rng, mut header, mut declared) = (Rng::with_seed(2), String::new(), 0);
    let lists = ["()", "(int x)", "(double x)", "(int x, int with = 0, long = 0)", "(const char* type, bool)"];
    for (open, close, inline) in [("namespace demo {", "}", "inline"), ("", "", "inline"), ("struct Both {", "};", "")]
    {
        header += open;
        for name in BTreeSet::from_iter((0..120).map(|_| colliding_name(&mut rng))) {
            let (first, qualifier) = (rng.usize(..lists.len()), if inline.is_empty() { "const" } else { "" });
            let lines = match rng.u8(..6) {
                0 => vec![format!("static constexpr int {name} = 1;")],
                1 => vec![format!("struct {name} {{ struct Inner {{ int n; }}; }};")],
                2 if inline.is_empty() => vec![format!("int {name};")],
                _ => vec![
                    format!("{inline} void {name}{} {qualifier} {{}}", lists[first]),
                    format!("{inline} void {name}(float, float) {{}}"),
                ],
            };
            declared += lines.len();
            header += &format!("\n{}\n", lines.join("\n"));
        }
        header += close;
    }
    let project = Project::generated(&header);
    let mut owners = HashMap::new();
    for entry in
        project.text("demo/crate/report.jsonl").lines().map(|line| serde_json::from_str::<Value>(line).unwrap())
    {
        assert!(entry["rust"].is_string(), "{entry}");
        // A type and a value may have one name in Rust.
        let earlier = owners.insert((entry["rust"].to_string(), entry["kind"] == "class"), entry.clone());
        assert!(earlier.is_none(), "{entry} and {earlier:?}");
    }
    assert!(owners.len() >= declared);
    cargo(&project, "demo/crate", "build");
}
