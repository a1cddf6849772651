//! Positions, numbers and a program's own text, as a report shows them.

use std::fmt;

use plytree_core::words::without_codes;
use plytree_formats::Line;
use plytree_games::catalog::{AnyState, Listed};
use plytree_games::describe::wording;

/// A position in a report. It prints as its board, and the command that opens it.
#[derive(Clone, Debug)]
pub struct ShownPosition {
    pub state: AnyState,
    /// In the strict notation.
    pub notation: String,
    /// Very long rules have none.
    pub link: Option<String>,
    diagram: String,
    turn: String,
    /// What follows `plytree play`.
    play_arguments: String,
}

impl ShownPosition {
    pub(super) fn new<G: Listed>(game: &G, state: &G::State) -> ShownPosition {
        let notation = game.write_position(state);
        let link = Line::new(game.clone(), state.clone(), Vec::new()).link();
        let link = (!link.is_out_of_reach()).then(|| link.write());
        let turn = match game.outcome(state) {
            Some(_) => "The game is over".to_owned(),
            None => format!("{} to move", wording::player_name(game, game.to_move(state))),
        };
        let play_arguments = match &link {
            // Otherwise the link is as long as the file.
            Some(link) if !game.info().rules_come_from_file => format!("\"{link}\""),
            _ => format!("{} --file FILE {notation:?}", game.name()),
        };
        let diagram = game.diagram(state);
        ShownPosition { state: game.any_state(state.clone()), notation, link, diagram, turn, play_arguments }
    }
}

impl fmt::Display for ShownPosition {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(formatter, "{}", self.diagram.trim_end())?;
        writeln!(formatter, "{}", self.turn)?;
        writeln!(formatter, "\nOpen it: plytree play {}", self.play_arguments)
    }
}

/// With an exponent only where it is very large or very small.
pub(super) fn number(value: f64) -> String {
    if value == 0.0 || (1e-6..1e16).contains(&value.abs()) { value.to_string() } else { format!("{value:e}") }
}

/// The start of a program's text, safe to print.
pub(super) fn excerpt(text: &str, longest: usize) -> String {
    let start: String = text.chars().take(longest).collect();
    let ellipsis = if start.len() < text.len() { "…" } else { "" };
    without_codes(&start.replace('\t', "    ")) + ellipsis
}
