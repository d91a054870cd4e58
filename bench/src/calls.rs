//! What a call costs, in instructions.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tenon_test_support::repository;

use crate::process::{output, peer, sdk, sibling, usage, whole_libtorch};
use crate::table::{head, ratio, row, whole};

/// How many more instructions than C++ each single call of `programs/pytorch.rs` may take.
const ALLOWED: [f64; 7] = [20.0, 60.0, 40.0, 30.0, 50.0, 50.0, 100.0];

/// The instructions for one turn of each loop of a program that uses `count`.
fn counts(program: &Path, libraries: &Path) -> Vec<(String, f64)> {
    eprintln!("Counting the instructions of {}", program.display());
    let folder = tempfile::tempdir().unwrap();
    let mut callgrind = Command::new("valgrind");
    callgrind.args(["--tool=callgrind", "--dump-before=bench_mark", "--callgrind-out-file=counts"]).arg(program);
    callgrind.current_dir(&folder).env("OMP_NUM_THREADS", "1").env("LD_LIBRARY_PATH", libraries);
    let total = |dump: usize| -> f64 {
        let text = fs::read(folder.path().join(format!("counts.{dump}"))).unwrap();
        String::from_utf8_lossy(&text).lines().find_map(|line| line.strip_prefix("totals: ")?.parse().ok()).unwrap()
    };
    let per_turn = |(index, line): (usize, &str)| {
        let (length, name) = line.split_once(' ').unwrap();
        (name.to_owned(), ((total(3 * index + 3) - total(3 * index + 2)) / length.parse::<f64>().unwrap()).round())
    };
    output(&mut callgrind).lines().enumerate().map(per_turn).collect()
}

/// Builds `programs/<library>.cpp` in the library's SDK.
fn plain(library: &str, flags: &str) -> PathBuf {
    let program = sibling(&format!("bench-{library}-cpp"));
    let mut compiler = Command::new("c++");
    compiler
        .arg(repository(&format!("bench/programs/{library}.cpp")))
        .arg("-o")
        .arg(&program)
        .current_dir(sdk(library));
    usage(compiler.args(["-O2", "-w", "-Iinclude", "-Wl,--no-as-needed"]).args(flags.split(' ')));
    program
}

pub fn measure() {
    let unset = Path::new("");
    let flags = "-std=c++20 -Iinclude/torch/csrc/api/include -Llib -ltorch_cpu -lc10";
    let (own, cpp) =
        (counts(&sibling("bench-pytorch"), unset), counts(&plain("pytorch", flags), &sdk("pytorch").join("lib")));
    let tch = counts(&peer("tch-calls"), &whole_libtorch().join("lib"));
    head(&["instructions for one call", "Tenon", "C++", "tch"]);
    for (index, allowed) in ALLOWED.into_iter().enumerate() {
        let figures = [&own, &cpp, &tch].map(|counts| counts[index].1);
        row(&own[index].0, &figures.map(whole), &format!("C++ + {allowed}"), figures[0] <= figures[1] + allowed);
    }

    let (getters, cxx) = (counts(&sibling("bench-getters"), unset), counts(&peer("cxx-getters"), unset));
    head(&["instructions, linked statically", "Tenon", "cxx"]);
    for (((name, own), (_, cxx)), most) in getters.iter().zip(&cxx).zip([cxx[0].1, 16.0]) {
        row(name, &[*own, *cxx].map(whole), &whole(most), *own <= most);
    }

    let flags = "-DNDEBUG -L. -l:libtensorflow_cc.so.2 -l:libtensorflow_framework.so.2";
    let own = own.into_iter().chain(counts(&sibling("bench-tensorflow"), unset));
    let cpp = cpp.into_iter().chain(counts(&plain("tensorflow", flags), &sdk("tensorflow")));
    let rows: Vec<_> = own.zip(cpp).skip(ALLOWED.len()).collect();
    head(&["instructions", "Tenon", "C++", "ratio"]);
    for (((name, own), (_, cpp)), most) in rows.iter().zip([1.03, 1.05, 1.03]) {
        ratio(name, [*own, *cpp], whole, most);
    }
}

pub fn copies() {
    let times: Vec<f64> =
        output(&mut Command::new(sibling("bench-copies"))).lines().map(|line| line.parse().unwrap()).collect();
    head(&["time for 64 MB", "Tenon", "allocate and `memcpy`", "ratio"]);
    for (name, own) in ["`from_slice`", "`to_vec`"].into_iter().zip(&times) {
        ratio(name, [*own, times[2]], |seconds| format!("{:.1} ms", seconds * 1e3), 1.1);
    }
}
