//! Opening a crate's libraries, and finding each function on its first call.

#![allow(missing_docs, reason = "only generated code uses it, through `abi`")]

use std::ffi::{CStr, OsStr, c_char, c_int};
use std::marker::PhantomData;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicPtr, Ordering};
use std::sync::{Mutex, PoisonError};

use libloading::os::unix::{Library as Handle, RTLD_LOCAL, RTLD_NOW};

use crate::abi::Raw;
use crate::{Error, ErrorKind};

/// Where a C API's libraries may be, besides the program's folder and the system's.
#[derive(Clone, Copy)]
pub struct Search {
    /// The environment variable that names a folder of the user's.
    pub variable: &'static str,
    /// The folders below that one that may hold libraries.
    pub below: &'static [&'static str],
}

/// A library's file, and the folders that the build script found for it, as in `PATH`.
///
/// It is one text, with a mark by which `tenon bundle` finds it in the program.
#[derive(Clone, Copy)]
pub struct Need(pub &'static str);

#[doc(hidden)]
#[macro_export]
macro_rules! __need {
    ($file:expr, $folders:expr) => {
        $crate::abi::Need(concat!("\0tenon needs\0", $file, "\0", $folders, "\0"))
    };
}

pub use __need as need;

impl Need {
    pub(crate) fn file(self) -> &'static str {
        self.0.split('\0').nth(2).unwrap_or_default()
    }

    fn folders(self) -> &'static str {
        self.0.split('\0').nth(3).unwrap_or_default()
    }
}

enum Source {
    /// A shared object of shims, by its path when it was built, and the fingerprint that it must have.
    Shims(Need, &'static str),
    /// A vendor's own libraries, by their names.
    Named(&'static [Need], Search),
}

/// One or more shared objects. Once open, they are never closed.
pub struct Library {
    source: Source,
    /// Files that the libraries open by themselves.
    companions: &'static [Need],
    handles: Mutex<Option<&'static [Handle]>>,
}

impl Library {
    pub const fn new(built_at: Need, fingerprint: &'static str) -> Self {
        Self { source: Source::Shims(built_at, fingerprint), companions: &[], handles: Mutex::new(None) }
    }

    pub const fn named(names: &'static [Need], search: Search) -> Self {
        Self { source: Source::Named(names, search), companions: &[], handles: Mutex::new(None) }
    }

    pub const fn with_companions(mut self, companions: &'static [Need]) -> Self {
        self.companions = companions;
        self
    }

    /// The file that defines a symbol, by the path from which it was loaded.
    pub fn file_of(&self, symbol: &str) -> Result<PathBuf, Error> {
        file_at(self.symbol(symbol)?)
            .ok_or_else(|| Error::of_kind(ErrorKind::Load, format_args!("cannot tell which file has {symbol}")))
    }

    pub fn load(&self) -> Result<(), Error> {
        self.handles().map(drop)
    }

    fn handles(&self) -> Result<&'static [Handle], Error> {
        let mut handles = self.handles.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(open) = *handles {
            return Ok(open);
        }
        // Only `tenon bundle` reads them, so an optimiser could leave them out of the program.
        std::hint::black_box(self.companions);
        let open = match self.source {
            Source::Shims(built_at, fingerprint) => vec![open_shims(Path::new(built_at.file()), fingerprint)?],
            Source::Named(names, search) => names.iter().map(|&name| search.open(name)).collect::<Result<_, _>>()?,
        };
        Ok(handles.insert(open.leak()))
    }

    /// Finds a symbol, and puts its address in `place` too.
    #[cold]
    fn keep(&self, name: &str, place: &AtomicPtr<std::ffi::c_void>) -> Result<Raw, Error> {
        self.symbol(name).inspect(|&address| place.store(address, Ordering::Release))
    }

    fn symbol(&self, name: &str) -> Result<Raw, Error> {
        // SAFETY: the symbol is only read as an address.
        let found = self.handles()?.iter().find_map(|handle| unsafe { handle.get::<Raw>(name) }.ok());
        found.map(|symbol| symbol.into_raw()).ok_or_else(|| {
            let libraries = match self.source {
                Source::Shims(built_at, _) => built_at.file().to_owned(),
                Source::Named(names, _) => names.iter().map(|name| name.file()).collect::<Vec<_>>().join(", "),
            };
            Error::of_kind(ErrorKind::Load, format_args!("{name} is not in {libraries}: a newer version may have it"))
        })
    }
}

/// The shared object that an address is in.
fn file_at(address: Raw) -> Option<PathBuf> {
    unsafe extern "C" {
        /// `Dl_info` is four pointers, and the first is to the file's name.
        fn dladdr(address: Raw, info: *mut [*const c_char; 4]) -> c_int;
    }
    let mut info = [std::ptr::null(); 4];
    // SAFETY: it writes only `info`, and the name lasts because no library is ever closed.
    let name = unsafe { (dladdr(address, &mut info) != 0 && !info[0].is_null()).then(|| CStr::from_ptr(info[0]))? };
    Some(OsStr::from_bytes(name.to_bytes()).into())
}

/// A deployed copy beside the program wins over the build machine's cache.
fn program_folder() -> Option<PathBuf> {
    Some(std::env::current_exe().ok()?.parent()?.to_owned())
}

fn listed(places: &[PathBuf]) -> String {
    places.iter().map(|place| format!("\n  {}", place.display())).collect()
}

fn open(path: &Path) -> Result<Handle, Error> {
    // SAFETY: this is a library that the crate was generated for.
    unsafe { Handle::open(Some(path), RTLD_NOW | RTLD_LOCAL) }.map_err(|error| {
        let cause = std::error::Error::source(&error).unwrap_or(&error);
        Error::of_kind(ErrorKind::Load, format_args!("cannot load {}: {cause}", path.display()))
    })
}

fn open_shims(built_at: &Path, fingerprint: &str) -> Result<Handle, Error> {
    let beside = program_folder().zip(built_at.file_name()).map(|(folder, name)| folder.join(name));
    let candidates: Vec<_> = beside.into_iter().chain([built_at.to_owned()]).collect();
    let Some(path) = candidates.iter().find(|path| path.is_file()) else {
        let places = listed(&candidates);
        let message = format!(
            "cannot find the C++ shim library; looked for{places}\nrun `cargo build` again, or deploy the program with `tenon bundle`"
        );
        return Err(Error::of_kind(ErrorKind::Load, format_args!("{message}")));
    };
    let shims = open(path)?;
    // SAFETY: the symbol is only looked for.
    if unsafe { shims.get::<Raw>(&*format!("tenon_fingerprint_{fingerprint}")) }.is_ok() {
        return Ok(shims);
    }
    // Its initialisers have run, and may have left pointers to it.
    std::mem::forget(shims);
    let remedy = "delete it and run `cargo build` again, or deploy the program again with `tenon bundle`";
    let message = format!("{} is from another generation of the crate than this program\n{remedy}", path.display());
    Err(Error::of_kind(ErrorKind::Load, format_args!("{message}")))
}

/// Loads a library that the program was linked with, which the linker dropped if nothing calls it.
pub(crate) fn load_linked(built_at: &Path) -> Result<(), Error> {
    let name = Path::new(built_at.file_name().unwrap_or_default());
    let others = program_folder().map(|folder| folder.join(name)).into_iter().chain([built_at.to_owned()]);
    let opened = others.filter(|path| path.is_file()).fold(open(name), |opened, path| opened.or_else(|_| open(&path)));
    opened.map(std::mem::forget)
}

impl Search {
    fn folders(self, need: Need) -> Vec<PathBuf> {
        let named = std::env::var_os(self.variable).filter(|value| !value.is_empty()).map(PathBuf::from);
        let inside = |root: PathBuf| ["", "lib", "lib64"].iter().chain(self.below).map(move |dir| root.join(dir));
        let built_with = std::env::split_paths(need.folders()).filter(|dir| dir.is_absolute());
        let mut folders: Vec<_> =
            named.into_iter().flat_map(inside).chain(program_folder()).chain(built_with).collect();
        folders.retain(|folder| folder.is_dir());
        folders
    }

    fn open(self, need: Need) -> Result<Handle, Error> {
        let (file, folders) = (need.file(), self.folders(need));
        match folders.iter().map(|folder| folder.join(file)).find(|path| path.is_file()) {
            Some(path) => open(&path),
            None => open(Path::new(file)).map_err(|error| {
                let (places, variable) = (listed(&folders), self.variable);
                let remedy = format!("install it, or set {variable} to the folder that holds it");
                Error::of_kind(
                    ErrorKind::Load,
                    format_args!("{error}\nlooked in the system's folders and in{places}\n{remedy}"),
                )
            }),
        }
    }
}

/// The address of one shim or C function, whose type is the function pointer `F`.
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
            address = library.keep(name, &self.address)?;
        }
        // SAFETY: `F` is a function pointer, and the address is that of such a function.
        Ok(unsafe { std::mem::transmute_copy(&address) })
    }
}
