//! A search under way.

use plytree_core::search::{Analysis, Budget, Counter, Grade, Level, Solver, Stop};
use plytree_core::{Error, Notation};
use plytree_games::describe::Described;
use plytree_tasks::puzzles::{self, FEWEST_PLIES};
use plytree_tasks::reason::Finder;
use rand::SeedableRng;
use rand::rngs::StdRng;

use super::search::places_of;
use super::{Finding, PlainReason, Proof, Search, Task};

pub enum Work<G: Described> {
    Analyze(Analysis<G>),
    Count(Box<Counter<G>>),
    Play(Analysis<G>, Level, u32),
    /// With the move, once more thought would not change it.
    Think(Analysis<G>, Option<G::Move>, u32),
    Graded(Analysis<G>, Grade, u32),
    Levelling(Analysis<G>, u8, u32),
    Explain(G::State, Box<Finder<G>>),
    Estimate(G::State),
    SetPuzzle(Box<Setting<G>>),
}

pub struct Setting<G: Described> {
    start: G::State,
    plies: u32,
    /// The fewest moves of a win that is nearer to `plies` than the one found.
    least: u32,
    rng: StdRng,
    games: u32,
    found: Option<Vec<G::Move>>,
}

impl<G: Described> Setting<G> {
    const MOST_GAMES: u32 = 400;
    /// After so many games the longest win so far will do. Those of a game beyond solving are far dearer.
    const ENOUGH_GAMES: u32 = 100;
    const ENOUGH_DEAR_GAMES: u32 = 10;

    fn try_a_game(&mut self, solver: &mut dyn Solver<G>) -> Result<(), Stop> {
        if let Some(puzzle) = puzzles::from_one_game(solver, &self.start, self.least..=self.plies + 1, &mut self.rng) {
            (self.least, self.found) = (puzzle.solution.len() as u32 + 1, Some(puzzle.line.moves));
        }
        self.games += 1;
        let most = match self.found {
            None => Self::MOST_GAMES,
            Some(_) if solver.game().is_beyond_solving() => Self::ENOUGH_DEAR_GAMES,
            Some(_) => Self::ENOUGH_GAMES,
        };
        if self.least > self.plies || self.games >= most { Ok(()) } else { Err(Stop::Budget) }
    }
}

impl<G: Described> Work<G> {
    /// Counts share the machine with the solver's table, and with each other.
    const COUNT_MEMORY: usize = 48 << 20;

    pub fn begin(game: &G, search: &Search) -> Result<Self, Error> {
        let state = game.parse_position(&search.position)?;
        Ok(match search.task {
            Task::Analyze => Work::Analyze(Analysis::new(game, state)),
            Task::Count => Work::Count(Box::new(Counter::new(game.clone(), state).with_memory(Self::COUNT_MEMORY))),
            Task::Explain => Work::Explain(state.clone(), Box::new(Finder::new(game, state))),
            Task::Estimate => Work::Estimate(state),
            Task::SetPuzzle(plies, seed) => {
                let rng = StdRng::seed_from_u64(seed.into());
                Work::SetPuzzle(Box::new(Setting {
                    start: state,
                    plies,
                    least: FEWEST_PLIES,
                    rng,
                    games: 0,
                    found: None,
                }))
            }
            Task::PlayRandom(seed) => Work::Play(Analysis::new(game, state), Level::Random, seed),
            Task::PlayTactical(seed) => Work::Play(Analysis::new(game, state), Level::Tactical, seed),
            Task::PlayPerfect(seed) => Work::Play(Analysis::new(game, state), Level::Perfect, seed),
            Task::PlayStrong(seed) => Work::Think(Analysis::new(game, state), None, seed),
            Task::PlayLevelling(count, seed) => Work::Levelling(Analysis::new(game, state), count, seed),
            Task::PlayGraded(number, seed) => {
                let grade = Grade::new(number).ok_or_else(|| Error::rules("there is no such level"))?;
                Work::Graded(Analysis::new(game, state), grade, seed)
            }
        })
    }

    /// Works until the budget is spent. True when more time would not help.
    pub fn run(&mut self, solver: &mut dyn Solver<G>, budget: &mut dyn Budget) -> bool {
        let result = match self {
            Work::Analyze(analysis) | Work::Play(analysis, Level::Perfect, _) => analysis.run(solver, budget),
            Work::Count(counter) => counter.run(budget),
            Work::Explain(_, finder) => finder.run(solver, budget),
            Work::SetPuzzle(setting) => setting.try_a_game(solver),
            Work::Play(..) | Work::Graded(..) | Work::Levelling(..) | Work::Estimate(_) => Ok(()),
            Work::Think(analysis, found, _) => solver.think(analysis.state(), budget).map(|mv| *found = mv),
        };
        result != Err(Stop::Budget)
    }

    /// What is known so far. A move is only named at the end.
    pub fn finding(&mut self, solver: &mut dyn Solver<G>, is_last: bool) -> Option<Finding> {
        match self {
            Work::Analyze(analysis) => {
                if analysis.is_wide() && analysis.guess().is_none() {
                    analysis.add_guess(solver);
                }
                Some(Finding::Values(
                    analysis.value().into(),
                    analysis.child_values().map(Proof::from).collect(),
                    analysis.ranking(),
                ))
            }
            Work::Count(counter) => Some(Finding::Count(counter.census().into())),
            Work::Play(analysis, level, seed) if is_last => {
                if *level == Level::Perfect {
                    analysis.add_guess(solver);
                }
                Some(move_finding(analysis, seeded_choice(*level, solver.game(), analysis, *seed)))
            }
            Work::Think(analysis, found, seed) if is_last => {
                let moves = solver.game().moves(analysis.state());
                let choice = found.or_else(|| solver.guess(analysis.state(), &moves));
                Some(move_finding(
                    analysis,
                    choice.or_else(|| seeded_choice(Level::Tactical, solver.game(), analysis, *seed)),
                ))
            }
            Work::Graded(analysis, grade, seed) => {
                let rng = &mut StdRng::seed_from_u64((*seed).into());
                Some(move_finding(analysis, grade.choose(solver, analysis.state(), rng)))
            }
            Work::Levelling(analysis, count, seed) => {
                let rng = &mut StdRng::seed_from_u64((*seed).into());
                Some(move_finding(analysis, solver.levelling_move(analysis.state(), usize::from(*count), rng)))
            }
            Work::Explain(state, finder) if is_last => {
                let game = solver.game();
                Some(Finding::Reason(finder.reason(game).map(|reason| PlainReason::of(game, state, reason))))
            }
            Work::Estimate(state) => Some(Finding::Chance(solver.chance(state))),
            Work::SetPuzzle(setting) if is_last => {
                Some(Finding::Puzzle(setting.found.as_ref().map(|line| places_of(solver.game(), &setting.start, line))))
            }
            Work::Play(..) | Work::Think(..) | Work::Explain(..) | Work::SetPuzzle(_) => None,
        }
    }
}

fn seeded_choice<G: Notation>(level: Level, game: &G, analysis: &Analysis<G>, seed: u32) -> Option<G::Move> {
    level.choose(game, analysis, &mut StdRng::seed_from_u64(seed.into()))
}

fn move_finding<G: Notation>(analysis: &Analysis<G>, choice: Option<G::Move>) -> Finding {
    let index = analysis.moves().position(|(mv, _)| Some(mv) == choice);
    index.map_or_else(|| Finding::Failed("the game is over".to_owned()), Finding::Move)
}
