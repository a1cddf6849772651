//! Sees to it that the programs which plytree has started end when a signal ends plytree.

use std::sync::Once;

use plytree_teach::check::process::end_all;

use super::output::INTERRUPTED_STATUS;
use super::timer::BARS;

/// Call it before a program is started.
pub(super) fn end_children_on_signal() {
    static HANDLERS: Once = Once::new();
    HANDLERS.call_once(|| {
        _ = ctrlc::set_handler(|| {
            end_all(|| {
                _ = BARS.clear();
                std::process::exit(INTERRUPTED_STATUS.into());
            });
        });
        #[cfg(unix)]
        watch_unix_signals();
    });
}

#[cfg(unix)]
fn watch_unix_signals() {
    use std::io::{self, IsTerminal};

    use signal_hook::consts::{SIGHUP, SIGQUIT, SIGTERM};

    let mut watched = vec![SIGQUIT, SIGTERM];
    // `nohup` takes the terminal away, and a match under it must go on.
    if io::stdout().is_terminal() || io::stderr().is_terminal() {
        watched.push(SIGHUP);
    }
    let Ok(mut signals) = signal_hook::iterator::Signals::new(watched) else { return };
    std::thread::spawn(move || {
        for signal in &mut signals {
            end_all(|| {
                _ = BARS.clear();
                _ = signal_hook::low_level::emulate_default_handler(signal);
            });
        }
    });
}

pub(super) use plytree_teach::check::process::{ErrorOutput, Silence};

/// An engine in a match.
pub(super) struct Process(plytree_teach::check::process::Process);

impl Process {
    pub fn start(words: &[String], error_output: ErrorOutput) -> Result<Process, String> {
        end_children_on_signal();
        plytree_teach::check::process::Process::start(words, error_output)
            .map(Process)
            .map_err(|error| error.to_string())
    }
}

impl std::ops::Deref for Process {
    type Target = plytree_teach::check::process::Process;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl std::ops::DerefMut for Process {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}
