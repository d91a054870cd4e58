//! Finds a vendor's SDK: where the user says that it is, or else in the cache.

use std::fs;
use std::path::{Path, PathBuf};

use crate::cache::{self, Cache, Claim};
use crate::digest::Key;
use crate::download::{self, Archive};
use crate::error::{Error, Result};
use crate::{Processor, Target, environment, platform};

/// A library's headers and binaries, pinned as the vendor's Python wheels.
#[derive(Clone, Debug)]
#[must_use]
pub struct Sdk {
    name: String,
    version: String,
    root: String,
    marker: String,
    wheels: Vec<Wheel>,
    target: Option<Target>,
}

#[derive(Clone, Debug)]
struct Wheel {
    url: String,
    sha256: String,
    unpack: Vec<String>,
}

impl Sdk {
    /// Names an SDK. `TENON_<NAME>_DIR` points to a copy that is already installed.
    pub fn new(name: &str, version: &str) -> Self {
        Self {
            name: name.to_owned(),
            version: version.to_owned(),
            root: String::new(),
            marker: String::new(),
            wheels: Vec::new(),
            target: None,
        }
    }

    /// Takes the wheels of this target, and not those of the [current](Target::current) one.
    pub fn for_target(mut self, target: Target) -> Self {
        self.target = Some(target);
        self
    }

    /// Sets the folder in the unpacked wheels that is the SDK's root.
    pub fn root(mut self, dir: &str) -> Self {
        self.root = dir.to_owned();
        self
    }

    /// Sets a file under the root that proves a folder to be this SDK.
    pub fn marker(mut self, file: &str) -> Self {
        self.marker = file.to_owned();
        self
    }

    /// Adds a wheel, of which the paths that start with one of `unpack` are kept, or all if it is
    /// empty. All wheels land side by side in one tree, and one that is added twice is fetched once.
    ///
    /// One whose name ends with a processor's is only for targets that have that processor.
    pub fn wheel(mut self, url: &str, sha256: &str, unpack: &[&str]) -> Self {
        let (sha256, unpack) = (sha256.to_ascii_lowercase(), unpack.iter().map(|&prefix| prefix.to_owned()).collect());
        let wheel = Wheel { url: url.to_owned(), sha256, unpack };
        match self.wheels.iter_mut().find(|known| known.sha256 == wheel.sha256) {
            Some(known) if known.unpack.is_empty() || wheel.unpack.is_empty() => known.unpack.clear(),
            Some(known) => known.unpack.extend(wheel.unpack),
            None => self.wheels.push(wheel),
        }
        self
    }

    /// Gives the SDK's root.
    ///
    /// `TENON_<NAME>_DIR` may name the root itself, a `site-packages` folder or a Python prefix. If
    /// it is not set, the wheels are downloaded into the cache once, unless `TENON_OFFLINE` is set.
    pub fn locate(&self) -> Result<PathBuf> {
        let root = self.installed()?.map_or_else(|| self.of_target()?.cached(), Ok)?;
        root.canonicalize().map_err(|error| Error::io("resolve", &root, error))
    }

    /// The same as [`locate`](Self::locate), but it never downloads.
    pub fn find(&self) -> Result<PathBuf> {
        if let Some(root) = self.installed()? {
            return Ok(root);
        }
        let root = Cache::locate()?.sdks().join(self.of_target()?.entry_name()).join(&self.root);
        let missing = || self.unavailable("it is not in the cache", "run `tenon fetch` on the preset");
        self.is_root(&root).then_some(root).ok_or_else(missing)
    }

    /// The root of the copy that `TENON_<NAME>_DIR` names, if that is set.
    pub fn installed(&self) -> Result<Option<PathBuf>> {
        environment::folder(&self.variable())?.map(|dir| self.installed_in(&dir)).transpose()
    }

    pub(crate) fn has_wheels(&self) -> bool {
        !self.wheels.is_empty()
    }

    pub fn variable(&self) -> String {
        let name = self.name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        format!("TENON_{}_DIR", name.to_ascii_uppercase())
    }

    pub(crate) fn marker_under(&self, root: &Path) -> PathBuf {
        root.join(&self.marker)
    }

    fn is_root(&self, dir: &Path) -> bool {
        self.marker_under(dir).exists()
    }

    fn title(&self) -> String {
        format!("{} {}", self.name, self.version)
    }

    fn installed_in(&self, dir: &Path) -> Result<PathBuf> {
        let packages = platform::site_packages(dir);
        [dir.to_owned(), dir.join(&self.root)]
            .into_iter()
            .chain(packages.iter().map(|packages| packages.join(&self.root)))
            .find(|root| self.is_root(root))
            .ok_or_else(|| {
                let (variable, name, marker) = (self.variable(), &self.name, &self.marker);
                let problem = match dir.is_dir() {
                    true => format!("holds no {name} SDK: {marker} was not found"),
                    false => "is not a folder".to_owned(),
                };
                Error::new(
                    format!("{variable} is {}, which {problem}", dir.display()),
                    format!(
                        "set it to the folder that holds {marker}, or to a Python environment \
                         that has {name}; or unset it to use the pinned {}",
                        self.title()
                    ),
                )
            })
    }

    /// With only the wheels that its target can use.
    fn of_target(&self) -> Result<Self> {
        let target = self.target.clone().map_or_else(Target::current, Ok)?;
        let processors = Vec::from_iter(self.wheels.iter().filter_map(|wheel| Processor::of_wheel(&wheel.url)));
        if !processors.is_empty() && !processors.contains(&target.processor) {
            let remedy = format!("pin the vendor's wheels for {} in the preset", target.processor.name);
            return Err(self.unavailable(&format!("the preset pins no wheels for {target}"), &remedy));
        }
        let mut sdk = self.clone();
        sdk.wheels.retain(|wheel| Processor::of_wheel(&wheel.url).is_none_or(|it| it == target.processor));
        Ok(sdk)
    }

    fn cached(&self) -> Result<PathBuf> {
        let tree = Cache::locate()?.sdks().join(self.entry_name());
        let root = tree.join(&self.root);
        if self.is_root(&root) {
            return Ok(root);
        }
        if self.wheels.is_empty() {
            return Err(self.unavailable("the preset pins no wheels", "pin its wheels"));
        }
        if environment::is_on("TENON_OFFLINE") {
            return Err(self.unavailable(
                &format!("it is not in {} and TENON_OFFLINE is set", tree.display()),
                "run `tenon fetch` on the preset with TENON_OFFLINE unset",
            ));
        }
        let claim = Claim::acquire(&tree, &self.title())?;
        if !self.is_root(&root) {
            self.install(&claim, &tree)?;
        }
        Ok(root)
    }

    /// Leaves out the URLs: the same wheels from another server are the same SDK.
    fn entry_name(&self) -> String {
        let key = self.wheels.iter().fold(Key::default(), |key, wheel| key.with(&wheel.sha256).with_all(&wheel.unpack));
        let key = key.with(&self.root).with(&self.marker).finish();
        format!("{}-{}-{}", self.name, self.version, &key[..12])
            .replace(|c: char| !c.is_ascii_alphanumeric() && c != '.', "-")
    }

    fn install(&self, claim: &Claim, tree: &Path) -> Result<()> {
        let draft = claim.scratch().join("tree");
        for wheel in &self.wheels {
            link_tree(&self.unpacked(wheel)?, &draft).map_err(|error| cache::unwritable(&draft, error))?;
        }
        if !self.is_root(&draft.join(&self.root)) {
            let marker = self.marker_under(Path::new(&self.root));
            return Err(Error::new(
                format!("the wheels of {} hold no {}", self.title(), marker.display()),
                "correct the SDK's root, its marker, or the paths to unpack in the preset",
            ));
        }
        if tree.exists() {
            // Someone deleted part of it, the marker included.
            fs::rename(tree, claim.scratch().join("damaged")).map_err(|error| cache::unwritable(tree, error))?;
        }
        claim.publish(&draft, tree)
    }

    /// Each wheel is unpacked once, for all the SDKs and all the choices of features that have it.
    fn unpacked(&self, wheel: &Wheel) -> Result<PathBuf> {
        let entry = Cache::locate()?.wheels().join(Key::default().with(&wheel.sha256).with_all(&wheel.unpack).finish());
        let claim = Claim::acquire(&entry, &self.title())?;
        if !entry.exists() {
            let draft = claim.scratch().join("tree");
            self.fetch(wheel, &draft)?;
            claim.publish(&draft, &entry)?;
        }
        Ok(entry)
    }

    fn fetch(&self, wheel: &Wheel, tree: &Path) -> Result<()> {
        let excuse = |why: &str| self.unavailable(why, "check the network and the URL and try again");
        let archive = download::file(&wheel.mirrored_url(), &wheel.sha256, wheel.name(), &excuse)?;
        let no_wheel = |why: &str| Error::new(why, "pin one of the vendor's own wheels in the preset");
        Archive { path: &archive, origin: &wheel.url, title: wheel.name() }.unpack(&wheel.unpack, tree, &no_wheel)?;
        // Another feature may want the rest of one that is unpacked in part.
        if wheel.unpack.is_empty() {
            let _ = fs::remove_file(archive);
        }
        Ok(())
    }

    fn unavailable(&self, why: &str, remedy: &str) -> Error {
        Error::new(
            format!("cannot get the {} SDK: {why}", self.title()),
            format!("{remedy}, or set {} to an installed copy", self.variable()),
        )
    }
}

/// Hard links, because a library finds its neighbours from its own real path.
fn link_tree(from: &Path, to: &Path) -> std::io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in from.read_dir()? {
        let entry = entry?;
        let target = to.join(entry.file_name());
        if entry.file_type()?.is_dir() {
            link_tree(&entry.path(), &target)?;
        } else if !target.exists() {
            fs::hard_link(entry.path(), target)?;
        }
    }
    Ok(())
}

impl Wheel {
    /// `TENON_MIRROR` takes the place of the scheme and the host.
    fn mirrored_url(&self) -> String {
        match (environment::text("TENON_MIRROR"), self.url.splitn(4, '/').nth(3)) {
            (Some(mirror), Some(path)) => format!("{}/{path}", mirror.trim_end_matches('/')),
            _ => self.url.clone(),
        }
    }

    /// The distribution's name, which starts a wheel's file name.
    fn name(&self) -> &str {
        let file = self.url.rsplit('/').next().unwrap_or(&self.url);
        file.split('-').next().unwrap_or(file)
    }
}
