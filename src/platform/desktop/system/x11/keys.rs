//! Which key types a character. miniquad knows a key by its first layout, and not at all if that has no Latin letters.

use x11rb::connection::Connection;
use x11rb::protocol::xproto::ConnectionExt;
use x11rb::rust_connection::RustConnection;
use xkeysym::Keysym;

/// The rows of a US keyboard, each with the code of its first key.
const ROWS: [(u8, &str); 4] = [(10, "1234567890-="), (24, "qwertyuiop[]"), (38, "asdfghjkl;'`"), (52, "zxcvbnm,./")];

/// What a US keyboard has in the place of the key that types `typed`.
pub fn us_key(connection: &RustConnection, typed: char) -> Option<char> {
    // The layout may change at any time, so it is asked for each key.
    let first = connection.setup().min_keycode;
    let last = connection.setup().max_keycode;
    let mapping = connection.get_keyboard_mapping(first, last - first + 1).ok()?.reply().ok()?;
    let keys: Vec<&[u32]> = mapping.keysyms.chunks(usize::from(mapping.keysyms_per_keycode).max(1)).collect();
    let types_it = |code: u8| {
        let symbols = code.checked_sub(first).and_then(|index| keys.get(usize::from(index)));
        symbols.is_some_and(|symbols| symbols.iter().any(|&symbol| Keysym::new(symbol).key_char() == Some(typed)))
    };
    let mut places = ROWS.into_iter().flat_map(|(start, row)| (start..).zip(row.chars()));
    places.find_map(|(code, key)| types_it(code).then_some(key))
}
