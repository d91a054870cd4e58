//! Bindings for the C++ that the manual shows: a module for each page. `build.rs` says how they are made.

include!(concat!(env!("OUT_DIR"), "/modules.rs"));
