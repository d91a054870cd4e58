//! A missing or wrong libclang, compiler or SDK.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::process::Command;

use crate::project::{HEADER, Outcome, Project, assert_has};

const SDK: &str = "[sdk]\nname = \"demo\"\nversion = \"1\"\nmarker = \"include/sdk.h\"\n";

const OLD_LIBCLANG: &str = r#"
struct Text { const char* data; unsigned flags; };
extern "C" Text clang_getClangVersion() { return {"clang version 14.0.6", 0}; }
extern "C" const char* clang_getCString(Text text) { return text.data; }
extern "C" void clang_disposeString(Text) {}
"#;

#[test]
fn a_missing_libclang() {
    let project = Project::generated(HEADER);
    let parts = ["cannot load libclang", "libclang-22-dev", "LIBCLANG_PATH"];
    project.assert_refuses(project.command("generate demo").env("LIBCLANG_PATH", project.path("absent")), &parts);
}

#[test]
fn a_libclang_that_is_too_old() {
    let project = Project::generated(HEADER);
    project.put("old/old.cpp", OLD_LIBCLANG);
    Outcome::of(
        Command::new("c++").args(["-shared", "-fPIC", "old.cpp", "-o", "libclang.so"]).current_dir(project.path("old")),
    )
    .exits(0);
    let parts = ["too old", "14.0.6", "libclang-22-dev"];
    project.assert_refuses(project.command("generate demo").env("LIBCLANG_PATH", project.path("old")), &parts);
}

#[test]
fn a_missing_compiler() {
    let project = Project::generated(HEADER);
    let parts = ["C++ compiler", "absent++", "install g++"];
    project.assert_refuses(project.command("generate demo").env("CXX", "/absent++"), &parts);
}

#[test]
fn a_missing_sdk() {
    let project = Project::generated(HEADER);
    project.append("demo/preset.toml", SDK);
    project.assert_refuses(&mut project.command("generate demo"), &["cannot get the demo 1 SDK", "TENON_DEMO_DIR"]);
    project.assert_refuses(
        project.command("generate demo").env("TENON_DEMO_DIR", "demo"),
        &["holds no demo SDK", "include/sdk.h"],
    );
}

#[test]
fn a_wrong_checksum() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (url, sha256) = (format!("http://{}/demo-1.whl", listener.local_addr().unwrap()), "0".repeat(64));
    std::thread::spawn(move || {
        for mut stream in listener.incoming().map(Result::unwrap) {
            BufReader::new(&stream).lines().map(Result::unwrap).find(String::is_empty);
            stream.write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nwheel").unwrap();
        }
    });
    let project = Project::generated(HEADER);
    project.append("demo/preset.toml", &format!("{SDK}[[sdk.wheel]]\nurl = \"{url}\"\nsha256 = \"{sha256}\"\n"));
    for command in ["generate demo", "fetch demo"] {
        project.assert_refuses(
            project.command(command).env("NO_PROXY", "127.0.0.1").env_remove("TENON_OFFLINE"),
            &[&url, &sha256],
        );
    }
}

#[test]
fn fetch_says_where_the_sdk_is() {
    let project = Project::with(HEADER);
    assert_has(&project.tenon("fetch demo").exits(0).stdout, &["no SDK"]);
    project.append("demo/preset.toml", SDK);
    project.put("installed/include/sdk.h", "");
    assert_has(
        &Outcome::of(project.command("fetch demo").env("TENON_DEMO_DIR", "installed")).exits(0).stdout,
        &["/installed"],
    );
}

#[test]
fn doctor_lists_what_is_found_and_all_that_is_missing() {
    let project = Project::with(HEADER);
    assert_has(&project.tenon("doctor").exits(0).stdout, &["found    libclang", "found    C++ compiler", "cli-cache"]);
    project.append("demo/preset.toml", SDK);
    let stdout =
        Outcome::of(project.command("doctor demo").env("LIBCLANG_PATH", project.path("absent"))).exits(2).stdout;
    assert_has(
        &stdout,
        &["missing  libclang", "libclang-22-dev", "found    C++ compiler", "missing  the SDK of demo", "tenon fetch"],
    );
}
