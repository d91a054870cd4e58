//! Asks pkg-config where a crate's packages are on this machine.

use std::path::Path;

use crate::error::{Error, Result};
use crate::{Native, environment, platform};

/// Each points pkg-config at the packages of another machine.
const CROSS_VARIABLES: [&str; 2] = ["PKG_CONFIG", "PKG_CONFIG_SYSROOT_DIR"];

impl Native {
    /// The same, with the folders, macros and libraries of its packages after its own.
    pub(crate) fn located(&self) -> Result<Self> {
        let mut native = self.clone();
        self.packages.iter().try_for_each(|package| native.add_package(package))?;
        Ok(native)
    }

    fn add_package(&mut self, package: &str) -> Result<()> {
        let target = self.target()?;
        // In a build script, the crate `pkg-config` makes this check.
        let is_aimed = CROSS_VARIABLES.iter().any(|name| environment::text(name).is_some());
        if target.is_foreign() && !environment::in_build_script() && !is_aimed {
            let what = format!("pkg-config would find this machine's `{package}`, and not one for {target}");
            return Err(Error::new(what, format!("set {}", CROSS_VARIABLES.join(" or "))));
        }
        let mut config = pkg_config::Config::new();
        config.cargo_metadata(false).env_metadata(environment::in_build_script());
        // A compiler searches the system's folders last, unless it is told of them.
        config.print_system_cflags(false).print_system_libs(false);
        let found = config.probe(package).map_err(|error| not_found(package, &error))?;

        extend(&mut self.includes, found.include_paths.into_iter().filter(|dir| dir.is_dir()));
        let define = |(name, value): (String, Option<String>)| value.map_or(name.clone(), |it| format!("{name}={it}"));
        let mut defines = Vec::from_iter(found.defines.into_iter().map(define));
        defines.sort();
        extend(&mut self.defines, defines);

        let folders = found.link_files.iter().filter_map(|file| file.parent()).map(Path::to_owned);
        extend(&mut self.library_dirs, found.link_paths.into_iter().chain(folders));
        let files = found.link_files.iter().filter_map(|file| Some(file.file_name()?.to_str()?.to_owned()));
        let named = found.libs.iter().map(|name| name.trim_start_matches(':').to_owned());
        let is_own = |name: &String| !platform::is_platform_library(&platform::shared_library(name));
        extend(&mut self.libraries, files.chain(named.filter(is_own)));

        // Only cargo needs the file, and asking for it prints lines for cargo.
        if environment::in_build_script() {
            let name = package.split_whitespace().next().unwrap_or(package);
            let folder = pkg_config::get_variable(name, "pcfiledir").map_err(|error| not_found(package, &error))?;
            let file = Path::new(&folder.replace("\\ ", " ")).join(format!("{name}.pc"));
            self.package_files.extend(file.is_file().then_some(file));
        }
        Ok(())
    }
}

/// Packages often share what they depend on.
fn extend<T: PartialEq>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>) {
    for item in items {
        if !list.contains(&item) {
            list.push(item);
        }
    }
}

fn not_found(package: &str, error: &pkg_config::Error) -> Error {
    let (cause, remedy) = match error {
        pkg_config::Error::Command { cause, .. } => {
            (format!("cannot run pkg-config: {cause}"), "install pkg-config, or set PKG_CONFIG to its path")
        }
        pkg_config::Error::ProbeFailure { output, .. } | pkg_config::Error::Failure { output, .. } => (
            String::from_utf8_lossy(&output.stderr).trim().lines().last().unwrap_or_default().to_owned(),
            "install it with its development files (on Debian or Ubuntu, its -dev package), \
             or add the folder of its .pc file to PKG_CONFIG_PATH",
        ),
        other => (other.to_string(), "set the variables that pkg-config needs"),
    };
    Error::new(format!("cannot find the package `{package}`: {cause}"), remedy)
}
