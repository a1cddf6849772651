//! `trace` as a task: a [`TraceRequest`], a [`TraceWork`] that can pause, and a [`TraceResult`].

mod exact;
mod input;
mod leaves;
mod report;
mod text;
mod work;

pub(crate) use leaves::{NumberedLeaves, leaves_read_by};
use plytree_core::{Error, Options};
use plytree_draw::diagram::Painter;
use plytree_formats::log::ImportedLog;
pub use plytree_formats::trees::BRANCHING;
use plytree_formats::{Imported, ImportedGame, InputReport, Notes, trees};
use plytree_games::catalog::{AnyGame, Listed, Visitor};
pub use report::{Bound, ChildReport, NodeValue, Report, RoundReport, StepKind, StepReport, StepReports, Summary};
pub use text::TextLines;
pub use work::{TraceResult, TraceWork};

use crate::log::JudgedLog;
use crate::options::{self, SearchOption};
use crate::{GamePosition, Method, Problem, TreeGenerator};

/// A search to go through, and what is wanted of it.
pub struct TraceRequest {
    pub problem: Problem,
    pub method: Method,
    /// The game's position, for its solver.
    position: Option<ImportedGame>,
    /// How a tree was read. A game's position has its own.
    notes: Notes,
    /// Of what is neither a tree nor a game of the list.
    report: Option<InputReport>,
    /// The options of the search that came with the text, and not beside it.
    stated_options: Options,
    /// Those that were given, and that the algorithm does not have.
    pub unused_options: Vec<&'static SearchOption>,
    /// Only this step. 0 is before the first.
    pub step: Option<u64>,
    pub output: TraceOutput,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TraceOutput {
    /// A sentence for each step.
    Text,
    /// The steps as data, with a summary.
    Report,
    /// Of one step. Unless another is asked for, that is a log's first wrong step, or else the last.
    Picture,
    /// A picture of each step, from the one before the first.
    Slides,
    Worksheet,
    AnswerSheet,
}

/// A tree that is made up, of the kind that the search needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RandomTree {
    pub depth: u32,
    pub branching: u32,
    pub seed: u64,
}

impl RandomTree {
    /// From its three numbers, such as `3,2,1`.
    pub fn read(text: &str) -> Option<RandomTree> {
        let parts: Vec<&str> = text.split(',').map(str::trim).collect();
        let [depth, branching, seed] = parts[..] else { return None };
        Some(RandomTree { depth: depth.parse().ok()?, branching: branching.parse().ok()?, seed: seed.parse().ok()? })
    }
}

/// A tree or a position, with the options that its save or link has.
pub struct TraceInput {
    problem: Problem,
    stored: Options,
    position: Option<ImportedGame>,
    notes: Notes,
    report: Option<InputReport>,
}

impl TraceInput {
    fn of(problem: Problem) -> TraceInput {
        TraceInput { problem, stored: Options::new(), position: None, notes: Notes::default(), report: None }
    }

    /// `given` has the options of the search. `painter` draws a game's positions.
    pub fn read(imported: Imported, given: &Options, painter: Painter<AnyGame>) -> Result<TraceInput, Error> {
        match imported {
            Imported::Tree(source) => Ok(TraceInput {
                stored: source.options,
                notes: source.notes,
                ..TraceInput::of(Problem::of_tree(&source.tree)?)
            }),
            Imported::Game(source) => {
                let problem = source.kind.visit(ProblemOf { source: &source, painter })?;
                Ok(TraceInput { stored: source.search.clone(), position: Some(source), ..TraceInput::of(problem) })
            }
            Imported::Log(source) => TraceInput::of_log(source, given),
        }
    }

    fn of_log(mut source: ImportedLog, given: &Options) -> Result<TraceInput, Error> {
        for (name, value) in given.iter() {
            source.options = source.options.with(name, value);
        }
        let report = source.report();
        Ok(TraceInput { report: Some(report), ..TraceInput::of(Problem::of_log(JudgedLog::of(source)?)) })
    }

    /// Of a game whose rules are a program's own. `name` is what the report says was read.
    pub fn of_program(position: GamePosition, name: String) -> TraceInput {
        let report = InputReport::new(name, &Notes::default());
        TraceInput { report: Some(report), ..TraceInput::of(Problem::of_game(position)) }
    }

    /// `given` has the options of the search that it is for.
    pub fn random(random: RandomTree, given: &Options) -> Result<TraceInput, Error> {
        let method = Method::of_options(&given.without(&[BRANCHING]))?;
        let generator = TreeGenerator::for_method(random.depth, random.branching, method, false)?;
        let problem = Problem::of_tree(&generator.seeded(random.seed)?)?;
        Ok(TraceInput::of(problem))
    }
}

impl TraceRequest {
    /// For the text of all steps. `given` has the user's options, which override the stored ones.
    /// It may have the [`BRANCHING`] that the tree was read with too.
    pub fn new(input: TraceInput, given: &Options) -> Result<TraceRequest, Error> {
        let TraceInput { problem, stored: mut all, position, notes, report } = input;
        trees::check_given_shape(problem.tree().map(|tree| (tree, problem.stats.height)), given)?;
        let mut stated_options = Options::new();
        for option in options::ALL.iter().filter(|option| given.get(option.name).is_none()) {
            if let Some(value) = all.get(option.name) {
                stated_options = stated_options.with(option.name, value);
            }
        }
        for (name, value) in given.without(&[BRANCHING]).iter() {
            all = all.with(name, value);
        }
        let method = problem.method(&all)?;
        let is_unused = |option: &&SearchOption| given.get(option.name).is_some() && !method.uses(option);
        let unused_options = options::ALL.iter().copied().filter(is_unused).collect();
        Ok(TraceRequest {
            problem,
            method,
            position,
            notes,
            report,
            stated_options,
            unused_options,
            step: None,
            output: TraceOutput::Text,
        })
    }
}

struct ProblemOf<'a> {
    source: &'a ImportedGame,
    painter: Painter<AnyGame>,
}

impl Visitor for ProblemOf<'_> {
    type Output = Result<Problem, Error>;

    fn visit<G: Listed>(self) -> Self::Output {
        let record = self.source.record::<G>()?;
        let paint_any = self.painter;
        let paint = move |game: &G, state: &G::State| paint_any(&game.clone().any(), &game.any_state(state.clone()));
        Ok(Problem::of_game(GamePosition::new(record.game(), record.state(), paint)))
    }
}
