//! Where an SGF game begins and ends, even one that is damaged.

use crate::documents::psq;

pub(in crate::documents) fn is_start(text: &str) -> bool {
    text.strip_prefix('(').is_some_and(|rest| rest.trim_start().starts_with(';'))
}

/// Where a game begins, if the text has one. Mail and web pages put words above it.
pub(in crate::documents) fn start_in(text: &str) -> Option<usize> {
    text.match_indices('(').map(|(at, _)| at).find(|&at| is_start(&text[at..]))
}

pub(in crate::documents) fn is_move(text: &str) -> bool {
    matches!(text.as_bytes(), [b';', b'B' | b'W', b'[', _, _, b']', ..])
}

/// Whether a node begins here that only a game's first can be: one with `FF` or `GM` among its first properties.
fn is_root(text: &str) -> bool {
    let Some(node) = text.strip_prefix('(').and_then(|rest| rest.trim_start().strip_prefix(';')) else { return false };
    let node = &node[..node.floor_char_boundary(200)];
    let mut properties = node.split(']').map_while(|property| property.trim_start().split_once('['));
    let found = properties.find(|(name, _)| ["FF", "GM"].contains(name) || name.contains([';', '(', ')']));
    found.is_some_and(|(name, value)| ["FF", "GM"].contains(&name) && value.parse::<u8>().is_ok())
}

/// Up to the bracket that closes the game. If that is missing, up to the line on which another game begins.
pub(in crate::documents) fn length_of_game(text: &str) -> usize {
    let (mut depth, mut is_in_value, mut is_escaped) = (1, false, false);
    for (at, byte) in text.bytes().enumerate().skip(1) {
        match byte {
            b'\n' if is_root(&text[at + 1..]) => return at + 1,
            b'\n' if !is_in_value && text[at + 1..].lines().next().is_some_and(psq::is_header) => return at + 1,
            _ if is_escaped => is_escaped = false,
            b'\\' if is_in_value => is_escaped = true,
            b'[' | b']' => is_in_value = byte == b'[',
            b'(' if !is_in_value => depth += 1,
            b')' if !is_in_value && depth == 1 => return at + 1,
            b')' if !is_in_value => depth -= 1,
            _ => {}
        }
    }
    text.len()
}
