//! The file by which a crate's build script knows that it has found the right SDK.

use tenon_build::Toolchain;

use crate::api::Api;
use crate::emit::notice::NOTICE;
use crate::model::Model;
use crate::preset::{Link, Preset};

pub(crate) const CHECKSUMS: &str = "sdk.sum";

/// With no shims, a library's file name is all that says which version it is.
pub(super) fn checks_sdk(preset: &Preset) -> bool {
    preset.native.sdk.is_some() && preset.native.link != Link::Symbols
}

/// What the build script knows the SDK by. Its other headers differ between builds of one version.
pub(super) fn checksums(preset: &Preset, model: &Model, api: &Api, toolchain: &Toolchain) -> Option<(String, Vec<u8>)> {
    let tells_version =
        |name: &str| name.rsplit('/').next().is_some_and(|file| file.to_lowercase().contains("version"));
    let headers = model.headers.iter().filter(|name| api.manifest.headers.contains(*name) || tells_version(name));
    checks_sdk(preset)
        .then(|| (CHECKSUMS.into(), format!("# {NOTICE}\n{}", toolchain.folders().checksums(headers)).into()))
}
