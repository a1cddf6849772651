//! Goes through a game: what each move did to the result, why, and what was better.

mod advice;
mod judgement;
mod key_move;
mod prizes;
mod remark;
mod result;
mod why;

pub use advice::{better_moves, explain, finding, judge, settled_judgement};
pub use judgement::Judgement;
pub use key_move::{Finding, Highlights, tally};
use plytree_core::search::{Analysis, Budget, Solver, Stop, Value};
use plytree_formats::Line;
use plytree_games::describe::Described;
pub use remark::Remark;
use remark::{Hindsight, MoveReview, analyse};
pub use result::{BeforeAndAfter, ReviewResult, ReviewedMove, WrittenReason};
pub use why::{Cause, LINE_PLIES, Why, spoken, why};

use crate::clock::{Clock, Deadline, charge};
use crate::reason::Groundwork;

/// What the budget is charged for a move, since many need no search.
const NODES_PER_MOVE: u64 = 1;
/// In a game of margins a proof gets harder with every move back. Once so many in a row have failed, the usual time is
/// cut to what an estimate needs.
const FAILURES_TO_GIVE_UP: usize = 2;
const SECONDS_FOR_AN_ESTIMATE: f64 = 0.15;
const SECONDS_BEYOND_SOLVING: f64 = 1.0;

pub struct ReviewRequest<G: Described> {
    pub line: Line<G>,
    /// The time for each move, or `None` for the usual. Looking for a reason takes up to as much again.
    pub seconds: Option<f64>,
}

enum Stage<G: Described> {
    NotBegun,
    /// The last position is analysed.
    Ending {
        analysis: Analysis<G>,
        deadline: Deadline,
    },
    Between(Hindsight<G>),
    Judging(Box<MoveReview<G>>),
}

/// It works back from the end, since what is proven late in a game proves what led there.
pub struct Review<G: Described> {
    game: G,
    /// One more than the moves.
    states: Vec<G::State>,
    /// For each move, if the user has said.
    seconds: Option<f64>,
    /// One for each move.
    remarks: Vec<Remark<G>>,
    moves_left: usize,
    stage: Stage<G>,
    groundwork: Groundwork<G>,
}

impl<G: Described> Review<G> {
    pub fn new(request: ReviewRequest<G>) -> Self {
        let Line { game, start, moves, .. } = request.line;
        let mut states = vec![start];
        let mut remarks = Vec::new();
        for (index, mv) in moves.into_iter().enumerate() {
            remarks.push(Remark::unjudged(states[index].clone(), mv));
            states.push(game.play(&states[index], mv));
        }
        Review {
            game,
            states,
            seconds: request.seconds,
            moves_left: remarks.len(),
            remarks,
            stage: Stage::NotBegun,
            groundwork: Groundwork::default(),
        }
    }

    /// After [`Stop::Budget`] it can be run again. A move's time runs on during a pause.
    pub fn run(&mut self, solver: &mut dyn Solver<G>, budget: &mut dyn Budget, clock: Clock) -> Result<(), Stop> {
        while self.moves_left > 0 {
            self.judge_next(solver, budget, clock)?;
        }
        Ok(())
    }

    /// As [`run`](Review::run), but it returns once one more move is judged.
    pub fn judge_next(
        &mut self,
        solver: &mut dyn Solver<G>,
        budget: &mut dyn Budget,
        clock: Clock,
    ) -> Result<(), Stop> {
        let Some(index) = self.moves_left.checked_sub(1) else { return Ok(()) };
        let seconds = self.seconds.unwrap_or_else(|| self.usual_seconds());
        loop {
            self.stage = match &mut self.stage {
                Stage::NotBegun => Stage::Ending {
                    analysis: Analysis::new(&self.game, self.states[index + 1].clone()),
                    deadline: Deadline::after(seconds, clock),
                },
                Stage::Ending { analysis, deadline } => {
                    // A narrow one is proven in the analysis of the last move.
                    if analysis.is_wide() {
                        analyse(analysis, solver, budget, *deadline, clock)?;
                    }
                    Stage::Between(Hindsight { value: analysis.value(), reply: None })
                }
                Stage::Between(hindsight) => {
                    let hindsight = Hindsight { ..*hindsight };
                    let state = self.states[index].clone();
                    let mv = self.remarks[index].mv;
                    Stage::Judging(Box::new(MoveReview::new(&self.game, state, mv, hindsight, seconds, clock)))
                }
                Stage::Judging(review) => {
                    review.run(solver, &mut self.groundwork, budget, clock)?;
                    self.remarks[index] = review.remark();
                    if let Some(following) = self.remarks.get_mut(index + 1) {
                        following.learn_position(review.value_of_next());
                    }
                    self.stage = Stage::Between(review.hindsight());
                    self.moves_left = index;
                    return if index > 0 { charge(budget, NODES_PER_MOVE) } else { Ok(()) };
                }
            };
        }
    }

    /// For the next move. A review has many, and in a game beyond solving most would take all that they got.
    fn usual_seconds(&self) -> f64 {
        if !self.game.is_beyond_solving() {
            return crate::solve::usual_seconds(&self.game);
        }
        let is_unproven = |remark: &Remark<G>| remark.judgement.before == Value::Unknown;
        let latest = self.remarks[self.moves_left..].get(..FAILURES_TO_GIVE_UP);
        let is_hopeless = self.game.has_margins() && latest.is_some_and(|latest| latest.iter().all(is_unproven));
        if is_hopeless { SECONDS_FOR_AN_ESTIMATE } else { SECONDS_BEYOND_SOLVING }
    }

    /// How many moves are not judged yet. They are the first of the game, and count as unknown.
    pub fn moves_left(&self) -> usize {
        self.moves_left
    }

    pub fn remarks(&self) -> &[Remark<G>] {
        &self.remarks
    }

    pub fn findings(&self) -> Vec<Finding> {
        let finding = |(remark, next): (&Remark<G>, &G::State)| {
            Finding::of(&self.game, [&remark.state, next], remark.judgement, remark.why.cause, remark.reason.as_ref())
        };
        self.remarks.iter().zip(&self.states[1..]).map(finding).collect()
    }

    pub fn result(&self) -> ReviewResult {
        ReviewResult {
            key_move: Highlights::of(&self.findings()).key_move.map(|index| index + 1),
            moves: self.remarks.iter().map(|remark| ReviewedMove::of(&self.game, remark)).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use plytree_core::search::{Negamax, Resources, Solvable, Unlimited, nodes_budget};
    use plytree_core::{Game, Options, Setup};
    use plytree_games::{Connect4, Gomoku, Mnk, Nim, Othello};
    use rand::SeedableRng;
    use rand::rngs::StdRng;
    use rand::seq::IndexedRandom;

    use super::*;
    use crate::reason::Finder;

    /// The positions searched for each move of a random game, with no time at all.
    fn nodes_per_move<G: Described + Setup>(options: Options) -> u64 {
        let mut line = Line::<G>::read(&options, "").unwrap();
        let mut rng = StdRng::seed_from_u64(1);
        while let Some(&mv) = line.game.moves(&line.end()).choose(&mut rng).filter(|_| line.moves.len() < 100) {
            line.moves.push(mv);
        }
        let mut solver = line.game.solver(&Resources::default());
        let mut review = Review::new(ReviewRequest { line, seconds: Some(0.0) });
        review.run(&mut *solver, &mut Unlimited, &|| 0.0).unwrap();
        solver.nodes() / review.remarks().len() as u64
    }

    #[test]
    fn with_no_time_the_largest_games_are_hardly_searched() {
        let sized = |size: &str, line: &str| Options::new().with("size", size).with("line", line);
        let nodes = [
            nodes_per_move::<Gomoku>(sized("26", "5")),
            nodes_per_move::<Mnk>(sized("26", "5")),
            nodes_per_move::<Mnk>(sized("8", "5")),
            nodes_per_move::<Connect4>(sized("10x8", "6")),
        ];
        assert!(nodes.iter().all(|&nodes| nodes < 3000), "{nodes:?}");
    }

    #[test]
    fn the_usual_time_is_not_spent_on_proofs_that_have_become_hopeless() {
        let mut line = Line::<Othello>::read(&Options::new(), "--size 6").unwrap();
        let mut rng = StdRng::seed_from_u64(1);
        while let Some(&mv) = line.game.moves(&line.end()).choose(&mut rng) {
            line.moves.push(mv);
        }
        let [usual, given] = [None, Some(SECONDS_BEYOND_SOLVING)].map(|seconds| {
            let now = std::cell::Cell::new(0.0);
            let mut solver = line.game.solver(&Resources::default().with_threads(1));
            let mut review = Review::new(ReviewRequest { line: line.clone(), seconds });
            review.run(&mut *solver, &mut Unlimited, &|| now.replace(now.get() + 0.01)).unwrap();
            let proven = review.remarks().iter().filter(|remark| remark.judgement.before.score().is_some());
            (now.get(), proven.count())
        });
        assert!(usual.0 < 0.6 * given.0 && usual.1 == given.1 && usual.1 > 10, "{usual:?} {given:?}");
    }

    #[test]
    fn a_game_twice_as_long_takes_twice_the_work() {
        let work = |length: usize| {
            let mut line = Line::<Nim>::read(&Options::new(), &format!("{length} --take 1 --misere")).unwrap();
            line.moves = line.game.moves(&line.start).repeat(length);
            let mut solver = Negamax::new(line.game.clone());
            let mut review = Review::new(ReviewRequest { line, seconds: None });
            review.run(&mut solver, &mut Unlimited, &|| 0.0).unwrap();
            let lines = review.remarks().iter().flat_map(|remark| &remark.reason).map(|reason| reason.line.len());
            (solver.nodes(), lines.max())
        };
        let (short_nodes, short_line) = work(300);
        let (long_nodes, long_line) = work(600);
        assert!(long_nodes < short_nodes * 21 / 10, "{short_nodes} {long_nodes}");
        assert!(short_line.is_some() && short_line == long_line);
    }

    #[test]
    fn each_reason_is_the_one_that_the_plain_solver_finds_with_no_groundwork() {
        let mut rng = StdRng::seed_from_u64(1);
        let mut plain = Negamax::new(Connect4::new(5, 4, 4).unwrap());
        let mut reasons = 0;
        for _ in 0..20 {
            let mut line = Line::<Connect4>::read(&Options::new(), "--size 5x4").unwrap();
            while let Some(&mv) = line.game.moves(&line.end()).choose(&mut rng) {
                line.moves.push(mv);
            }
            let game = line.game;
            let mut review = Review::new(ReviewRequest { line, seconds: None });
            review.run(&mut *game.solver(&Resources::default()), &mut Unlimited, &|| 0.0).unwrap();
            // The earlier positions are too dear for it.
            for remark in &review.remarks()[6..] {
                let mut finder = Finder::new(&game, game.play(&remark.state, remark.mv), Value::Unknown);
                finder.run(&mut plain, &mut Groundwork::default(), &mut Unlimited).unwrap();
                assert_eq!(remark.reason, finder.reason(&game));
                reasons += usize::from(remark.reason.is_some());
            }
        }
        assert!(reasons > 30, "{reasons}");
    }

    #[test]
    fn pauses_change_no_remark() {
        let reviewed = |slice: u64| {
            let line = Line::<Mnk>::read(&Options::new(), "b2 b1 a1 c3 a2").unwrap();
            let mut solver = line.game.solver(&Resources::default());
            let mut review = Review::new(ReviewRequest { line, seconds: None });
            let mut pauses = 0;
            while review.run(&mut *solver, &mut nodes_budget(slice), &|| 0.0).is_err() {
                pauses += 1;
            }
            assert_eq!(pauses > 0, slice < u64::MAX);
            review.result()
        };
        assert_eq!(reviewed(50), reviewed(u64::MAX));
    }
}
