//! The one error type of every generated function.

use std::fmt;
use std::mem::ManuallyDrop;
use std::ptr::NonNull;

use bstr::{BStr, BString, ByteSlice};

use crate::Exception;
use crate::abi::{Failure, address};

/// Where an [`Error`] came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// C++ threw an exception.
    Exception,
    /// C++ returned a status that is not success.
    Status,
    /// Rust code that C++ called panicked.
    Panic,
    /// A library or one of its symbols could not be loaded.
    Load,
    /// The limit set by [`memory::set_limit`](crate::memory::set_limit) was reached.
    Limit,
    /// Rust raised the error: an argument that cannot cross, a failed stream, or [`Error::new`].
    Rust,
}

/// A C++ exception or failed status, or a fault on the way to C++.
pub struct Error(ManuallyDrop<Box<Details>>);

// A program would otherwise compile this for itself, and again wherever it is inlined.
impl Drop for Error {
    #[inline(never)]
    fn drop(&mut self) {
        // SAFETY: nothing uses the box afterwards.
        unsafe { ManuallyDrop::drop(&mut self.0) }
    }
}

impl Details {
    fn into_error(self) -> Error {
        Error(ManuallyDrop::new(Box::new(self)))
    }
}

struct Details {
    kind: ErrorKind,
    message: BString,
    thrown: Option<Thrown>,
    /// The type and the value of a C API's status.
    code: Option<(&'static str, i64)>,
}

/// Keeps the C++ exception object alive.
struct Thrown(NonNull<Failure>);

// SAFETY: the record is never written after it is made, and `std::exception_ptr` may be read and
// released on any thread.
unsafe impl Send for Thrown {}
// SAFETY: as above.
unsafe impl Sync for Thrown {}

impl Drop for Thrown {
    fn drop(&mut self) {
        // SAFETY: this is the record's only owner.
        unsafe { (self.0.as_ref().release)(self.0.as_ptr()) }
    }
}

impl Error {
    /// An error with this message, as a callback returns to C++.
    pub fn new(message: impl fmt::Display) -> Self {
        Self::of_kind(ErrorKind::Rust, format_args!("{message}"))
    }

    #[cold]
    pub(crate) fn of_kind(kind: ErrorKind, message: fmt::Arguments) -> Self {
        Details { kind, message: message.to_string().into(), thrown: None, code: None }.into_error()
    }

    /// # Safety
    /// `failure` comes from a shim, and has no other owner.
    #[cold]
    pub(crate) unsafe fn from_failure(failure: NonNull<Failure>) -> Self {
        // SAFETY: the record and its texts are valid until it is released.
        let (kind, message) = unsafe { (failure.as_ref().kind(), failure.as_ref().message.as_slice::<u8>()) };
        Details { kind, message: message.into(), thrown: Some(Thrown(failure)), code: None }.into_error()
    }

    #[cold]
    pub(crate) fn from_code<C: crate::abi::Code>(code: C) -> Self {
        let text = code.text().map(|text| format!(": {}", text.to_string_lossy())).unwrap_or_default();
        let mut error = Self::of_kind(ErrorKind::Status, format_args!("{code:?}{text}"));
        error.0.code = Some((C::NAME, code.number()));
        error
    }

    pub(crate) fn failure(&self) -> Option<&Failure> {
        // SAFETY: the record lives as long as `self`.
        self.0.thrown.as_ref().map(|thrown| unsafe { thrown.0.as_ref() })
    }

    /// Where the error came from.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The message, byte for byte.
    pub fn message(&self) -> &BStr {
        self.0.message.as_bstr()
    }

    /// The C++ type of the exception or status, such as `std::invalid_argument`.
    pub fn type_name(&self) -> Option<&str> {
        if let Some((name, _)) = self.0.code {
            return Some(name);
        }
        let failure = self.failure().filter(|_| matches!(self.kind(), ErrorKind::Exception | ErrorKind::Status))?;
        // SAFETY: the text lives as long as the record.
        std::str::from_utf8(unsafe { failure.type_name.as_slice() }).ok()
    }

    /// A status's numeric code, if the preset says how to read one.
    pub fn code(&self) -> Option<i64> {
        let of_cpp = self.failure().and_then(|failure| failure.has_code.then_some(failure.code));
        of_cpp.or(self.0.code.map(|(_, code)| code))
    }

    /// The exception or status object, if it is a `T` or derives from one.
    pub fn downcast_ref<T: Exception + ?Sized>(&self) -> Option<&T> {
        // SAFETY: `find` gives null or an object that the record keeps alive.
        unsafe { T::from_address(T::find(address(self.failure()?))).as_ref() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.type_name() {
            Some(name) => write!(f, "{name}: {self}"),
            None => write!(f, "{:?}: {self}", self.kind()),
        }
    }
}

impl std::error::Error for Error {}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        Self::new(error)
    }
}
