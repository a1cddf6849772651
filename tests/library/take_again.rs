//! The least that a game needs. Take 1 to 3 stones, and move again after taking 2. The last stone wins.

use plytree::{Cause, Error, Game, Notation, Options, Outcome, Player, Setup};

const USUAL_STONES: u8 = 9;
const SECOND_TO_MOVE: &str = "/second";

#[derive(Clone, Debug, PartialEq)]
pub struct TakeAgain;

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    stones: u8,
    to_move: Player,
}

impl Game for TakeAgain {
    type State = Row;
    type Move = u8;
    type Key = u8;

    fn to_move(&self, row: &Row) -> Player {
        row.to_move
    }

    fn outcome(&self, row: &Row) -> Option<Outcome> {
        (row.stones == 0).then_some(Outcome::Win(row.to_move.other()))
    }

    fn moves(&self, row: &Row) -> Vec<u8> {
        (1..=row.stones.min(3)).collect()
    }

    fn play(&self, row: &Row, taken: u8) -> Row {
        let stones = row.stones - taken;
        let moves_again = taken == 2 && stones > 0;
        Row { stones, to_move: if moves_again { row.to_move } else { row.to_move.other() } }
    }

    fn key(&self, row: &Row) -> u8 {
        row.stones
    }
}

impl Notation for TakeAgain {
    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn write_move(&self, taken: u8) -> String {
        taken.to_string()
    }

    fn write_position(&self, row: &Row) -> String {
        let turn = if row.to_move == Player::Second { SECOND_TO_MOVE } else { "" };
        format!("{}{turn}", row.stones)
    }

    fn read_position(&self, text: &str) -> Result<Row, Error> {
        if text.is_empty() {
            return Ok(Row { stones: USUAL_STONES, to_move: Player::First });
        }
        let (number, to_move) = match text.strip_suffix(SECOND_TO_MOVE) {
            Some(number) => (number, Player::Second),
            None => (text, Player::First),
        };
        let stones = number.parse().map_err(|_| Cause::NotAPosition("give a number of stones".to_owned()))?;
        Ok(Row { stones, to_move })
    }
}

impl Setup for TakeAgain {
    const NAME: &'static str = "take-again";

    fn from_options(options: &Options) -> Result<Self, Error> {
        options.allow_only(Self::NAME, &[])?;
        Ok(TakeAgain)
    }
}
