//! A position into a question, and an answer's move into the game's own.

use nanoserde::SerJson;
use plytree_core::Player;
use plytree_formats::json::Object;
use plytree_games::catalog::Listed;

use super::answer::{Answer, Written};
use super::breakdown::Breakdown;
use super::examinee::{Examinee, Fault, FaultKind};
use super::layout::Layout;

/// A position, as it is put to a program.
pub(super) struct Question {
    pub layout: Layout,
    pub to_move: Player,
    /// The player to move in the position that is being checked.
    pub root: Player,
    pub depth: Option<u32>,
}

impl Question {
    pub fn about<G: Listed>(game: &G, state: &G::State, root: Player, depth: Option<u32>) -> Question {
        Question { layout: Layout::of(game, state), to_move: game.to_move(state), root, depth }
    }

    pub fn write<G: Listed>(&self, game: &G, state: &G::State) -> String {
        Object::default()
            .with("game", game.name())
            .with("board", &self.layout)
            .with_some("label", self.layout.label())
            .with("to_move", game.players()[self.to_move.index()])
            .with("root", game.players()[self.root.index()])
            .with("legal", &game.moves(state).into_iter().map(|mv| game.write_move(mv)).collect::<Vec<String>>())
            .with("depth", &self.depth)
            .serialize_json()
    }
}

pub(super) fn ask(examinee: &mut dyn Examinee, question: &str) -> Result<Answer, Fault> {
    Answer::read(examinee.ask(question)?.trim())
}

/// The error says why it is illegal.
pub(super) fn read_move<G: Listed>(game: &G, state: &G::State, written: &Written) -> Result<G::Move, String> {
    let name = match *written {
        Written::Name(ref name) => name.clone(),
        Written::Place(row, column) => {
            let grid = Layout::of(game, state).grid().ok_or("this game has no rows and columns")?;
            let cause = if grid.index(row, column).is_some() { "no disc lands there" } else { "it is off the board" };
            grid.name_of(row, column).ok_or(format!("{cause}, counting from [0, 0] at the top left"))?
        }
    };
    game.read_move(state, &name).or_else(|error| {
        // Some languages have no whole numbers.
        let plain = name.strip_suffix(".0").unwrap_or(&name);
        let mut moves = game.moves(state).into_iter();
        moves.find(|&mv| game.write_move(mv).eq_ignore_ascii_case(plain)).ok_or_else(|| error.to_string())
    })
}

/// For a match, which cannot go on without a legal move.
pub(in crate::cli) fn ask_for_move<G: Listed>(
    examinee: &mut dyn Examinee,
    game: &G,
    state: &G::State,
    depth: Option<u32>,
) -> Result<G::Move, Breakdown<G>> {
    let question = Question::about(game, state, game.to_move(state), depth);
    let chosen = ask(examinee, &question.write(game, state)).and_then(|answer| {
        let refuse = |message: String| FaultKind::BadAnswer.because(message);
        let written = answer.mv.ok_or_else(|| refuse("The program gave no move, and a match needs one.".to_owned()))?;
        read_move(game, state, &written)
            .map_err(|cause| refuse(format!("The program's move {written} is illegal: {cause}.")))
    });
    chosen.map_err(|fault| Breakdown::new(fault, state, examinee))
}
