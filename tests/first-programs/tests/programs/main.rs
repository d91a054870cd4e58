//! A first program against each library, with no `unsafe` and no C++ of its own.
#![forbid(unsafe_code)]

mod opencv;
mod rocksdb;
mod z3;
