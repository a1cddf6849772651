//! A start and the moves played from it: what a command names and Ctrl+C copies.

use std::fmt;

use plytree_core::{Cause, Error, Notation, Outcome, Place};
use plytree_games::catalog::{AnyGame, Kind, Listed};

/// In bytes, of a line as it is written.
const USUAL_LENGTH: usize = 100;

/// Rules, a starting position and legal moves from there.
///
/// ```
/// use plytree::{Line, Options, games::Nim};
///
/// let line = Line::<Nim>::read(&Options::new(), "--piles 16 2 1")?;
/// assert_eq!(line.end().piles(), [13]);
/// assert_eq!(line.to_string(), "nim --piles 16 1-2 1-1");
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line<G: Notation> {
    /// The rules.
    pub game: G,
    /// The position before the first move.
    pub start: G::State,
    /// The moves, in order.
    pub moves: Vec<G::Move>,
}

impl<G: Notation> Line<G> {
    /// A line of moves that are known to be legal.
    pub fn new(game: G, start: G::State, moves: Vec<G::Move>) -> Self {
        Self { game, start, moves }
    }

    /// Plays moves as they are written, with or without their passes, and refuses the first that is illegal.
    pub fn replay<'a>(game: G, start: G::State, words: impl Iterator<Item = &'a str>) -> Result<Self, Error> {
        let mut state = start.clone();
        let mut moves = Vec::with_capacity(words.size_hint().0);
        for (number, word) in (1..).zip(words) {
            if let Some(pass) = game.forced_pass(&state).filter(|&pass| game.read_move(&state, word) != Ok(pass)) {
                state = game.play(&state, pass);
                moves.push(pass);
            }
            let mv = read_numbered_move(&game, &state, word, number)?;
            state = game.play(&state, mv);
            moves.push(mv);
        }
        Ok(Self { game, start, moves })
    }

    /// The position after the last move.
    pub fn end(&self) -> G::State {
        self.moves.iter().fold(self.start.clone(), |state, &mv| self.game.play(&state, mv))
    }
}

impl<G: Notation> Line<G> {
    /// What follows a command to name this line. Rules that come from a file are left out.
    pub fn as_arguments(&self) -> String {
        let has_file = Kind::find(self.game.name()).is_some_and(|kind| kind.info().rules_come_from_file);
        self.written(!has_file)
    }

    fn written(&self, with_rules: bool) -> String {
        let (rules, position) = self.game.write_setup(&self.start);
        let mut text = String::with_capacity(USUAL_LENGTH);
        let mut add = |word: &str| {
            if !text.is_empty() && !word.is_empty() {
                text.push(' ');
            }
            text.push_str(word);
        };
        add(self.game.name());
        if with_rules && rules.iter().next().is_some() {
            add(&rules.to_string());
        }
        add(&position);
        for &mv in &self.moves {
            add(&self.game.write_move(mv));
        }
        text
    }
}

impl<G: Notation> fmt::Display for Line<G> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.written(true))
    }
}

impl<G: Listed> Line<G> {
    pub(crate) fn any(self) -> Line<AnyGame> {
        let start = self.game.any_state(self.start);
        let moves = self.moves.into_iter().map(|mv| self.game.any_move(mv)).collect();
        Line { game: self.game.any(), start, moves }
    }
}

impl Line<AnyGame> {
    /// `G` is the game that it holds.
    pub(crate) fn own<G: Listed>(&self) -> Line<G> {
        let game = G::own_game(&self.game).clone();
        let start = game.own_state(&self.start).clone();
        let moves = self.moves.iter().map(|&mv| game.own_move(mv)).collect();
        Line { game, start, moves }
    }
}

/// Reads move `number` of a game, with that number in any error.
pub fn read_numbered_move<G: Notation>(
    game: &G,
    state: &G::State,
    word: &str,
    number: usize,
) -> Result<G::Move, Error> {
    let winner = match game.outcome(state) {
        None => return game.read_move(state, word).map_err(|error| error.at(Place::Move(number))),
        Some(Outcome::Win(winner)) => Some(game.players()[winner.index()].to_owned()),
        Some(Outcome::Draw) => None,
    };
    Err(Cause::MoveAfterEnd { number, winner }.into())
}
