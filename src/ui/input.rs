//! What the platform reports, and what scenes are told.

use super::{Action, Point, ViewAction, point};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Up,
    Down,
    Right,
}

impl Side {
    pub const ALL: [Side; 4] = [Side::Left, Side::Up, Side::Down, Side::Right];

    pub fn direction(self) -> Point {
        match self {
            Side::Left => point(-1.0, 0.0),
            Side::Up => point(0.0, -1.0),
            Side::Down => point(0.0, 1.0),
            Side::Right => point(1.0, 0.0),
        }
    }

    pub fn arrow(self) -> &'static str {
        match self {
            Side::Left => "←",
            Side::Up => "↑",
            Side::Down => "↓",
            Side::Right => "→",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Side::Left => "left",
            Side::Up => "up",
            Side::Down => "down",
            Side::Right => "right",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Arrow(Side),
    Function(u8),
    Enter,
    Escape,
    Tab,
    Backspace,
    Delete,
    Home,
    End,
    PageUp,
    PageDown,
}

impl Key {
    /// By its name in a browser's keyboard events.
    pub fn named(name: &str) -> Option<Key> {
        Some(match name {
            "Enter" => Key::Enter,
            "Escape" => Key::Escape,
            "Tab" => Key::Tab,
            "Backspace" => Key::Backspace,
            "Delete" => Key::Delete,
            "Home" => Key::Home,
            "End" => Key::End,
            "PageUp" => Key::PageUp,
            "PageDown" => Key::PageDown,
            "ArrowLeft" => Key::Arrow(Side::Left),
            "ArrowUp" => Key::Arrow(Side::Up),
            "ArrowDown" => Key::Arrow(Side::Down),
            "ArrowRight" => Key::Arrow(Side::Right),
            _ if let Ok(character) = name.parse() => Key::Char(character),
            _ => Key::Function(name.strip_prefix('F')?.parse().ok()?),
        })
    }
}

/// A key with its modifiers. `ctrl` is Cmd on a Mac. Without `ctrl`, a character is
/// the one typed, and `shift` is off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord {
    pub key: Key,
    pub ctrl: bool,
    pub shift: bool,
}

impl Chord {
    pub const fn ctrl(letter: char) -> Chord {
        Chord { key: Key::Char(letter), ctrl: true, shift: false }
    }

    pub const fn with_shift(self) -> Chord {
        Chord { shift: true, ..self }
    }

    /// As a button shows it.
    pub fn name(self, is_mac: bool) -> String {
        let key = match self.key {
            Key::Char(' ') => "Space".to_owned(),
            Key::Char('-') => "−".to_owned(),
            Key::Char(c) => c.to_uppercase().to_string(),
            Key::Arrow(side) => side.arrow().to_owned(),
            Key::Function(number) => format!("F{number}"),
            Key::Escape => "Esc".to_owned(),
            Key::Delete => "Del".to_owned(),
            Key::PageUp => "PgUp".to_owned(),
            Key::PageDown => "PgDn".to_owned(),
            other => format!("{other:?}"),
        };
        let ctrl = if is_mac { "Cmd+" } else { "Ctrl+" };
        format!("{}{}{key}", if self.ctrl { ctrl } else { "" }, if self.shift { "Shift+" } else { "" })
    }
}

impl From<Key> for Chord {
    fn from(key: Key) -> Chord {
        Chord { key, ctrl: false, shift: false }
    }
}

impl From<char> for Chord {
    fn from(c: char) -> Chord {
        Key::Char(c).into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TouchPhase {
    Began,
    Moved,
    Ended,
    Cancelled,
}

/// Something that happened at the window.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Moved(Point),
    Pressed(Point),
    Released(Point),
    /// Notches, positive away from the user.
    Wheel(f32),
    Touch(u64, TouchPhase, Point),
    PointerLeft,
    PointerEntered,
    Key(Chord),
    Pasted(String),
    /// The whole text of a field that the platform edits itself.
    Typed(String),
    /// A screen reader pressed a region.
    Chosen(Action),
    /// A screen reader moved to a region.
    Focused(Action),
    /// Tab has left the page.
    Unfocused,
    /// A file's name and content.
    Dropped(String, Vec<u8>),
    /// What the platform could not do, in a sentence.
    Failed(String),
    /// The system's settings, at the start and when they change.
    Appearance(super::Appearance),
}

/// What a scene is told, once the window's events have been matched to the frame on screen.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Action(Action),
    /// A key that nothing in the frame is bound to.
    Key(Chord),
    Pasted(String),
    Typed(String),
    Drag(Point),
    Zoom {
        about: Point,
        factor: f32,
    },
    PointerLeft,
    PointerEntered,
    /// Time has passed, or the window has changed.
    Tick,
}

impl Input {
    /// `None` for anything but one of these actions.
    pub fn action<A: ViewAction>(&self) -> Option<A> {
        if let Input::Action(action) = self { action.get() } else { None }
    }

    pub fn is(&self, action: impl ViewAction) -> bool {
        self.action() == Some(action)
    }
}
