//! Downloads files into the cache. A download that breaks is tried again from where it stopped.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use ureq::tls::{RootCerts, TlsConfig};

use crate::cache::{self, Cache, Claim};
use crate::error::{Error, Result};
use crate::progress::Progress;
use crate::{digest, environment};

/// The waits between tries that bring no byte.
const PAUSES: [Duration; 4] =
    [Duration::from_millis(100), Duration::from_millis(400), Duration::from_secs(1), Duration::from_secs(3)];
/// A server that always hangs up early, and never resumes, must not keep a build waiting for ever.
const MOST_TRIES: usize = 100;
/// In the order in which `ureq` looks.
const PROXY_VARIABLES: [&str; 6] = ["ALL_PROXY", "all_proxy", "HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"];

/// Makes the error for a download that failed, from what went wrong.
pub(crate) type Excuse<'a> = &'a dyn Fn(&str) -> Error;

/// The file with this checksum, in the cache.
pub(crate) fn file(url: &str, sha256: &str, title: &str, excuse: Excuse) -> Result<PathBuf> {
    if sha256.len() != 64 || !sha256.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return Err(Error::new(format!("`{sha256}` is no SHA-256"), format!("give the 64 hex digits for {url}")));
    }
    let entry = Cache::locate()?.downloads().join(sha256);
    if entry.is_file() {
        return Ok(entry);
    }
    let claim = Claim::acquire(&entry, title)?;
    if entry.is_file() {
        return Ok(entry);
    }
    // It outlives a failure, so that the next build resumes too.
    let part = entry.with_extension("part");
    let checked = || {
        transfer(url, &part, title, excuse)?;
        Ok(check(&part, sha256, url).inspect_err(|_| drop(fs::remove_file(&part))))
    };
    let had_part = part.exists();
    match checked()? {
        Err(_) if had_part => checked()??,
        outcome => outcome?,
    }
    claim.publish(&part, &entry)?;
    Ok(entry)
}

/// A short text, which is never cached.
pub(crate) fn text(url: &str, excuse: Excuse) -> Result<String> {
    let dir = tempfile::tempdir().map_err(|error| Error::io("write in", &std::env::temp_dir(), error))?;
    let path = dir.path().join("text");
    transfer(url, &path, url.rsplit('/').next().unwrap_or(url), excuse)?;
    fs::read_to_string(&path).map_err(|error| excuse(&format!("{url} is no text: {error}")))
}

pub(crate) fn sha256(path: &Path) -> Result<String> {
    // Build scripts are not optimised, which slows sha2 some thirty times but not ring's assembly.
    let (mut hasher, mut buffer) = (ring::digest::Context::new(&ring::digest::SHA256), vec![0; 1 << 18]);
    let unreadable = |error| Error::io("read", path, error);
    let mut file = File::open(path).map_err(unreadable)?;
    while let count @ 1.. = file.read(&mut buffer).map_err(unreadable)? {
        hasher.update(&buffer[..count]);
    }
    Ok(digest::hex(hasher.finish().as_ref()))
}

/// Fails unless the file, which came from `origin`, has this checksum.
pub(crate) fn check(path: &Path, expected: &str, origin: &str) -> Result<()> {
    let found = sha256(path)?;
    if found == expected {
        return Ok(());
    }
    Err(Error::new(
        format!("wrong checksum for {origin}\n  expected sha256 {expected}\n     found sha256 {found}"),
        "the file was not used; try again, and if it recurs, compare that sha256 with the one that its maker publishes",
    ))
}

enum Break {
    Network(ureq::Error),
    Disk(io::Error),
}

fn may_pass(error: &ureq::Error) -> bool {
    use ureq::Error::*;
    matches!(error, StatusCode(408 | 429 | 500..) | Io(_) | Timeout(_) | HostNotFound | ConnectionFailed | Protocol(_))
}

fn transfer(url: &str, path: &Path, title: &str, excuse: Excuse) -> Result<()> {
    let (agent, size) = (agent()?, || path.metadata().map_or(0, |file| file.len()));
    let (mut tries, mut fruitless, mut furthest) = (0, 0, size());
    loop {
        let error = match append(&agent, url, path, size(), title) {
            Ok(()) => return Ok(()),
            Err(Break::Disk(error)) => return Err(cache::unwritable(path, error)),
            Err(Break::Network(error)) => error,
        };
        (tries, fruitless) = (tries + 1, if size() > furthest { 0 } else { fruitless });
        furthest = furthest.max(size());
        match PAUSES.get(fruitless).filter(|_| may_pass(&error) && tries < MOST_TRIES) {
            Some(&pause) => std::thread::sleep(pause),
            None => return Err(excuse(&format!("downloading {url} failed: {error}"))),
        }
        fruitless += 1;
    }
}

/// One request, for what follows the `had` bytes that the file has.
fn append(agent: &ureq::Agent, url: &str, path: &Path, had: u64, title: &str) -> std::result::Result<(), Break> {
    let request = if had > 0 { agent.get(url).header("Range", format!("bytes={had}-")) } else { agent.get(url) };
    let response = match request.call() {
        // Nothing follows.
        Err(ureq::Error::StatusCode(416)) if had > 0 => return Ok(()),
        response => response.map_err(Break::Network)?,
    };
    // A server that cannot resume sends the whole file.
    let kept = if response.status() == 206 { had } else { 0 };
    let mut file = File::options().create(true).append(true).open(path).map_err(Break::Disk)?;
    file.set_len(kept).map_err(Break::Disk)?;
    let body = response.into_body();
    let progress = Progress::bytes(format!("Downloading {title}"), body.content_length().map(|rest| kept + rest));
    progress.reach(kept as usize);
    let (mut body, mut buffer) = (body.into_reader(), vec![0; 1 << 18]);
    while let count @ 1.. = body.read(&mut buffer).map_err(|error| Break::Network(error.into()))? {
        file.write_all(&buffer[..count]).map_err(Break::Disk)?;
        progress.advance(count);
    }
    Ok(())
}

fn agent() -> Result<ureq::Agent> {
    // `ureq` would go round a proxy that it does not understand.
    if let Some((name, proxy)) = PROXY_VARIABLES.iter().find_map(|name| Some((name, environment::text(name)?))) {
        ureq::Proxy::new(&proxy).map_err(|error| {
            let remedy =
                "give a URL that starts with http://, https://, socks4://, socks4a://, socks5:// or socks5h://";
            Error::new(format!("cannot use the proxy in {name}: {error}"), remedy)
        })?;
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
