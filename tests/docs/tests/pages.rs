//! No Rust in the manual escapes its tests, and no link is broken.

use pulldown_cmark::{Event, Tag, TagEnd};
use tenon_test_support::manual::{Page, Tester, pages};
use tenon_test_support::repository;

/// Rust is only ever `rust`: under `rust,ignore`, `rs` or no label, no test would compile it.
const LANGUAGES: [&str; 10] = ["c", "console", "cpp", "json", "proto", "python", "rust", "sh", "text", "toml"];

#[test]
fn every_block_has_a_known_language() {
    for page in pages() {
        for block in page.blocks() {
            let (language, place) = (&*block.language, format!("{}:{}", page.path, block.line));
            assert!(LANGUAGES.contains(&language), "{place}: the label {language:?} is not one of {LANGUAGES:?}");
        }
    }
}

#[test]
fn a_tutorial_builds_each_rust_file_before_it_is_replaced() {
    for page in pages().iter().filter(|page| !page.snippets(Tester::Tutorial).is_empty()) {
        let mut unbuilt = Vec::new();
        for block in page.blocks() {
            let place = format!("{}:{}", page.path, block.line);
            if block.language == "rust" {
                let lead = page.text.lines().nth(block.line - 3).unwrap();
                let is_built = ["Write `src/main.rs`:", "Write `build.rs`:"].contains(&lead);
                assert!(is_built && !unbuilt.contains(&lead), "{place}: cargo does not build this file, or the last");
                unbuilt.push(lead);
            } else if block.language == "console" && block.code.contains("$ cargo run") {
                unbuilt.clear();
            }
        }
        assert!(unbuilt.is_empty(), "{}: no `cargo run` follows {unbuilt:?}", page.path);
    }
}

/// What GitHub makes of each heading.
fn anchors(page: &Page) -> Vec<String> {
    let (mut anchors, mut heading) = (Vec::new(), String::new());
    for event in page.parser() {
        match event {
            Event::Start(Tag::Heading { .. }) => heading.clear(),
            Event::Text(text) | Event::Code(text) => heading += &text,
            Event::End(TagEnd::Heading(_)) => {
                heading.retain(|c| c.is_alphanumeric() || " -_".contains(c));
                anchors.push(heading.to_lowercase().replace(' ', "-"));
            }
            _ => {}
        }
    }
    anchors
}

fn resolves(page: &Page, link: &str) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let path = match (file, page.path.rsplit_once('/')) {
        ("", _) => page.path.clone(),
        (_, Some((folder, _))) => format!("{folder}/{file}"),
        (_, None) => file.to_owned(),
    };
    repository(&path).exists() && (anchor.is_empty() || anchors(&Page::read(&path)).contains(&anchor.to_owned()))
}

#[test]
fn every_link_within_the_repository_resolves() {
    let mut broken = Vec::new();
    for page in pages() {
        for event in page.parser() {
            if let Event::Start(Tag::Link { dest_url: link, .. }) = event
                && !link.contains("://")
                && !resolves(&page, &link)
            {
                broken.push(format!("{}: {link}", page.path));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}
