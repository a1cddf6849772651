//! miniquad's events as the app's.
//!
//! Polling would lose what happens within one frame: Ctrl+S would arrive as S, and a click
//! would get a later position. So every event is replayed, in order.

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{self, EventHandler, KeyCode, KeyMods, MouseButton, window};

use crate::ui::{Chord, Event, Key, Point, Side, TouchPhase, point};

/// What one notch of the wheel reports.
const NOTCH: f32 = if cfg!(windows) {
    120.0
} else if cfg!(target_os = "macos") {
    30.0
} else {
    1.0
};

pub struct Events {
    subscriber: usize,
    seen: Vec<Event>,
}

impl Events {
    pub fn subscribe() -> Events {
        macroquad::input::simulate_mouse_with_touch(false);
        Events { subscriber: register_input_subscriber(), seen: Vec::new() }
    }

    pub fn take(&mut self) -> Vec<Event> {
        repeat_all_miniquad_input(self, self.subscriber);
        for file in macroquad::prelude::get_dropped_files() {
            let name =
                file.path.as_ref().and_then(|path| path.file_name()).unwrap_or_default().to_string_lossy().into_owned();
            self.seen.extend(file.bytes.map(|content| Event::Dropped(name, content)));
        }
        std::mem::take(&mut self.seen)
    }
}

/// Subscribers get physical pixels.
fn logical(x: f32, y: f32) -> Point {
    point(x, y) * (1.0 / window::dpi_scale())
}

/// AltGr reports itself as Ctrl and Alt.
fn is_command(modifiers: KeyMods) -> bool {
    (modifiers.ctrl || modifiers.logo) && !modifiers.alt
}

fn key(code: KeyCode, modifiers: KeyMods) -> Option<Key> {
    Some(match code {
        KeyCode::Left => Key::Arrow(Side::Left),
        KeyCode::Up => Key::Arrow(Side::Up),
        KeyCode::Down => Key::Arrow(Side::Down),
        KeyCode::Right => Key::Arrow(Side::Right),
        KeyCode::F1 => Key::Function(1),
        KeyCode::F2 => Key::Function(2),
        KeyCode::Enter | KeyCode::KpEnter => Key::Enter,
        KeyCode::Escape => Key::Escape,
        KeyCode::Tab => Key::Tab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Delete => Key::Delete,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        // Letters' codes are their ASCII capitals. Without Ctrl they arrive as characters.
        _ => Key::Char(
            u8::try_from(code as u16)
                .ok()
                .filter(|code| code.is_ascii_uppercase() && is_command(modifiers))?
                .to_ascii_lowercase()
                .into(),
        ),
    })
}

impl EventHandler for Events {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.seen.pop_if(|last| matches!(last, Event::Moved(_)));
        self.seen.push(Event::Moved(logical(x, y)));
    }

    fn mouse_wheel_event(&mut self, _x: f32, y: f32) {
        self.seen.push(Event::Wheel(y / NOTCH));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.seen.extend((button == MouseButton::Left).then(|| Event::Pressed(logical(x, y))));
    }

    /// On X11 the pointer's entering arrives as a release too. With no press before it, it clicks nothing.
    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.seen.extend((button == MouseButton::Left).then(|| Event::Released(logical(x, y))));
    }

    fn touch_event(&mut self, phase: miniquad::TouchPhase, finger: u64, x: f32, y: f32) {
        let phase = match phase {
            miniquad::TouchPhase::Started => TouchPhase::Began,
            miniquad::TouchPhase::Moved => TouchPhase::Moved,
            miniquad::TouchPhase::Ended => TouchPhase::Ended,
            miniquad::TouchPhase::Cancelled => TouchPhase::Cancelled,
        };
        self.seen.push(Event::Touch(finger, phase, logical(x, y)));
    }

    fn char_event(&mut self, typed: char, modifiers: KeyMods, _repeat: bool) {
        // macOS reports its function keys as characters of the private use area.
        let is_text = !typed.is_control() && !('\u{e000}'..='\u{f8ff}').contains(&typed);
        self.seen.extend((is_text && !is_command(modifiers)).then(|| Event::Key(typed.into())));
    }

    fn key_down_event(&mut self, code: KeyCode, modifiers: KeyMods, _repeat: bool) {
        let chord = key(code, modifiers).map(|key| Chord { key, ctrl: is_command(modifiers), shift: modifiers.shift });
        self.seen.extend(chord.filter(|_| !modifiers.alt).map(Event::Key));
    }
}
