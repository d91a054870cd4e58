//! `cpp/rejected.jsonl`: what the compiler and the linker refused. A preview goes by it, and `verify` tries
//! those shims first.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Rejections, SkipReason};

pub(crate) const FILE: &str = "cpp/rejected.jsonl";

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Cause {
    DoesNotCompile(String),
    NotExported(String),
    OnlyWithFeature(String),
    DependsOnCompiler,
}

pub(crate) fn text(rejections: &Rejections) -> String {
    let line = |(key, reason): (&String, &SkipReason)| {
        let cause = match reason {
            SkipReason::DoesNotCompile(message) => Cause::DoesNotCompile(message.clone()),
            SkipReason::NotExported(symbol) => Cause::NotExported(symbol.clone()),
            SkipReason::OnlyWithFeature(name) => Cause::OnlyWithFeature(name.clone()),
            _ => Cause::DependsOnCompiler,
        };
        serde_json::json!([key, cause]).to_string() + "\n"
    };
    rejections.iter().map(line).collect()
}

/// From an earlier output, without any line that cannot be read.
pub(crate) fn read(output: &Path) -> Rejections {
    let text = std::fs::read_to_string(output.join(FILE)).unwrap_or_default();
    let reason = |cause| match cause {
        Cause::DoesNotCompile(message) => SkipReason::DoesNotCompile(message),
        Cause::NotExported(symbol) => SkipReason::NotExported(symbol),
        Cause::OnlyWithFeature(name) => SkipReason::OnlyWithFeature(name),
        Cause::DependsOnCompiler => SkipReason::DependsOnCompiler,
    };
    text.lines().filter_map(|line| serde_json::from_str(line).ok()).map(|(key, cause)| (key, reason(cause))).collect()
}
