//! Connect Four: a grid, a list of columns such as `4453`, `d1 d2` or `DDEC`, or the one and then the other.

use plytree_core::error::quoted;
use plytree_core::notation::TURN;
use plytree_core::{Error, Notation, Player, Setup};
use plytree_games::Connect4;
use plytree_games::grid::GridRules;

use super::grid::{self, Naming};
use super::moves::{self, Form};
use super::{Counting, Given, Read, Reading, Word};
use crate::notes::Notes;
use crate::tokens::signs::is_sign;
use crate::tokens::{Kind, Row, Rows, Token, Tokens, cells_or_whole, is_number};

pub(super) fn read(given: &Given) -> Read<Connect4> {
    let game = Connect4::from_options(&TURN.removed_from(given.options))?;
    let rules = game.grid_rules();
    let (grid_rows, move_rows) = split_grid_from_moves(given.rows, rules);
    let mut notes = Notes::default();
    if grid_rows.is_empty() {
        refuse_table(&move_rows, rules)?;
    }
    let form = if move_rows.iter().any(|row| row.has(Kind::Cell)) { Form::Cells } else { Form::Columns };
    let list = moves::read(&move_rows, form, given.turn, &mut notes)?;
    let mut reading = if grid_rows.is_empty() {
        Reading::of_moves(game.start_with(list.first.unwrap_or(Player::First)), Vec::new())
    } else {
        grid::read(rules, &grid_rows, list.first, &|marks, turn| game.discs(marks, turn), true)?
    };
    reading.moves = columns(&game, &list.words, &mut notes);
    reading.notes.add(notes);
    if reading.grid.is_some_and(|grid| grid.labels.columns == Some(Naming::FromZero)) {
        if !reading.moves.is_empty() {
            return Err(Error::position(
                "the grid counts its columns from 0 and plytree from 1, so the moves are in doubt",
            ));
        }
        reading.notes.say("The grid counts its columns from 0, and the answer from 1.");
    }
    if !grid_rows.is_empty() {
        check_numbers_below_grid(&move_rows, &mut reading.notes)?;
    }
    check_counting(&reading.moves, given.counting, rules)?;
    Ok((game, reading))
}

/// Splits `4453`, `4-4`, `d1d2` or `DD` into moves. `10` is one move, and with ten columns so is any word with a 0 in it.
fn columns(game: &Connect4, words: &[Word], notes: &mut Notes) -> Vec<Word> {
    let words = words.iter().flat_map(|word| word.split(|c| c == '-' && !word.starts_with('-')));
    let column = |letter: u8| letter.to_ascii_lowercase().checked_sub(b'a').filter(|&column| column < game.columns());
    let lettered: Vec<u8> = words.clone().flat_map(str::bytes).map(column).collect::<Option<_>>().unwrap_or_default();
    if !lettered.is_empty() && words.clone().all(|word| Kind::of_item(word) != Kind::Word) {
        notes.say("Read the letters as columns, with A as 1.");
        return lettered.into_iter().map(|column| game.write_move(column).into()).collect();
    }
    let mut moves = Vec::new();
    for word in words {
        let is_run = word.starts_with(char::is_numeric) && word.chars().all(char::is_alphanumeric);
        if is_run && word != "10" && (game.columns() < 10 || !word.contains('0')) {
            moves.reserve(word.len());
            moves.extend(word.char_indices().map(|(at, sign)| Word::new(&word[at..at + sign.len_utf8()])));
        } else {
            moves.extend(cells_or_whole(word).map(Word::new));
        }
    }
    moves
}

/// Many files give the player or the columns' labels there.
fn check_numbers_below_grid(rows: &[Row], notes: &mut Notes) -> Result<(), Error> {
    let Some(first) = rows.first().filter(|row| !row.begins_moves && !row.has(Kind::Cell)) else { return Ok(()) };
    let digits: Vec<char> =
        rows.iter().flat_map(|row| row.items()).flat_map(str::chars).filter(char::is_ascii_digit).collect();
    if digits.len() == 1 || (digits.len() > 3 && digits.is_sorted_by(|one, other| one < other)) {
        return Err(first
            .refusal("below the grid could be a move, a player or labels; write Moves: before moves, or O to move"));
    }
    notes.assume(format!("Read {} below the grid as moves.", quoted(first.text().trim())));
    Ok(())
}

/// Numbers that may be a table's index, its scores or its other games.
fn refuse_table(rows: &[Row], rules: GridRules) -> Result<(), Error> {
    if rows.iter().map(|row| row.len()).sum::<usize>() < 2 {
        return Ok(());
    }
    let table: Vec<Vec<&str>> = rows.iter().filter(|row| !row.is_bare()).map(|row| row.items()).collect();
    let is_run = |item: &str| item.len() > 3 && is_number(item);
    let is_indexed = |first: usize| {
        let has_index = |(due, row): (usize, &Vec<&str>)| (2..=3).contains(&row.len()) && row[0].parse() == Ok(due);
        let is_numbered = |row: &Row| row.has(Kind::Colon) || row.has(Kind::Close) || row.has(Kind::Cell);
        table.len() > 1 && (first..).zip(&table).all(has_index) && !rows.iter().any(is_numbered)
    };
    let is_score = |score: &str| {
        let most = rules.columns * rules.rows / 2;
        score.parse::<i8>().is_ok_and(|score| score.unsigned_abs() <= most && (rules.columns < 10 || score != 10))
    };
    Err(Error::position(match table.concat()[..] {
        _ if is_indexed(0) || is_indexed(1) => {
            let moves = quoted(&table.iter().flat_map(|row| &row[1..]).copied().collect::<Vec<&str>>().join(" "));
            format!(
                "the first column could number the rows or be part of the position; write {moves}, or all of it on one line"
            )
        }
        _ if table.iter().filter(|row| row.iter().any(|item| is_run(item))).count() > 1 => {
            "each line could be a game of its own; put the moves on one line, or use plytree solve --batch".to_owned()
        }
        [number, moves, ..]
            if number.len() < 3 && is_number(number) && is_run(moves) && rows[0].has(Kind::Separator) =>
        {
            format!(
                "{number} may be a row's number or a score: write the moves alone, or name their column \"moves\" in a header"
            )
        }
        [moves, score] if moves.len() > 2 && is_number(moves) && is_score(score) => {
            let joined = if score.contains(['-', '0']) {
                String::new()
            } else {
                format!(", or {moves}{score} if these are all moves")
            };
            format!(
                "{score} may be a score: write {moves} alone{joined}. plytree solve --format score reads lines with scores"
            )
        }
        _ => return Ok(()),
    }))
}

/// Programs mostly count from 0, so their list is taken only if it has the last column in it.
fn check_counting(moves: &[Word], counting: Counting, rules: GridRules) -> Result<(), Error> {
    if counting == Counting::FromOne && !moves.iter().any(|word| word.ends_with('0')) {
        return Ok(());
    }
    let columns: Vec<u8> = moves.iter().map(|word| word.parse().ok()).collect::<Option<_>>().unwrap_or_default();
    let written =
        |shift: u16| columns.iter().map(|&column| format!(" {}", u16::from(column) + shift)).collect::<String>();
    let has_last = columns.iter().any(|&column| column >= rules.columns);
    if columns.is_empty() {
        Ok(())
    } else if counting == Counting::FromZero || (columns.contains(&0) && !has_last) {
        Err(Error::position(format!("columns count from 1; if these count from 0, write{}", written(1))))
    } else if counting == Counting::InDoubt && !has_last {
        let cause =
            format!("a program may count its columns from 0: if so write{}, and if not{}", written(1), written(0));
        Err(Error::position(cause))
    } else {
        Ok(())
    }
}

/// A grid has a frame or dots, or more signs than a list of moves could have of 0, 1, 2, b and e.
fn is_grid(rows: &[Row], rules: GridRules) -> bool {
    let all: Vec<Token> = rows.iter().flat_map(|row| row.iter().copied()).collect();
    let mut cells = all.count(Kind::Separator).max(all.count(Kind::Open)).saturating_sub(all.items().len());
    let mut has_moves = all.len() < 3;
    for token in all.iter().filter(|token| token.is_item()) {
        if token.kind == Kind::Signs && token.text.contains('.') && !token.text.contains("E+") {
            return true;
        }
        has_moves |= token.kind != Kind::Signs || token.text.contains(['b', 'B', 'e', 'E']);
        let is_low = !token.text.contains(|c: char| ('3'..='9').contains(&c) || "acdfgACDFG".contains(c));
        if token.kind == Kind::Signs || (is_low && !matches!(token.kind, Kind::Cell | Kind::Word)) {
            cells += if is_sign(token.text) { 1 } else { token.text.chars().count() };
        }
    }
    let has_frame = all.has(Kind::Bar) || all.count(Kind::Slash) > 2;
    let has_heading = rows.len() > rules.rows.into() && grid::column_naming(&rows[0], rules.columns.into()).is_some();
    has_frame || has_heading || !has_moves || cells > usize::from(rules.columns * rules.rows) * 2 / 3
}

/// The moves begin at their label, or else are the numbers and cells after the grid's last sign.
fn split_grid_from_moves<'r, 'a>(rows: &'r [Row<'a>], rules: GridRules) -> (Rows<'r, 'a>, Rows<'r, 'a>) {
    let labelled = rows.iter().position(|row| row.begins_moves);
    if labelled == Some(0) || (labelled.is_none() && !is_grid(rows, rules)) {
        return (Rows::default(), rows.into());
    }
    let columns = usize::from(rules.columns);
    let is_of_moves = |token: &Token| matches!(token.kind, Kind::Number | Kind::Cell | Kind::Space | Kind::Separator);
    let is_moves = |row: &&Row| {
        let digits = row.items().concat();
        let is_row_of_digits = digits.len() + 1 >= columns && digits.chars().filter(|&digit| digit > '2').count() < 3;
        row.iter().all(is_of_moves)
            && row.count(Kind::Separator) <= row.items().len()
            && !digits.is_empty()
            && !is_row_of_digits
            && grid::column_naming(row, columns).is_none()
    };
    let split = labelled.unwrap_or_else(|| rows.len() - rows.iter().rev().take_while(is_moves).count());
    let mut grid = rows[..split].to_vec();
    let mut moves = rows[split..].to_vec();
    if let [row] = &mut grid[..]
        && let Some(last) = row.iter().rposition(|token| !is_of_moves(token))
        && let Some(gap) = row[last..].iter().position(|token| token.kind == Kind::Space)
        // Where spaces part a grid's digits, they cannot part it from moves.
        && (matches!(row[last].kind, Kind::Signs | Kind::Close) || !row[..last].trimmed(&[Kind::Space]).has(Kind::Space))
        && row[..last + gap].items().concat().chars().count() >= columns * usize::from(rules.rows)
    {
        moves.insert(0, Row { tokens: row.tokens.split_off(last + gap), line: row.line, begins_moves: true });
    }
    (grid.into(), moves.into())
}
