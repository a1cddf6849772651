//! The keys that Help lists. Each view lists those that work in it, and a test presses them all.

/// The keys, with commas between them, and what they do.
pub type KeyHelp = (&'static str, &'static str);

pub const MENU: [KeyHelp; 5] = [
    ("Tab, Enter", "Reach and press any button"),
    ("1, 2, 3, 4", "Play that game"),
    ("Ctrl+O, Ctrl+V", "Open a save, paste a position"),
    ("D, M", "Dark, less motion"),
    ("F1, ?", "This help"),
];

/// Each view of a game or a tree begins with these.
pub const FIRST: [KeyHelp; 2] = [("Esc", "Back"), ("Tab, Enter", "Reach and press any button or move")];

/// And ends with these.
pub fn last(is_browser: bool) -> Vec<KeyHelp> {
    vec![
        ("Ctrl+S, Ctrl+O", "Save, open"),
        ("Ctrl+Shift+S", "Save a named copy"),
        if is_browser { ("U, D", "Share a link, download") } else { ("U", "Share a link") },
        ("Ctrl+C, Ctrl+V", "Copy, paste a position"),
        ("F1, ?, F2", "This help, all commands"),
    ]
}

pub const EXPORT: KeyHelp = ("Ctrl+E", "Export a picture");

/// Of a search, in a game or on a tree of numbers.
pub const STEPS: [KeyHelp; 5] = [
    ("←, →", "A step back, a step on"),
    ("Home, End", "The first step, the last"),
    ("Space, C", "Play or pause, the next cut"),
    ("A, L", "The next algorithm, the other direction"),
    ("Q", "Quiz me"),
];

/// Of a program's log, which has no options and no quiz.
pub const REPLAY: [KeyHelp; 3] = [STEPS[0], STEPS[1], STEPS[2]];
