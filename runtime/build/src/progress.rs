//! Shows what a slow step is doing: a spinner or bar on a terminal, and otherwise a plain line now and then.

use std::io::Write;
use std::sync::LazyLock;
use std::time::Duration;

use indicatif::{MultiProgress, ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle, WeakProgressBar};

use crate::{environment, platform};

/// How often a log gets a line about a step that is still running.
const HEARTBEAT: Duration = Duration::from_secs(30);

/// One display for the process, so that a step inside another gets a line of its own.
static DISPLAY: LazyLock<MultiProgress> = LazyLock::new(|| {
    // Cargo hides a build script's stderr.
    let terminal = environment::in_build_script()
        .then(platform::controlling_terminal)
        .flatten()
        .unwrap_or_else(console::Term::buffered_stderr);
    MultiProgress::with_draw_target(ProgressDrawTarget::term(terminal, 10))
});

/// A step in progress. It finishes when dropped.
#[derive(Clone, Debug)]
#[must_use = "the step finishes when this is dropped"]
pub struct Progress(ProgressBar);

impl Progress {
    /// Starts a step of unknown length.
    pub fn start(message: impl Into<String>) -> Self {
        Self::show(message.into(), None, "{spinner} {msg} ({elapsed})")
    }

    /// Starts a step with `count` parts.
    pub fn steps(message: String, count: usize) -> Self {
        let template = "{spinner} {msg} [{bar:20}] {pos}/{len} ({elapsed})";
        Self::show(message, Some(count as u64), template)
    }

    /// Starts a step that counts `things`, and cannot tell how many there will be.
    pub fn counting(message: String, things: &str) -> Self {
        Self::show(message, None, &format!("{{spinner}} {{msg}}: {{pos}} {things} ({{elapsed}})"))
    }

    pub(crate) fn bytes(message: String, total: Option<u64>) -> Self {
        let template = match total {
            Some(_) => "{spinner} {msg} [{bar:20}] {bytes}/{total_bytes} ({elapsed})",
            None => "{spinner} {msg} {bytes} ({elapsed})",
        };
        Self::show(message, total, template)
    }

    /// Counts parts as done.
    pub fn advance(&self, amount: usize) {
        self.0.inc(amount as u64);
    }

    /// Sets how many parts are done.
    pub fn reach(&self, count: usize) {
        self.0.set_position(count as u64);
    }

    fn show(message: String, length: Option<u64>, template: &str) -> Self {
        if DISPLAY.is_hidden() {
            let bar = ProgressBar::with_draw_target(length, ProgressDrawTarget::hidden());
            log(message, bar.downgrade());
            return Self(bar);
        }
        let style =
            ProgressStyle::with_template(template).expect("the templates above are valid").progress_chars("=> ");
        let bar = ProgressBar::with_draw_target(length, ProgressDrawTarget::hidden())
            .with_style(style)
            .with_message(message)
            .with_finish(ProgressFinish::Abandon);
        let bar = DISPLAY.add(bar);
        bar.enable_steady_tick(Duration::from_millis(100));
        Self(bar)
    }
}

fn log(message: String, bar: WeakProgressBar) {
    // A closed stderr is no reason to stop the work.
    let _ = writeln!(std::io::stderr(), "{message}");
    let _ = std::thread::Builder::new().spawn(move || {
        loop {
            std::thread::sleep(HEARTBEAT);
            let Some(bar) = bar.upgrade() else { return };
            let count = match (bar.position(), bar.length()) {
                (0, None) => String::new(),
                (done, None) => format!(": {done}"),
                (done, Some(all)) => format!(": {done}/{all}"),
            };
            let _ = writeln!(std::io::stderr(), "{message}{count} ({} s)", bar.elapsed().as_secs());
        }
    });
}
