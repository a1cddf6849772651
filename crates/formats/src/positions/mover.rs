//! Gives a position the turn that the words round it state, or refuses them.

use plytree_core::error::quoted;
use plytree_core::notation::TURN;
use plytree_core::{Error, ErrorKind, Notation, Player};

use super::{Counting, Read, after};
use crate::Line;
use crate::page::{Page, Prose};
use crate::prose::turn::{self, Name, Turn, When};
use crate::tokens::on_line;

/// `flag` is what `--turn` says, and `read` reads the position with a given player to move at its start.
pub(super) fn settle<G: Notation>(
    page: &Page,
    flag: Option<Player>,
    counting: Counting,
    read: impl Fn(Option<Player>) -> Read<G>,
) -> Read<G> {
    let mut at_start = flag;
    let mut stated: Vec<(&Prose, Turn)> = Vec::new();
    let mut unclear = None;
    for prose in &page.prose {
        for statement in &prose.statements {
            match statement.turn {
                Some(turn) => stated.push((prose, turn)),
                None => unclear = unclear.or(Some(prose)),
            }
        }
    }
    let hint = page.prose.iter().find(|prose| turn::names_only_o(&prose.text));
    // `"stm": "O"` is a setting, and more than a remark.
    let unclear = unclear.or(hint.filter(|prose| prose.text.contains([':', '='])));
    if stated.is_empty() && unclear.or(hint).is_none() {
        return read(at_start);
    }
    // A grid of numbers may have one reading only once the turn is known.
    let (_, usual) = read(at_start).or_else(|error| match Player::BOTH.map(|player| read(Some(player))) {
        [Ok(read), _] | [_, Ok(read)] => Ok(read),
        // What is wrong whoever moves says more than that the turn is missing.
        [Err(first), Err(second)] => Err(if first == second { first } else { error }),
    })?;
    let marks = usual.grid.map_or(0, |grid| grid.marks);
    let mut at_end = Vec::new();
    let mut assumptions = Vec::new();
    for (prose, turn) in stated {
        let player = match turn.name {
            Name::Mark(player) | Name::Other(player) => player,
            Name::Black => usual.grid.map_or(Player::First, |grid| grid.black),
        };
        if turn.name != Name::Mark(player) {
            if counting == Counting::FromZero && prose.text.contains('1') {
                return Err(about_turn(
                    prose,
                    "may count the players from 0; write X to move or O to move, or give ",
                    "",
                ));
            }
            let order = ["first", "second"][player.index()];
            assumptions.push(format!("Took {} to name the {order} player.", quoted(prose.text.trim())));
        }
        let mover = match turn.when {
            When::Now => player,
            When::Last => player.other(),
            When::First => after(player, marks),
        };
        let is_after_grid = usual.grid.is_some() && (1..page.rows.len()).contains(&prose.rows_above);
        if turn.when != When::First && !usual.moves.is_empty() && !is_after_grid {
            at_end.push((prose, mover));
        } else if at_start.replace(mover).is_some_and(|other| other != mover) {
            return Err(prose.refusal("contradicts other words: the turn is given to both sides"));
        }
    }
    let (game, mut reading) = read(at_start)?;
    // Moves that are illegal are refused later.
    let line = Line::replay(game.clone(), reading.start.clone(), reading.moves.iter().map(|word| word.as_str()));
    let mover = line.ok().map(|line| game.to_move(&line.end()));
    if let Some((prose, _)) = at_end.iter().find(|(_, stated)| mover.is_some_and(|mover| *stated != mover)) {
        return Err(about_turn(
            prose,
            "does not hold: after these moves it is the other side's turn; ",
            " says who made the first",
        ));
    }
    let is_open = at_start.is_none()
        && reading.moves.is_empty()
        && marks > 0
        && Player::BOTH.iter().all(|&player| read(Some(player)).is_ok());
    if is_open && let Some(prose) = unclear {
        let doubt = "may say whose turn it is, and either side could be; write X to move or O to move, or give ";
        return Err(about_turn(prose, doubt, ""));
    } else if is_open && let Some(prose) = hint {
        assumptions.push(format!("Took X to be to move, though {} names O.", quoted(prose.text.trim())));
    }
    for sentence in assumptions {
        reading.notes.assume(sentence);
    }
    Ok((game, reading))
}

fn about_turn(prose: &Prose, before_flag: &str, after_flag: &str) -> Error {
    let before = format!("{} {before_flag}", quoted(prose.text.trim()));
    on_line(Error::about_option(ErrorKind::Position, before, TURN.name(), after_flag), prose.line)
}
