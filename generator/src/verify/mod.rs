//! The fifth stage: compiles and links the shims, and has `bind` leave out those that fail.
//!
//! Clang goes first, because it is quick and says which shim is at fault. The real compiler and the
//! linker then see the very files that the crate will hold, which leaves their work in the cache.

mod clang;
mod compile;
mod diagnostics;
mod link;
mod portable;
mod references;
mod trial;

use crate::bind::Rejections;
use crate::bind::api::Api;
use crate::emit::Shims;
use crate::error::{Error, Result};
use crate::parse;
use clang::Clang;
use compile::Outcome;
pub(crate) use trial::Trial;

/// Binds again and again, until every shim compiles and links.
pub(crate) fn verify(input: &parse::Input, trial: &Trial, bind: impl Fn(&Rejections) -> Api) -> Result<(Api, Shims)> {
    let mut clang = Clang::new(input, &trial.support())?;
    let mut rejections = Rejections::new();
    loop {
        let api = bind(&rejections);
        let shims = Shims::new(input.preset, &api);
        let mut found = clang.rejections(&shims)?;
        if found.is_empty() {
            found = match compile::compile(trial, &shims)? {
                Outcome::Objects(objects) => link::rejections(trial, &shims, &objects)?,
                Outcome::Rejected(found) => found,
            };
        }
        let Some((key, reason)) = found.first_key_value() else { return Ok((api, shims)) };
        if found.keys().all(|key| rejections.contains_key(key)) {
            return Err(Error::new(format!("cannot leave out the shim for `{key}`: {reason}"))
                .remedy("skip the declaration or its class with a [[rule]], and report this as a bug in Tenon"));
        }
        // The first reason for a key stands.
        found.append(&mut rejections);
        rejections = found;
    }
}

/// Enough of a tool's output to act on.
fn excerpt(diagnostics: &str) -> String {
    const SHOWN: usize = 20;
    let shown = diagnostics.lines().take(SHOWN).collect::<Vec<_>>().join("\n");
    match diagnostics.lines().count().saturating_sub(SHOWN) {
        0 => shown,
        hidden => format!("{shown}\n... and {hidden} more lines"),
    }
}
