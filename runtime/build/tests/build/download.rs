//! Downloads that break, and the ways to send them elsewhere.

use std::io::{Read, Write};
use std::net::TcpListener;

use tenon_build::Sdk;

use crate::sandbox::{Sandbox, assert_mentions};
use crate::server::{Wheel, answer};

const FILES: [&str; 2] = ["demo/include/demo.h", "demo/lib/extra.so"];

fn sdk(url: &str, wheel: &Wheel, unpack: &[&str]) -> Sdk {
    Sdk::new("demo", "1").root("demo").marker("include/demo.h").wheel(url, &wheel.sha256(), unpack)
}

#[test]
fn a_download_that_breaks_goes_on_from_where_it_stopped() {
    let _sandbox = Sandbox::new();
    let wheel = Wheel::of(&FILES);
    let all = wheel.0.len();
    let (url, requests) =
        wheel.serve_parts(&[("503 Busy", 0..0), ("200 OK", 0..20), ("206 Partial", 20..50), ("206 Partial", 50..all)]);
    assert!(sdk(&url, &wheel, &[]).locate().unwrap().join("lib/extra.so").is_file());
    let ranges = requests.iter().map(|head| head.split_once("range: ").map(|(_, rest)| rest[..9].to_owned()));
    assert_eq!(Vec::from_iter(ranges), [None, None, Some("bytes=20-".into()), Some("bytes=50-".into())]);
}

#[test]
fn the_next_build_resumes_and_starts_over_if_what_it_had_was_wrong() {
    let sandbox = Sandbox::new();
    let wheel = Wheel::of(&FILES);
    let all = wheel.0.len();
    sandbox.write(&format!("cache/downloads/{}.part", wheel.sha256()), "wrong");
    let (url, requests) = wheel.serve_parts(&[("206 Partial", 5..all), ("200 OK", 0..all)]);
    assert!(sdk(&url, &wheel, &[]).locate().unwrap().is_dir());
    assert_eq!(Vec::from_iter(requests.iter().map(|head| head.contains("bytes=5-"))), [true, false]);
}

#[test]
fn a_mirror_serves_a_wheel_once_for_all_features() {
    let mut sandbox = Sandbox::new();
    let wheel = Wheel::of(&FILES);
    let (url, requests) = wheel.serve_parts(&[("200 OK", 0..wheel.0.len())]);
    sandbox.set("TENON_MIRROR", url.replace("demo-1.0.whl", "pypi/"));
    let pinned = "https://wheels.invalid/packages/demo-1.0.whl";
    assert!(!sdk(pinned, &wheel, &["demo/include/"]).locate().unwrap().join("lib").exists());
    assert!(sdk(pinned, &wheel, &["demo/include/", "demo/lib/"]).locate().unwrap().join("lib").exists());
    assert_mentions(requests.recv().unwrap(), &["get /pypi/packages/demo-1.0.whl "]);
}

#[test]
fn a_socks_proxy_is_used_and_an_unknown_kind_is_refused() {
    let mut sandbox = Sandbox::new();
    let (wheel, url) = (Wheel::of(&FILES), "http://wheels.invalid/demo-1.0.whl");
    sandbox.set("ALL_PROXY", "gopher://127.0.0.1:1");
    assert_mentions(sdk(url, &wheel, &[]).locate().unwrap_err(), &["ALL_PROXY", "socks5://"]);

    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    sandbox.set("ALL_PROXY", format!("socks5h://{}", listener.local_addr().unwrap()));
    let bytes = wheel.0.clone();
    let proxy = std::thread::spawn(move || {
        let (mut stream, mut buffer) = (listener.accept().unwrap().0, [0; 256]);
        let mut exchange = |reply: &[u8]| {
            let count = stream.read(&mut buffer).unwrap();
            stream.write_all(reply).unwrap();
            String::from_utf8_lossy(&buffer[..count]).into_owned()
        };
        let (_greeting, request) = (exchange(&[5, 0]), exchange(&[5, 0, 0, 1, 127, 0, 0, 1, 0, 80]));
        answer(&stream, "200 OK", &bytes, 0..bytes.len());
        request
    });
    assert!(sdk(url, &wheel, &[]).locate().unwrap().is_dir());
    assert_mentions(proxy.join().unwrap(), &["wheels.invalid"]);
}
