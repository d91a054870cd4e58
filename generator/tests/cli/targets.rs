//! Generating and building for another platform. `emulated` needs what `scripts/setup aarch64` installs.

use crate::project::{HEADER, Project};

const AARCH64: &str = "aarch64-unknown-linux-gnu";

/// Nothing answers at its wheel's URL.
const SDK: &str = "[sdk]\nname = 'demo'\nversion = '1'\nmarker = 'demo.h'\n[[sdk.wheel]]\nsha256 = '0'\n\
                   url = 'http://wheels.invalid/demo-1-py3-none-manylinux_2_28_x86_64.whl'\n";

#[test]
fn a_target_that_is_not_supported_or_has_no_wheels_is_refused_before_any_download() {
    let project = Project::with(HEADER);
    project.append("demo/preset.toml", SDK);
    for command in ["generate demo", "check demo", "fetch demo", "pack demo --to shims"] {
        for target in ["riscv64gc-unknown-linux-gnu", "aarch64-apple-darwin", "x86_64-unknown-linux-gnux32", "arm"] {
            let mut tenon = project.command(&format!("{command} --target {target}"));
            project.assert_refuses(&mut tenon, &["does not support", target, AARCH64]);
        }
    }
    let mut fetch = project.command(&format!("fetch demo --target {AARCH64}"));
    project.assert_refuses(&mut fetch, &["pins no wheels for", AARCH64, "TENON_DEMO_DIR"]);
}

#[test]
fn a_compiler_for_another_processor_is_refused() {
    let project = Project::with(HEADER);
    let other = if cfg!(target_arch = "aarch64") { "x86_64-unknown-linux-gnu" } else { AARCH64 };
    let mut generate = project.command(&format!("generate demo --target {other}"));
    project.assert_refuses(generate.env("CXX", "g++").env_remove("CXXFLAGS"), &["does not compile for", other, "g++-"]);
}

mod emulated {
    use std::process::Command;

    use super::AARCH64;
    use crate::cargo::{cargo, user_of_demo};
    use crate::project::{Outcome, Project, kept};

    const SIGNS: &str = "namespace demo {
        enum class Code : char { Stop = '.', Proto = '\\x80' };
        constexpr char HIGH = '\\xff';
        inline int widen(char value) { return value; }
        inline int number(Code code) { return static_cast<unsigned char>(code); }
        inline bool is_negative(wchar_t value) { return value < 0; }
        inline wchar_t ones() { return ~L'\\0'; }
    }";
    const OF_SIGNS: &str = r#"fn main() -> Result<(), demo::runtime::Error> {
        print!("{} {} {} ", demo::number(demo::Code::Proto)?, demo::HIGH, demo::widen(demo::HIGH)?);
        Ok(print!("{} {}", demo::ones()?, demo::is_negative(demo::ones()?)?))
    }"#;

    /// aarch64 passes the first and the last of these in floating-point registers.
    const FLOATS: &str = r#"extern "C" {
        struct Open { double parts[3]; };
        struct Mixed { double x, y; long count; };
        struct Hidden { union { double x; double r; }; double y, z; };
        double sum_open(Open it);
        double sum_mixed(Mixed it);
        double sum_hidden(Hidden it);
    }"#;
    const SUMS: &str = r#"#include "demo.h"
        double sum_open(Open it) { return it.parts[0] + it.parts[1] + it.parts[2]; }
        double sum_mixed(Mixed it) { return it.x + it.y + it.count; }
        double sum_hidden(Hidden it) { return it.x + it.y + it.z; }"#;
    const OF_FLOATS: &str = r#"fn main() -> Result<(), demo::runtime::Error> {
        let (open, mixed) = (demo::Open { parts: [1.0, 2.0, 4.0] }, demo::Mixed { x: 8.0, y: 16.0, count: 32 });
        Ok(print!("{} {}", demo::sum_open(open)?, demo::sum_mixed(mixed)?))
    }"#;

    fn run_emulated(project: &Project) -> String {
        let mut cargo = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../scripts/cargo-aarch64"));
        cargo.arg("run").current_dir(project.path("app")).env("CARGO_PROFILE_DEV_DEBUG", "false");
        Outcome::of(cargo.env("CARGO_TARGET_DIR", kept("cli-target")).env("TENON_CACHE", kept("cli-cache")))
            .exits(0)
            .stdout
    }

    #[test]
    fn one_crate_gives_char_and_wchar_t_the_sign_that_each_processor_does() {
        let project = Project::with(SIGNS);
        project.append("demo/preset.toml", "native.link = 'dynamic'\n");
        user_of_demo(&project, "signs", OF_SIGNS);
        let lock = |flags: &str| {
            project.shell("rm -f demo/names.lock");
            project.tenon(&format!("generate demo{flags}")).exits(0);
            assert_eq!(cargo(&project, "app", "run").stdout, "128 -1 -1 -1 true");
            assert_eq!(run_emulated(&project), "128 255 255 4294967295 false");
            project.text("demo/names.lock")
        };
        assert_eq!(lock(""), lock(&format!(" --target {AARCH64}")));
    }

    #[test]
    fn a_c_function_takes_a_struct_of_floats_only_if_rust_sees_them_all() {
        let project = Project::with(FLOATS);
        project.put("demo/sums.cpp", SUMS);
        project.shell("cd demo; mkdir lib; aarch64-linux-gnu-g++ -shared -fPIC sums.cpp -o lib/libsums.so");
        let native = "native = { link = 'symbols', libraries = ['sums'], library_dirs = ['lib'] }";
        let rule = "rule = [{ match = '*', trust = 'They add.' }]";
        project.put("demo/preset.toml", &format!("name = 'demo'\nheaders = ['demo.h']\n{native}\n{rule}\n"));
        project.tenon(&format!("generate demo --target {AARCH64}")).exits(0);
        assert!(project.reported("sum_hidden")["skipped"].as_str().unwrap().contains("Hidden"));
        user_of_demo(&project, "floats", OF_FLOATS);
        assert_eq!(run_emulated(&project), "7 56");
    }
}
