//! Other programs: their commands, and that they end when a signal ends plytree.

use std::sync::Once;

use plytree_teach::check::process::end_all;

use super::output::INTERRUPTED_STATUS;
use super::timer::BARS;

/// A command that was given as one argument.
pub(super) fn words_of(command: &str) -> Vec<String> {
    if std::path::Path::new(command).is_file() {
        return vec![command.to_owned()];
    }
    // On Windows a backslash parts folders, and escapes nothing.
    let escaped = if cfg!(windows) { command.replace('\\', r"\\") } else { command.to_owned() };
    shlex::split(&escaped).unwrap_or_default()
}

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
