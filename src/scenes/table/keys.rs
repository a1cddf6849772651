//! The keys that Help lists in each of the table's views.

use super::{Mode, Table};
use crate::boards::Board;
use crate::scenes::Settings;
use crate::scenes::keys::{self, KeyHelp};
use crate::ui::Screen;

const GAME: [KeyHelp; 9] = [
    ("N, E", "New game, edit the position"),
    ("Ctrl+Z, Ctrl+Y", "Undo, redo; comma and full stop go by one move"),
    ("H, R", "Hint, random move"),
    ("T, Y, A", "Play or Tree, Review, Steps"),
    ("Z, Q", "Puzzles, this position as one"),
    ("J, K", "Change the first, the second seat"),
    ("Space", "Pause the computer, or let it go on"),
    ("V, L", "Show the values, bring back the last game"),
    ("W", "The tree in the whole window"),
];

const TREE: [KeyHelp; 6] = [
    ("←, →, ↑, ↓", "Walk the tree; with Shift, pan it"),
    ("C, Enter", "Open or close the selected node, play from it"),
    ("B, G", "The best line or the proof, the reason on the board"),
    ("+, −, F", "Zoom in, zoom out, fit"),
    ("S, M", "Tree from the start, fold mirrors"),
    ("Ctrl+G", "Show each position once"),
];

const REVIEW: [KeyHelp; 5] = [
    ("←, →, N", "An earlier move, a later one, the next turning point"),
    ("↓, ↑", "Step through the refutation"),
    ("B", "Put a better move in its place"),
    ("P, Enter", "Play it out, retry from before this move"),
    ("T", "The tree"),
];

const PUZZLE: [KeyHelp; 2] = [("H, N", "Show the answer, the next puzzle"), ("Enter", "Play your try out")];

const EDITOR: [KeyHelp; 3] = [("Enter", "Start here"), ("Ctrl+S", "Start here, and save"), ("F1, ?", "This help")];

impl<G: Board> Table<G> {
    pub(super) fn key_help(&self, settings: &Settings, screen: Screen) -> Vec<KeyHelp> {
        let own = match self.mode {
            Mode::Edit(_) => return [&keys::FIRST[..], &EDITOR].concat(),
            Mode::Puzzle(_) => PUZZLE.to_vec(),
            Mode::Steps(_) => [&keys::STEPS[..], &[keys::EXPORT]].concat(),
            Mode::Review(_) => [&REVIEW[..], &[keys::EXPORT]].concat(),
            _ if self.is_in_tree(settings) => [&GAME[..], &TREE, &[keys::EXPORT]].concat(),
            _ => [&GAME[..], &[keys::EXPORT]].concat(),
        };
        [keys::FIRST.to_vec(), own, keys::last(screen.is_browser)].concat()
    }
}
