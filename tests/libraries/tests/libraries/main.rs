//! Programs against real libraries, with no `unsafe` but to delete an XML node.

#![deny(unsafe_code)]

mod leveldb;
mod re2;
mod tinyxml2;
