//! The manual's Rust snippets that use `tenon_pytorch`.

include!(concat!(env!("OUT_DIR"), "/snippets.rs"));
