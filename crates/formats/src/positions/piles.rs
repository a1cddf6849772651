//! Nim: one list of sizes, or a labelled or drawn pile to a line. After `--piles` the text is a list of moves.

use plytree_core::error::quoted;
use plytree_core::notation::read_player;
use plytree_core::{Error, ErrorKind, Notation, Player};
use plytree_games::Nim;
use plytree_games::nim::Piles;
use plytree_games::nim::rules::PILES;

use super::moves::{self, Form};
use super::{Counting, Given, Read, Reading};
use crate::notes::Notes;
use crate::prose::words;
use crate::tokens::{self, Kind, Row, Rows, Token, Tokens, is_number};

const PILE_WORDS: [&str; 4] = ["pile", "heap", "row", "stack"];
const STONE_WORDS: [&str; 8] = ["stone", "stick", "object", "coin", "match", "item", "token", "counter"];
const STROKES: [char; 6] = ['|', '*', 'o', 'O', '●', 'I'];

pub(super) fn read(given: &Given) -> Read<Nim> {
    let mut notes = Notes::default();
    let has_moves = PILES.is_given(given.options);
    let (nim, start) = Nim::set_up(given.options, "", |nim, flagged| {
        let flagged = tokens::rows_of(flagged);
        read_piles(nim, if has_moves { &flagged } else { given.rows }, &mut notes)
    })?;
    let moves = moves::read(if has_moves { given.rows } else { &[] }, Form::Takes, None, &mut notes)?.words;
    if given.counting == Counting::FromZero && !moves.is_empty() {
        return Err(Error::position("the text counts the piles from 0 and plytree from 1, so the moves are in doubt"));
    }
    Ok((nim, Reading { notes, ..Reading::of_moves(start.with_turn(given.turn), moves) }))
}

fn read_piles(nim: &Nim, rows: &[Row], notes: &mut Notes) -> Result<Piles, Error> {
    if rows.iter().any(|row| row.begins_moves) {
        return Err(Error::about_option(
            ErrorKind::Position,
            "for a list of moves, give the start with ",
            PILES.name(),
            "",
        ));
    }
    let is_rule = |row: &Row| row.is_empty_row() || (row.is_bare() && row.text().contains(['-', '=', '─']));
    let mut rows = Rows::from(rows);
    if rows.iter().any(is_rule) {
        rows.to_mut().retain(|row| !is_rule(row));
    }
    let is_labelled =
        rows.first().and_then(|row| label(row)).is_some_and(|label| label.has_word || label.place == u32::from('a'));
    let sizes = if is_labelled { labelled_sizes(&rows, notes)? } else { listed_sizes(&rows)? };
    let mut words: Vec<&str> = sizes.iter().map(String::as_str).collect();
    if let Some(group) = words.iter().skip(1).find(|word| word.len() == 3 && word.starts_with('0')) {
        let cause = format!("{} could be a pile or the end of a number; write 1000 with no comma", quoted(group));
        return Err(Error::position(cause));
    }
    let to_move = words.last().and_then(|word| read_player(nim.players(), word));
    words.truncate(words.len() - usize::from(to_move.is_some()));
    nim.piles_of(&words, to_move.unwrap_or(Player::First))
}

/// Whether a line begins as `Pile 1:` does.
pub(crate) fn is_pile_line(tokens: &[Token]) -> bool {
    label(tokens).is_some_and(|label| label.has_word)
}

struct Label {
    /// A number, or a letter's code.
    place: u32,
    has_word: bool,
    /// In tokens.
    length: usize,
}

/// `Pile 1:`, `Heap A =`, `Row 2 has`, or only `A:`.
fn label(tokens: &[Token]) -> Option<Label> {
    let end = tokens.iter().take(8).position(|token| token.kind == Kind::Colon || token.text == "has")?;
    let (name, has_word) = match &words(&tokens[..end].text())[..] {
        [word, name] if PILE_WORDS.contains(&word.text.as_str()) => (name.text.clone(), true),
        [letter] if !is_number(&letter.text) => (letter.text.clone(), false),
        _ => return None,
    };
    let place = name.parse().ok().or_else(|| name.parse::<char>().ok().map(u32::from))?;
    Some(Label { place, has_word, length: end + 1 })
}

fn is_noun(item: &str) -> bool {
    STONE_WORDS.iter().any(|noun| item.get(..noun.len()).is_some_and(|start| start.eq_ignore_ascii_case(noun)))
}

/// One pile: its size, its strokes, or both if they agree.
fn size(tokens: &[Token]) -> Option<String> {
    let pieces = tokens.iter().filter(|token| token.is_item() || token.kind == Kind::Bar).map(|token| token.text);
    let (drawn, written): (Vec<&str>, Vec<&str>) =
        pieces.filter(|piece| !is_noun(piece)).partition(|piece| piece.trim_matches(STROKES).is_empty());
    let drawn: Vec<char> = drawn.concat().chars().collect();
    let strokes = drawn.len().to_string();
    match written[..] {
        _ if drawn.iter().any(|&stroke| stroke != drawn[0]) => None,
        [] if !drawn.is_empty() => Some(strokes),
        [size] if is_number(size) && (drawn.is_empty() || size == strokes) => Some(size.to_owned()),
        _ => None,
    }
}

fn labelled_sizes(rows: &[Row], notes: &mut Notes) -> Result<Vec<String>, Error> {
    let mut sizes = Vec::new();
    let mut due = None;
    for row in rows {
        for part in row.split(|token| [",", ";"].contains(&token.text)).filter(|part| !part.is_empty_row()) {
            let label =
                label(part).ok_or_else(|| row.refusal("has a pile with no label, among piles that have one"))?;
            if due.map_or(![0, 1, 'a'.into()].contains(&label.place), |due| due != label.place) {
                return Err(row.refusal("breaks the run of the piles' labels; list each pile once, in order"));
            } else if due.is_none() && label.place != 1 {
                notes.say("The answer counts the piles from 1.");
            }
            due = Some(label.place + 1);
            sizes.push(size(&part[label.length..]).ok_or_else(|| row.refusal("gives its pile no one size"))?);
        }
    }
    Ok(sizes)
}

fn listed_sizes(rows: &[Row]) -> Result<Vec<String>, Error> {
    let is_wrapped = rows.iter().any(|row| row.has(Kind::Open))
        || rows.iter().rev().skip(1).all(|row| row.text().trim_end().ends_with(','));
    let has_lines = rows.iter().filter(|row| row.has(Kind::Number)).count() > 1 && !is_wrapped;
    let mut sizes: Vec<String> = Vec::new();
    for row in moves::unbracketed(rows).iter() {
        let tokens = row.trimmed(&[Kind::Space, Kind::Quote]);
        if [Kind::Open, Kind::Close, Kind::Colon, Kind::Slash].into_iter().any(|kind| row.has(kind)) {
            return Err(row.refusal("is more than the piles, which are one list such as 3,4,5"));
        } else if row.has(Kind::Bar) && row.items().is_empty() {
            return Err(row.refusal("is a pile in strokes alone; give its size as a number"));
        } else if has_lines && row.count(Kind::Number) > 1 {
            return Err(
                row.refusal("could be a position of its own; put the piles on one line, or use plytree solve --batch")
            );
        } else if row.has(Kind::Bar) && row.count(Kind::Number) == 1 && tokens[0].kind == Kind::Number {
            sizes.push(
                size(tokens)
                    .ok_or_else(|| row.refusal("has a number and another count of strokes; give the sizes alone"))?,
            );
        } else {
            sizes.extend(row.items().into_iter().filter(|item| !is_noun(item)).map(str::to_owned));
        }
    }
    Ok(match &sizes[..] {
        [joined] if joined.matches('-').count() > 1 => joined.split('-').map(str::to_owned).collect(),
        _ => sizes,
    })
}
