//! Bindings for `headers/`, where each header's opening comment says what Rust must see.
//!
//! `tests/behaviour` checks the values and the report. `tests/toolchain` checks what rustc must
//! refuse and what rustdoc must show.

tenon_runtime::include_bindings!(cases);
tenon_runtime::include_bindings!(owned_leases);

pub use cases::*;
