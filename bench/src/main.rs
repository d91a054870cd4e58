//! Usage: tenon-bench [calls] [copies] [tokens] [builds] [generation] [regeneration]
//!
//! Measures Tenon beside plain C++ and its peers, and prints tables in Markdown. With no argument it measures all.

mod builds;
mod calls;
mod generation;
mod process;
mod regeneration;
mod table;
mod tokens;

use std::process::ExitCode;

const PARTS: [(&str, fn()); 6] = [
    ("builds", builds::measure),
    ("calls", calls::measure),
    ("copies", calls::copies),
    ("tokens", tokens::measure),
    ("generation", generation::measure),
    ("regeneration", regeneration::measure),
];

fn main() -> ExitCode {
    let wanted: Vec<_> = std::env::args().skip(1).collect();
    if let Some(unknown) = wanted.iter().find(|wanted| PARTS.iter().all(|(name, _)| name != wanted)) {
        eprintln!("error: `{unknown}` is none of {:?}", PARTS.map(|(name, _)| name));
        return 2.into();
    }
    for (name, measure) in PARTS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            measure();
        }
    }
    ExitCode::SUCCESS
}
