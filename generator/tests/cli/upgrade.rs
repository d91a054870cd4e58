//! Another version of an SDK, or another ABI, is refused until the crate is generated for it.

use tenon_test_support::toolchain::has_libcxx;

use crate::cargo::{cargo_command, user_of_demo};
use crate::project::{Outcome, Project, assert_has};

const PRESET: &str = "name = 'demo'\nheaders = ['sdk.h']\n[native]\nlibraries = ['sdk']\nlink = 'dynamic'
[sdk]\nname = 'demo'\nversion = '1'\nmarker = 'include/sdk.h'\ninclude = ['include']\nlibrary_dirs = ['lib']
[[rule]]
match = '*'
trust = 'It only joins text.'\n";
const HEADER: &str = "#include <string>\n#include <sdk/version.h>\nstd::string greet(std::string name);\n";

const EXT: &str = "/// Its value.\n#[cfg(has = \"Level::Top\")]\npub const TOP: i32 = crate::Level::Top.0;
/// None.\n#[cfg(not(has = \"Level::Top\"))]\npub const TOP: i32 = 0;\n";

/// Makes an SDK in the folder `name`.
fn sdk(project: &Project, name: &str, version: u32, header: &str, flags: &str) {
    project.put(&format!("{name}/include/sdk.h"), header);
    project.put(&format!("{name}/include/sdk/version.h"), &format!("#define VERSION \"{version}\"\n"));
    project.put(
        &format!("{name}/lib/sdk.cpp"),
        "#include <sdk.h>\nstd::string greet(std::string name) { return name + VERSION; }\n",
    );
    project.shell(&format!("cd {name}/lib; $CXX -shared -fPIC -I../include {flags} sdk.cpp -o libsdk.so"));
}

fn generate(project: &Project, sdk: &str) -> Outcome {
    Outcome::of(project.command("generate demo").env("TENON_DEMO_DIR", sdk))
}

fn run(project: &Project, sdk: &str) -> Outcome {
    Outcome::of(cargo_command(project, "app", "run").env("TENON_DEMO_DIR", project.path(sdk)))
}

fn generated_from_the_first_version(program: &str) -> Project {
    let project = Project::empty();
    project.put("demo/preset.toml", PRESET);
    project.put("demo/ext/mod.rs", EXT);
    sdk(&project, "first", 1, HEADER, "");
    user_of_demo(&project, program, "fn main() { print!(\"{} {}\", demo::greet(\"v\").unwrap(), demo::TOP); }");
    generate(&project, "first").exits(0);
    assert_eq!(run(&project, "first").exits(0).stdout, "v1 0");
    project
}

#[test]
fn another_version_is_refused_and_generating_for_it_keeps_every_name() {
    let project = generated_from_the_first_version("upgraded");
    sdk(&project, "patched", 2, HEADER, "");
    sdk(
        &project,
        "second",
        2,
        &format!("enum class Level {{ Top = 7 }};\ninline int greet() {{ return 0; }}\n{HEADER}"),
        "",
    );
    for other in ["patched", "second"] {
        assert_has(&run(&project, other).exits(101).stderr, &["not the version", "tenon generate", "demo/preset.toml"]);
    }
    assert_has(&generate(&project, "second").exits(0).stdout, &["2 added, 0 removed, 0 changed"]);
    assert_eq!(run(&project, "second").exits(0).stdout, "v2 7");
    project.shell("rm demo/preset.toml");
    assert_has(&run(&project, "first").exits(101).stderr, &["clone the repository", "tenon generate \"preset.toml\""]);
}

#[test]
fn another_abi_is_refused_until_the_preset_asks_for_it() {
    let (project, define) = (generated_from_the_first_version("old-abi"), "_GLIBCXX_USE_CXX11_ABI=0");
    if has_libcxx() {
        sdk(&project, "gnu", 1, HEADER, "-stdlib=libstdc++");
        for stderr in [run(&project, "gnu").exits(101).stderr, generate(&project, "gnu").exits(2).stderr] {
            assert_has(&stderr, &["another ABI", "take -stdlib=libc++ out of CXXFLAGS"]);
        }
        return;
    }
    sdk(&project, "old", 1, HEADER, &format!("-D{define}"));
    assert_has(&run(&project, "old").exits(101).stderr, &["another ABI", define, "tenon generate"]);
    assert_has(&generate(&project, "old").exits(2).stderr, &["another ABI", define]);
    project.put("demo/preset.toml", &PRESET.replace("[native]", &format!("[native]\ndefines = ['{define}']")));
    generate(&project, "old").exits(0);
    assert_eq!(run(&project, "old").exits(0).stdout, "v1 0");
}
