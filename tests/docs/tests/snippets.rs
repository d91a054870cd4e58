//! The manual's Rust snippets about the C++ on their own page.

include!(concat!(env!("OUT_DIR"), "/snippets.rs"));
