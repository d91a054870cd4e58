//! Bindings for the C++ that the manual shows.
