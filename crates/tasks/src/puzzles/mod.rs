//! "Win in N": positions from games between the levels, in which just one move wins.

mod candidate;
mod mistake;

use std::ops::RangeInclusive;

pub use mistake::{escapes, has_short_win, is_worth_practising};
use nanoserde::{DeJson, SerJson};
use plytree_core::Game;
use plytree_core::search::{Budget, Score, Solver, Stop};
use plytree_formats::Line;
use plytree_formats::link::{Link, View};
use plytree_games::describe::Described;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rustc_hash::FxHashSet;

use crate::clock::{Clock, Deadline, charge};
use crate::reason::has_only_one_defence;

pub const FEWEST_PLIES: u32 = 3;
pub const MOST_USUAL_PLIES: u32 = 13;

/// It gives up after this many games, or this long, with no new puzzle.
const PATIENCE_GAMES: u32 = 3000;
const PATIENCE_SECONDS: f64 = 20.0;
/// After so many games the longest win so far is near enough. Those of a game beyond solving are far dearer.
const ENOUGH_GAMES: u32 = 100;
const ENOUGH_DEAR_GAMES: u32 = 10;
/// In a set, so many games without a puzzle widen the lengths that will do.
const GAMES_PER_WIDENING: u32 = 20;
/// What the budget is charged for a game. The search pauses only between games.
const NODES_PER_GAME: u64 = 256;
/// How many random games may be drawn before the parity of a win is left open.
const PARITY_GAMES: usize = 20;

pub struct PuzzlesRequest<G: Game> {
    /// Where the games begin.
    pub start: G::State,
    pub goal: Goal,
    pub seed: u64,
}

/// Plies are the moves of both sides that a win takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// So many different puzzles: of one length, or else of all the usual ones.
    Set { count: usize, plies: Option<u32> },
    /// One puzzle of about this length, or the nearest below it that is soon found.
    OneNear { plies: u32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PuzzlesError {
    /// An even length was asked for, and under these rules the winner moves last.
    PliesMustBeOdd,
    PliesMustBeEven,
}

pub struct Puzzle<G: Described> {
    /// Leads to the position.
    pub line: Line<G>,
    pub score: Score,
    /// As many moves as the win takes.
    pub solution: Vec<G::Move>,
}

#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
pub struct PuzzlesResult {
    /// The shortest first.
    pub puzzles: Vec<WrittenPuzzle>,
}

#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
pub struct WrittenPuzzle {
    /// The moves that lead to it, or the position itself where a game has no cells.
    pub position: String,
    pub plies: usize,
    /// Only in a game of margins.
    pub margin: Option<i32>,
    pub solution: Vec<String>,
    pub link: String,
}

pub struct PuzzleSearch<G: Described> {
    start: G::State,
    goal: Goal,
    rng: StdRng,
    /// The shortest first.
    found: Vec<Puzzle<G>>,
    seen: FxHashSet<G::Key>,
    games: u32,
    games_without_news: u32,
    /// When it gives up, unless it finds a new puzzle. It is set as the next game begins.
    deadline: Option<Deadline>,
}

impl<G: Described> PuzzleSearch<G> {
    pub fn new(game: &G, request: PuzzlesRequest<G>) -> Result<Self, PuzzlesError> {
        let PuzzlesRequest { start, goal, seed } = request;
        let mut rng = StdRng::seed_from_u64(seed);
        if let Goal::Set { plies, .. } = goal {
            let wins_are_odd = winner_moves_last(game, &start, &mut rng);
            match plies.zip(wins_are_odd) {
                Some((plies, true)) if plies % 2 == 0 => return Err(PuzzlesError::PliesMustBeOdd),
                Some((plies, false)) if plies % 2 == 1 => return Err(PuzzlesError::PliesMustBeEven),
                _ => {}
            }
        }
        Ok(Self::begin(start, goal, rng))
    }

    /// The search for [`Goal::OneNear`], which no rules refuse.
    pub fn for_one_near(start: G::State, plies: u32, seed: u64) -> Self {
        Self::begin(start, Goal::OneNear { plies }, StdRng::seed_from_u64(seed))
    }

    fn begin(start: G::State, goal: Goal, rng: StdRng) -> Self {
        PuzzleSearch {
            start,
            goal,
            rng,
            found: Vec::new(),
            seen: FxHashSet::default(),
            games: 0,
            games_without_news: 0,
            deadline: None,
        }
    }

    /// Plays games until it has what was asked for, or gives up. After [`Stop::Budget`] it can be run again.
    pub fn run(&mut self, solver: &mut dyn Solver<G>, budget: &mut dyn Budget, clock: Clock) -> Result<(), Stop> {
        while !self.has_enough(solver.game()) && !self.gives_up(clock) {
            self.try_a_game(solver);
            if !self.has_enough(solver.game()) {
                charge(budget, NODES_PER_GAME)?;
            }
        }
        Ok(())
    }

    /// Those found so far, the shortest first.
    pub fn puzzles(&self) -> &[Puzzle<G>] {
        &self.found
    }

    pub fn result(&self) -> PuzzlesResult {
        PuzzlesResult { puzzles: self.found.iter().map(Puzzle::written).collect() }
    }

    fn has_enough(&self, game: &G) -> bool {
        match self.goal {
            Goal::Set { count, .. } => self.found.len() >= count,
            Goal::OneNear { plies } => {
                let enough_games = if game.is_beyond_solving() { ENOUGH_DEAR_GAMES } else { ENOUGH_GAMES };
                self.found.first().is_some_and(|puzzle| puzzle.plies() >= plies || self.games >= enough_games)
            }
        }
    }

    fn gives_up(&mut self, clock: Clock) -> bool {
        let deadline = self.deadline.get_or_insert_with(|| Deadline::after(PATIENCE_SECONDS, clock));
        self.games_without_news >= PATIENCE_GAMES || deadline.has_passed(clock)
    }

    /// The lengths that would do for the next puzzle.
    fn wanted_plies(&self) -> RangeInclusive<u32> {
        match self.goal {
            Goal::OneNear { plies } => {
                let longer_than_found = self.found.first().map_or(FEWEST_PLIES, |puzzle| puzzle.plies() + 1);
                longer_than_found..=plies.saturating_add(1)
            }
            Goal::Set { plies: Some(plies), .. } => plies..=plies,
            // Short wins are the most common, so most games are asked for a longer one, until that proves hard.
            Goal::Set { plies: None, .. } => {
                let usual_lengths = (MOST_USUAL_PLIES - FEWEST_PLIES) / 2 + 1;
                let step = self.found.len() as u32 % usual_lengths;
                let slack = self.games_without_news / GAMES_PER_WIDENING;
                let least = FEWEST_PLIES + 2 * step.saturating_sub(slack);
                least..=MOST_USUAL_PLIES.min(least + 1 + slack)
            }
        }
    }

    fn try_a_game(&mut self, solver: &mut dyn Solver<G>) {
        let plies = self.wanted_plies();
        self.games += 1;
        self.games_without_news += 1;
        let Some(puzzle) = candidate::from_one_game(solver, &self.start, plies, &mut self.rng) else { return };
        if !self.seen.insert(solver.game().folded_key(&puzzle.line.end())) {
            return;
        }
        if let Goal::OneNear { .. } = self.goal {
            self.found.clear();
        }
        let index = self.found.partition_point(|other| other.plies() <= puzzle.plies());
        self.found.insert(index, puzzle);
        self.games_without_news = 0;
        self.deadline = None;
    }
}

impl<G: Described> Puzzle<G> {
    pub fn plies(&self) -> u32 {
        self.solution.len() as u32
    }

    /// Opens it as a quiz.
    pub fn link(&self) -> String {
        Link { view: View::QUIZ, ..self.line.link() }.write()
    }

    fn written(&self) -> WrittenPuzzle {
        let game = &self.line.game;
        let write = |moves: &[G::Move]| moves.iter().map(|&mv| game.write_move(mv)).collect::<Vec<String>>();
        let position = if game.info().has_cells {
            let moves = write(&self.line.moves);
            let separator = if moves.iter().all(|mv| mv.len() == 1) { "" } else { " " };
            moves.join(separator)
        } else {
            game.write_position(&self.line.end())
        };
        WrittenPuzzle {
            position,
            plies: self.solution.len(),
            margin: self.score.margin(),
            solution: write(&self.solution),
            link: self.link(),
        }
    }
}

/// A position with one legal move is no puzzle, and neither is one that is only a forced block.
pub fn leaves_a_choice<G: Described>(game: &G, state: &G::State) -> bool {
    game.moves(state).len() > 1 && !has_only_one_defence(game, state)
}

/// Whether the winner moves last, by a random game that somebody wins. `None` where one game cannot tell.
fn winner_moves_last<G: Described>(game: &G, start: &G::State, rng: &mut StdRng) -> Option<bool> {
    let are_lines_alike = game.longest_game(start).is_none() && !game.has_margins();
    for _ in 0..PARITY_GAMES {
        let mut state = start.clone();
        while let Some(&mv) = game.moves(&state).choose(rng) {
            state = game.play(&state, mv);
        }
        let score = Score::at_end(game, &state)?;
        if score != Score::Draw {
            return are_lines_alike.then_some(score == Score::Loss(0));
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use plytree_core::search::{Resources, Solvable, Unlimited};
    use plytree_games::Mnk;

    use super::*;

    fn search(game: Mnk, goal: Goal) -> Result<PuzzleSearch<Mnk>, PuzzlesError> {
        PuzzleSearch::new(&game, PuzzlesRequest { start: game.start(), goal, seed: 1 })
    }

    #[test]
    fn pauses_change_no_puzzle() {
        let game = Mnk::tic_tac_toe();
        let goal = Goal::Set { count: 3, plies: None };
        let mut whole = search(game, goal).unwrap();
        whole.run(&mut *game.solver(&Resources::default()), &mut Unlimited, &|| 0.0).unwrap();

        let mut sliced = search(game, goal).unwrap();
        let mut solver = game.solver(&Resources::default());
        let mut pauses = 0;
        while sliced.run(&mut *solver, &mut || true, &|| 0.0).is_err() {
            pauses += 1;
        }
        assert!(pauses > 0 && whole.puzzles().len() == 3);
        assert_eq!(sliced.result(), whole.result());
    }

    #[test]
    fn every_goal_has_the_same_patience() {
        let game = Mnk::new(2, 2, 2).unwrap();
        for goal in [Goal::Set { count: 1, plies: Some(9) }, Goal::OneNear { plies: 9 }] {
            let mut search = search(game, goal).unwrap();
            search.run(&mut *game.solver(&Resources::default()), &mut Unlimited, &|| 0.0).unwrap();
            assert_eq!(search.games, PATIENCE_GAMES);
        }
    }

    #[test]
    fn a_length_of_the_wrong_parity_is_refused() {
        let refusal = search(Mnk::tic_tac_toe(), Goal::Set { count: 1, plies: Some(4) }).err();
        assert_eq!(refusal, Some(PuzzlesError::PliesMustBeOdd));
    }
}
