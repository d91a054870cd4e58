//! The crate's C++ files. `verify` compiles the same bytes, so the crate's build finds them in the cache.

use crate::emit::notice::NOTICE;
use crate::emit::{Listing, Piece};
use crate::parse;
use crate::preset::Preset;

/// The runtime's header, which every shim is written in.
pub(crate) const SUPPORT: &str = "cpp/tenon.h";

pub(crate) fn shard_name(index: usize) -> String {
    format!("cpp/shims_{index}.cpp")
}

pub(crate) fn shard<'a>(preset: &Preset, prelude: &str, pieces: &'a [Piece]) -> Listing<'a> {
    Listing::new(&format!("// {NOTICE}\n#include \"tenon.h\"\n{}\n{prelude}", parse::includes(preset)), pieces)
}
