//! Reads the Makefile rule in which a compiler lists the files that it read.

use std::mem;
use std::path::PathBuf;

pub(super) fn prerequisites(rule: &str) -> Vec<PathBuf> {
    let (_, list) = rule.split_once(':').unwrap_or_default();
    let mut files = Vec::new();
    let mut file = String::new();
    let mut characters = list.chars().chain([' ']).peekable();
    while let Some(character) = characters.next() {
        match (character, characters.peek()) {
            ('\\', Some(' ' | '\t' | '#')) | ('$', Some('$')) => file.extend(characters.next()),
            ('\\', Some('\n')) => {}
            (' ' | '\t' | '\n', _) if file.is_empty() => {}
            (' ' | '\t' | '\n', _) => files.push(mem::take(&mut file).into()),
            _ => file.push(character),
        }
    }
    files
}
