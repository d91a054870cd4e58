//! Compiles sources in parallel, through the object cache.
//!
//! A source's bytes, the flags and the compiler name a folder of the cache. It holds one object,
//! and beside it a record of headers, for each state of the headers that has been compiled.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::compiler::Verdict;
use super::inputs::{self, Digests, SearchPath};
use super::{Toolchain, depfile};
use crate::cache::{self, Claim};
use crate::error::{Error, Result};
use crate::folders::absolute;
use crate::progress::Progress;
use crate::{digest, jobs, platform};

/// Change this with the layout of entries or records.
const FORMAT: &str = "objects 2";

/// The outcome of compiling one source.
#[derive(Clone, Debug)]
pub enum Compiled {
    /// An object in the cache, every header that went into it, and the places where a new one would.
    Object { path: PathBuf, headers: Vec<PathBuf>, absent: Vec<PathBuf> },
    /// The compiler's messages: all of them, in English and without colour.
    Failed { diagnostics: String },
}

struct Job {
    source: PathBuf,
    /// All but the include folders, whose paths must not reach the key.
    flags: Vec<String>,
    search: SearchPath,
    key: String,
    entry: PathBuf,
    /// From before the source was read for its key.
    start: SystemTime,
}

impl Toolchain {
    /// Compiles each source that is not in the cache, and gives the outcomes in the same order.
    pub fn compile(&self, sources: &[PathBuf]) -> Result<Vec<Compiled>> {
        self.compile_with(sources, &[], Some("Compiling C++ for"))
    }

    /// The same for a crate's checks, some of which only the optimiser can answer.
    pub fn check(&self, sources: &[PathBuf], flags: &[&str]) -> Result<Vec<Compiled>> {
        // To clang, designators out of order are only worth a warning.
        let strict = if self.compiler.is_clang { &["-Wno-everything", "-Werror=reorder-init-list"][..] } else { &[] };
        self.compile_with(sources, &[&["-O1"], strict, flags].concat(), Some("Checking the declarations of"))
    }

    pub(super) fn compile_with(
        &self,
        sources: &[PathBuf],
        flags: &[&str],
        doing: Option<&str>,
    ) -> Result<Vec<Compiled>> {
        let digests = Digests::default();
        let lookups = jobs::map(sources, |source| {
            let job = self.plan(source, flags)?;
            let cached = job.cached(&digests);
            Ok((job, cached))
        })?;
        let misses = lookups.iter().filter(|(_, cached)| cached.is_none()).count();
        let progress =
            doing.filter(|_| misses > 0).map(|doing| Progress::steps(format!("{doing} {}", self.native.name), misses));
        jobs::map(&lookups, |(job, cached)| match cached {
            Some(compiled) => Ok(compiled.clone()),
            None => {
                let compiled = self.run(job, &digests);
                progress.iter().for_each(|progress| progress.advance(1));
                compiled
            }
        })
    }

    fn plan(&self, source: &Path, more_flags: &[&str]) -> Result<Job> {
        let start = SystemTime::now();
        let source = absolute(source)?;
        let text = fs::read(&source).map_err(|error| Error::io("read", &source, error))?;
        let mut flags = match source.extension() {
            Some(extension) if extension == "c" => vec!["-xc".to_owned()],
            _ => vec!["-xc++".to_owned(), self.standard_flag()],
        };
        flags.push(format!("-O{}", self.native.opt_level));
        flags.extend(self.define_flags());
        flags.extend(platform::COMPILE_FLAGS.iter().chain(more_flags).map(|&flag| flag.to_owned()));
        flags.extend((!more_flags.iter().any(|flag| flag.starts_with("-W"))).then(|| "-w".to_owned()));
        flags.extend(self.compiler.is_clang.then(|| "-ferror-limit=0".to_owned()));
        let key = (self.compiler.identity.clone())
            .with(FORMAT)
            .with_all(&flags)
            .with(self.include_dirs().len().to_string())
            .with(text)
            .finish();
        let dirs = self.include_dirs().iter().chain(&self.compiler.include_dirs);
        Ok(Job {
            search: SearchPath::new(&source, dirs, &self.cache),
            entry: self.cache.objects().join(&key),
            source,
            flags,
            key,
            start,
        })
    }

    fn run(&self, job: &Job, digests: &Digests) -> Result<Compiled> {
        let claim = Claim::acquire(&job.entry, &self.native.name)?;
        if let Some(compiled) = job.cached(digests) {
            return Ok(compiled);
        }
        let object = claim.scratch().join("object.o");
        let rule = claim.scratch().join("object.d");
        let mut command = self.compiler.command();
        command.args(&job.flags);
        for dir in self.include_dirs() {
            command.arg("-I").arg(dir);
        }
        command.args(["-MD", "-MT", "object", "-MF"]).arg(&rule);
        command.arg("-c").arg(&job.source).arg("-o").arg(&object);
        if let Verdict::Rejected { diagnostics } = self.compiler.run(&mut command, claim.scratch())? {
            return Ok(Compiled::Failed { diagnostics });
        }
        let rule = fs::read(&rule).map_err(|error| Error::io("read", &rule, error))?;
        let mut headers = depfile::prerequisites(&String::from_utf8_lossy(&rule));
        headers.retain(|header| *header != job.source);
        job.store(&claim, &object, headers, digests)
    }
}

impl Job {
    fn cached(&self, digests: &Digests) -> Option<Compiled> {
        let files = self.entry.read_dir().ok()?.flatten().map(|file| file.path());
        files.filter(|file| file.extension().is_some_and(|e| e == "headers")).find_map(|record| {
            let path = Some(record.with_extension("o")).filter(|path| path.is_file())?;
            let record = fs::read_to_string(record).ok()?;
            let (headers, absent) = inputs::confirm(&record, &self.search, digests)?;
            Some(Compiled::Object { path, headers, absent })
        })
    }

    /// An object whose inputs changed under the compiler gets no record, so it is never reused.
    fn store(&self, claim: &Claim, object: &Path, headers: Vec<PathBuf>, digests: &Digests) -> Result<Compiled> {
        let record = inputs::record(&self.source, &headers, &self.search, digests, self.start)
            .filter(|_| inputs::is_unchanged_since(&self.source, self.start));
        let name = digest::of(match &record {
            Some(record) => format!("{} {}", self.key, record.digest),
            None => format!("{} {:?}", self.key, self.start),
        });
        let path = self.entry.join(name).with_extension("o");
        claim.publish(object, &path)?;
        let Some(record) = record else { return Ok(Compiled::Object { path, headers, absent: Vec::new() }) };
        let draft = claim.scratch().join("record");
        fs::write(&draft, &record.text).map_err(|error| cache::unwritable(&draft, error))?;
        claim.publish(&draft, &path.with_extension("headers"))?;
        let (headers, absent) = inputs::confirm(&record.text, &self.search, digests).unwrap_or((headers, Vec::new()));
        Ok(Compiled::Object { path, headers, absent })
    }
}
