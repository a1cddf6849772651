//! A list of moves: each may have a number and a player before it, a swap may come early on, and a result last.

use plytree_core::error::quoted;
use plytree_core::notation::read_player;
use plytree_core::{Error, Player};
use plytree_games::grid::PLAYERS;

use super::Word;
use crate::notes::Notes;
use crate::tokens::{Kind, Row, Rows, Token, Tokens, is_number, on_line};

const NAMES: [[&str; 2]; 3] = [PLAYERS, ["B", "W"], ["Black", "White"]];
/// PlayOK writes the colour that was chosen, and then `--` for the turn that this took.
const SWAPS: [&str; 4] = ["swap", "black", "white", "--"];
/// No opening rule has a swap later than this.
const MOST_MOVES_BEFORE_SWAP: usize = 6;
const RESULTS: [&str; 6] = ["1-0", "0-1", "1/2-1/2", "½-½", "0.5-0.5", "*"];
const ENDINGS: [&str; 8] = ["resign", "resigns", "resigned", "wins", "won", "draw", "time", "timeout"];
const PASSES: [&str; 4] = ["pass", "--", "pa", "ps"];
const ARROWS: [&str; 3] = ["-", "→", "->"];

/// What the moves are written as.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// So a bare number numbers a move, and any brackets and bars are decoration.
    Cells,
    /// The same, and a player may pass, so that the sides need not alternate.
    Discs,
    Columns,
    /// `1-0` is one of these, and no result.
    Takes,
}

impl Form {
    fn has_cells(self) -> bool {
        matches!(self, Form::Cells | Form::Discs)
    }
}

pub(super) struct MoveList {
    /// Who makes the first, if that is known.
    pub first: Option<Player>,
    /// A word may still be a run of moves, such as `h8i9`.
    pub words: Vec<Word>,
}

#[derive(Clone)]
struct Entry {
    text: Word,
    line: Option<usize>,
}

impl Entry {
    fn refusal(&self, cause: &str) -> Error {
        on_line(Error::position(format!("{} {cause}", quoted(&self.text))), self.line)
    }

    fn is_among(&self, words: &[&str]) -> bool {
        words.iter().any(|word| word.eq_ignore_ascii_case(&self.text))
    }

    fn player(&self) -> Option<Player> {
        NAMES.into_iter().find_map(|names| read_player(names, &self.text))
    }

    /// Of `2.`, `2...`, `2)` or `2.b2`: the number, and what follows it.
    fn number(&self, form: Form) -> Option<(usize, &str)> {
        let (digits, rest) = self.text.split_at(self.text.bytes().take_while(u8::is_ascii_digit).count());
        let is_marked = rest.starts_with(['.', ')', ':']) || (rest.is_empty() && form.has_cells());
        let number = is_marked.then_some(digits)?.parse().ok()?;
        Some((number, rest.trim_start_matches(['.', ')', ':'])))
    }
}

/// `turn` is who is said to move first.
pub(super) fn read(rows: &[Row], form: Form, turn: Option<Player>, notes: &mut Notes) -> Result<MoveList, Error> {
    let mut entries = entries(rows, form)?;
    take_ending(&mut entries, form, notes);
    // RenLib heads its two columns.
    if matches!(&entries[..], [black, white, ..] if black.is_among(&["black"]) && white.is_among(&["white"])) {
        entries.drain(..2);
    }
    let entries = without_numbers(entries, form)?;
    let named = entries.first().and_then(Entry::player).filter(|_| form == Form::Cells);
    let first = named.map(|named| turn.unwrap_or(named));
    let mut words = Vec::with_capacity(entries.len());
    let mut has_swap = false;
    let mut entries = entries.into_iter();
    while let Some(mut entry) = entries.next() {
        if let Some(due) = first.map(|first| super::after(first, words.len())) {
            if entry.player() != Some(due) {
                return Err(entry.refusal(&format!("stands where it is {}'s turn", PLAYERS[due.index()])));
            }
            entry = entries.next().ok_or_else(|| entry.refusal("has no move after it"))?;
        }
        let may_swap = form == Form::Cells && (1..=MOST_MOVES_BEFORE_SWAP).contains(&words.len());
        if may_swap && entry.is_among(&SWAPS) && (has_swap || entry.text != "--") {
            has_swap = true;
            notes.pass_over(&entry.text);
        } else if form == Form::Discs && entry.is_among(&PASSES) {
            words.push(PASSES[0].into());
        } else if entry.is_among(&["pass", "--"]) {
            return Err(entry.refusal("is a pass, which this game does not have"));
        } else {
            words.push(entry.text);
        }
    }
    match rows.iter().find(|row| words.is_empty() && !row.is_empty_row() && row.text().trim() != "[]") {
        Some(row) => Err(row.refusal("is neither a position nor a list of moves")),
        None => Ok(MoveList { first: first.or(turn), words }),
    }
}

/// The rows without the one pair of brackets that goes round all their numbers.
pub(super) fn unbracketed<'r, 'a>(rows: &'r [Row<'a>]) -> Rows<'r, 'a> {
    if !rows.iter().any(|row| row.has(Kind::Open)) {
        return rows.into();
    }
    let all: Vec<Token> = rows.iter().flat_map(|row| row.tokens.clone()).collect();
    let mut from_opening = all.iter().skip_while(|token| !token.is_item() && token.kind != Kind::Open);
    let is_one_list = all.count(Kind::Open) == 1
        && all.count(Kind::Close) == 1
        && from_opening.next().is_some_and(|first| first.kind == Kind::Open)
        && from_opening.skip_while(|token| token.kind != Kind::Close).all(|token| token.kind != Kind::Number);
    let mut rows = rows.to_vec();
    for row in rows.iter_mut().filter(|_| is_one_list) {
        row.tokens.retain(|token| !matches!(token.kind, Kind::Open | Kind::Close));
    }
    rows.into()
}

/// The items in their order. The `)` or `:` of a move's number stays with it.
fn entries(rows: &[Row], form: Form) -> Result<Vec<Entry>, Error> {
    let mut entries = Vec::with_capacity(rows.first().map_or(0, |row| row.len().div_ceil(2)));
    for row in unbracketed(rows).iter().filter(|row| !row.is_bare()) {
        let mut rest = &row.tokens[..];
        while let Some(token) = rest.first() {
            let texts: [&str; 5] = std::array::from_fn(|at| rest.get(at).map_or("", |token| token.text));
            let (length, text) = match texts {
                ["1", "/", "2-1", "/", "2"] => (5, texts.concat().into()),
                ["(", number, ")", ..] if is_number(number) => (3, format!("{number})").into()),
                [number, ")" | ":", ..] if is_number(number) => (2, format!("{number})").into()),
                [item, ..] if token.is_item() && !ARROWS.contains(&item) => (1, Word::new(item)),
                _ if token.is_item() || form.has_cells() || rest[..1].is_empty_row() => (1, Word::default()),
                _ => {
                    return Err(
                        row.refusal(&format!("has {}, which is no part of one list of moves", quoted(token.text)))
                    );
                }
            };
            if !text.is_empty() {
                entries.push(Entry { text, line: row.line });
            }
            rest = &rest[length..];
        }
    }
    Ok(entries)
}

/// `White resigns 1-0`.
fn take_ending(entries: &mut Vec<Entry>, form: Form, notes: &mut Notes) {
    let is_pair = |entry: &&Entry| entry.text.contains('-') && entry.text.starts_with(char::is_numeric);
    let has_result = entries.last().is_some_and(|entry| entry.is_among(&RESULTS))
        && form != Form::Takes
        && entries.len() > 1
        && entries.iter().filter(is_pair).count() < 2;
    let result = entries.pop_if(|_| has_result);
    let ending = entries.pop_if(|entry| entry.is_among(&ENDINGS));
    let name = entries.pop_if(|entry| ending.is_some() && entry.player().is_some());
    let words: Vec<Word> = [name, ending, result].into_iter().flatten().map(|entry| entry.text).collect();
    notes.pass_over(&words.join(" "));
}

/// The numbers must run on, with as many moves after each. A gap would give the later moves to the wrong side.
fn without_numbers(mut entries: Vec<Entry>, form: Form) -> Result<Vec<Entry>, Error> {
    let numbers = entries.iter().filter(|entry| entry.number(form).is_some()).count();
    // A full stop may end the list, unless it could be one more move number.
    if let Some(last) = entries.last_mut()
        && last.text.strip_suffix('.').is_some_and(|rest| rest.ends_with(char::is_numeric))
        && (numbers == 1 || last.text != format!("{numbers}."))
    {
        last.text.pop();
    }
    // One bare number numbers no more than its own line's pair of moves.
    let is_one_pair = (2..=3).contains(&entries.len()) && entries.iter().all(|entry| entry.line == entries[0].line);
    let first = entries.first().filter(|entry| numbers > 1 || is_one_pair || !is_number(&entry.text));
    let first = first.and_then(|entry| entry.number(form)).map(|(number, _)| number);
    let Some(mut due) = first.filter(|&first| first == 1 || (first == 0 && form.has_cells())) else {
        return Ok(entries);
    };
    let has_swap = entries.iter().any(|entry| entry.is_among(&SWAPS));
    let last = entries.len() - 1;
    // Each number, and the entries after it.
    let mut groups: Vec<(Entry, Vec<Entry>)> = Vec::new();
    for (at, mut entry) in entries.into_iter().enumerate() {
        let numbered = entry.number(form).filter(|(_, rest)| form.has_cells() || !rest.is_empty() || at < last);
        if let Some((number, rest)) = numbered.map(|(number, rest)| (number, Word::new(rest))) {
            let is_reply = entry.text.contains("..") && at > 0;
            if number + usize::from(is_reply) != due || (entry.text.contains("..") && !is_reply) {
                return Err(entry.refusal(&format!("stands where a move or the number {due} is due")));
            } else if !is_reply {
                groups.push((entry.clone(), Vec::new()));
                due += 1;
            }
            entry.text = rest;
        }
        match groups.last_mut() {
            Some((_, moves)) => moves.extend(Some(entry).filter(|entry| !entry.text.is_empty())),
            None => return Ok(vec![entry]),
        }
    }
    let stride = groups[0].1.len().max(1);
    let is_uneven = |&at: &usize| groups[at].1.len() > stride || (groups[at].1.len() < stride && at + 1 < groups.len());
    if let Some(at) = (0..groups.len()).find(is_uneven).filter(|_| !has_swap) {
        return Err(groups[at]
            .0
            .refusal("has more or fewer moves than the first number; is a move or a number missing?"));
    }
    Ok(groups.into_iter().flat_map(|(_, moves)| moves).collect())
}
