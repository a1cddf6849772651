//! What all typed input has in common: comments, titles and lists of words.

pub(crate) const QUOTES: [char; 7] = ['"', '\'', '`', '‘', '’', '“', '”'];
/// Of a typed position or a link. The longest game of Nim needs a quarter of it.
pub(crate) const LONGEST_POSITION: usize = 256 << 10;
const LONGEST_TITLE: usize = 2000;

/// The lines that are neither blank nor `#` comments, with any comment at their end cut off.
pub(crate) fn content_lines(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.trim_start_matches('\u{feff}').split(['\n', '\r']);
    lines.map(|line| line.split('#').next().unwrap_or_default()).filter(|line| !is_blank(line))
}

/// Spreadsheets write an empty row as its separators, and chats put fences round what is pasted.
fn is_blank(line: &str) -> bool {
    line.trim_start().starts_with("```") || line.chars().all(|c| c.is_whitespace() || ",;\"".contains(c))
}

/// Whether a line is the first of what `solve` says below a position.
pub(crate) fn is_verdict(line: &str) -> bool {
    let line = line.trim();
    let names_winner =
        line.ends_with('.') && line.split(' ').nth(1).is_some_and(|word| word.trim_end_matches('.') == "wins");
    names_winner || line.starts_with("The game is over:") || ["Draw.", "Unknown."].contains(&line)
}

/// Whether a word is `--name`, and not a grid whose first cells are dashes.
pub(crate) fn is_flag(word: &str) -> bool {
    word.strip_prefix("--").and_then(|rest| rest.split('=').next()).is_some_and(is_plain_word)
}

/// Whether this is a word of some language: letters that are not just a row of marks.
pub(crate) fn is_plain_word(word: &str) -> bool {
    word.chars().count() >= 3
        && word.chars().all(char::is_alphabetic)
        && !word.chars().all(|c| "xobryXOBRY".contains(c))
}

/// Whether a line is a title or a header, and can be no attempt at a position.
pub(crate) fn is_prose(line: &str) -> bool {
    // A program's list may have a name before it, and words for its empty cells.
    let is_list = line.trim_start().starts_with(['[', '('])
        || line.contains("[[")
        || line.split_once('=').is_some_and(|(_, value)| value.contains('['));
    if line.len() > LONGEST_TITLE || (is_list && line.contains(',')) {
        return false;
    }
    let pieces: Vec<&str> = line.split(|c: char| !c.is_alphanumeric()).filter(|piece| !piece.is_empty()).collect();
    let has_words = pieces.iter().any(|piece| is_plain_word(piece));
    let opens_with_words = pieces.first().is_some_and(|first| is_plain_word(first));
    let is_numbered_header = pieces.len() > 3
        && pieces.iter().zip(1..4).all(|(piece, number)| {
            piece.trim_start_matches(['v', 'V']).parse() == Ok(number) && line.contains([',', ';', '\t'])
        });
    let names_cells = pieces.iter().any(|piece| {
        let is_marks = piece.chars().all(|c| "xobXOB".contains(c));
        is_marks || piece.starts_with(char::is_numeric) || piece.ends_with(char::is_numeric)
    });
    let states_turn = line.to_ascii_lowercase().contains(" to move");
    let has_flags = line.split_whitespace().any(is_flag);
    has_words && !states_turn && !has_flags && (opens_with_words || is_numbered_header || !names_cells)
}

/// The items of a list, however it is punctuated, without move numbers such as `2.`.
pub(crate) fn list_items(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| c.is_whitespace() || ",;[]()".contains(c) || QUOTES.contains(&c));
    words.map(without_move_number).filter(|word| !word.is_empty())
}

fn without_move_number(word: &str) -> &str {
    let after_digits = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let after_dots = after_digits.trim_start_matches('.');
    let is_numbered =
        !word.starts_with('0') && after_digits.len() < word.len() && after_dots.len() < after_digits.len();
    // `1.5` could be move 1 or a decimal, so it stays whole and is refused.
    let is_decimal = !after_dots.is_empty() && after_dots.chars().all(|c| c.is_ascii_digit());
    if is_numbered && !is_decimal { after_dots } else { word }
}

/// Splits off a phrase such as `O to move`: the text without it, and the name in it.
pub(crate) fn take_turn_phrase(text: &str) -> (String, Option<String>) {
    const PHRASE: &str = " to move";
    let Some(end) = text.to_ascii_lowercase().find(PHRASE) else {
        return (text.to_owned(), None);
    };
    let before = text[..end].trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let after = text[end + PHRASE.len()..].trim_start_matches(['.', ':']);
    (format!("{before}{after}"), Some(text[before.len()..end].to_owned()))
}

/// `a`, `a or b`, `a, b or c`.
pub(crate) fn join_with(items: &[String], conjunction: &str) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// `1 stone`, `2 stones`.
pub(crate) fn plural(count: impl ToString, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
