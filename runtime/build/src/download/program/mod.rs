//! The downloader: all that needs TLS or zip. It is a module of `tenon`, and a program of its own for build scripts.
//!
//! A job is a list of words, and its answer is lines that each start with a word.
//!
//! | job | its last line, if it succeeds |
//! |---|---|
//! | `get URL FILE` | `done` |
//! | `sum FILE` | `done SHA256` |
//! | `unzip FILE FOLDER PREFIX…` | `done` |
//!
//! `size N` and `at N` tell of its progress. A job that fails ends with the word for a [`Fault`], and the cause.

mod transfer;
mod unzip;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

type Say<'a> = &'a mut dyn FnMut(&str);

enum Fault {
    Network(String),
    Proxy(String),
    Disk(io::Error),
    Archive(String),
    /// Nothing in an archive starts with this.
    Unmatched(String),
}

pub fn answer(job: &[OsString], say: Say) {
    let texts = |words: &[OsString]| Vec::from_iter(words.iter().map(|word| word.to_string_lossy().into_owned()));
    let outcome = match job {
        [verb, url, file] if verb == "get" => {
            transfer::get(&url.to_string_lossy(), file.as_ref(), say).map(|()| String::new())
        }
        [verb, file] if verb == "sum" => sum(file.as_ref()).map_err(Fault::Disk),
        [verb, file, tree, prefixes @ ..] if verb == "unzip" => {
            unzip::unzip(file.as_ref(), tree.as_ref(), &texts(prefixes), say).map(|()| String::new())
        }
        _ => return,
    };
    let line = match outcome {
        Ok(result) => format!("done {result}"),
        Err(Fault::Network(cause)) => format!("network {cause}"),
        Err(Fault::Proxy(cause)) => format!("proxy {cause}"),
        Err(Fault::Disk(cause)) => format!("disk {cause}"),
        Err(Fault::Archive(cause)) => format!("archive {cause}"),
        Err(Fault::Unmatched(prefix)) => format!("unmatched {prefix}"),
    };
    say(&line.replace('\n', " "));
}

fn sum(path: &Path) -> io::Result<String> {
    // Unlike sha2, ring's assembly is quick without optimisation.
    let (mut hasher, mut buffer) = (ring::digest::Context::new(&ring::digest::SHA256), vec![0; 1 << 18]);
    let mut file = File::open(path)?;
    while let count @ 1.. = file.read(&mut buffer)? {
        hasher.update(&buffer[..count]);
    }
    Ok(hasher.finish().as_ref().iter().map(|byte| format!("{byte:02x}")).collect())
}

#[allow(dead_code, reason = "only the program starts here")]
fn main() {
    // If the build has been killed, printing fails, and that ends this too.
    answer(&Vec::from_iter(std::env::args_os().skip(1)), &mut |line| println!("{line}"));
}
