//! Three of Debian's C++ libraries, bound when this crate builds.

tenon_runtime::include_bindings!(re2);
tenon_runtime::include_bindings!(leveldb);
tenon_runtime::include_bindings!(tinyxml2);
