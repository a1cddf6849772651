//! A start and the moves played from it: what a command names and Ctrl+C copies.

use std::fmt;

use plytree_core::{Error, Notation, Outcome, Place};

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

    /// Plays moves as they are written, and refuses the first that is illegal.
    pub fn replay<'a>(game: G, start: G::State, words: impl Iterator<Item = &'a str>) -> Result<Self, Error> {
        let mut state = start.clone();
        let mut moves = Vec::new();
        for word in words {
            let mv = read_numbered_move(&game, &state, word, moves.len() + 1)?;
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

impl<G: Notation> fmt::Display for Line<G> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (options, position) = self.game.write_setup(&self.start);
        let moves = self.moves.iter().map(|&mv| self.game.write_move(mv));
        let words = [options.to_string(), position].into_iter().chain(moves);
        formatter.write_str(self.game.name())?;
        words.filter(|word| !word.is_empty()).try_for_each(|word| write!(formatter, " {word}"))
    }
}

/// Reads move `number` of a game, with that number in any error.
pub fn read_numbered_move<G: Notation>(
    game: &G,
    state: &G::State,
    word: &str,
    number: usize,
) -> Result<G::Move, Error> {
    let ending = match game.outcome(state) {
        None => return game.read_move(state, word).map_err(|error| error.at(Place::Move(number))),
        Some(Outcome::Win(winner)) => format!("{} won", game.players()[winner.index()]),
        Some(Outcome::Draw) => "the game was drawn".to_owned(),
    };
    let when = if number > 1 { format!(" at move {}", number - 1) } else { String::new() };
    Err(Error::position(format!("move {number} comes after {ending}{when}; end the list there")))
}
