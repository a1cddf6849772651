//! Gives a position the turn that the words round it state, or refuses them.

use plytree_core::error::quoted;
use plytree_core::notation::TURN;
use plytree_core::{Error, ErrorKind, Game, Player};

use super::Reading;
use crate::margins::words_about_turn;
use crate::notes::Notes;
use crate::turn::{self, Name, Turn, When};

struct Statement {
    words: String,
    /// `None` if the words name no player that a board shows.
    turn: Option<Turn>,
    /// It stands between two parts of the position, as after a grid and before its moves.
    is_inside: bool,
}

/// All that a text says about the turn.
#[derive(Default)]
pub(super) struct TurnStatements(Vec<Statement>);

impl TurnStatements {
    /// Also gives the text without those words.
    pub fn take(text: &str) -> (TurnStatements, String) {
        let mut statements = Vec::new();
        // Where each stood in the rest of the text.
        let mut offsets = Vec::new();
        let mut rest = String::new();
        for line in text.split_inclusive('\n') {
            let content = line.trim_end_matches(['\n', '\r']);
            let (span, turn) = match (words_about_turn(content), turn::find(content)) {
                (Some((words, _)), _) if words == content => (0..line.len(), turn::read(content)),
                (_, Some((span, turn))) => (span, Some(turn)),
                _ => {
                    rest += line;
                    continue;
                }
            };
            rest += line[..span.start].trim_end_matches([' ', ',', ';']);
            let words = line[span.clone()].trim().to_owned();
            statements.push(Statement { words, turn, is_inside: false });
            offsets.push(rest.len());
            let after = line[span.end..].trim_start_matches([':', ',', ';']);
            rest += if span.start == 0 { after.trim_start_matches(' ') } else { after };
        }
        let inside = rest.len() - rest.trim_start().len() + 1..rest.trim_end().len();
        for (statement, offset) in statements.iter_mut().zip(offsets) {
            statement.is_inside = inside.contains(&offset);
        }
        (TurnStatements(statements), rest)
    }

    /// Takes a program's field if it is about the turn.
    pub fn take_field(&mut self, field: &str) -> bool {
        let turn = turn::read(field);
        let is_about_turn = turn.is_some() || turn::is_spoken_of(field);
        if is_about_turn {
            self.0.push(Statement { words: field.to_owned(), turn, is_inside: false });
        }
        is_about_turn
    }

    /// `read` reads the position with a given player to move at its start. `flag` is what `--turn` says.
    pub fn settle<G: Game>(
        &self,
        game: &G,
        flag: Option<Player>,
        notes: &mut Notes,
        read: impl Fn(Option<Player>) -> Result<Reading<G>, Error>,
    ) -> Result<Reading<G>, Error> {
        if self.0.is_empty() {
            return read(flag);
        }
        // A grid of numbers may have one reading only once the turn is known.
        let usual = match read(flag) {
            Ok(usual) => usual,
            Err(error) => Player::BOTH.into_iter().find_map(|player| read(Some(player)).ok()).ok_or(error)?,
        };
        let mut at_start = flag;
        let mut at_end = Vec::new();
        for statement in &self.0 {
            let Some(turn) = statement.turn else { continue };
            let player = statement.player(turn, &usual, notes);
            let marks = usual.grid.map_or(0, |grid| grid.marks);
            let is_about_start = usual.moves.is_empty() || (statement.is_inside && usual.grid.is_some());
            let mover = match turn.when {
                When::Now => player,
                When::Last => player.other(),
                When::First => after(player, marks),
            };
            if turn.when != When::First && !is_about_start {
                at_end.push((statement, mover));
            } else if at_start.replace(mover).is_some_and(|other| other != mover) {
                return Err(Error::position("the turn is given to both sides").at(quoted(&statement.words)));
            }
        }
        let reading = read(at_start)?;
        let mover = after(game.to_move(&reading.start), reading.moves.len());
        if let Some((statement, _)) = at_end.iter().find(|(_, stated)| *stated != mover) {
            let before = "after these moves it is the other side's turn; ";
            let error = Error::about_option(ErrorKind::Position, before, TURN.name(), " says who made the first");
            return Err(error.at(quoted(&statement.words)));
        }
        for statement in self.0.iter().filter(|statement| statement.turn.is_none()) {
            let is_open =
                at_start.is_none() && reading.moves.is_empty() && reading.grid.is_some_and(|grid| grid.marks > 0);
            if is_open && Player::BOTH.iter().all(|&player| read(Some(player)).is_ok()) {
                let words = quoted(&statement.words);
                let advice = "write X to move or O to move, or begin the line with #";
                return Err(Error::position(format!(
                    "{words} may say whose turn it is, and either side could be; {advice}"
                )));
            }
            notes.pass_over(&statement.words);
        }
        Ok(reading)
    }
}

impl Statement {
    fn player<G: Game>(&self, turn: Turn, reading: &Reading<G>, notes: &mut Notes) -> Player {
        let player = match turn.name {
            Name::Mark(player) => return player,
            Name::Other(player) => player,
            Name::Black => reading.grid.map_or(Player::First, |grid| grid.black),
        };
        let order = ["first", "second"][player.index()];
        notes.say(format!("Took {} to name the {order} player.", quoted(&self.words)));
        player
    }
}

fn after(first: Player, moves: usize) -> Player {
    if moves.is_multiple_of(2) { first } else { first.other() }
}
