//! Opening a crate's shim library, and finding each shim on its first call.

#![allow(missing_docs, reason = "only generated code uses it, through `abi`")]

use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicPtr, Ordering};
use std::sync::{Mutex, PoisonError};

use libloading::os::unix::{Library as Handle, RTLD_LOCAL, RTLD_NOW};

use crate::abi::Raw;
use crate::{Error, ErrorKind};

/// A shared object of shims. Once open, it is never closed.
pub struct Library {
    built_at: &'static str,
    handle: Mutex<Option<&'static Handle>>,
}

impl Library {
    pub const fn new(built_at: &'static str) -> Self {
        Self { built_at, handle: Mutex::new(None) }
    }

    pub fn load(&self) -> Result<(), Error> {
        self.handle().map(drop)
    }

    fn handle(&self) -> Result<&'static Handle, Error> {
        let mut handle = self.handle.lock().unwrap_or_else(PoisonError::into_inner);
        match *handle {
            Some(open) => Ok(open),
            None => Ok(handle.insert(Box::leak(Box::new(self.open()?)))),
        }
    }

    /// Beside the program first, so that a deployed copy wins over the build machine's cache.
    fn candidates(&self) -> Vec<PathBuf> {
        let built_at = Path::new(self.built_at);
        let beside = std::env::current_exe().ok().zip(built_at.file_name()).map(|(exe, name)| exe.with_file_name(name));
        beside.into_iter().chain([built_at.to_owned()]).collect()
    }

    fn open(&self) -> Result<Handle, Error> {
        let candidates = self.candidates();
        let Some(path) = candidates.iter().find(|path| path.is_file()) else {
            let places: String = candidates.iter().map(|path| format!("\n  {}", path.display())).collect();
            let message =
                format!("cannot find the C++ shim library; looked for{places}\nrun `cargo build` again to rebuild it");
            return Err(Error::of_kind(ErrorKind::Load, message));
        };
        // SAFETY: this is the library that the crate's build script made for it.
        unsafe { Handle::open(Some(path), RTLD_NOW | RTLD_LOCAL) }
            .map_err(|error| load_error(format_args!("cannot load {}", path.display()), &error))
    }

    #[cold]
    fn symbol(&self, name: &str) -> Result<Raw, Error> {
        // SAFETY: the symbol is only read as an address.
        let symbol = unsafe { self.handle()?.get::<Raw>(name) };
        symbol
            .map(|symbol| symbol.into_raw())
            .map_err(|error| load_error(format_args!("{} lacks {name}", self.built_at), &error))
    }
}

fn load_error(what: std::fmt::Arguments<'_>, error: &libloading::Error) -> Error {
    let cause = std::error::Error::source(error).unwrap_or(error);
    Error::of_kind(ErrorKind::Load, format_args!("{what}: {cause}"))
}

/// The address of one shim, whose type is the function pointer `F`.
pub struct Shim<F> {
    address: AtomicPtr<std::ffi::c_void>,
    signature: PhantomData<fn() -> F>,
}

impl<F: Copy> Shim<F> {
    #[expect(clippy::new_without_default, reason = "only made in statics")]
    pub const fn new() -> Self {
        Self { address: AtomicPtr::new(std::ptr::null_mut()), signature: PhantomData }
    }

    /// # Safety
    /// `F` is the type of the function `name` in `library`.
    #[inline]
    pub unsafe fn get(&self, library: &Library, name: &str) -> Result<F, Error> {
        let mut address = self.address.load(Ordering::Acquire);
        if address.is_null() {
            address = library.symbol(name)?;
            self.address.store(address, Ordering::Release);
        }
        // SAFETY: `F` is a function pointer, and the address is that of such a function.
        Ok(unsafe { std::mem::transmute_copy(&address) })
    }
}
