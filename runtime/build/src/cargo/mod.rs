//! Runs as a build script: builds the shims, then tells cargo what to link and what to watch.

mod start;
mod watch;

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::toolchain::{Inputs, Library, Origin};
use crate::{Link, Native, cache, environment, platform, prebuilt};
use watch::Watch;

/// A folder or a URL that has archives of compiled shims.
pub(crate) const PREBUILT_VARIABLE: &str = "TENON_PREBUILT";

/// A crate's compiled side, whether it was built here or elsewhere.
#[derive(Default)]
pub(crate) struct Product {
    pub(crate) shared_object: Option<PathBuf>,
    /// The values of `rustc-link-lib`, and then of `rustc-link-search`.
    pub(crate) linked: Vec<String>,
    pub(crate) searched: Vec<PathBuf>,
    /// The shared libraries of static shims, by the names that the loader knows.
    pub(crate) loaded: Vec<PathBuf>,
    pub(crate) libraries: Vec<PathBuf>,
    pub(crate) inputs: Inputs,
    pub(crate) include_dirs: Vec<PathBuf>,
}

pub(crate) fn build(native: &Native) -> Result<()> {
    let out_dir = environment::folder("OUT_DIR")?
        .ok_or_else(|| Error::new("OUT_DIR is not set", "call `Native::build` from a build script"))?;
    native.target()?;
    watch_variables(native);
    let product = if environment::is_on("DOCS_RS") {
        println!("cargo:rustc-env=TENON_SHIMS=\ncargo:rustc-env=TENON_LIBRARY_DIRS=");
        Product::default()
    } else if native.link == Link::Symbols {
        record_library_dirs(native)?;
        confirm_c_headers(native)?
    } else {
        prebuilt::install(native)?.map_or_else(|| compile(native, &out_dir), Ok)?
    };

    product.shared_object.iter().for_each(|path| println!("cargo:rustc-env=TENON_SHIMS={}", path.display()));
    product.searched.iter().for_each(|dir| println!("cargo:rustc-link-search=native={}", dir.display()));
    product.linked.iter().for_each(|library| println!("cargo:rustc-link-lib={library}"));
    let watch = Watch::new(native, &product, &out_dir);
    watch.tell_cargo();
    start::write(native, &product, &watch, &out_dir)
}

fn compile(native: &Native, out_dir: &Path) -> Result<Product> {
    let toolchain = native.resolve()?;
    // Before compiling, so that a missing library is reported at once.
    let libraries = toolchain.libraries()?;
    let folders = toolchain.folders();
    folders.check_sdk(native)?;
    toolchain.check_libraries()?;
    let mut product = Product::of(native, folders);
    product.libraries = libraries.iter().map(Library::path).collect();
    for file in toolchain.indirect_inputs(&libraries)? {
        match platform::is_library_file(&file.to_string_lossy()) {
            true => product.libraries.push(file),
            false => _ = product.inputs.files.insert(file),
        }
    }
    let objects = toolchain.build(&mut product.inputs)?;
    if native.link == Link::Dynamic {
        product.shared_object = Some(toolchain.shared_object(&objects, &folders.library_dirs)?);
        return Ok(product);
    }
    if !objects.is_empty() {
        product.linked = toolchain.archive(&objects, out_dir)?;
        product.searched.push(out_dir.to_owned());
    }
    for library in &libraries {
        product.link(native, library)?;
        product.loaded.extend(library.loaded_name()?.map(|name| library.dir.join(name)));
    }
    product.linked.push(toolchain.standard_library().name().to_owned());
    Ok(product)
}

impl Product {
    pub(crate) fn of(native: &Native, folders: &crate::Folders) -> Self {
        let mut product = Self { include_dirs: folders.include_dirs.clone(), ..Self::default() };
        let marker = native.sdk.as_ref().zip(folders.sdk_root.as_ref()).map(|(sdk, root)| sdk.marker_under(root));
        let checksums = native.sdk_checksums.as_ref().and_then(|file| std::path::absolute(file).ok());
        product.inputs.files.extend(marker.into_iter().chain(checksums).chain(folders.package_files.clone()));
        product
    }

    /// Links a library into the program, after static shims.
    pub(crate) fn link(&mut self, native: &Native, library: &Library) -> Result<()> {
        let kind = if library.is_static() { "static:-bundle," } else { "dylib:" };
        self.linked.push(format!("{kind}+verbatim={}", library.file));
        if library.origin == Origin::System {
            return Ok(());
        }
        self.searched.push(library.dir.clone());
        if !library.is_static() {
            // Cargo applies these to this package's own programs, but not to its dependents'.
            for flag in platform::rpath_flags(&library.dir)? {
                println!("cargo:rustc-link-arg={}", flag.display());
            }
            println!(
                "cargo:warning=a program that uses {} may need LD_LIBRARY_PATH to find {}; \
                 link the shims dynamically to avoid that",
                native.name,
                library.path().display()
            );
        }
        Ok(())
    }
}

/// A C API's crate needs neither a compiler nor its headers. Where it has both, it checks the headers.
fn confirm_c_headers(native: &Native) -> Result<Product> {
    let Some(Ok(toolchain)) = native.due_checks().next().map(|_| native.resolve()) else {
        return Ok(Product::default());
    };
    let mut product = Product::of(native, toolchain.folders());
    product.libraries = toolchain.library_paths().unwrap_or_default();
    toolchain.confirm_headers(&mut product.inputs)?;
    Ok(product)
}

/// Offline, or with a folder that is no whole SDK, the libraries are left for run time to find.
fn record_library_dirs(native: &Native) -> Result<()> {
    let mut dirs: Vec<_> = native.library_dirs.iter().filter_map(|dir| dir.canonicalize().ok()).collect();
    if let Some(sdk) = &native.sdk {
        println!("cargo:rerun-if-env-changed=TENON_OFFLINE");
        let named = environment::folder(&sdk.variable())?;
        let fetches = sdk.has_wheels() && named.is_none() && !environment::is_on("TENON_OFFLINE");
        let root = if fetches { Some(sdk.locate()?) } else { sdk.find().ok() };
        root.iter().for_each(|root| watch::path(&sdk.marker_under(root)));
        dirs.extend(root.iter().flat_map(|root| native.sdk_library_dirs.iter().map(|dir| root.join(dir))));
        // The same folders as when the variable is set for the program.
        let below = ["", "lib", "lib64"].into_iter().chain(native.sdk_library_dirs.iter().map(String::as_str));
        dirs.extend(below.filter_map(|dir| Some(named.as_ref()?.join(dir))));
    }
    let joined = std::env::join_paths(dirs)
        .map_err(|error| Error::new(error.to_string(), "move the libraries to a folder with no `:` in its path"))?;
    println!("cargo:rustc-env=TENON_LIBRARY_DIRS={}", joined.display());
    Ok(())
}

fn watch_variables(native: &Native) {
    let sdk = native.sdk.as_ref().map(|sdk| sdk.variable());
    let own = ["DOCS_RS", cache::VARIABLE, PREBUILT_VARIABLE].into_iter().chain(sdk.as_deref());
    for name in own.chain(platform::COMPILER_VARIABLES.iter().copied()) {
        println!("cargo:rerun-if-env-changed={name}");
    }
}
