//! The C++ that asserts a crate's expectations, one to a line.

use std::collections::BTreeMap;

use super::notice::NOTICE;
use crate::api::{Claim, Expectation, Premises};
use crate::model::Value;
use crate::preset::{Gate, Preset};

/// The message of a check that compiles, and is false. `tenon/checks.h` has it too.
pub(crate) const DIFFERS: &str = "this has changed";
/// With a processor after it, the name of a file of pinned checks.
pub(crate) const PINNED_STEM: &str = "checks_from_";

pub(crate) struct CheckFile {
    /// From the crate's folder.
    pub path: String,
    pub gate: Gate,
    /// Only a build for another processor compiles it.
    pub is_pinned: bool,
    pub head: String,
    pub checks: Vec<Check>,
}

#[derive(Clone)]
pub(crate) struct Check {
    /// `tenon-build` reads the comment at its end.
    pub line: String,
    /// What a constant's value is rejected under.
    pub key: Option<String>,
    gate: Gate,
}

impl CheckFile {
    /// One for each set of features, and one for all that is pinned, so that those headers are read only once.
    pub fn all(preset: &Preset, expectations: &[Expectation]) -> Vec<Self> {
        let mut groups = BTreeMap::<_, Vec<Check>>::new();
        for expectation in expectations {
            let gate = if expectation.is_pinned { preset.features.bound() } else { expectation.gate };
            groups.entry((expectation.is_pinned, gate)).or_default().extend(check(expectation));
        }
        groups.into_iter().map(|((is_pinned, gate), checks)| Self::new(preset, gate, is_pinned, checks)).collect()
    }

    /// As the crate has it: in a file for each set of features.
    pub fn by_features(self, preset: &Preset) -> impl Iterator<Item = Self> {
        let mut groups = BTreeMap::<_, Vec<Check>>::new();
        self.checks.into_iter().for_each(|check| groups.entry(check.gate).or_default().push(check));
        groups.into_iter().map(move |(gate, checks)| Self::new(preset, gate, self.is_pinned, checks))
    }

    fn new(preset: &Preset, gate: Gate, is_pinned: bool, checks: Vec<Check>) -> Self {
        let processor = preset.native.target.processor.name;
        let stem = if is_pinned { format!("{PINNED_STEM}{processor}") } else { "checks".to_owned() };
        let head = format!("// {NOTICE}\n#include \"tenon/checks.h\"\n{}\n", preset.includes(gate));
        Self { path: preset.features.file(gate, &stem), head, gate, is_pinned, checks }
    }

    pub fn text(&self) -> String {
        self.checks.iter().fold(self.head.clone(), |text, check| text + &check.line + "\n")
    }

    /// Lines count from 0.
    pub fn check_at(&self, line: usize) -> Option<&Check> {
        self.checks.get(line.checked_sub(self.head.lines().count())?)
    }
}

fn check(Expectation { subject, claim, gate, .. }: &Expectation) -> Option<Check> {
    let assertion = |condition: String| format!("static_assert({condition}, \"{DIFFERS}\")");
    let given = |premises: &Premises, condition: String| {
        let exceptions: String = premises.iter().map(|(ty, size)| format!("sizeof({ty}) != {size} || ")).collect();
        assertion(if premises.is_empty() { condition } else { format!("{exceptions}({condition})") })
    };
    let code = match claim {
        Claim::Value { expression, value: Value::Integer(value), .. } => {
            assertion(format!("TENON_INTEGER({}ull, {expression})", *value as u64))
        }
        Claim::Value { expression, value: Value::Float(value), .. } => {
            value.is_finite().then(|| format!("TENON_EXPECT(static_cast<double>(({expression})) == {value:e})"))?
        }
        Claim::Value { expression, value: Value::Text(bytes), .. } => {
            format!("TENON_EXPECT(tenon::is_text(({expression}), {}))", literal(bytes))
        }
        Claim::SameType { found, expected } => assertion(format!("std::is_same_v<{found}, {expected}>")),
        Claim::Signature { name, class: Some(class), function_type } => {
            assertion(format!("sizeof(static_cast<tenon::Member<{class}, {function_type}>>(&{name})) > 0"))
        }
        Claim::Signature { name, class: None, function_type } => {
            assertion(format!("sizeof(static_cast<tenon::Same<{function_type}>*>(&{name})) > 0"))
        }
        Claim::Compiles { expression, noexcept: true } => assertion(format!("noexcept({expression})")),
        Claim::Compiles { expression, noexcept: false } => assertion(format!("noexcept({expression}) || true")),
        Claim::Layout { class, layout, trivially_copyable, premises } => {
            let trivial = trivially_copyable.then(|| format!(" && std::is_trivially_copyable_v<{class}>"));
            let (size, align, trivial) = (layout.size, layout.align, trivial.unwrap_or_default());
            given(premises, format!("sizeof({class}) == {size} && alignof({class}) == {align}{trivial}"))
        }
        Claim::Offset { class, field, offset, premises } => {
            given(premises, format!("__builtin_offsetof(tenon::Same<{class}>, {field}) == {offset}"))
        }
        Claim::Order { class, fields } => {
            let designators = Vec::from_iter(fields.iter().map(|(name, ty)| format!(".{name} = tenon::any<{ty}>()")));
            assertion(format!("sizeof(tenon::Same<{class}>{{{}}}) > 0", designators.join(", ")))
        }
        Claim::Inherited { heir, name, pointer_type } => {
            assertion(format!("sizeof(tenon::Same<{pointer_type}>{{&{heir}::{name}}}) > 0"))
        }
        Claim::Field { name, ty } => format!("TENON_FIELD_TYPE(decltype({name}), {ty})"),
    };
    // A default argument may hold any text, and a backslash at the end would continue the comment.
    let subject = subject.replace(|c: char| c.is_control() || c == '\\', " ").replace("//", "/ /");
    let key = if let Claim::Value { key, .. } = claim { Some(key.clone()) } else { None };
    Some(Check { line: format!("{}; // {subject}", code.replace(['\n', '\r'], " ")), key, gate: *gate })
}

/// Of the text before the first NUL.
fn literal(bytes: &[u8]) -> String {
    let escaped = |&byte: &u8| match byte {
        b' ' | b'.' | b'-' | b'_' => char::from(byte).to_string(),
        _ if byte.is_ascii_alphanumeric() => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", bytes.iter().take_while(|&&byte| byte != 0).map(escaped).collect::<String>())
}
