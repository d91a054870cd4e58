//! Bindings for `library.proto`, from Debian's `protoc` and a preset with no rules.

tenon_runtime::include_bindings!(library);
