//! Compile-fail tests that a typo cannot pass.
//!
//! A program has a hole, `$`. It must compile with one filling, which vouches for all the text
//! around the hole. With another it must give exactly one error, of a given code and wording.

use std::fs;

use serde::Deserialize;

use crate::tool;

/// The body of a function that returns `Result<(), Error>`, with the bindings and their runtime in scope.
pub struct Program(String);

#[derive(Debug, Deserialize)]
struct Diagnostic {
    level: String,
    message: String,
    code: Option<Code>,
    rendered: String,
}

#[derive(Debug, Deserialize)]
struct Code {
    code: String,
}

impl Diagnostic {
    /// rustc's own words count, and the source lines that it quotes do not.
    fn says(&self, wording: &str) -> bool {
        let is_quoted = |line: &str| line.trim_start().starts_with(|c: char| c.is_ascii_digit());
        self.rendered.lines().any(|line| !is_quoted(line) && line.contains(wording))
    }
}

impl Program {
    #[track_caller]
    pub fn accepts(body: &str, filling: &str) -> Self {
        let program = Self(body.to_owned());
        let errors = program.errors(filling);
        assert!(errors.is_empty(), "`{filling}` should compile:\n{}", rendered(&errors));
        program
    }

    #[track_caller]
    pub fn refuses(&self, filling: &str, code: &str, wording: &str) -> &Self {
        let errors = self.errors(filling);
        let expected =
            |error: &Diagnostic| error.code.as_ref().is_some_and(|given| given.code == code) && error.says(wording);
        assert!(
            matches!(&errors[..], [only] if expected(only)),
            "`{filling}` should give only {code}, with {wording:?}, but gave:\n{}",
            rendered(&errors)
        );
        self
    }

    fn errors(&self, filling: &str) -> Vec<Diagnostic> {
        let folder = tempfile::tempdir().unwrap();
        let (source, body) = (folder.path().join("program.rs"), self.0.replace('$', filling));
        let imports = "use tenon_cases::{runtime::*, *};";
        fs::write(&source, format!("{imports}\npub fn run() -> Result<(), Error> {{\n{body}\nOk(())\n}}\n")).unwrap();
        let output = tool::on_user("2024")
            .args(["--crate-type=lib", "--emit=metadata", "--error-format=json", "--out-dir"])
            .args([folder.path(), &source])
            .output()
            .unwrap();
        let errors: Vec<_> = String::from_utf8_lossy(&output.stderr)
            .lines()
            .map(|line| serde_json::from_str::<Diagnostic>(line).unwrap_or_else(|_| panic!("rustc said: {line}")))
            .filter(|said| said.level == "error" && !said.message.starts_with("aborting due to"))
            .collect();
        assert_eq!(output.status.success(), errors.is_empty(), "{output:?}");
        errors
    }
}

fn rendered(errors: &[Diagnostic]) -> String {
    errors.iter().map(|error| &*error.rendered).collect()
}
