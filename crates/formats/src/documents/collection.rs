//! Where games in SGF or psq begin and end in a text, even damaged ones.

/// The first word of a psq game.
const PSQ_WORD: &str = "piskvorky";

/// One game of a file that may have several.
#[derive(Clone, Copy, Debug)]
pub struct RecordText<'a> {
    /// The line of the file on which it begins.
    pub line: usize,
    /// It runs up to the next game.
    pub text: &'a str,
}

/// Cuts a file into its games. A damaged game is among them. `None` if the text has neither SGF nor psq.
pub fn records_in(text: &str) -> Option<Vec<RecordText<'_>>> {
    let text = text.trim_start_matches('\u{feff}');
    if sgf_start_in(text).is_none() && !text.lines().any(is_psq_header) {
        return None;
    }
    let starts = starts(text);
    let mut records = Vec::new();
    let mut line = 1;
    let mut counted = 0;
    for (index, &start) in starts.iter().enumerate() {
        line += text[counted..start].matches('\n').count();
        counted = start;
        let end = starts.get(index + 1).copied().unwrap_or(text.len());
        records.push(RecordText { line, text: &text[start..end] });
    }
    Some(records)
}

/// Whether an SGF or psq game begins with this line.
pub(crate) fn begins_record(line: &str) -> bool {
    let line = line.trim_start_matches('\u{feff}').trim_start();
    is_sgf_start(line) || line.trim_end() == "(" || is_psq_header(line)
}

fn starts(text: &str) -> Vec<usize> {
    let mut starts = Vec::new();
    let mut at = 0;
    // `None` on a line where a game has already ended.
    let mut line_start = Some(0);
    let mut is_in_psq = false;
    while let Some(character) = text[at..].chars().next() {
        let rest = &text[at..];
        let begins_line = line_start == Some(at);
        // A player's name in a psq may have any signs in it.
        let sgf_start = if is_sgf_start(rest) && (begins_line || !is_in_psq) {
            Some(at)
        } else if is_sgf_move(rest) && !is_in_psq {
            // This game has lost its beginning.
            line_start
        } else {
            None
        };
        if let Some(start) = sgf_start {
            starts.push(start);
            at += sgf_length(rest);
            is_in_psq = false;
            line_start = text[..at].ends_with('\n').then_some(at);
            continue;
        }
        if begins_line && rest.lines().next().is_some_and(is_psq_header) {
            starts.push(at);
            is_in_psq = true;
        }
        at += character.len_utf8();
        if character == '\n' {
            line_start = Some(at);
        }
    }
    starts
}

pub(super) fn is_psq_gap(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '"')
}

pub(super) fn psq_fields(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_psq_gap).filter(|field| !field.is_empty())
}

pub(super) fn is_psq_header(line: &str) -> bool {
    let mut fields = psq_fields(line);
    fields.next().is_some_and(|first| first.eq_ignore_ascii_case(PSQ_WORD))
        && fields.next().is_some_and(|size| size.starts_with(|c: char| c.is_ascii_digit()))
}

/// Where an SGF game begins, if the text has one. Mail and web pages put words above it.
pub(super) fn sgf_start_in(text: &str) -> Option<usize> {
    text.match_indices('(').map(|(at, _)| at).find(|&at| is_sgf_start(&text[at..]))
}

fn is_sgf_start(text: &str) -> bool {
    text.strip_prefix('(').is_some_and(|rest| rest.trim_start().starts_with(';'))
}

/// Where the first node with a move begins.
pub(super) fn sgf_move_in(text: &str) -> Option<usize> {
    text.match_indices(';').map(|(at, _)| at).find(|&at| is_sgf_move(&text[at..]))
}

fn is_sgf_move(text: &str) -> bool {
    matches!(text.as_bytes(), [b';', b'B' | b'W', b'[', _, _, b']', ..])
}

/// Whether a node begins here that only a game's first can be: one with `FF` or `GM` among its first properties.
fn is_sgf_root(text: &str) -> bool {
    let Some(node) = text.strip_prefix('(').and_then(|rest| rest.trim_start().strip_prefix(';')) else { return false };
    let node = &node[..node.floor_char_boundary(200)];
    let mut properties = node.split(']').map_while(|property| property.trim_start().split_once('['));
    let found = properties.find(|(name, _)| ["FF", "GM"].contains(name) || name.contains([';', '(', ')']));
    found.is_some_and(|(name, value)| ["FF", "GM"].contains(&name) && value.parse::<u8>().is_ok())
}

/// Up to the bracket that closes the game. If that is missing, up to the line on which another game begins.
fn sgf_length(text: &str) -> usize {
    let mut depth = 1;
    let mut is_in_value = false;
    let mut is_escaped = false;
    for (at, byte) in text.bytes().enumerate().skip(1) {
        match byte {
            b'\n' if is_sgf_root(&text[at + 1..]) => return at + 1,
            b'\n' if !is_in_value && text[at + 1..].lines().next().is_some_and(is_psq_header) => return at + 1,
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

#[cfg(test)]
mod tests {
    use super::*;

    fn games(text: &str) -> Option<Vec<(usize, &str)>> {
        Some(records_in(text)?.into_iter().map(|record| (record.line, record.text)).collect())
    }

    const PSQ: &str = "Piskvorky 15x15, 11:11, 0\n8,8,0\none (;.zip\n-1\n";

    #[test]
    fn each_game_has_its_line_and_its_text() {
        let nested = "(;B[hh]C[) \\] (;]\n(;W[ig])(;W[aa]))";
        let quoting = "(;C[\n(;FF[4\\]\nPiskvorky 9x9\n]) Enjoy\n";
        let text = format!("\u{feff}From a friend:\n{nested}{quoting}{PSQ}{PSQ}(\n;B[aa])");
        assert_eq!(games(&text).unwrap(), [(2, nested), (3, quoting), (7, PSQ), (11, PSQ), (15, "(\n;B[aa])")]);
        assert_eq!(games("x.o/.../... (a note)\n[[1,2],[3]]"), None);
    }

    #[test]
    fn a_damaged_game_hides_no_other() {
        let whole = "(;FF[4]GM[4];B[hh](;W[ig])(;W[aa]))\n";
        let cut = (2..whole.len() - 2).map(|length| format!("{}\n", &whole[..length]));
        for damaged in cut.chain([whole[1..].to_owned(), whole.replacen(';', "", 1), whole.replace("))", ")))")]) {
            for next in [whole, PSQ].into_iter().filter(|next| *next == whole || !damaged.contains('[')) {
                let text = format!("{whole}{damaged}{next}");
                assert_eq!(games(&text).unwrap(), [(1, whole), (2, &damaged), (3, next)], "{damaged}");
            }
        }
    }

    #[test]
    fn a_record_is_known_by_its_first_line() {
        assert!(["(;GM[4]", " ( ;B[hh])", "(", "\u{feff}(;", "Piskvorky 20x20, 7:7, 0"].into_iter().all(begins_record));
        assert!(!["", "(1, 2)", "gomoku h8", ";B[hh]", "Piskvorky is a program"].into_iter().any(begins_record));
    }
}
