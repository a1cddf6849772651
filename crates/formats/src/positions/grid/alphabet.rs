//! What the cells of a grid may mean. A number or a colour means nothing alone, so there can be several meanings.

use plytree_core::error::quoted;
use plytree_core::words::join_with;
use plytree_core::{Error, Player};

/// These are empty cells in any grid. Points of a Go board, such as `┼`, are too.
const BLANKS: &str = ".-_·–—⬜⬛🟦◯+➕□▢☐🔲🔳🟨🟫";
/// One of these is the empty cell where no other sign is, unless it is a player's.
const MAYBE_BLANKS: &str = "bBeEoO⚪⚫🔵○*•∙";
/// The signs of the first player and of the second.
const ALPHABETS: [[&str; 2]; 4] =
    [["xX×✕✖❌●rR🔴", "oO○⭕yY🟡"], ["rR🔴", "yY🟡"], ["rR🔴", "bB⚫🔵"], ["bB⚫●", "wW⚪○"]];
/// What programs call a cell's content.
const WORDS: [(char, &[&str]); 7] = [
    ('.', &["none", "null", "nil", "empty", "nan", "undefined", "blank"]),
    ('X', &["cross"]),
    ('O', &["nought", "circle"]),
    ('R', &["red"]),
    ('Y', &["yellow"]),
    ('B', &["black", "blue"]),
    ('W', &["white"]),
];

pub(super) struct Meaning {
    /// Row by row from the top.
    pub marks: Vec<Option<Player>>,
    pub black: Player,
    /// Which sign was taken for which side, unless they are X and O.
    pub legend: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Sign {
    Letter(char),
    Number(i16),
}

/// Whether a sign makes its text a grid, wherever it stands.
pub(crate) fn is_plain_mark(c: char) -> bool {
    ALPHABETS[0].iter().any(|signs| signs.contains(c)) || (c != '+' && BLANKS.contains(c)) || "bB⚪⚫🔵".contains(c)
}

pub(super) fn is_blank(c: char) -> bool {
    BLANKS.contains(c) || ('┌'..='╋').contains(&c)
}

/// Whether a text could be one cell.
pub(crate) fn is_sign(cell: &str) -> bool {
    match sign(cell) {
        Some(Sign::Letter(c)) => {
            is_blank(c) || MAYBE_BLANKS.contains(c) || ALPHABETS.as_flattened().iter().any(|signs| signs.contains(c))
        }
        Some(Sign::Number(_)) => true,
        None => false,
    }
}

/// `None`, `Cell.EMPTY` or `PLAYER_X`.
pub(super) fn read_word(cell: &str) -> Option<char> {
    let (kind, name) = cell.rsplit_once(['.', ':', '_']).unwrap_or(("", cell));
    let known = WORDS.iter().find(|(_, words)| words.iter().any(|word| word.eq_ignore_ascii_case(name)));
    let is_qualified = crate::text::is_plain_word(kind.trim_end_matches(':')) || kind == "np";
    known.map(|(sign, _)| *sign).or(name.parse().ok().filter(|_| is_qualified)).filter(|_| is_qualified || name == cell)
}

/// NumPy prints whole numbers with a point.
pub(super) fn read_number(cell: &str) -> Option<i16> {
    cell.strip_suffix(".0").or(cell.strip_suffix('.')).unwrap_or(cell).parse().ok()
}

fn sign(cell: &str) -> Option<Sign> {
    let letter = if cell.is_empty() { Some('.') } else { cell.parse().ok().or_else(|| read_word(cell)) };
    read_number(cell).map(Sign::Number).or(letter.map(Sign::Letter))
}

/// At least one, the likeliest first.
pub(super) fn meanings(cells: &[String], columns: usize) -> Result<Vec<Meaning>, Error> {
    let refusal = |place: usize| {
        let row = place / columns + 1;
        let column = place % columns + 1;
        let cell = quoted(&cells[place]);
        Error::position(format!(
            "row {row} from the top, column {column}: {cell} is not X, O or a dot for an empty cell"
        ))
    };
    let signs: Vec<Sign> =
        (0..cells.len()).map(|place| sign(&cells[place]).ok_or_else(|| refusal(place))).collect::<Result<_, _>>()?;
    let mut found: Vec<Meaning> = Vec::new();
    let mut furthest = 0;
    for alphabet in ALPHABETS {
        let marks = match read_letters(&signs, alphabet) {
            Ok(letters) => read_numbers(&letters, columns),
            Err(place) => vec![Err(place)],
        };
        for marks in marks {
            match marks {
                Ok(marks) if found.iter().all(|known| known.marks != marks) => {
                    let is_black_first = alphabet[0].contains('b')
                        || !signs.iter().any(|sign| matches!(sign, Sign::Letter('r' | 'R' | '🔴')));
                    let black = if is_black_first { Player::First } else { Player::Second };
                    found.push(Meaning { legend: legend(cells, &marks), marks, black });
                }
                Ok(_) => {}
                Err(place) => furthest = place.max(furthest),
            }
        }
    }
    if found.is_empty() { Err(refusal(furthest)) } else { Ok(found) }
}

#[derive(Clone, Copy, PartialEq)]
enum Content {
    Known(Option<Player>),
    Number(i16),
}

/// The error is the place of the first sign that does not belong.
fn read_letters(signs: &[Sign], alphabet: [&str; 2]) -> Result<Vec<Content>, usize> {
    let letters = || signs.iter().filter_map(|sign| if let Sign::Letter(c) = sign { Some(*c) } else { None });
    let has = |known: &str| letters().any(|c| known.contains(c));
    let is_anybodys = |c: char| alphabet.iter().any(|known| known.contains(c));
    let mut blanks = letters().filter(|&c| !is_anybodys(c)).map(|c| c.to_ascii_lowercase());
    let has_one_blank = blanks.next().is_none_or(|first| blanks.all(|c| c == first));
    // Beside yellow an O is empty, and black alone has begun the game.
    let is_unlikely = (alphabet[1].contains('o') && has("oO") && has("yY"))
        || (alphabet[1].contains('b') && !has(alphabet[0]) && !has("🔵"));
    let read = |(place, sign): (usize, &Sign)| match *sign {
        Sign::Number(number) => Ok(Content::Number(number)),
        Sign::Letter(c) if alphabet[0].contains(c) => Ok(Content::Known(Some(Player::First))),
        Sign::Letter(c) if alphabet[1].contains(c) && !is_unlikely => Ok(Content::Known(Some(Player::Second))),
        Sign::Letter(c) if is_blank(c) => Ok(Content::Known(None)),
        Sign::Letter(c) if MAYBE_BLANKS.contains(c) && !is_anybodys(c) && has_one_blank => Ok(Content::Known(None)),
        // Data sets write b for a blank, and people mix it with dots.
        Sign::Letter('b' | 'B') if has("xXoO") && !is_anybodys('b') && alphabet[0].contains('x') => {
            Ok(Content::Known(None))
        }
        Sign::Letter(_) => Err(place),
    };
    signs.iter().enumerate().map(read).collect()
}

/// One reading for each thing that the numbers may stand for.
fn read_numbers(contents: &[Content], columns: usize) -> Vec<Result<Vec<Option<Player>>, usize>> {
    let has_letters = contents.iter().any(|content| matches!(content, Content::Known(Some(_))));
    let has_blanks = contents.contains(&Content::Known(None));
    // Where blanks have a sign of their own, no number stands for one.
    let blank = |is_blank: bool| (is_blank && !has_blanks).then_some(None);
    let from_below = |place: usize| contents.len() - (place / columns + 1) * columns + place % columns;
    let digit = |number: i16, second: i16| match number {
        0 => blank(true),
        _ if has_letters => None,
        1 => Some(Some(Player::First)),
        _ => (number == second).then_some(Some(Player::Second)),
    };
    type Key<'a> = &'a dyn Fn(usize, i16) -> Option<Option<Player>>;
    let keys: [Key; 6] = [
        &|_, number| (number == 0).then_some(Some(Player::Second)),
        &|_, number| digit(number, 2),
        &|_, number| digit(number, -1),
        // An empty cell shows its own number: from 0, from 1, or as on a number pad.
        &|place, number| blank(number as usize == place),
        &|place, number| blank(number as usize == place + 1),
        &|place, number| blank(number as usize == from_below(place) + 1),
    ];
    let read = |key: &Key| -> Result<Vec<Option<Player>>, usize> {
        let mark = |(place, content): (usize, &Content)| match *content {
            Content::Known(mark) => Ok(mark),
            Content::Number(number) => key(place, number).ok_or(place),
        };
        contents.iter().enumerate().map(mark).collect()
    };
    let has_numbers = contents.iter().any(|content| matches!(content, Content::Number(_)));
    keys[..if has_numbers { keys.len() } else { 1 }].iter().map(read).collect()
}

fn legend(cells: &[String], marks: &[Option<Player>]) -> Option<String> {
    let sign_of =
        |mark: Option<Player>| marks.iter().position(|&known| known == mark).map(|place| cells[place].as_str());
    let sides = [(Some(Player::First), "X", "xX×✕✖❌"), (Some(Player::Second), "O", "oO⭕")];
    let unusual = sides.into_iter().filter_map(|(mark, name, plain)| {
        let sign = sign_of(mark).filter(|sign| !plain.contains(sign) && !sign.ends_with(name))?;
        Some(format!("{} as {name}", described(sign)))
    });
    let mut parts: Vec<String> = unusual.collect();
    let blank = sign_of(None).filter(|sign| ["o", "O", "○", "⚪", "⚫", "🔵", "*"].contains(sign));
    parts.extend(blank.map(|sign| format!("{} as empty", described(sign))));
    (!parts.is_empty()).then(|| format!("Read {}.", join_with(&parts, "and")))
}

/// Not every font has the discs.
fn described(sign: &str) -> String {
    let colours = [("🔴", "red"), ("🟡", "yellow"), ("🔵", "blue"), ("⚫●", "black"), ("⚪○", "white")];
    colours
        .iter()
        .find(|(signs, _)| signs.contains(sign))
        .map_or_else(|| quoted(sign), |(_, colour)| (*colour).to_owned())
}
