//! `tenon pack`, and builds that take its archives where there is no C++ compiler.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::PathBuf;

use crate::cargo::{cargo_command, program};
use crate::project::{Outcome, PRESET, Project, assert_has};

const HEADER: &str = "#include <string>\nnamespace demo { std::string greet(std::string name); }\n";
const MAIN: &str = "fn main() { print!(\"{}\", demo::greet(\"you\").unwrap()) }";

/// Serves a folder on loopback, and gives its URL.
fn serve(dir: PathBuf) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for mut stream in listener.incoming().map(Result::unwrap) {
            let head: Vec<_> =
                BufReader::new(&stream).lines().map(Result::unwrap).take_while(|it| !it.is_empty()).collect();
            let file = std::fs::read(dir.join(&head[0].split(' ').nth(1).unwrap()[1..]));
            let (status, body) = file.map_or(("404 Not Found", Vec::new()), |body| ("200 OK", body));
            let head = format!("HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n", body.len());
            stream.write_all(&[head.as_bytes(), &body].concat()).unwrap();
        }
    });
    url
}

/// Packs into `served`. `bin` has what rustc needs, with a `cc` that refuses C++.
fn packed(name: &str, native: &str) -> Project {
    let project = Project::with(HEADER);
    project.put(
        "demo/greet.cpp",
        "#include \"demo.h\"\nstd::string demo::greet(std::string name) { return \"hi \" + name; }",
    );
    project.shell("mkdir demo/lib; $CXX -shared -fPIC demo/greet.cpp -o demo/lib/libgreet.so");
    let rule = "rule = [{ match = '*', trust = 'It joins text.' }]";
    project.put("demo/preset.toml", &format!("{PRESET}native = {{ {native} }}\n{rule}\n"));
    project.tenon("generate demo").exits(0);
    assert_has(
        &project.tenon("pack demo --to served").exits(0).stdout,
        &["Wrote served/demo-x86_64-unknown-linux-gnu-"],
    );
    program(&project, name, "[dependencies]\ndemo = { path = '../demo/crate' }\n", MAIN);
    project
        .put("bin/cc", "#!/bin/sh\ncase \"$*\" in *'-x c++'*|*-xc++*|*.cpp*) exit 1;; esac\nexec /usr/bin/cc \"$@\"\n");
    project.shell("chmod +x bin/cc; for tool in ld as ar; do ln -s $(command -v $tool) bin; done");
    // The tests share one downloader, which the first of them has to build.
    let tools = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("tools");
    project.shell(&format!("mkdir -p cache {tools:?}; ln -s {tools:?} cache"));
    project
}

fn run(project: &Project, place: &str) -> Outcome {
    let mut cargo = cargo_command(project, "app", "run");
    let rust = PathBuf::from(env!("CARGO")).parent().unwrap().to_owned();
    cargo.env("PATH", std::env::join_paths([project.path("bin"), rust]).unwrap()).env_remove("CXX");
    Outcome::of(
        cargo.env("TENON_PREBUILT", place).env("TENON_CACHE", project.path("cache")).env("NO_PROXY", "127.0.0.1"),
    )
}

#[test]
fn dynamic_shims_come_from_a_url_and_find_their_library_in_another_place() {
    let project = packed("prebuilt-dynamic", "link = 'dynamic', libraries = ['greet'], library_dirs = ['lib']");
    project.shell("mv demo moved; sed -i s,/demo/,/moved/, app/Cargo.toml");
    assert_has(&run(&project, "").exits(101).stderr, &["C++ compiler"]);
    let url = serve(project.path("served"));
    assert_has(
        &run(&project, &format!("{url}/absent")).exits(101).stderr,
        &["compiles its shims", "404", "C++ compiler"],
    );
    assert_eq!(run(&project, &url).exits(0).stdout, "hi you");
    assert!(!run(&project, &url).exits(0).stderr.contains("Compiling"));

    project.tenon(&format!("pack moved --to served --url {url}")).exits(0);
    project.shell("cp served/demo.prebuilt moved/crate; rm -r cache/downloads cache/libraries");
    assert_eq!(run(&project, "").exits(0).stdout, "hi you");
}

#[test]
fn static_shims_come_from_a_folder_and_are_refused_unless_they_fit() {
    let project = packed("prebuilt-static", "sources = ['greet.cpp']");
    let served = project.path("served");
    let refusal = || run(&project, served.to_str().unwrap()).exits(101).stderr;
    project.shell("cp -r served whole; for file in served/*.zip; do echo >>$file; done");
    assert_has(&refusal(), &["wrong checksum"]);
    project.shell("cp whole/* served");
    assert_eq!(run(&project, served.to_str().unwrap()).exits(0).stdout, "hi you");

    project.append("demo/greet.cpp", "\nint more;\n");
    assert_has(&refusal(), &["compiled from another", "greet.cpp", "tenon pack"]);
    project.append("demo/demo.h", "namespace demo { inline int one() { return 1; } }\n");
    project.tenon("generate demo").exits(0);
    assert_has(&refusal(), &["another generation", "tenon pack"]);
}
