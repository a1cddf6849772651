//! A search under way.

use rand::SeedableRng;
use rand::rngs::StdRng;

use super::{Finding, Proof, Search, Task};
use crate::search::{Analysis, Budget, Counter, Level, Solver, Stop};
use crate::{Error, Notation};

pub enum Work<G: Notation> {
    Analyze(Analysis<G>),
    Count(Box<Counter<G>>),
    Play(Analysis<G>, Level, u32),
    /// With the move, once more thought would not change it.
    Think(Analysis<G>, Option<G::Move>, u32),
}

impl<G: Notation> Work<G> {
    /// Counts share the machine with the solver's table, and with each other.
    const COUNT_MEMORY: usize = 48 << 20;

    pub fn begin(game: &G, search: &Search) -> Result<Self, Error> {
        let state = game.parse_position(&search.position)?;
        Ok(match search.task {
            Task::Analyze => Work::Analyze(Analysis::new(game, state)),
            Task::Count => Work::Count(Box::new(Counter::new(game.clone(), state).with_memory(Self::COUNT_MEMORY))),
            Task::PlayRandom(seed) => Work::Play(Analysis::new(game, state), Level::Random, seed),
            Task::PlayTactical(seed) => Work::Play(Analysis::new(game, state), Level::Tactical, seed),
            Task::PlayPerfect(seed) => Work::Play(Analysis::new(game, state), Level::Perfect, seed),
            Task::PlayStrong(seed) => Work::Think(Analysis::new(game, state), None, seed),
        })
    }

    /// Works until the budget is spent. True when more time would not help.
    pub fn run(&mut self, solver: &mut dyn Solver<G>, budget: &mut dyn Budget) -> bool {
        let result = match self {
            Work::Analyze(analysis) | Work::Play(analysis, Level::Perfect, _) => analysis.run(solver, budget),
            Work::Count(counter) => counter.run(budget),
            Work::Play(..) => Ok(()),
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
            Work::Play(..) | Work::Think(..) => None,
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
