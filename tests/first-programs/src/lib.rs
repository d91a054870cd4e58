//! The first programs of OpenCV, RocksDB and Z3 are in `tests/`. `make test-programs` generates their crates.
