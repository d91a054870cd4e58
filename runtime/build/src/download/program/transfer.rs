//! Downloads one file. A download that breaks is tried again from where it stopped.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use ureq::tls::{RootCerts, TlsConfig};

use super::{Fault, Say};

/// The waits between tries that bring no byte.
const PAUSES: [Duration; 4] =
    [Duration::from_millis(100), Duration::from_millis(400), Duration::from_secs(1), Duration::from_secs(3)];
/// A server that always hangs up early, and never resumes, must not keep a build waiting for ever.
const MOST_TRIES: usize = 100;
/// In the order in which `ureq` looks.
const PROXY_VARIABLES: [&str; 6] = ["ALL_PROXY", "all_proxy", "HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"];

enum Break {
    Network(ureq::Error),
    Disk(io::Error),
}

fn may_pass(error: &ureq::Error) -> bool {
    use ureq::Error::*;
    matches!(error, StatusCode(408 | 429 | 500..) | Io(_) | Timeout(_) | HostNotFound | ConnectionFailed | Protocol(_))
}

pub(super) fn get(url: &str, path: &Path, say: Say) -> Result<(), Fault> {
    let (agent, size) = (agent()?, || path.metadata().map_or(0, |file| file.len()));
    let (mut tries, mut fruitless, mut furthest) = (0, 0, size());
    loop {
        let error = match append(&agent, url, path, size(), say) {
            Ok(()) => return Ok(()),
            Err(Break::Disk(error)) => return Err(Fault::Disk(error)),
            Err(Break::Network(error)) => error,
        };
        (tries, fruitless) = (tries + 1, if size() > furthest { 0 } else { fruitless });
        furthest = furthest.max(size());
        match PAUSES.get(fruitless).filter(|_| may_pass(&error) && tries < MOST_TRIES) {
            Some(&pause) => std::thread::sleep(pause),
            None => return Err(Fault::Network(error.to_string())),
        }
        fruitless += 1;
    }
}

/// One request, for what follows the `had` bytes that the file has.
fn append(agent: &ureq::Agent, url: &str, path: &Path, had: u64, say: Say) -> Result<(), Break> {
    let request = if had > 0 { agent.get(url).header("Range", format!("bytes={had}-")) } else { agent.get(url) };
    let response = match request.call() {
        // Nothing follows.
        Err(ureq::Error::StatusCode(416)) if had > 0 => return Ok(()),
        response => response.map_err(Break::Network)?,
    };
    // A server that cannot resume sends the whole file.
    let mut kept = if response.status() == 206 { had } else { 0 };
    let mut file = File::options().create(true).append(true).open(path).map_err(Break::Disk)?;
    file.set_len(kept).map_err(Break::Disk)?;
    let body = response.into_body();
    body.content_length().inspect(|rest| say(&format!("size {}", kept.saturating_add(*rest))));
    let (mut body, mut buffer) = (body.into_reader(), vec![0; 1 << 18]);
    while let count @ 1.. = body.read(&mut buffer).map_err(|error| Break::Network(error.into()))? {
        file.write_all(&buffer[..count]).map_err(Break::Disk)?;
        kept += count as u64;
        say(&format!("at {kept}"));
    }
    Ok(())
}

fn agent() -> Result<ureq::Agent, Fault> {
    // `ureq` would go round a proxy that it does not understand.
    let setting = |name| Some((name, std::env::var_os(name).filter(|value| !value.is_empty())?));
    if let Some((name, proxy)) = PROXY_VARIABLES.into_iter().find_map(setting) {
        ureq::Proxy::new(&proxy.to_string_lossy()).map_err(|error| Fault::Proxy(format!("{name}: {error}")))?;
    }
    let patience = Some(Duration::from_secs(60));
    #[allow(deprecated, reason = "aws-lc, its successor, is far slower to compile")]
    let crypto = rustls::crypto::ring::default_provider();
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(Arc::new(crypto))
        .build();
    let config = ureq::Agent::config_builder().tls_config(tls).timeout_connect(patience).timeout_per_read(patience);
    Ok(config.build().new_agent())
}
