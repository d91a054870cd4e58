//! Runs as a build script: builds the shims, then tells cargo what to link and what to watch.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::toolchain::{Compiled, Library, Linked, Origin, Toolchain};
use crate::{Link, Native, cache, environment, target};

pub(crate) fn build(native: &Native) -> Result<()> {
    watch_variables(native);
    if environment::is_on("DOCS_RS") {
        println!("cargo:rustc-env=TENON_SHIMS=\ncargo:rustc-env=TENON_LIBRARY_DIRS=");
        return Ok(());
    }
    if native.link == Link::Symbols {
        return record_library_dirs(native);
    }
    let toolchain = native.resolve()?;
    // Before compiling, so that a missing library is reported at once.
    let libraries = toolchain.libraries()?;
    for library in &libraries {
        if library.origin != Origin::System {
            watch(&library.path());
        }
    }
    if let (Some(sdk), Some(root)) = (&native.sdk, toolchain.sdk_root()) {
        watch(&sdk.marker_under(root));
        if let Some((checksums, preset)) = &native.generated_from {
            watch(checksums);
            toolchain.check_headers(sdk, checksums, preset)?;
        }
    }
    toolchain.check_standard_library()?;
    let objects = compile(native, &toolchain)?;
    match native.link {
        Link::Static => link_statically(native, &toolchain, &objects, &libraries),
        _ => link_dynamically(native, &toolchain, &objects),
    }
}

/// Needs no compiler. Offline, or with a folder that is no whole SDK, the libraries are left for run time to find.
fn record_library_dirs(native: &Native) -> Result<()> {
    let mut dirs: Vec<_> = native.library_dirs.iter().filter_map(|dir| dir.canonicalize().ok()).collect();
    if let Some(sdk) = &native.sdk {
        println!("cargo:rerun-if-env-changed=TENON_OFFLINE");
        let named = environment::folder(&sdk.variable())?;
        let fetches = sdk.has_wheels() && named.is_none() && !environment::is_on("TENON_OFFLINE");
        let root = if fetches { Some(sdk.locate()?) } else { sdk.find().ok() };
        root.iter().for_each(|root| watch(&sdk.marker_under(root)));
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

fn compile(native: &Native, toolchain: &Toolchain) -> Result<Vec<PathBuf>> {
    let sources = toolchain.sources();
    let mut inputs: BTreeSet<PathBuf> = sources.iter().cloned().collect();
    let mut objects = Vec::new();
    for (source, compiled) in sources.iter().zip(toolchain.compile(sources)?) {
        match compiled {
            Compiled::Object { path, headers } => {
                objects.push(path);
                inputs.extend(headers.into_iter().filter(|h| toolchain.is_local_header(h)));
            }
            Compiled::Failed { diagnostics } => {
                let what = format!("cannot compile {}", source.display());
                return Err(mismatch(native, &what, &diagnostics));
            }
        }
    }
    // What this script has just generated would look like an edit, and make cargo run it again.
    if let Some(out_dir) = environment::folder("OUT_DIR")? {
        let real = out_dir.canonicalize().unwrap_or_else(|_| out_dir.clone());
        inputs.retain(|input| !input.starts_with(&out_dir) && !input.starts_with(&real));
    }
    inputs.iter().for_each(|input| watch(input));
    Ok(objects)
}

fn link_statically(native: &Native, toolchain: &Toolchain, objects: &[PathBuf], libraries: &[Library]) -> Result<()> {
    let out_dir = environment::folder("OUT_DIR")?
        .ok_or_else(|| Error::new("OUT_DIR is not set", "call `Native::build` from a build script"))?;
    if !objects.is_empty() {
        toolchain.archive(objects, &out_dir)?;
        println!("cargo:rustc-link-search=native={}", out_dir.display());
        println!("cargo:rustc-link-lib=static={}", native.shims_name());
    }
    for library in libraries {
        if library.origin != Origin::System {
            println!("cargo:rustc-link-search=native={}", library.dir.display());
        }
        if target::is_static_library(&library.file) {
            println!("cargo:rustc-link-lib=static:-bundle,+verbatim={}", library.file);
            continue;
        }
        println!("cargo:rustc-link-lib=dylib:+verbatim={}", library.file);
        if library.origin != Origin::System {
            // Cargo applies these to this package's own programs, but not to its dependents'.
            for flag in target::rpath_flags(&library.dir)? {
                println!("cargo:rustc-link-arg={}", flag.display());
            }
            println!(
                "cargo:warning=a program that uses {} may need LD_LIBRARY_PATH to find {}; \
                 link the shims dynamically to avoid that",
                native.name,
                library.path().display()
            );
        }
    }
    println!("cargo:rustc-link-lib={}", target::CPP_RUNTIME);
    Ok(())
}

fn link_dynamically(native: &Native, toolchain: &Toolchain, objects: &[PathBuf]) -> Result<()> {
    match toolchain.link(objects)? {
        Linked::Library(path) => {
            watch(&path);
            println!("cargo:rustc-env=TENON_SHIMS={}", path.display());
            Ok(())
        }
        Linked::Failed { diagnostics } => {
            let what = format!("cannot link the shims of {}", native.name);
            Err(mismatch(native, &what, &diagnostics))
        }
    }
}

/// The generator compiled and linked these very files, so most likely the library has changed.
fn mismatch(native: &Native, what: &str, diagnostics: &str) -> Error {
    const SHOWN: usize = 40;
    let mut lines = diagnostics.lines();
    let mut message = format!("{what}:");
    for line in lines.by_ref().take(SHOWN) {
        message = message + "\n" + line;
    }
    if let hidden @ 1.. = lines.count() {
        message += &format!("\n... and {hidden} more lines");
    }
    let remedy = format!(
        "install the version of the library that {} was generated from, \
         or run `tenon generate` on its preset to match the one here",
        native.name
    );
    Error::new(message, remedy)
}

fn watch_variables(native: &Native) {
    let sdk = native.sdk.as_ref().map(|sdk| sdk.variable());
    let own = ["DOCS_RS", cache::VARIABLE].into_iter().chain(sdk.as_deref());
    for name in own.chain(target::COMPILER_VARIABLES.iter().copied()) {
        println!("cargo:rerun-if-env-changed={name}");
    }
}

fn watch(path: &Path) {
    println!("cargo:rerun-if-changed={}", path.display());
}
