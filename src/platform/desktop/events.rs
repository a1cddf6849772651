//! miniquad's events as the app's.
//!
//! Polling would lose what happens within one frame: Ctrl+S would arrive as S, and a click
//! would get a later position. So every event is replayed, in order.

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{self, EventHandler, KeyCode, KeyMods, MouseButton, window};
use plytree_draw::{Point, point};

use super::keyboard::{self, Keystroke};
use super::system::Watcher;
use crate::ui::{Event, TouchPhase};

/// What one notch of the wheel reports.
const NOTCH: f32 = if cfg!(windows) {
    120.0
} else if cfg!(target_os = "macos") {
    30.0
} else {
    1.0
};

pub enum Report {
    Event(Event),
    /// What it means depends on what the events before it have opened.
    Typed(Keystroke),
}

pub struct Events {
    pub system: Watcher,
    subscriber: usize,
    seen: Vec<Report>,
    last_key: KeyCode,
}

impl Events {
    pub fn subscribe(system: Watcher) -> Events {
        macroquad::input::simulate_mouse_with_touch(false);
        Events { system, subscriber: register_input_subscriber(), seen: Vec::new(), last_key: KeyCode::Unknown }
    }

    pub fn take(&mut self) -> Vec<Report> {
        // The two come by different ways. Clicks are after an entering and before a leaving.
        let mut watched = self.system.take();
        let left = watched.pop_if(|last| *last == Event::PointerLeft);
        for event in watched {
            self.add(event);
        }
        repeat_all_miniquad_input(self, self.subscriber);
        for file in macroquad::prelude::get_dropped_files() {
            let Some(content) = file.bytes else { continue };
            let name = file.path.as_ref().and_then(|path| path.file_name()).unwrap_or_default();
            self.add(Event::Dropped(name.to_string_lossy().into_owned(), content));
        }
        if let Some(left) = left {
            self.add(left);
        }
        std::mem::take(&mut self.seen)
    }

    fn add(&mut self, event: Event) {
        self.seen.push(Report::Event(event));
    }
}

/// Subscribers get physical pixels.
fn logical(x: f32, y: f32) -> Point {
    point(x, y) * (1.0 / window::dpi_scale())
}

impl EventHandler for Events {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.seen.pop_if(|last| matches!(last, Report::Event(Event::Moved(_))));
        self.add(Event::Moved(logical(x, y)));
    }

    fn mouse_wheel_event(&mut self, _x: f32, y: f32) {
        self.add(Event::Wheel(y / NOTCH));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left {
            self.add(Event::Pressed(logical(x, y)));
        }
    }

    /// On X11 the pointer's entering arrives as a release too. With no press before it, it clicks nothing.
    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left {
            self.add(Event::Released(logical(x, y)));
        }
    }

    fn touch_event(&mut self, phase: miniquad::TouchPhase, finger: u64, x: f32, y: f32) {
        let phase = match phase {
            miniquad::TouchPhase::Started => TouchPhase::Began,
            miniquad::TouchPhase::Moved => TouchPhase::Moved,
            miniquad::TouchPhase::Ended => TouchPhase::Ended,
            miniquad::TouchPhase::Cancelled => TouchPhase::Cancelled,
        };
        self.add(Event::Touch(finger, phase, logical(x, y)));
    }

    fn char_event(&mut self, typed: char, modifiers: KeyMods, _repeat: bool) {
        let us_key = self.system.us_key(typed, self.last_key);
        self.seen.push(Report::Typed(Keystroke { typed, modifiers, us_key }));
    }

    fn key_down_event(&mut self, code: KeyCode, modifiers: KeyMods, _repeat: bool) {
        self.last_key = code;
        if let Some(chord) = keyboard::pressed(code, modifiers) {
            self.add(Event::Key(chord));
        }
    }
}
