//! Compiles a crate's shims into an archive.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::manifest::input_dirs;
use super::{LIBRARY_LINKS, MANIFEST, Manifest, archive_name, entries, file_name, index_name};
use crate::error::{Error, Result};
use crate::toolchain::Inputs;
use crate::{Folders, Link, Native, Progress, digest, download, platform};

pub(crate) fn pack(native: &Native, dir: &Path, url: Option<&str>) -> Result<PathBuf> {
    let toolchain = native.resolve()?;
    let (folders, libraries, mut inputs) = (toolchain.folders(), toolchain.libraries()?, Inputs::default());
    folders.check_sdk(native)?;
    toolchain.check_libraries()?;
    let objects = toolchain.build(&mut inputs)?;

    let unwritable = |error| Error::io("write in", dir, error);
    let scratch = fs::create_dir_all(dir).and_then(|()| tempfile::tempdir_in(dir)).map_err(unwritable)?;
    let contents = crate::folders::absolute(&scratch.path().join("contents"))?;
    fs::create_dir(&contents).map_err(unwritable)?;
    let fingerprint = native.fingerprint.clone().unwrap_or_default();
    let mut manifest = Manifest { fingerprint, inputs: checksums(native, folders, &inputs)?, ..Manifest::default() };
    if native.link == Link::Dynamic {
        let link = |index| PathBuf::from(format!("$ORIGIN/{LIBRARY_LINKS}/{index}"));
        let shims = toolchain.shared_object(&objects, &Vec::from_iter((0..folders.library_dirs.len()).map(link)))?;
        fs::copy(&shims, contents.join(platform::shared_library(&native.shims_name()))).map_err(unwritable)?;
    } else {
        manifest.archives = toolchain.archive(&objects, &contents)?;
        for library in &libraries {
            manifest.libraries.push((library.file.clone(), library.loaded_name()?.unwrap_or_else(|| "-".into())));
        }
        manifest.libraries.extend(toolchain.standard_library().files().iter().map(|&file| (file.into(), "-".into())));
    }
    fs::write(contents.join(MANIFEST), manifest.to_string()).map_err(unwritable)?;

    let name = archive_name(native)?;
    let (draft, archive) = (scratch.path().join("draft"), dir.join(&name));
    let _progress = Progress::start(format!("Packing {name}"));
    zip(&contents, &draft).and_then(|()| fs::rename(&draft, &archive)).map_err(unwritable)?;

    let index = dir.join(index_name(native));
    let earlier = fs::read_to_string(&index).unwrap_or_default();
    let place = url.map_or_else(|| name.clone(), |url| format!("{}/{name}", url.trim_end_matches('/')));
    let sha256 = download::sha256(&archive)?;
    let listed = entries(&earlier).filter(|(_, place)| file_name(place) != name).chain([(&*sha256, &*place)]);
    let text: String = listed.map(|(sha256, place)| format!("{sha256}  {place}\n")).collect();
    fs::write(&draft, text).and_then(|()| fs::rename(&draft, &index)).map_err(unwritable)?;
    Ok(archive)
}

fn checksums(native: &Native, folders: &Folders, inputs: &Inputs) -> Result<Vec<(String, String)>> {
    let dirs = input_dirs(folders, &native.target()?);
    let is_sdks = |file: &Path| folders.sdk_root.as_ref().is_some_and(|root| file.starts_with(root));
    let is_pinned = |file: &Path| is_sdks(file) || folders.is_generated(file) || platform::belongs_to_platform(file);
    let named = inputs.files.iter().filter(|file| !is_pinned(file)).filter_map(|file| {
        let name = dirs.iter().find_map(|dir| file.strip_prefix(dir).ok())?;
        // A build finds it by that name only if no other file comes first.
        (dirs.iter().map(|dir| dir.join(name)).find(|path| path.is_file())? == *file).then_some((file, name))
    });
    named.map(|(file, name)| Ok((digest::of_file(file)?, name.display().to_string()))).collect()
}

fn zip(dir: &Path, path: &Path) -> io::Result<()> {
    let mut files = dir.read_dir()?.collect::<io::Result<Vec<_>>>()?;
    files.sort_by_key(fs::DirEntry::file_name);
    let mut archive = ZipWriter::new(File::create(path)?);
    for file in files {
        archive.start_file(file.file_name().to_string_lossy(), SimpleFileOptions::default())?;
        io::copy(&mut File::open(file.path())?, &mut archive)?;
    }
    archive.finish()?.sync_all()
}
