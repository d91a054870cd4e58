//! Reads the README and `docs/`, and turns their Rust snippets into tests.

use std::path::PathBuf;
use std::{env, fs};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

use crate::repository;

pub struct Page {
    /// From the repository's root.
    pub path: String,
    pub text: String,
}

pub struct Block {
    /// All that follows the opening fence. An indented block has none.
    pub language: String,
    pub line: usize,
    pub code: String,
}

/// The tests that compile a Rust snippet. Every snippet has exactly one.
#[derive(Clone, Copy, PartialEq)]
pub enum Tester {
    /// `tests/docs`, against bindings for the page's own C++.
    Docs,
    /// `generator/tests/workflows/tutorial.rs`, which writes the page's files and runs its commands.
    Tutorial,
    Protobuf,
    PyTorch,
    TensorFlow,
    Cuda,
}

pub fn pages() -> Vec<Page> {
    let names = fs::read_dir(repository("docs")).unwrap().map(|entry| entry.unwrap().file_name());
    let mut paths: Vec<_> = names.map(|name| format!("docs/{}", name.display())).collect();
    paths.retain(|path| path.ends_with(".md"));
    paths.push("README.md".into());
    paths.sort();
    paths.iter().map(|path| Page::read(path)).collect()
}

impl Page {
    pub fn read(path: &str) -> Self {
        let text = fs::read_to_string(repository(path)).unwrap_or_else(|error| panic!("cannot read {path}: {error}"));
        Self { path: path.into(), text }
    }

    /// Its name as an identifier: `cpp_to_rust`.
    pub fn name(&self) -> String {
        self.path.trim_start_matches("docs/").trim_end_matches(".md").replace('-', "_").to_lowercase()
    }

    pub fn parser(&self) -> Parser<'_> {
        Parser::new_ext(&self.text, Options::ENABLE_TABLES)
    }

    pub fn blocks(&self) -> Vec<Block> {
        let (mut blocks, mut events) = (Vec::new(), self.parser().into_offset_iter());
        while let Some((event, range)) = events.next() {
            let language = match event {
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) => language.into_string(),
                Event::Start(Tag::CodeBlock(CodeBlockKind::Indented)) => String::new(),
                _ => continue,
            };
            let mut code = String::new();
            while let Some((Event::Text(text), _)) = events.next() {
                code += &text;
            }
            blocks.push(Block { language, line: self.text[..range.start].matches('\n').count() + 1, code });
        }
        blocks
    }

    pub fn blocks_of(&self, language: &str) -> impl Iterator<Item = Block> {
        self.blocks().into_iter().filter(move |block| block.language == language)
    }

    /// The Rust blocks that `tester` must compile.
    pub fn snippets(&self, tester: Tester) -> Vec<Block> {
        self.blocks_of("rust").filter(|block| self.tester_of(block) == tester).collect()
    }

    fn tester_of(&self, snippet: &Block) -> Tester {
        match &*self.path {
            "docs/tutorial.md" | "docs/build-script.md" => Tester::Tutorial,
            "docs/protobuf.md" => Tester::Protobuf,
            _ if snippet.code.contains("tenon_pytorch") => Tester::PyTorch,
            _ if snippet.code.contains("tenon_tensorflow") => Tester::TensorFlow,
            _ if snippet.code.contains("tenon_cuda") => Tester::Cuda,
            _ => Tester::Docs,
        }
    }

    /// A test that runs `prelude` and then the snippet. It is named for the place: `readme_line_12`.
    pub fn test(&self, snippet: &Block, prelude: &str) -> String {
        let (page, Block { line, code, .. }) = (self.name(), snippet);
        // A snippet may name a result only to show its type.
        format!(
            "#[test]\n#[allow(unused_variables)]\n\
             fn {page}_line_{line}() -> Result<(), Box<dyn std::error::Error>> {{\n{prelude}\n{code}Ok(())\n}}\n"
        )
    }
}

/// For a build script: writes `$OUT_DIR/snippets.rs`, with what `source` makes of each of the tester's snippets.
pub fn write_tests(tester: Tester, source: impl Fn(&Page, &Block) -> String) {
    for path in ["README.md", "docs"] {
        println!("cargo:rerun-if-changed={}", repository(path).display());
    }
    let mut tests = String::new();
    for page in pages() {
        tests.extend(page.snippets(tester).iter().map(|snippet| source(&page, snippet)));
    }
    fs::write(PathBuf::from(env::var_os("OUT_DIR").unwrap()).join("snippets.rs"), tests).unwrap();
}
