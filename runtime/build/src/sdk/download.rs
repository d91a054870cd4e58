//! Downloads a wheel and checks it against its pinned checksum.

use std::fmt::Display;
use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use ureq::tls::{RootCerts, TlsConfig};

use super::{Sdk, Wheel};
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::{cache, digest};

pub(super) fn download(sdk: &Sdk, wheel: &Wheel, path: &Path) -> Result<()> {
    let failed = |why: &dyn Display| {
        sdk.unavailable(
            &format!("downloading {} failed: {why}", wheel.url),
            "check the network and the URL and try again",
        )
    };
    let unwritable = |error| cache::unwritable(path, error);

    let response = agent().get(&wheel.url).call();
    let body = response.map_err(|error| failed(&error))?.into_body();
    let progress = Progress::bytes(format!("Downloading {}", wheel.name()), body.content_length());
    let mut body = body.into_reader();
    let mut file = File::create(path).map_err(unwritable)?;
    // Build scripts are not optimised, which slows sha2 some thirty times but not ring's assembly.
    let mut hasher = ring::digest::Context::new(&ring::digest::SHA256);
    let mut buffer = vec![0; 1 << 18];
    while let count @ 1.. = body.read(&mut buffer).map_err(|error| failed(&error))? {
        hasher.update(&buffer[..count]);
        file.write_all(&buffer[..count]).map_err(unwritable)?;
        progress.advance(count);
    }

    let found = digest::hex(hasher.finish().as_ref());
    if found != wheel.sha256 {
        return Err(Error::new(
            format!("wrong checksum for {}\n  expected sha256 {}\n     found sha256 {found}", wheel.url, wheel.sha256),
            "the download was discarded; try again, and if it recurs, \
             compare the preset's sha256 with the one that the vendor publishes",
        ));
    }
    Ok(())
}

fn agent() -> ureq::Agent {
    let patience = Some(Duration::from_secs(60));
    #[allow(deprecated, reason = "aws-lc, its successor, is far slower to compile")]
    let crypto = rustls::crypto::ring::default_provider();
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(Arc::new(crypto))
        .build();
    ureq::Agent::config_builder()
        .tls_config(tls)
        .timeout_connect(patience)
        .timeout_per_read(patience)
        .build()
        .new_agent()
}
