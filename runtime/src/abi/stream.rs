//! Rust's `BufRead` and `Write` behind C++'s streams.

use std::fmt;
use std::io::{BufRead, ErrorKind, Write};

use super::callback::contain;
use super::{Raw, Span, address_mut};
use crate::Error;

/// The first error is kept, for the Rust caller; C++ only sees its stream fail.
fn attempt<T>(error: &mut Option<Error>, step: impl FnOnce() -> Result<T, Error>) -> Option<T> {
    if error.is_some() {
        return None;
    }
    contain(step).map_err(|failed| *error = Some(failed)).ok()
}

#[repr(C)]
pub struct Writer<'a> {
    write: unsafe extern "C" fn(Raw, *const u8, usize) -> usize,
    flush: unsafe extern "C" fn(Raw) -> bool,
    sink: &'a mut dyn Write,
    error: Option<Error>,
}

impl<'a> Writer<'a> {
    pub fn new(sink: &'a mut dyn Write) -> Self {
        unsafe extern "C" fn write(this: Raw, data: *const u8, len: usize) -> usize {
            // SAFETY: C++ passes this writer back, with `len` bytes and `len` above zero.
            let (this, data) = unsafe { (&mut *this.cast::<Writer>(), std::slice::from_raw_parts(data, len)) };
            attempt(&mut this.error, || Ok(this.sink.write_all(data)?)).map_or(0, |()| len)
        }
        unsafe extern "C" fn flush(this: Raw) -> bool {
            // SAFETY: C++ passes this writer back.
            let this = unsafe { &mut *this.cast::<Writer>() };
            attempt(&mut this.error, || Ok(this.sink.flush()?)).is_some()
        }
        Self { write, flush, sink, error: None }
    }

    pub fn address(&mut self) -> Raw {
        address_mut(self)
    }

    pub fn finish(self) -> Result<(), Error> {
        self.error.map_or(Ok(()), Err)
    }
}

#[repr(C)]
pub struct Reader<'a> {
    fill: unsafe extern "C" fn(Raw) -> Span,
    consume: unsafe extern "C" fn(Raw, usize),
    source: &'a mut dyn BufRead,
    error: Option<Error>,
}

impl<'a> Reader<'a> {
    pub fn new(source: &'a mut dyn BufRead) -> Self {
        /// C++ reads these bytes only until it next calls either function.
        unsafe extern "C" fn fill(this: Raw) -> Span {
            // SAFETY: C++ passes this reader back.
            let this = unsafe { &mut *this.cast::<Reader>() };
            let ready = attempt(&mut this.error, || {
                loop {
                    match this.source.fill_buf() {
                        Err(error) if error.kind() == ErrorKind::Interrupted => {}
                        outcome => return Ok(Span::non_null(outcome?)),
                    }
                }
            });
            ready.unwrap_or(Span::non_null::<u8>(&[]))
        }
        unsafe extern "C" fn consume(this: Raw, count: usize) {
            // SAFETY: C++ passes this reader back.
            let this = unsafe { &mut *this.cast::<Reader>() };
            attempt(&mut this.error, || {
                this.source.consume(count);
                Ok(())
            });
        }
        Self { fill, consume, source, error: None }
    }

    pub fn address(&mut self) -> Raw {
        address_mut(self)
    }

    pub fn finish(self) -> Result<(), Error> {
        self.error.map_or(Ok(()), Err)
    }
}

/// `Display`, from C++'s `operator<<`.
pub fn display(f: &mut fmt::Formatter<'_>, print: impl FnOnce(&mut dyn Write)) -> fmt::Result {
    let mut text = Vec::new();
    print(&mut text);
    f.pad(&String::from_utf8_lossy(&text))
}
