//! Works out which game a text is about when it names none.

use plytree_core::{Error, Options, Setup};
use plytree_games::catalog::Kind;
use plytree_games::{Connect4, Gomoku, Mnk, Nim};

use super::ImportedGame;
use super::page::Page;
use super::prose::rules::Stated;
use super::text::opening;
use super::tokens::{self, split_cells};

/// Reads a text with the rules on screen if it can, or else as the one game that can.
pub(super) fn game(text: &str, on_screen: Option<(Kind, &Options)>) -> Result<ImportedGame, Error> {
    let read = |kind: Kind, options: &Options| {
        let source = ImportedGame::typed(kind, options.clone(), text);
        source.check().map(|()| source)
    };
    let flags = Kind::ALL.iter().flat_map(|kind| kind.info().flags);
    let switches: Vec<&str> = flags.filter(|flag| flag.value.is_none()).map(|flag| flag.name).collect();
    let page = Page::read(text, &Options::new(), &switches)?;
    let content = format!("{} {}", page.options, tokens::text_of(&page.rows));
    let mut refusal = None;
    let claimant = Kind::ALL.iter().copied().find(|kind| (kind.info().claims)(&content));
    if let Some((kind, rules)) = on_screen {
        match read(kind, rules) {
            Ok(source) => return Ok(source),
            // A few numbers could be meant for any game, so they never change the game.
            Err(error) if is_numeric(&content) && digits(&content) < 4 => return Err(error),
            Err(error) => refusal = Some(error),
        }
    }
    if let Some(kind) = claimant {
        return read(kind, &Options::new());
    }
    let speaks_of_nim = Stated::in_text(opening(text)).speaks_of_nim();
    let candidates = if speaks_of_nim && is_numeric(&content) { &[Nim::NAME] } else { candidates(&content) };
    let mut sources = Vec::new();
    for name in candidates {
        match read(Kind::named(name)?, &Options::new()) {
            // Any numbers are piles, so a mistake in a list of columns could pass for Nim.
            Ok(mut source) if *name == Nim::NAME && candidates[0] == Connect4::NAME && is_numeric(&content) => {
                source.notes.assume("Read the numbers as piles, since they are no game of Connect Four.");
                sources.push(source);
            }
            Ok(source) => sources.push(source),
            Err(error) => _ = refusal.get_or_insert(error),
        }
    }
    if let [one, other, ..] = &sources[..] {
        return Err(Error::position(format!(
            "it could be {} or {}. Open that game first, or put {} or {} before it",
            one.kind.info().title,
            other.kind.info().title,
            one.kind.name(),
            other.kind.name()
        )));
    }
    sources.pop().ok_or_else(|| refusal.expect("some game was tried"))
}

/// A variable's name does not count.
fn is_numeric(content: &str) -> bool {
    !content
        .rsplit('=')
        .next()
        .unwrap_or_default()
        .contains(|c: char| c.is_alphabetic() || "/🔴🟡🔵⚫⚪❌⭕".contains(c))
}

fn digits(content: &str) -> usize {
    content.matches(|c: char| c.is_ascii_digit()).count()
}

/// The likeliest game comes first, because its refusal is the one to show.
fn candidates(content: &str) -> &'static [&'static str] {
    if is_big_grid(content) {
        &[Gomoku::NAME, Connect4::NAME, Mnk::NAME]
    } else if is_numeric(content) {
        candidates_for_numbers(content)
    } else if needs_big_board(content) {
        // Any list of cells is a game of Gomoku, so that takes only what no smaller board has room for.
        &[Gomoku::NAME]
    } else if content.len() > 40 {
        &[Connect4::NAME, Mnk::NAME, Nim::NAME]
    } else {
        &[Mnk::NAME, Connect4::NAME, Nim::NAME]
    }
}

fn candidates_for_numbers(content: &str) -> &'static [&'static str] {
    let is_one_number = content.trim().chars().all(|c| c.is_ascii_digit());
    let is_no_list_of_columns = content.contains(['0', '8', '9']) && content.contains([' ', ',']);
    if is_one_number && digits(content) < 3 {
        &[Nim::NAME]
    } else if digits(content) < 4 || is_no_list_of_columns {
        &[Nim::NAME, Connect4::NAME, Mnk::NAME]
    } else {
        &[Connect4::NAME, Nim::NAME, Mnk::NAME]
    }
}

fn cells_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter_map(split_cells).flatten()
}

/// Whether a text names a cell beyond g6.
fn needs_big_board(text: &str) -> bool {
    let is_far = |cell: &str| match (cell.as_bytes()[0].to_ascii_lowercase(), cell[1..].parse::<u8>()) {
        (_, Ok(7..=29)) => true,
        (column, _) => column >= b'h' && !b"xo".contains(&column),
    };
    cells_in(text).any(is_far)
}

/// Whether a text has more than ten rows of more than ten signs.
fn is_big_grid(text: &str) -> bool {
    let is_row = |row: &&str| {
        row.matches(|c: char| !c.is_whitespace() && !"|,-─│\"'".contains(c)).count() > 10
            || row.matches('-').count() > 10
    };
    let has_rows = text.split(['/', '\n', ']', '}']).filter(is_row).count() > 10;
    has_rows && cells_in(text).next().is_none()
}
