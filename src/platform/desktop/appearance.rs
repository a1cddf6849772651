//! Whether the system is set to dark, and to less motion. No desktop tells a plain window, so its own tools are asked.

use std::process::{Command, Stdio};
use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::{Duration, Instant};

use crate::ui::Appearance;

/// How long the first frame waits, so that a dark window does not begin with a flash.
const FIRST_WAIT: Duration = Duration::from_millis(200);
const BETWEEN_LOOKS: Duration = Duration::from_secs(3);

fn says(command: &str, word: &str) -> bool {
    let mut words = command.split(' ');
    let output = Command::new(words.next().unwrap_or_default()).args(words).stdin(Stdio::null()).output();
    output.is_ok_and(|output| String::from_utf8_lossy(&output.stdout).to_lowercase().contains(word))
}

fn look() -> Appearance {
    let (is_dark, reduces_motion) = if cfg!(target_os = "macos") {
        (
            says("defaults read -g AppleInterfaceStyle", "dark"),
            says("defaults read com.apple.universalaccess reduceMotion", "1"),
        )
    } else if cfg!(windows) {
        let themes =
            r"reg query HKCU\Software\Microsoft\Windows\CurrentVersion\Themes\Personalize /v AppsUseLightTheme";
        let effects =
            r"reg query HKCU\Software\Microsoft\Windows\CurrentVersion\Explorer\Advanced /v TaskbarAnimations";
        (says(themes, "0x0"), says(effects, "0x0"))
    } else {
        let setting = |name: &str, word: &str| says(&format!("gsettings get org.gnome.desktop.interface {name}"), word);
        let forced = std::env::var("GTK_THEME").map(|theme| theme.to_lowercase().contains("dark"));
        let is_dark = forced.unwrap_or_else(|_| setting("color-scheme", "dark") || setting("gtk-theme", "dark"));
        (is_dark, setting("enable-animations", "false"))
    };
    Appearance { is_dark, reduces_motion }
}

/// Looks on a thread of its own, since a tool may be slow.
pub struct Watcher {
    answer: Option<Receiver<Appearance>>,
    asked_at: Instant,
}

impl Watcher {
    pub fn start() -> Watcher {
        let (sender, answer) = channel();
        std::thread::spawn(move || sender.send(look()));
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
    pub fn look_again(&mut self) {
        if self.answer.is_none() && self.asked_at.elapsed() > BETWEEN_LOOKS {
            *self = Watcher::start();
        }
    }

    pub fn is_busy(&self) -> bool {
        self.answer.is_some() && self.asked_at.elapsed() < BETWEEN_LOOKS
    }
}
