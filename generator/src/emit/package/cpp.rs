//! The crate's C++ files. Where `verify` compiles a whole one, the crate's build finds its object in the cache.

use crate::emit::notice::NOTICE;
use crate::emit::{Listing, Piece, Shard};
use crate::preset::Preset;

/// The runtime's header, which every shim is written in.
pub(crate) const SUPPORT: &str = "cpp/tenon.h";

/// A shard's file, as it would be with these pieces.
pub(crate) fn listing<'a>(preset: &Preset, shard: &Shard, pieces: &'a [Piece]) -> Listing<'a> {
    Listing::new(
        &format!("// {NOTICE}\n#include \"tenon.h\"\n{}\n{}", preset.includes(shard.gate), shard.prelude),
        pieces,
    )
}
