//! One wrong answer, with the right one and a hint at the bug.

use super::Checked;

use super::answer::Answer;
use super::protocol::read_move;
use super::shown::ShownPosition;

/// With fewer wrong answers, a bug may fit them by chance.
pub(super) const FEWEST_CONVINCING: usize = 3;

#[derive(Clone, Debug)]
pub struct Mistake {
    pub position: ShownPosition,
    pub got: Answer,
    /// The game's own name for the move that was given, if it is legal.
    pub played: Option<String>,
    pub wanted: Wanted,
    pub why: String,
    pub hint: Hint,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Wanted {
    /// Any of these moves, and this value.
    Answer { moves: Vec<String>, value: f64 },
    /// Of a finished game: any greater value.
    Above(f64),
    /// Of a finished game: any smaller value.
    Below(f64),
    /// At depth 0: any value, and no search.
    Evaluation,
}

#[derive(Clone, Debug)]
pub struct Hint {
    pub text: String,
    pub is_guess: bool,
}

impl Mistake {
    pub(super) fn new<G: Checked>(
        game: &G,
        state: &G::State,
        got: Answer,
        wanted: Wanted,
        why: String,
        hint: Hint,
    ) -> Mistake {
        let legal_move = got.mv.as_ref().and_then(|written| read_move(game, state, written).ok());
        let played = legal_move.map(|mv| game.write_move(mv));
        Mistake { position: ShownPosition::new(game, state), got, played, wanted, why, hint }
    }
}

impl Hint {
    /// Of a cause that fits every answer, of which so many are wrong.
    pub(super) fn shown_by(wrong: usize, text: String) -> Hint {
        if wrong >= FEWEST_CONVINCING { Hint::certain(text) } else { Hint::guess(&text) }
    }

    pub(super) fn certain(text: String) -> Hint {
        Hint { text, is_guess: false }
    }

    pub(super) fn guess(cause: &str) -> Hint {
        Hint { text: format!("This is a guess. {cause}"), is_guess: true }
    }
}
