//! Keeps the members of an archive that run code at start-up, such as a back end that only registers itself.
//!
//! A linker takes a member only for a symbol that something needs. Linking the whole archive would break a program in
//! which two crates name it, so an object of ours asks for a symbol of each such member.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::Toolchain;
use super::compiler::Verdict;
use crate::error::{Error, Result};
use crate::platform;

#[derive(Default)]
struct Member<'a> {
    name: &'a str,
    /// Among the members of that name, from 1.
    number: usize,
    runs_at_start: bool,
    /// Those that no other object may define.
    symbols: Vec<&'a str>,
}

/// From `readelf`'s listing of sections and symbols.
fn members<'a>(listing: &'a str, archive: &Path) -> Vec<Member<'a>> {
    let heading = format!("File: {}", archive.display());
    let (mut members, mut counts) = (Vec::<Member>::new(), HashMap::new());
    for line in listing.lines() {
        if let Some(name) = line.strip_prefix(&heading).and_then(|rest| rest.get(1..rest.len() - 1)) {
            let number = *counts.entry(name).and_modify(|count| *count += 1).or_insert(1);
            members.push(Member { name, number, ..Member::default() });
        } else if let Some(member) = members.last_mut() {
            member.runs_at_start |= line.contains(" INIT_ARRAY ");
            if line.contains(" GLOBAL ")
                && let [_, _, _, "FUNC" | "OBJECT", _, _, section, name] = Vec::from_iter(line.split_whitespace())[..]
                && section != "UND"
                && section != "COM"
            {
                member.symbols.push(name);
            }
        }
    }
    members
}

impl Toolchain {
    /// Writes objects to `dir` that, linked before `archives`, keep what those run at start-up.
    pub(super) fn keepers(&self, archives: &[PathBuf], dir: &Path) -> Result<Vec<PathBuf>> {
        let (mut objects, mut wanted) = (Vec::new(), String::new());
        for archive in archives {
            let listing = platform::inspect("readelf", &["--section-headers", "--symbols", "--wide"], archive)?;
            let members = members(&listing, archive);
            for member in members.iter().filter(|member| member.runs_at_start && !member.symbols.contains(&"main")) {
                match member.symbols.first() {
                    Some(symbol) => wanted += &format!(".globl \"{symbol}\"\n"),
                    // Nothing can ask for it, and it can clash with nothing.
                    None => objects.push(extract(archive, member, &dir.join(format!("member{}", objects.len())))?),
                }
            }
        }
        if !wanted.is_empty() {
            objects.push(self.assemble(&wanted, dir)?);
        }
        Ok(objects)
    }

    fn assemble(&self, text: &str, dir: &Path) -> Result<PathBuf> {
        let (source, object) = (dir.join("wanted.s"), dir.join("wanted.o"));
        fs::write(&source, [text, platform::NO_EXECUTABLE_STACK].concat())
            .map_err(|error| Error::io("write", &source, error))?;
        match self.compiler.run(self.compiler.command().arg("-c").arg(&source).arg("-o").arg(&object), dir)? {
            Verdict::Accepted => Ok(object),
            Verdict::Rejected { diagnostics } => {
                Err(Error::new(format!("cannot assemble {}:\n{diagnostics}", source.display()), "check CXXFLAGS"))
            }
        }
    }
}

fn extract(archive: &Path, member: &Member, dir: &Path) -> Result<PathBuf> {
    // A thin archive only names its members.
    let is_thin = fs::File::open(archive).is_ok_and(|file| {
        let mut magic = [0; 7];
        std::io::Read::read_exact(&mut &file, &mut magic).is_ok() && &magic == b"!<thin>"
    });
    if is_thin {
        return Ok(archive.with_file_name(member.name));
    }
    fs::create_dir_all(dir).map_err(|error| Error::io("create", dir, error))?;
    let mut command = Command::new("ar");
    command.args(["xN", &member.number.to_string()]).arg(archive).arg(member.name).current_dir(dir);
    let object = command.output().ok().map(|_| dir.join(member.name)).filter(|object| object.is_file());
    object.ok_or_else(|| {
        Error::new(format!("cannot take {} out of {}", member.name, archive.display()), "install binutils")
    })
}
