//! A position as a notebook shows it: the window's board, with each move's value.

use plytree_core::search::{Score, Value};
use plytree_core::{Game, Notation};
use plytree_draw::theme::INK;
use plytree_draw::{Align, Style, Tone, export, point};
use plytree_formats::Line;
use plytree_formats::record::Seat;
use plytree_games::catalog::{AnyGame, AnyMove, AnyState};
use plytree_games::describe::{side_name, wording};
use pyo3::prelude::*;

use super::call::unlocked;
use super::{misplaced, parse, position};
use crate::boards::{Board, BoardView, Label, Shows};
use crate::cli::args::Command;
use crate::cli::input;
use crate::scenes::Voice;

const SIDE: f32 = 400.0;
const LARGE_SIDE: f32 = 620.0;
const HEADING: f32 = 30.0;

/// As Python has it: a move, and its result and distance for the player who makes it.
type Valued = (String, String, Option<u32>, Option<u32>);

/// As in the window, a label is about the position after the move.
fn label(game: &AnyGame, state: &AnyState, (_, result, plies, within): &Valued) -> Label {
    let (mover, voice) = (game.to_move(state), Voice::new(game, [Seat::Human; 2]));
    let [plies, within] = [plies, within].map(|distance| distance.map(|distance| distance.saturating_sub(1)));
    let value = match (result.as_str(), plies, within) {
        ("win", Some(plies), _) => Value::Exact(Score::Win(plies)),
        ("loss", Some(plies), _) => Value::Exact(Score::Loss(plies)),
        ("win", _, Some(plies)) => Value::WinWithin(plies),
        ("loss", _, Some(plies)) => Value::LossWithin(plies),
        ("win" | "loss", ..) => {
            let winner = if result == "win" { mover } else { mover.other() };
            let [full, short] = [&wording::player_name(game, winner), wording::short_names(game)[winner.index()]];
            let wordings =
                vec![format!("{full} wins"), format!("{short} wins"), format!("{short} wins"), short.to_owned()];
            return Label { tone: Tone::Of(winner), wordings };
        }
        ("draw", ..) => Value::Exact(Score::Draw),
        _ => Value::Unknown,
    };
    voice.label(value, mover, Some(mover))
}

fn svg(game: &AnyGame, state: &AnyState, heading: &str, values: &[Valued]) -> String {
    let valued = |mv: AnyMove| values.iter().find(|(name, ..)| *name == game.write_move(mv));
    let view = BoardView {
        label: &|mv| valued(mv).map(|valued| label(game, state, valued)),
        shows: Shows { moves: !values.is_empty(), theory: !values.is_empty(), ..Shows::default() },
        ..BoardView::bare(state, state)
    };
    let side = if game.features(state).is_large { LARGE_SIDE } else { SIDE };
    export::svg_of(heading, point(side, side + HEADING), |mut area, frame| {
        frame.text(area.cut_top(HEADING), Align::Centre, Style::bold(15.0, INK), heading);
        let mut board = crate::ui::Frame::new(crate::ui::Screen::default(), 0.0, None);
        game.draw(&view, area.inset(8.0, 4.0), &mut board);
        frame.shapes.append(&mut board.shapes);
    })
}

/// The position in text, its link, and its picture.
#[pyfunction]
pub(super) fn board(py: Python, arguments: Vec<String>, moves: Vec<Valued>) -> PyResult<(String, String, String)> {
    unlocked(py, || {
        let Command::Solve(args) = parse(&arguments)? else { return Err(misplaced()) };
        let (game, state) = position(&input::source(&args.subject)?)?;
        let mover = game.to_move(&state);
        let heading = match Score::at_end(&game, &state) {
            Some(score) => wording::of_position(&game, Value::Exact(score), mover),
            None => format!("{} to move", side_name(&game, mover)),
        };
        let (text, picture) = (format!("{}\n{heading}", game.diagram(&state)), svg(&game, &state, &heading, &moves));
        Ok((text, Line::new(game, state, Vec::new()).to_link(), picture))
    })
}
