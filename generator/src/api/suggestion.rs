//! Rules that the preset lacks, and that would make calls safe or simple.

use std::fmt;

use toml::Value;

pub(crate) struct Suggestion {
    /// How many bound callables it would change.
    pub calls: usize,
    /// A sentence on what it does, and what it promises.
    pub advice: String,
    pub rules: Vec<Proposed>,
}

/// One `[[rule]]`.
pub(crate) struct Proposed {
    pub patterns: Vec<String>,
    /// Each key, with its value in TOML.
    pub settings: Vec<(&'static str, String)>,
}

impl Suggestion {
    /// Whether a preset has its rules, if only in comments.
    pub fn is_in(&self, preset: &str) -> bool {
        let plain = |text: &str| String::from_iter(text.chars().filter(|&c| c != '#' && !c.is_whitespace()));
        let preset = plain(preset);
        self.rules.iter().all(|rule| preset.contains(&plain(&rule.to_string())))
    }
}

impl fmt::Display for Suggestion {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let calls = if self.calls == 1 { "call" } else { "calls" };
        writeln!(f, "# {} {calls}: {}", self.calls, self.advice.replace(char::is_control, " "))?;
        self.rules.iter().try_for_each(|rule| write!(f, "{rule}"))
    }
}

impl fmt::Display for Proposed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let patterns = Vec::from_iter(self.patterns.iter().map(|pattern| Value::from(&**pattern).to_string()));
        match &patterns[..] {
            [only] => writeln!(f, "[[rule]]\nmatch = {only}")?,
            all => writeln!(f, "[[rule]]\nmatch = [\n    {},\n]", all.join(",\n    "))?,
        }
        self.settings.iter().try_for_each(|(key, value)| writeln!(f, "{key} = {value}"))
    }
}
