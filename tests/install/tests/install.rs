//! Tenon as its users get it: from the archives that `cargo package` makes, and from git.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;
use tenon_test_support::{printed, repository};

const LIBRARIES: [&str; 3] = ["cuda", "pytorch", "tensorflow"];
const TOOLS: [&str; 3] = ["runtime", "build", "generator"];

/// Runs in `dir`, far from the checkout's `Cargo.toml`.
fn cargo(dir: &Path) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(dir).env("CARGO_TARGET_DIR", repository("target/alone")).env("CARGO_PROFILE_DEV_DEBUG", "false");
    cargo
}

#[track_caller]
fn run(command: &mut Command) -> String {
    printed(&command.output().unwrap())
}

fn write(path: PathBuf, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

/// Installs `tenon` from `source`, binds RE2 with it, and runs a program on the crate.
fn installs_and_binds(dir: &Path, source: &[&str]) {
    run(cargo(dir).args(["install", "--debug", "--root", "installed"]).args(source));
    for arguments in ["init re2 --header re2/re2.h --library re2 --trust", "generate re2"] {
        run(Command::new(dir.join("installed/bin/tenon")).args(arguments.split(' ')).current_dir(dir));
    }
    write(
        dir.join("matcher/Cargo.toml"),
        "package = { name = 'matcher', edition = '2024' }\ndependencies.re2.path = '../re2/crate'\n",
    );
    write(
        dir.join("matcher/src/main.rs"),
        r#"fn main() { print!("{}", re2::RE2::new("(a)(b)").unwrap().number_of_capturing_groups().unwrap()); }"#,
    );
    assert_eq!(run(cargo(&dir.join("matcher")).arg("run")), "2");
}

/// Runs each library's first program, with the dependency written as `source`, and gives their crate.
fn programs_run(dir: &Path, name: &str, source: &str) -> PathBuf {
    let dependencies = LIBRARIES.map(|library| format!("tenon-{library} = {source}\n")).concat();
    let project = dir.join(name);
    write(
        project.join("Cargo.toml"),
        &format!("package = {{ name = '{name}', edition = '2024' }}\n[dependencies]\n{dependencies}"),
    );
    fs::copy(repository("Cargo.lock"), project.join("Cargo.lock")).unwrap();
    for library in LIBRARIES {
        let demo = fs::read_to_string(repository(&format!("tests/{library}/src/demo.rs"))).unwrap();
        write(project.join(format!("src/bin/{name}-{library}.rs")), &demo);
    }
    run(cargo(&project).arg("build"));
    for library in LIBRARIES {
        run(Command::new(repository(&format!("target/alone/debug/{name}-{library}"))).env_clear().current_dir("/"));
    }
    project
}

/// Packs and unpacks each crate, and has cargo in `dir` take them in place of crates.io's.
fn unpack_archives(dir: &Path) {
    let names = [LIBRARIES, TOOLS].concat().into_iter().map(|name| format!("tenon-{name}"));
    let mut package = Command::new(env!("CARGO"));
    package.args(["package", "--no-verify", "--allow-dirty", "--target-dir"]).arg(dir).current_dir(repository(""));
    run(package.args(names.clone().map(|name| format!("--package={name}"))));

    let mut patches = String::from("[patch.crates-io]\n");
    for name in names {
        let archive = dir.join(format!("package/{name}-0.1.0.crate"));
        assert!(archive.metadata().unwrap().len() < 10_000_000, "{name} is too large for crates.io");
        fs::create_dir(dir.join(&name)).unwrap();
        run(Command::new("tar").args(["--strip-components=1", "-xf"]).arg(archive).current_dir(dir.join(&name)));
        let read = |file| fs::read_to_string(dir.join(&name).join(file)).unwrap();
        assert!(
            ["\ndescription = ", "\nlicense = ", "\ncategories = "].iter().all(|key| read("Cargo.toml").contains(key)),
            "{name}"
        );
        assert!(read("LICENSE-MIT").contains("Permission") && read("LICENSE-APACHE").contains("Apache"), "{name}");
        patches += &format!("{name}.path = {:?}\n", dir.join(&name));
    }
    write(dir.join(".cargo/config.toml"), &patches);
}

#[test]
fn the_archives_install_run_bundle_and_build_their_docs() {
    let dir = TempDir::new().unwrap();
    let dir = dir.path();
    unpack_archives(dir);
    installs_and_binds(dir, &["--path", "tenon-generator"]);
    let project = programs_run(dir, "packaged", "'0.1'");

    for (library, needed) in
        [("cuda", "libnvrtc.so.13"), ("pytorch", "libtorch_cpu.so"), ("tensorflow", "libtensorflow_cc.so.2")]
    {
        let name = format!("packaged-{library}");
        let program = repository("target/alone/debug").join(&name);
        run(Command::new(dir.join("installed/bin/tenon"))
            .arg("bundle")
            .arg(program)
            .arg("--out")
            .arg(dir.join("made")));
        fs::rename(dir.join("made"), dir.join("moved")).unwrap();
        // The loader names each library that it starts.
        let output = Command::new(dir.join("moved").join(&name)).env_clear().env("LD_DEBUG", "libs").output().unwrap();
        let log = String::from_utf8_lossy(&output.stderr);
        let started: Vec<_> = log.lines().filter(|line| line.contains("calling init:")).collect();
        assert!(
            output.status.success() && started.iter().any(|line| line.ends_with(&format!("moved/{needed}"))),
            "{started:?}"
        );
        assert!(!started.iter().any(|line| line.contains("/sdks/") || line.contains("/libraries/")), "{started:?}");
        fs::remove_dir_all(dir.join("moved")).unwrap();
    }

    let mut doc = cargo(&project);
    doc.args(["doc", "--no-deps"]).args(LIBRARIES.map(|library| format!("--package=tenon-{library}")));
    run(doc
        .env("DOCS_RS", "1")
        .env("TENON_CACHE", dir.join("cache"))
        .env("TENON_OFFLINE", "1")
        .env("CXX", "/nonexistent"));
    assert!(
        repository("target/alone/doc/tenon_pytorch/at/struct.Tensor.html").is_file() && !dir.join("cache").exists()
    );
}

#[test]
fn a_git_url_installs_and_runs() {
    let dir = TempDir::new().unwrap();
    let (dir, copy) = (dir.path(), dir.path().join("tenon.git"));
    run(Command::new("git").args(["init", "--quiet", "--bare"]).arg(&copy));
    for arguments in ["add --all", "-c user.name=test -c user.email=test@example.com commit --quiet --message=copy"] {
        let mut git = Command::new("git");
        run(git.args(arguments.split(' ')).current_dir(repository("")).env("GIT_DIR", &copy).env("GIT_WORK_TREE", "."));
    }
    let url = format!("file://{}", copy.display());
    installs_and_binds(dir, &["--locked", "--git", &url, "tenon-generator"]);
    programs_run(dir, "cloned", &format!("{{ git = '{url}' }}"));
}
