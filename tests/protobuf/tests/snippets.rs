//! The Rust snippets of `docs/protobuf.md`.

include!(concat!(env!("OUT_DIR"), "/snippets.rs"));

/// The snippets run against `library.proto`, since compiling a second schema is slow.
#[test]
fn the_pages_schema_is_part_of_ours() {
    let ours: Vec<_> = include_str!("../library.proto").lines().collect();
    for block in tenon_test_support::manual::Page::read("docs/protobuf.md").blocks_of("proto") {
        for line in block.code.lines() {
            assert!(ours.contains(&line), "library.proto lacks `{line}`");
        }
    }
}
