//! How fast the example `finetune` generates text, beside its twin in Python.

use std::process::Command;

use tenon_test_support::{python, repository};

use crate::process::{cargo, output};
use crate::table::{head, row};

/// The tokens a second, and the text that they make.
fn speed(program: &mut Command, threads: &str) -> (f64, String) {
    let printed = output(program.env("OMP_NUM_THREADS", threads).env("MKL_NUM_THREADS", threads));
    let (speed, text) = printed.split_once("tokens a second: ").unwrap().1.split_once('\n').unwrap();
    (speed.parse().unwrap(), text.to_owned())
}

pub fn measure() {
    let mut example =
        cargo(&["run", "--release", "--locked", "--package", "tenon-test-pytorch", "--example", "finetune"]);
    example.args(["--", "--speed"]).current_dir(repository(""));
    let mut twin = python("pytorch");
    twin.arg(repository("tests/pytorch/python/speed.py"));
    let rows = ["1", "2"].map(|threads| (threads, speed(&mut example, threads), speed(&mut twin, threads)));

    head(&["distilgpt2's tokens a second", "Tenon", "Python", "ratio"]);
    for (threads, (own, own_text), (other, other_text)) in rows {
        assert_eq!(own_text, other_text);
        let figures = [format!("{own:.1}"), format!("{other:.1}"), format!("{:.2}×", own / other)];
        row(&format!("threads: {threads}"), &figures, "1× or more", own >= other);
    }
}
