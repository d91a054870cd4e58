//! What an audit tells its user.

use std::collections::BTreeMap;
use std::fmt;

use super::catalogue::{Catalogue, Origin, Purpose};
use super::choice::Choice;
use super::journal::Journal;
use super::listing;
use super::shrink::Fault;
use super::trial::Pass;
use super::worker::Crash;
use crate::preset::Preset;

pub(crate) struct Findings {
    /// One for each function that is to blame.
    pub faults: Vec<Finding>,
    pub functions: usize,
    pub excluded: usize,
    /// The functions of which no call succeeded, the excluded ones too.
    pub unreached: Vec<String>,
    pub calls: u64,
    pub limits: u64,
    pub warnings: Vec<String>,
}

pub(crate) struct Finding {
    function: String,
    origin: Option<Origin>,
    crash: Crash,
    recurs: bool,
    program: String,
}

impl Findings {
    pub(super) fn new(preset: &Preset, catalogue: &Catalogue, choice: &Choice, journal: &Journal) -> Self {
        let (functions, records) = (&catalogue.functions, &journal.records);
        let mut faults: Vec<_> = records.values().filter_map(|record| record.fault.as_ref()).collect();
        let size = |fault: &Fault| fault.cases.iter().map(|case| case.calls().len()).sum::<usize>();
        faults.sort_by_cached_key(|fault| (!fault.recurs, size(fault)));
        let best: BTreeMap<_, _> = faults.into_iter().rev().map(|it| (&functions[it.culprit].name, it)).collect();
        let crates: Vec<_> = preset.ancestors().into_iter().chain([preset]).map(Preset::identifier).collect();
        let finding = |(function, fault): (&String, &Fault)| Finding {
            function: function.clone(),
            origin: functions[fault.culprit].origin.clone(),
            crash: fault.crash.clone(),
            recurs: fault.recurs,
            program: listing::program(catalogue, &crates, &fault.cases),
        };

        let is_reached = |function: usize| {
            [Pass::Reach, Pass::Stress]
                .iter()
                .any(|&pass| records.get(&(pass, function)).is_some_and(|it| it.success.is_some()))
        };
        let samples = choice.compiled.iter().filter(|&&index| functions[index].purpose == Purpose::Sample);
        let failing = samples.filter(|&&index| !is_reached(index));
        let failing = failing.map(|&index| format!("the sample `{}` never succeeded", functions[index].name));
        let targets = || choice.targets.iter().copied();
        Self {
            faults: best.into_iter().map(finding).collect(),
            functions: choice.targets.len(),
            excluded: targets().filter(|&index| functions[index].purpose == Purpose::Excluded).count(),
            unreached: targets().filter(|&it| !is_reached(it)).map(|index| functions[index].name.clone()).collect(),
            calls: records.values().map(|record| record.calls).sum(),
            limits: records.values().map(|record| record.limits).sum(),
            warnings: preset.audit.idle().into_iter().chain(failing).collect(),
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "fault: `{}` ends in {}", self.function, self.crash.cause)?;
        self.crash.printed.iter().try_for_each(|line| writeln!(f, "  | {line}"))?;
        if !self.recurs {
            writeln!(f, "  It did not happen again in a new process, so this program may not show it.")?;
        }
        writeln!(f, "\n```rust\n{}```", self.program)?;
        let Some(origin) = &self.origin else {
            return writeln!(f, "\nNo rule names this. Give one to a function that the program, or its sample, calls.");
        };
        let reason = format!("Some calls end in {}.", self.crash.cause);
        let [pattern, reason] = [origin.pattern(), reason].map(toml::Value::from);
        writeln!(f, "\n```toml\n[[rule]]\nmatch = {pattern}\nunsafe = {reason}\n```")
    }
}
