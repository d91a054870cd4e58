//! The manual's Rust snippets that use `tenon_cuda`.

include!(concat!(env!("OUT_DIR"), "/snippets.rs"));
