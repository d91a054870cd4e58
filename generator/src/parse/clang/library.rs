//! Finds libclang, checks its version, and loads what `clang-sys` does not declare.

use std::ffi::c_uint;
use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use clang_sys::*;

use super::text::text;
use crate::error::{Error, Result};

/// Earlier versions cannot list the members of a template's instance.
const OLDEST: u32 = 22;
const REMEDY: &str = "install libclang 22 or later (`apt install libclang-22-dev`, or see https://apt.llvm.org), \
                      or set LIBCLANG_PATH to the folder that holds it";

pub(super) type Visit = unsafe extern "C" fn(CXType, CXFieldVisitor, CXClientData) -> c_uint;

pub(crate) struct Libclang {
    shared: Arc<SharedLibrary>,
    pub path: PathBuf,
    pub version: String,
    pub(super) visit_methods: Visit,
    pub(super) visit_bases: Visit,
    pub(super) print_type: unsafe extern "C" fn(CXType, CXPrintingPolicy) -> CXString,
}

static LOADED: OnceLock<Libclang> = OnceLock::new();

impl Libclang {
    /// Loads it once for the process, and makes it usable on this thread.
    pub fn load() -> Result<&'static Self> {
        let library = match LOADED.get() {
            Some(library) => library,
            None => {
                let library = Self::open()?;
                LOADED.get_or_init(|| library)
            }
        };
        set_library(Some(library.shared.clone()));
        Ok(library)
    }

    pub(super) fn loaded() -> &'static Self {
        LOADED.get().expect("a cursor exists, so libclang is loaded")
    }

    fn open() -> Result<Self> {
        let shared = Arc::new(
            load_manually().map_err(|cause| Error::new(format!("cannot load libclang: {cause}")).remedy(REMEDY))?,
        );
        let path = shared.path().to_owned();
        let unusable = |what: String| Error::new(format!("{} {what}", path.display())).remedy(REMEDY);
        // SAFETY: the library is already open, so no initialiser runs. It is never closed, and each type is that in Index.h.
        unsafe {
            let raw = Box::leak(Box::new(
                libloading::Library::new(&path).map_err(|error| unusable(format!("does not load: {error}")))?,
            ));
            set_library(Some(shared.clone()));
            if !clang_getClangVersion::is_loaded() {
                return Err(unusable("is not libclang".into()));
            }
            let version = text(clang_getClangVersion());
            let major =
                version.split_once("version ").and_then(|(_, number)| number.split('.').next()?.parse::<u32>().ok());
            if major.is_none_or(|major| major < OLDEST) {
                return Err(unusable(format!("is too old: it is {version}, and Tenon needs {OLDEST}")));
            }
            let lacks = |error| unusable(format!("lacks a function that Tenon needs: {error}"));
            Ok(Self {
                visit_methods: *raw.get("clang_visitCXXMethods").map_err(lacks)?,
                visit_bases: *raw.get("clang_visitCXXBaseClasses").map_err(lacks)?,
                print_type: *raw.get("clang_getTypePrettyPrinted").map_err(lacks)?,
                shared,
                path: path.clone(),
                version,
            })
        }
    }
}
