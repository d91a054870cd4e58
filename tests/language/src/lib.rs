//! Bindings for the headers in `include/`, which `tests/language/` calls.

tenon_runtime::include_bindings!(language);
tenon_runtime::include_bindings!(calculator);
