//! Rust's `Read` and `Write` behind C++'s streams.

use std::fmt;
use std::io::{ErrorKind, Read, Write};

use super::callback::contain;
use super::{Raw, address_mut};
use crate::Error;

/// Moves up to `len` bytes, and gives how many it moved. Fewer means the end, or an error.
type Transfer = unsafe extern "C" fn(Raw, *mut u8, usize) -> usize;

/// The first error is kept, for the Rust caller; C++ only sees its stream fail.
fn attempt(error: &mut Option<Error>, transfer: impl FnOnce() -> Result<usize, Error>) -> usize {
    if error.is_some() {
        return 0;
    }
    contain(transfer).unwrap_or_else(|failed| {
        *error = Some(failed);
        0
    })
}

#[repr(C)]
pub struct Writer<'a> {
    transfer: Transfer,
    flush: unsafe extern "C" fn(Raw) -> bool,
    sink: &'a mut dyn Write,
    error: Option<Error>,
}

impl<'a> Writer<'a> {
    pub fn new(sink: &'a mut dyn Write) -> Self {
        unsafe extern "C" fn transfer(this: Raw, data: *mut u8, len: usize) -> usize {
            // SAFETY: C++ passes this writer back, with `len` bytes and `len` above zero.
            let (this, data) = unsafe { (&mut *this.cast::<Writer>(), std::slice::from_raw_parts(data, len)) };
            attempt(&mut this.error, || Ok(this.sink.write_all(data).map(|()| len)?))
        }
        unsafe extern "C" fn flush(this: Raw) -> bool {
            // SAFETY: C++ passes this writer back.
            let this = unsafe { &mut *this.cast::<Writer>() };
            attempt(&mut this.error, || Ok(this.sink.flush().map(|()| 1)?)) == 1
        }
        Self { transfer, flush, sink, error: None }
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
    transfer: Transfer,
    source: &'a mut dyn Read,
    error: Option<Error>,
}

impl<'a> Reader<'a> {
    pub fn new(source: &'a mut dyn Read) -> Self {
        unsafe extern "C" fn transfer(this: Raw, data: *mut u8, len: usize) -> usize {
            // SAFETY: C++ passes this reader back, with room for `len` bytes, which `Read` wants initialised.
            let (this, data) = unsafe {
                data.write_bytes(0, len);
                (&mut *this.cast::<Reader>(), std::slice::from_raw_parts_mut(data, len))
            };
            attempt(&mut this.error, || {
                let mut filled = 0;
                while filled < len {
                    match this.source.read(&mut data[filled..]) {
                        Ok(0) => break,
                        Ok(count) => filled += count,
                        Err(error) if error.kind() == ErrorKind::Interrupted => {}
                        Err(error) => return Err(error.into()),
                    }
                }
                Ok(filled.min(len))
            })
        }
        Self { transfer, source, error: None }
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
