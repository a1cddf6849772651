//! A position as a notebook shows it: the window's board, with each move's value.

use plytree::boards::{Board, BoardView, Label, Shows};
use plytree::scenes::Perspective;
use plytree::ui::{Frame, Screen};
use plytree_core::search::walk::Worth;
use plytree_core::search::{Estimate, Score, Value};
use plytree_core::{Game, Notation, Player};
use plytree_draw::theme::INK;
use plytree_draw::{Align, Style, Tone, export, point};
use plytree_formats::Line;
use plytree_games::catalog::{AnyGame, AnyMove, AnyState};
use plytree_games::describe::{side_name, wording};
use pyo3::prelude::*;

use crate::call::Call;
use crate::objects::{Fields, Object};
use crate::subject::{Position, Subject};

const SIDE: f32 = 400.0;
const LARGE_SIDE: f32 = 620.0;
const HEADING: f32 = 30.0;

/// The `Move` of `_results.py`. Its result and distance are for the player who makes it.
#[derive(FromPyObject)]
pub struct ValuedMove {
    #[pyo3(attribute("move"))]
    name: String,
    result: String,
    plies: Option<u32>,
    within: Option<u32>,
    margin: Option<i32>,
    estimate: Option<i32>,
}

#[pyfunction]
pub fn board(py: Python<'_>, subject: Subject) -> PyResult<Object<'_>> {
    let position = Call::run(py, |call| subject.into_position("board", call))?;
    let text = format!("{}\n{}", position.game.diagram(&position.state), heading(&position));
    let link = Line::new(position.game, position.state, Vec::new()).to_link();
    Fields::new(py).with("text", text)?.with("link", link)?.make("Board")
}

/// The subject may be that of a search, whose other keywords are passed over.
#[pyfunction]
pub fn board_svg(py: Python, mut subject: Subject, moves: Vec<ValuedMove>) -> PyResult<String> {
    Call::run(py, |call| {
        let source = subject.take_game().read(&subject.position, call)?;
        Ok(svg(&Position::at_end_of(&source)?, &moves))
    })
}

fn heading(Position { game, state }: &Position) -> String {
    let mover = game.to_move(state);
    match Score::at_end(game, state) {
        Some(score) => wording::of_position(game, state, Value::Exact(score)),
        None => format!("{} to move", side_name(game, mover)),
    }
}

fn svg(position: &Position, moves: &[ValuedMove]) -> String {
    let Position { game, state } = position;
    let label_of = |mv: AnyMove| {
        let name = game.write_move(mv);
        let valued = moves.iter().find(|valued| valued.name == name)?;
        Some(label(game, game.to_move(state), &game.play(state, mv), valued))
    };
    let has_values = !moves.is_empty();
    let shows = Shows { moves: has_values, theory: has_values, ..Shows::default() };
    let view = BoardView { label: &label_of, shows, ..BoardView::bare(state, state) };
    let side = if game.features(state).is_large { LARGE_SIDE } else { SIDE };
    let heading = heading(position);
    export::svg_of(&heading, point(side, side + HEADING), |mut area, canvas| {
        canvas.text(area.cut_top(HEADING), Align::Centre, Style::bold(15.0, INK), &heading);
        let mut frame = Frame::new(Screen::default(), 0.0, None);
        game.draw(&view, area.inset(8.0, 4.0), &mut frame);
        canvas.shapes.append(&mut frame.shapes);
    })
}

/// As in the window, a label is about the position after the move.
fn label(game: &AnyGame, mover: Player, next: &AnyState, valued: &ValuedMove) -> Label {
    let perspective = Perspective::neutral(game);
    if let Some(margin) = valued.estimate.filter(|_| valued.result == "unknown") {
        return perspective.estimate_label(Estimate::Margin(margin), mover);
    }
    let value = match (valued.result.as_str(), valued.plies, valued.within) {
        _ if let Some(margin) = valued.margin => Value::Exact(Score::of_margin(margin)),
        ("win", Some(plies), _) => Value::Exact(Score::Win(plies)),
        ("win", None, Some(plies)) => Value::WinWithin(plies),
        ("win", None, None) => return label_with_no_distance(game, mover),
        ("loss", Some(plies), _) => Value::Exact(Score::Loss(plies)),
        ("loss", None, Some(plies)) => Value::LossWithin(plies),
        ("loss", None, None) => return label_with_no_distance(game, mover.other()),
        ("draw", ..) => Value::Exact(Score::Draw),
        _ => Value::Unknown,
    };
    perspective.label(next, after_move(value, game.to_move(next) == mover), Some(mover))
}

/// From a move's value for its player to that of the position after it.
fn after_move(value: Value, keeps_turn: bool) -> Value {
    let Some(score) = value.at_latest() else { return value };
    let score = match score {
        _ if !keeps_turn => score.for_child(),
        Score::Win(plies) => Score::Win(plies.saturating_sub(1)),
        Score::Loss(plies) => Score::Loss(plies.saturating_sub(1)),
        _ => score,
    };
    if value.is_limit() { Value::limited_by(score) } else { Value::Exact(score) }
}

fn label_with_no_distance(game: &AnyGame, winner: Player) -> Label {
    let full = wording::player_name(game, winner);
    let short = wording::short_names(game)[winner.index()];
    let wordings = vec![format!("{full} wins"), format!("{short} wins"), format!("{short} wins"), short.to_owned()];
    Label { tone: Tone::Of(winner), wordings }
}
