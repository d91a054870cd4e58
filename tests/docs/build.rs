//! Binds the C++ of each page that has Rust snippets about it.
//!
//! | a page's blocks | become |
//! |---|---|
//! | `cpp` | one header |
//! | `toml` that starts with `[[rule]]` | the preset's rules |
//! | `rust` that starts with `// ext/mod.rs` | that file, beside the preset |
//! | other `rust` | a test each, with the bindings and the runtime imported |

use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;
use std::{env, fs};

use tenon_test_support::manual::{self, Block, Page, Tester};

fn main() {
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap());
    let mut modules = String::new();
    for page in manual::pages().iter().filter(|page| !page.snippets(Tester::Docs).is_empty()) {
        bind(page, &out.join("pages").join(page.name()));
        modules += &format!("tenon_runtime::include_bindings!({});\n", page.name());
    }
    fs::write(out.join("modules.rs"), modules).unwrap();

    manual::write_tests(Tester::Docs, |page, snippet| {
        let imports = format!("#[allow(unused_imports)]\nuse {{docs_tests::{}::*, tenon_runtime::*}};", page.name());
        if is_ext(snippet) { String::new() } else { page.test(snippet, &imports) }
    });
}

fn is_ext(snippet: &Block) -> bool {
    snippet.code.starts_with("// ext/mod.rs\n")
}

fn joined(blocks: impl Iterator<Item = Block>) -> String {
    blocks.map(|block| block.code).collect()
}

fn bind(page: &Page, dir: &Path) {
    // An earlier run's name lock would keep names that the page's C++ no longer gets.
    if dir.exists() {
        fs::remove_dir_all(dir).unwrap();
    }
    let (name, prelude) = (page.name(), include_str!("prelude.h"));
    let cpp = joined(page.blocks_of("cpp"));
    let rules = joined(page.blocks_of("toml").filter(|block| block.code.starts_with("[[rule]]")));
    let ext = joined(page.snippets(Tester::Docs).into_iter().filter(is_ext));

    // All pages are linked into one program. The namespace keeps their symbols apart, and does not show in Rust.
    write(&dir.join("page.h"), &format!("{prelude}\ninline namespace page_{name} {{\n{cpp}}}\n"));
    let preset = format!("name = {name:?}\nheaders = [\"page.h\"]\nnative.opt_level = 0\n{rules}");
    write(&dir.join("preset.toml"), &preset);
    if !ext.is_empty() {
        write(&dir.join("ext/mod.rs"), &ext);
    }
    tenon_generator::Bindings::new(dir).build();
}

/// Backdates the file and its folder. Cargo would take them for edits, and run this script on every build.
fn write(path: &Path, text: &str) {
    let dir = path.parent().unwrap();
    fs::create_dir_all(dir).unwrap();
    fs::write(path, text).unwrap();
    for written in [path, dir] {
        fs::File::open(written).unwrap().set_modified(UNIX_EPOCH).unwrap();
    }
}
