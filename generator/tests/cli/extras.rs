//! Features that have libraries of their own, and those that are extra parts of an SDK.

use crate::cargo::{cargo_command, user_of_demo};
use crate::project::{Outcome, Project, assert_has};

const PRESET: &str = "name = 'demo'\nheaders = ['sdk.h']\n[native]\nlibraries = ['sdk']\nlink = 'dynamic'
[[feature]]\nname = 'gpu'\nheaders = ['gpu.h']\nlibraries = ['gpu']\nmarkers = ['extra/gpu.h']
[sdk]\nname = 'demo'\nversion = '1'\nmarker = 'include/sdk.h'\ninclude = ['include', 'extra']\nlibrary_dirs = ['lib']
[[rule]]\nmatch = '*'\ntrust = 'It only counts.'\n";

const PROGRAM: &str = r#"fn main() -> Result<(), demo::runtime::Error> {
    print!("{}", demo::cores()?);
    #[cfg(feature = "gpu")]
    print!(" {} {} {}", demo::devices()?, demo::all()?, demo::memory()?);
    Ok(())
}"#;

/// The folder `whole` has the SDK, and `part` has it without the extra.
fn project() -> Project {
    let project = Project::empty();
    project.put("demo/preset.toml", PRESET);
    project.put(
        "whole/include/sdk.h",
        "int cores();\nint devices();\ninline int all() { return cores() + devices(); }\nint nowhere();\n",
    );
    project.put("whole/lib/sdk.cpp", "int cores() { return 2; }");
    project.shell("cd whole/lib; $CXX -shared -fPIC sdk.cpp -o libsdk.so; cp -r .. ../../part");
    project.put("whole/extra/gpu.h", "int memory();");
    project.put("whole/lib/gpu.cpp", "int devices() { return 1; }\nint memory() { return 80; }");
    project.shell("cd whole/lib; $CXX -shared -fPIC gpu.cpp -o libgpu.so");
    project
}

fn tenon(project: &Project, sdk: &str, arguments: &str) -> Outcome {
    Outcome::of(project.command(arguments).env("TENON_DEMO_DIR", project.path(sdk)))
}

fn run(project: &Project, sdk: &str, arguments: &str) -> Outcome {
    Outcome::of(cargo_command(project, "app", arguments).env("TENON_DEMO_DIR", project.path(sdk)))
}

#[test]
fn what_only_a_features_library_defines_needs_that_feature_and_the_rest_builds_without_the_extra() {
    let project = project();
    user_of_demo(&project, "extras", PROGRAM);
    project.shell("printf '\\n[features]\\ngpu = [\"demo/gpu\"]\\n' >>app/Cargo.toml");
    tenon(&project, "whole", "generate demo").exits(0);
    tenon(&project, "whole", "check demo").exits(0);
    assert_has(&tenon(&project, "whole", "explain demo nowhere").exits(0).stdout, &["not exported: nowhere()"]);

    assert_eq!(run(&project, "part", "run").exits(0).stdout, "2");
    assert!(!run(&project, "part", "build").exits(0).stderr.contains("Compiling"));
    assert_eq!(run(&project, "whole", "run --features gpu").exits(0).stdout, "2 1 3 80");

    project.put("whole/extra/gpu.h", "long memory();");
    assert_has(&run(&project, "whole", "run --features gpu").exits(101).stderr, &["have changed", "memory"]);
}

#[test]
fn generating_from_an_sdk_without_the_extra_leaves_its_headers_out() {
    let project = project();
    let printed = tenon(&project, "part", "generate demo").exits(0);
    assert_has(&printed.stderr, &["the headers of the feature `gpu` are left out: the SDK has no extra/gpu.h"]);
    assert_has(&tenon(&project, "part", "explain demo devices").exits(0).stdout, &["not exported: devices()"]);
}

#[test]
fn an_heir_and_an_audit_do_without_the_extra() {
    let project = project();
    project.put("heir/preset.toml", "name = 'heir'\nheaders = ['heir.h']\ninherit = ['../demo']\n");
    project.put("heir/heir.h", "#include <sdk.h>\ninline int threads() { return 2 * cores(); }");
    tenon(&project, "whole", "generate demo heir").exits(0);
    assert!(!project.text("heir/crate/build.rs").contains("\"gpu\""));
    // They are `cores` and `load`.
    assert_has(&tenon(&project, "part", "audit demo").exits(0).stdout, &["reached: 2 of 2"]);
}
