//! A progress bar that appears only on a terminal, and only once a run has proved long.

use std::io::IsTerminal;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use graphmatch::Run;
use indicatif::{ProgressBar, ProgressStyle};

/// Sooner, and the bar flickers on short runs; later, and the command seems stuck.
const PATIENCE: Duration = Duration::from_millis(700);
const REDRAW_EVERY: Duration = Duration::from_millis(250);
const TEMPLATE: &str = "{elapsed:>4} [{bar:30}] {percent:>3}% {msg}";

/// Clears the bar when dropped.
#[derive(Default)]
pub(crate) struct Bar(Arc<OnceLock<ProgressBar>>);

impl Bar {
    /// `run`, with its progress shown.
    pub(crate) fn follow(&self, run: Run, start: Instant) -> Run {
        if !std::io::stderr().is_terminal() {
            return run;
        }
        let bar = self.0.clone();
        run.with_progress(move |progress| {
            if start.elapsed() >= PATIENCE {
                let bar = bar.get_or_init(|| new_bar(start));
                bar.update(|state| {
                    state.set_len(progress.total.max(progress.done) as u64);
                    state.set_pos(progress.done as u64);
                });
                bar.set_message(progress.phase);
            }
        })
    }
}

fn new_bar(start: Instant) -> ProgressBar {
    let style = ProgressStyle::with_template(TEMPLATE).expect("the template is valid");
    let bar =
        ProgressBar::new(1).with_style(style.progress_chars("=> ")).with_elapsed(start.elapsed());
    bar.enable_steady_tick(REDRAW_EVERY);
    bar
}

impl Drop for Bar {
    fn drop(&mut self) {
        if let Some(bar) = self.0.get() {
            bar.finish_and_clear();
        }
    }
}
