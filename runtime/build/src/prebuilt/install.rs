//! Finds a crate's archive, checks it, and unpacks it into the cache.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use super::manifest::input_dirs;
use super::{LIBRARY_LINKS, MANIFEST, Manifest, archive_name, entries, file_name, index_name};
use crate::cache::{self, Cache, Claim};
use crate::cargo::{PREBUILT_VARIABLE, Product};
use crate::digest::{self, Key};
use crate::download::{self, Archive};
use crate::error::{Error, Result};
use crate::toolchain::{Library, Origin};
use crate::{Folders, Link, Native, environment, platform};

/// `None` if the shims must be compiled here.
pub(crate) fn install(native: &Native) -> Result<Option<Product>> {
    let warn = |error: &Error| {
        let cause = error.to_string().lines().next().unwrap_or_default().to_owned();
        println!("cargo:warning={} compiles its shims: {cause}", native.name);
    };
    let Some(place) = environment::text(PREBUILT_VARIABLE) else {
        // A published crate may hold an index. Its user has asked for nothing, so a failure only costs time.
        let Ok(index) = fs::read_to_string(index_name(native)) else { return Ok(None) };
        return Ok(take(native, &index, None).inspect_err(warn).ok());
    };
    let place = match is_url(&place) {
        true => place.trim_end_matches('/').to_owned(),
        false => environment::folder(PREBUILT_VARIABLE)?.unwrap_or_default().display().to_string(),
    };
    let source = format!("{place}/{}", index_name(native));
    let index = if is_url(&source) { index_at(&source) } else { index_in(&source) };
    // The variable is for all of a program's crates, of which only some may have been packed.
    index.inspect_err(warn).ok().map(|index| take(native, &index, Some(&place))).transpose()
}

fn index_in(path: &str) -> Result<String> {
    let index = fs::read_to_string(path).map_err(|error| refusal(&format!("cannot read {path}: {error}")))?;
    println!("cargo:rerun-if-changed={path}");
    Ok(index)
}

fn is_url(place: &str) -> bool {
    place.contains("://")
}

fn refusal(why: &str) -> Error {
    Error::new(
        format!("cannot use prebuilt shims: {why}"),
        format!(
            "make them with `tenon pack`, with the same features; or unset {PREBUILT_VARIABLE} to compile them here"
        ),
    )
}

/// Offline, it is the one that was last downloaded.
fn index_at(url: &str) -> Result<String> {
    let copy = Cache::locate()?.downloads().join(Key::default().with(url).finish()).with_extension("index");
    if environment::is_on("TENON_OFFLINE") {
        return fs::read_to_string(copy).map_err(|_| refusal(&format!("TENON_OFFLINE is set, and they are at {url}")));
    }
    download::text(url, &copy, &refusal)
}

/// The archive is beside the index if that came from `place`, and otherwise where the index says.
fn take(native: &Native, index: &str, place: Option<&str>) -> Result<Product> {
    // This machine may have a package's libraries without its development files.
    let folders = &Folders::resolve(native.located().as_ref().unwrap_or(native))?;
    folders.check_sdk(native)?;
    let name = archive_name(native)?;
    let (sha256, listed) = entries(index).find(|(_, listed)| file_name(listed) == name).ok_or_else(|| {
        let index = index_name(native);
        refusal(&format!("{index} lists no {name}, so they are for another generation, target or set of features"))
    })?;
    let source = place.map_or_else(|| listed.to_owned(), |place| format!("{place}/{name}"));
    let dir = unpacked(native, folders, &source, sha256)?;
    let path = dir.join(MANIFEST);
    let manifest = Manifest::parse(&fs::read_to_string(&path).map_err(|error| Error::io("read", &path, error))?);
    if Some(&manifest.fingerprint) != native.fingerprint.as_ref() {
        return Err(refusal(&format!("{source} is from another generation of {}", native.name)));
    }

    let mut product = Product::of(native, folders);
    let dirs = input_dirs(folders, &native.target()?);
    for (checksum, name) in &manifest.inputs {
        // This machine need not have the headers at all.
        let Some(file) = dirs.iter().map(|dir| dir.join(name)).find(|path| path.is_file()) else { continue };
        if digest::of_file(&file)? != *checksum {
            return Err(refusal(&format!("they were compiled from another {}", file.display())));
        }
        product.inputs.files.insert(file);
    }
    if native.link == Link::Dynamic {
        let shims = dir.join(platform::shared_library(&native.shims_name()));
        if let Some(version) = platform::missing_version(&shims) {
            return Err(refusal(&format!("they were compiled on a newer system, and need {version}")));
        }
        product.shared_object = Some(shims);
        return Ok(product);
    }
    (product.linked, product.searched) = (manifest.archives, vec![dir]);
    for (file, loaded) in &manifest.libraries {
        let loaded = Some(loaded).filter(|name| *name != "-");
        let library = find(folders, file, loaded);
        product.link(native, &library)?;
        product.libraries.extend((library.origin == Origin::Listed).then(|| library.path()));
        product.loaded.extend(loaded.map(|name| library.dir.join(name)));
    }
    Ok(product)
}

/// A system library goes by its versioned name: that is the one that the shims fit, and needs no development package.
fn find(folders: &Folders, file: &str, loaded: Option<&String>) -> Library {
    match folders.library_dirs.iter().find(|dir| dir.join(file).is_file()) {
        Some(dir) => Library { dir: dir.clone(), file: file.to_owned(), origin: Origin::Listed },
        None => Library { dir: PathBuf::new(), file: loaded.map_or(file, |it| it).to_owned(), origin: Origin::System },
    }
}

fn unpacked(native: &Native, folders: &Folders, source: &str, sha256: &str) -> Result<PathBuf> {
    let dirs = folders.library_dirs.iter().map(|dir| dir.as_os_str().as_encoded_bytes());
    let entry = Cache::locate()?.libraries().join(Key::default().with(sha256).with_all(dirs).finish());
    if entry.is_dir() {
        return Ok(entry);
    }
    let claim = Claim::acquire(&entry, &native.name)?;
    if entry.is_dir() {
        return Ok(entry);
    }
    let archive = match is_url(source) {
        true if environment::is_on("TENON_OFFLINE") => {
            return Err(refusal(&format!("TENON_OFFLINE is set, and they are at {source}")));
        }
        true => download::file(source, sha256, file_name(source), &refusal)?,
        false => download::check(Path::new(source), sha256, source).map(|()| source.into())?,
    };
    let draft = claim.scratch().join("tree");
    Archive { path: &archive, origin: source, title: file_name(source) }.unpack(&[], &draft, &refusal)?;
    if native.link == Link::Dynamic {
        let links = draft.join(LIBRARY_LINKS);
        let link = |(at, dir): (usize, &PathBuf)| symlink(dir, links.join(at.to_string()));
        let linked =
            fs::create_dir_all(&links).and_then(|()| folders.library_dirs.iter().enumerate().try_for_each(link));
        linked.map_err(|error| cache::unwritable(&links, error))?;
    }
    claim.publish(&draft, &entry)?;
    Ok(entry)
}
