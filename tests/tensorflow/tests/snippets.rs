//! The manual's Rust snippets that use `tenon_tensorflow`.

include!(concat!(env!("OUT_DIR"), "/snippets.rs"));
