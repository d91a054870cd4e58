//! A C API that is called with no shims. Each function keeps its C signature, and Rust reaches fields by their offsets.

mod fields;
mod functions;
mod status;
mod values;

pub(super) use fields::field_accessors;
pub(super) use functions::function;
pub(super) use status::status_code;
pub(super) use values::stand_in;
