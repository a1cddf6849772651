//! Keys by any layout. A command goes by the letter that its key types. Where that is no Latin
//! letter, it goes by the key's place on a US keyboard.

use macroquad::miniquad::{KeyCode, KeyMods};

use crate::ui::{Chord, Key, Side};

/// AltGr reports itself as Ctrl and Alt.
fn is_command(modifiers: KeyMods) -> bool {
    (modifiers.ctrl || modifiers.logo) && !modifiers.alt
}

/// A key that types nothing.
pub fn pressed(code: KeyCode, modifiers: KeyMods) -> Option<Chord> {
    let key = match code {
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
        _ => return None,
    };
    (!modifiers.alt).then(|| Chord { key, ctrl: is_command(modifiers), shift: modifiers.shift })
}

/// Windows and macOS name a key by its place, just before they say what it types. The code is its US character.
#[cfg(not(target_os = "linux"))]
pub fn us_key(code: KeyCode) -> Option<char> {
    u8::try_from(code as u16).ok().filter(u8::is_ascii_graphic).map(|code| code.to_ascii_lowercase().into())
}

pub struct Keystroke {
    pub typed: char,
    pub modifiers: KeyMods,
    /// What a US keyboard has in the key's place.
    pub us_key: Option<char>,
}

impl Keystroke {
    /// `is_typing` says that a text field has the keyboard.
    pub fn chord(&self, is_typing: bool) -> Option<Chord> {
        let typed = self.typed;
        let is_command = is_command(self.modifiers);
        let is_foreign = typed.is_alphabetic() && !typed.is_ascii() && !self.modifiers.alt;
        let letter = match typed {
            // With Ctrl, Windows and macOS give a letter's number in the alphabet.
            '\x01'..='\x1a' if is_command && self.us_key.is_some() => char::from(typed as u8 - 1 + b'a'),
            // macOS reports its function keys as characters of the private use area.
            _ if typed.is_control() || ('\u{e000}'..='\u{f8ff}').contains(&typed) => return None,
            _ if is_foreign && (is_command || !is_typing) => self.us_key.unwrap_or(typed),
            _ => typed,
        };
        if !is_command {
            return Some(letter.into());
        }
        let command = Chord { shift: self.modifiers.shift, ..Chord::ctrl(letter.to_ascii_lowercase()) };
        letter.is_ascii_alphabetic().then_some(command)
    }
}

#[test]
fn a_key_means_the_same_in_every_layout() {
    let [plain, ctrl, alt_gr] =
        [(false, false), (true, false), (true, true)].map(|(ctrl, alt)| KeyMods { ctrl, alt, ..Default::default() });
    for (typed, modifiers, us_key, is_typing, chord) in [
        ('ы', ctrl, Some('s'), true, Some(Chord::ctrl('s'))),
        ('к', plain, Some('r'), false, Some('r'.into())),
        ('к', plain, Some('r'), true, Some('к'.into())),
        // A German keyboard has Z where a US one has Y.
        ('\x1a', ctrl, Some('y'), false, Some(Chord::ctrl('z'))),
        ('Z', KeyMods { shift: true, ..ctrl }, Some('y'), false, Some(Chord::ctrl('z').with_shift())),
        ('ś', alt_gr, Some('s'), false, Some('ś'.into())),
        ('\n', ctrl, None, false, None),
    ] {
        assert_eq!(Keystroke { typed, modifiers, us_key }.chord(is_typing), chord, "{typed:?}");
    }
}
