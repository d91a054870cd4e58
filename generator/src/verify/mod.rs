//! The fifth stage: compiles and links the shims, and has `bind` leave out those that fail.
//!
//! Clang goes first, because it is quick and says which shim is at fault. The real compiler and the linker then see
//! the very files that the crate will hold, or only the new shims if they have judged most of them before.

mod checks;
mod clang;
mod compile;
mod diagnostics;
mod exports;
mod ledger;
mod link;
mod linkage;
mod portable;
mod precedent;
mod references;
mod round;
mod sift;
mod trial;

use tenon_build::Progress;

use crate::api::{Api, Rejections, SkipReason};
use crate::emit::Shims;
use crate::emit::package::CppSide;
use crate::error::{Error, Result};
use crate::parse;
use crate::preset::Link;
use clang::Clang;
pub(crate) use clang::first_checker;
pub(crate) use linkage::c_headers;
use precedent::Precedent;
use round::Round;
pub(crate) use trial::Trial;

/// The second pass only repeats the first, unless the compiler judges a shim by its neighbours.
const MOST_PASSES: usize = 3;

/// Gives bindings whose every shim compiles and links.
///
/// A compiler's message for a shim may depend on the shims beside it, and a precedent's rejections decide which those
/// are. So the last pass has its own rejections as its precedent, and gives the same reasons whatever the earlier
/// output was.
pub(crate) fn verify(
    input: &parse::Input,
    trial: &Trial,
    checker: parse::Checker,
    bind: impl Fn(&Rejections) -> Api,
) -> Result<(Api, CppSide)> {
    let (clang, precedent) = (Clang::new(input, trial, checker), Precedent::read(&input.preset.output));
    let mut verifier = Verifier { trial, clang, precedent, differing: Rejections::new() };
    let mut passes = 1;
    loop {
        let (api, cpp) = verifier.pass(&bind)?;
        let earlier = std::mem::replace(&mut verifier.precedent, Precedent::of(&cpp.shims, &cpp.rejections));
        if earlier.rejections == cpp.rejections || passes == MOST_PASSES {
            return Ok((api, cpp));
        }
        passes += 1;
    }
}

struct Verifier<'a> {
    trial: &'a Trial<'a>,
    clang: Clang<'a>,
    precedent: Precedent,
    /// The constants whose values depend on the compiler.
    differing: Rejections,
}

impl Verifier<'_> {
    /// Binds again and again, until nothing fails.
    fn pass(&mut self, bind: impl Fn(&Rejections) -> Api) -> Result<(Api, CppSide)> {
        self.clang.forget();
        let (trial, preset, mut rejections) = (self.trial, self.trial.preset, self.differing.clone());
        loop {
            let progress = Progress::start(format!("Choosing the API of {}", preset.name));
            let api = bind(&rejections);
            let shims = Shims::new(preset, &api);
            drop(progress);
            let mut round = Round { trial, clang: &mut self.clang, precedent: &self.precedent, shims: &shims };
            // A constant that differs changes the shims, so this comes before any is compiled.
            let (checks, mut found) = checks::confirm(trial, &api)?;
            self.differing.extend(found.clone());
            if found.is_empty() {
                found = round.rejections()?;
            }
            if preset.native.link == Link::Symbols {
                found.extend(exports::rejections(trial, &api)?);
            }
            if found.is_empty() {
                let inputs = compile::inputs(trial, round.ledger()?.headers)?;
                return Ok((api, CppSide { shims, checks, rejections, inputs }));
            }
            // A shim that was only moved to a feature may fail there.
            rejections.retain(|key, it| !it.only_gates() || found.get(key).is_none_or(SkipReason::only_gates));
            if let Some((key, reason)) = found.first_key_value()
                && found.keys().all(|key| rejections.contains_key(key))
            {
                return Err(Error::new(format!("cannot leave out the shim for `{key}`: {reason}"))
                    .remedy("skip the declaration or its class with a [[rule]], and report this as a bug in Tenon"));
            }
            // The first reason for a key stands.
            found.append(&mut rejections);
            rejections = found;
        }
    }
}

/// Enough of a tool's output to act on.
fn excerpt(diagnostics: &str) -> String {
    tenon_build::excerpt(diagnostics, 20)
}

fn rejected_headers(trial: &Trial, diagnostics: &str) -> Error {
    Error::new(format!("the C++ compiler rejects the headers of {}\n{}", trial.preset.name, excerpt(diagnostics)))
        .remedy("fix the header, or set CXX to a compiler that accepts it")
}
