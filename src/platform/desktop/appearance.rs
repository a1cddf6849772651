//! Whether the system is set to dark, and to less motion.

use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::{Duration, Instant};

use mundy::{ColorScheme, Interest, Preferences, ReducedMotion};
use plytree_draw::Appearance;

/// How long the first frame waits, so that a dark window does not begin with a flash.
const FIRST_WAIT: Duration = Duration::from_millis(200);
/// How long frames are drawn just to see the answer. A later one shows with the next input.
const POLLED_FOR: Duration = Duration::from_secs(1);
/// A portal that has yet to start can be slow.
const PATIENCE: Duration = Duration::from_secs(30);
const BETWEEN_QUESTIONS: Duration = Duration::from_secs(3);

fn ask_system() -> Appearance {
    let system = Preferences::once_blocking(Interest::ColorScheme | Interest::ReducedMotion, PATIENCE);
    let system = system.unwrap_or_default();
    let forced = std::env::var("GTK_THEME").ok().filter(|_| cfg!(target_os = "linux"));
    Appearance {
        is_dark: forced.map_or(system.color_scheme == ColorScheme::Dark, |theme| theme.to_lowercase().contains("dark")),
        reduces_motion: system.reduced_motion == ReducedMotion::Reduce,
    }
}

/// Asks now and then. A subscription's thread could not wake the window.
pub struct Watcher {
    answer: Option<Receiver<Appearance>>,
    asked_at: Instant,
}

impl Watcher {
    /// Must be called on the main thread.
    pub fn start() -> Watcher {
        let (sender, answer) = channel();
        let ask = move || _ = sender.send(ask_system());
        // macOS answers only the main thread, and at once. Elsewhere the answer may be slow.
        if cfg!(target_os = "macos") {
            ask();
        } else {
            std::thread::spawn(ask);
        }
        Watcher { answer: Some(answer), asked_at: Instant::now() }
    }

    pub fn wait(&mut self) -> Option<Appearance> {
        self.answer.as_ref()?.recv_timeout(FIRST_WAIT).ok()
    }

    pub fn take(&mut self) -> Option<Appearance> {
        let result = self.answer.as_ref()?.try_recv();
        self.answer.take_if(|_| result != Err(TryRecvError::Empty));
        result.ok()
    }

    /// For when the user comes back from somewhere else.
    pub fn ask_again(&mut self) {
        if self.answer.is_none() && self.asked_at.elapsed() > BETWEEN_QUESTIONS {
            *self = Watcher::start();
        }
    }

    pub fn is_busy(&self) -> bool {
        self.answer.is_some() && self.asked_at.elapsed() < POLLED_FOR
    }
}
