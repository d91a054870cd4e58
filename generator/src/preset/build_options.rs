//! The one description of a build: the calls to make on `tenon_build`'s builders, in order.
//!
//! The generator makes the calls itself, and `emit::package` writes them into `build.rs`. Each struct is taken apart
//! in full and each enum is matched in full, so a new setting compiles only when both know it.

use tenon_build::Target;

use super::format::{Link, Sdk, Wheel};
use super::native::{Location, Native};

/// A call on `tenon_build::Native`.
#[derive(Clone, Copy)]
pub(crate) enum BuildOption<'a> {
    Standard(&'a str),
    OptLevel(u8),
    Link(Link),
    Soname(&'a str),
    Define(&'a str),
    Include(&'a Location),
    Library(&'a str),
    LibraryDir(&'a Location),
    PkgConfig(&'a str),
    Source(&'a Location),
    Sdk(&'a Sdk),
    SdkInclude(&'a str),
    SdkLibraryDir(&'a str),
}

/// A call on `tenon_build::Sdk`.
#[derive(Clone, Copy)]
pub(crate) enum SdkOption<'a> {
    Marker(&'a str),
    Root(&'a str),
    Wheel(&'a Wheel),
}

impl Native {
    pub fn options(&self) -> Vec<BuildOption<'_>> {
        let Self {
            standard,
            opt_level,
            link,
            soname,
            defines,
            include,
            libraries,
            library_dirs,
            pkg_config,
            sources,
            read: _,
            // A build script has its own from cargo.
            target: _,
            sdk,
            own_includes: _,
        } = self;
        let mut options = vec![BuildOption::Standard(standard)];
        options.extend(opt_level.map(BuildOption::OptLevel));
        options.push(BuildOption::Link(*link));
        options.extend(soname.as_deref().map(BuildOption::Soname));
        options.extend(defines.iter().map(|define| BuildOption::Define(define)));
        options.extend(include.iter().map(BuildOption::Include));
        options.extend(libraries.iter().map(|library| BuildOption::Library(library)));
        options.extend(library_dirs.iter().map(BuildOption::LibraryDir));
        options.extend(pkg_config.iter().map(|package| BuildOption::PkgConfig(package)));
        options.extend(sources.iter().map(BuildOption::Source));
        if let Some(sdk) = sdk {
            options.push(BuildOption::Sdk(sdk));
            options.extend(sdk.include.iter().map(|dir| BuildOption::SdkInclude(dir)));
            options.extend(sdk.library_dirs.iter().map(|dir| BuildOption::SdkLibraryDir(dir)));
        }
        options
    }

    /// The builder that the crate's build script will have, but for its shims.
    pub fn build(&self, name: &str) -> tenon_build::Native {
        let start = tenon_build::Native::new(name).for_target(self.target.clone());
        self.options().into_iter().fold(start, |build, option| option.apply(build, &self.target))
    }

    pub fn sdk(&self) -> Option<tenon_build::Sdk> {
        self.sdk.as_ref().map(|sdk| sdk.build(&self.target))
    }
}

impl Sdk {
    pub fn options(&self) -> Vec<SdkOption<'_>> {
        // The name and the version start the builder, and the folders are among `Native::options`.
        let Self { marker, root, wheel, name: _, version: _, include: _, library_dirs: _ } = self;
        let mut options = vec![SdkOption::Marker(marker)];
        options.extend(root.as_deref().map(SdkOption::Root));
        options.extend(wheel.iter().map(SdkOption::Wheel));
        options
    }

    fn build(&self, target: &Target) -> tenon_build::Sdk {
        let start = tenon_build::Sdk::new(&self.name, &self.version).for_target(target.clone());
        self.options().into_iter().fold(start, |sdk, option| option.apply(sdk))
    }
}

impl BuildOption<'_> {
    fn apply(self, build: tenon_build::Native, target: &Target) -> tenon_build::Native {
        match self {
            Self::Standard(standard) => build.standard(standard),
            Self::OptLevel(level) => build.opt_level(level),
            Self::Link(Link::Static) => build.link(tenon_build::Link::Static),
            Self::Link(Link::Dynamic) => build.link(tenon_build::Link::Dynamic),
            Self::Link(Link::Symbols) => build.link(tenon_build::Link::Symbols),
            Self::Soname(file) => build.soname(file),
            Self::Define(definition) => build.define(definition),
            Self::Include(dir) => build.include(&dir.path),
            Self::Library(name) => build.library(name),
            Self::LibraryDir(dir) => build.library_dir(&dir.path),
            Self::PkgConfig(package) => build.pkg_config(package),
            Self::Source(file) => build.source(&file.path),
            Self::Sdk(sdk) => build.sdk(sdk.build(target)),
            Self::SdkInclude(dir) => build.sdk_include(dir),
            Self::SdkLibraryDir(dir) => build.sdk_library_dir(dir),
        }
    }
}

impl SdkOption<'_> {
    fn apply(self, sdk: tenon_build::Sdk) -> tenon_build::Sdk {
        match self {
            Self::Marker(file) => sdk.marker(file),
            Self::Root(dir) => sdk.root(dir),
            Self::Wheel(Wheel { url, sha256, unpack, feature: _ }) => {
                let unpack: Vec<_> = unpack.iter().map(String::as_str).collect();
                sdk.wheel(url, sha256, &unpack)
            }
        }
    }
}
