//! Bindings for `headers/`, where each header's opening comment says what Rust must see, and for
//! `hazards/`, ordinary C++ that a careless binding would let safe Rust crash, and for
//! `everyday/`, what a library's first program needs.
//!
//! `tests/behaviour` checks the values and the report. `tests/toolchain` checks what rustc must
//! refuse and what rustdoc must show.

tenon_runtime::include_bindings!(cases);
tenon_runtime::include_bindings!(owned_leases);
tenon_runtime::include_bindings!(hazards);
tenon_runtime::include_bindings!(everyday);
tenon_runtime::include_bindings!(read);
tenon_runtime::include_bindings!(trusted);

pub use cases::*;
