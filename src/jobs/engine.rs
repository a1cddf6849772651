//! Runs jobs in short slices, so that a cancel is heard and the tables outlive it.

use std::any::Any;
use std::collections::VecDeque;
use std::sync::Arc;

use plytree_core::Error;
use plytree_core::search::{Resources, Solver};
use plytree_games::catalog::{Kind, Listed, Visitor};
use plytree_tasks::clock::Clock;

use super::work::Work;
use super::{Answer, Finding, JobId, PlainOptions, Request, Search, Task};

const SLICE_SECONDS: f64 = 0.01;
/// For the size of a tree, and for all else while the computer thinks against the clock.
const MINOR_SLICE_SECONDS: f64 = 0.003;
/// For the computer, when it thinks against the clock.
const THINKING_SLICE_SECONDS: f64 = 3.0 * SLICE_SECONDS;
/// The part of its seconds that an analysis or a reason gets, however many jobs there are.
const LEAST_SHARE: f64 = 0.1;
const NODES_PER_LOOK_AT_CLOCK: u32 = 128;
const SECONDS_BETWEEN_REPORTS: f64 = 0.1;

/// The searches of one set of rules, and the table that they share.
trait Queue {
    fn start(&mut self, id: JobId, search: &Search, now: f64) -> Result<(), Error>;
    fn cancel(&mut self, id: JobId);
    fn is_busy(&self) -> bool;
    fn has_book(&self) -> bool;
    fn renew_solver(&mut self, resources: &Resources);

    fn work(&mut self, clock: Clock) -> Option<Answer>;
}

struct Running<G: Listed> {
    id: JobId,
    task: Task,
    work: Work<G>,
    deadline: f64,
    /// The working time that it is still owed. Among many, an analysis could else end before it had any.
    owed: f64,
    reported_at: f64,
}

struct GameQueue<G: Listed> {
    game: G,
    solver: Box<dyn Solver<G>>,
    waiting: VecDeque<Running<G>>,
}

impl<G: Listed> GameQueue<G> {
    fn slice_for(&self, task: Task) -> f64 {
        let is_thinking = |task: Task| matches!(task, Task::Play { strategy, .. } if strategy.thinks_in(&self.game));
        if is_thinking(task) {
            THINKING_SLICE_SECONDS
        } else if task == Task::Count || self.waiting.iter().any(|other| is_thinking(other.task)) {
            MINOR_SLICE_SECONDS
        } else {
            SLICE_SECONDS
        }
    }
}

impl<G: Listed> Queue for GameQueue<G> {
    fn start(&mut self, id: JobId, search: &Search, now: f64) -> Result<(), Error> {
        self.waiting.push_back(Running {
            id,
            task: search.task,
            work: Work::begin(&self.game, search)?,
            deadline: now + search.seconds,
            owed: if matches!(search.task, Task::Analyze | Task::Explain) { search.seconds * LEAST_SHARE } else { 0.0 },
            reported_at: now,
        });
        Ok(())
    }

    fn cancel(&mut self, id: JobId) {
        self.waiting.retain(|running| running.id != id);
    }

    fn is_busy(&self) -> bool {
        !self.waiting.is_empty()
    }

    fn has_book(&self) -> bool {
        self.game.has_book()
    }

    fn renew_solver(&mut self, resources: &Resources) {
        self.solver = self.game.solver(resources);
    }

    fn work(&mut self, clock: Clock) -> Option<Answer> {
        let mut running = self.waiting.pop_front()?;
        let slice = self.slice_for(running.task);
        running.owed -= slice;
        let end = clock() + slice;
        let mut nodes = 0u32;
        let mut budget = || {
            nodes += 1;
            nodes.is_multiple_of(NODES_PER_LOOK_AT_CLOCK) && clock() >= end
        };
        let is_done = running.work.run(&mut *self.solver, &mut budget, clock);

        let now = clock();
        let is_last = is_done || (now >= running.deadline && running.owed <= 0.0);
        let is_report_due = running.work.reports_early() && now >= running.reported_at + SECONDS_BETWEEN_REPORTS;
        let mut answer = None;
        if is_last || is_report_due {
            running.reported_at = now;
            answer = Some(Answer { id: running.id, is_last, finding: running.work.finding(&mut *self.solver) });
        }
        if !is_last {
            self.waiting.push_back(running);
        }
        answer
    }
}

struct NewQueue<'a> {
    rules: &'a PlainOptions,
    resources: &'a Resources,
}

impl Visitor for NewQueue<'_> {
    type Output = Result<Box<dyn Queue>, Error>;

    fn visit<G: Listed>(self) -> Self::Output {
        let game = G::from_options(&self.rules.to_options())?;
        Ok(Box::new(GameQueue { solver: game.solver(self.resources), game, waiting: VecDeque::new() }))
    }
}

struct RuleSet {
    game: String,
    rules: PlainOptions,
    queue: Box<dyn Queue>,
}

#[derive(Default)]
pub struct Engine {
    rule_sets: VecDeque<RuleSet>,
    /// Of conversions, and of searches that could not start.
    ready: VecDeque<Answer>,
    resources: Resources,
    last_rules: PlainOptions,
}

impl Engine {
    pub fn with_threads(threads: usize) -> Engine {
        Engine { resources: Resources::default().with_threads(threads), ..Engine::default() }
    }

    pub fn take(&mut self, request: &Request, clock: Clock) {
        match request {
            Request::Search { id, search } => {
                if let Err(error) = self.start(*id, search, clock()) {
                    self.answer_at_once(*id, Err(error));
                }
            }
            Request::Convert { id, conversion } => self.answer_at_once(*id, conversion.run()),
            Request::Cancel(id) => {
                for set in &mut self.rule_sets {
                    set.queue.cancel(*id);
                }
            }
        }
    }

    fn answer_at_once(&mut self, id: JobId, finding: Result<Finding, Error>) {
        let finding = finding.unwrap_or_else(|error| Finding::Failed(error.to_string()));
        self.ready.push_back(Answer { id, is_last: true, finding });
    }

    fn start(&mut self, id: JobId, search: &Search, now: f64) -> Result<(), Error> {
        if let Some(rules) = &search.rules {
            self.last_rules = rules.clone();
        }
        let rules = &self.last_rules;
        if let Some(set) = self.rule_sets.iter_mut().find(|set| set.game == search.game && set.rules == *rules) {
            return set.queue.start(id, search, now);
        }
        // Tables for other rules would only take up memory.
        self.rule_sets.retain(|set| set.queue.is_busy());
        let mut queue = Kind::named(&search.game)?.visit(NewQueue { rules, resources: &self.resources })?;
        queue.start(id, search, now)?;
        self.rule_sets.push_back(RuleSet { game: search.game.clone(), rules: rules.clone(), queue });
        Ok(())
    }

    /// Whether a game is open that has an opening book, which a browser must fetch.
    pub fn wants_book(&self) -> bool {
        self.rule_sets.iter().any(|set| set.queue.has_book())
    }

    /// `extended` makes the book from the one so far, as its volumes arrive.
    pub fn add_book<B: Any + Send + Sync>(&mut self, extended: impl FnOnce(Option<&B>) -> B) {
        let so_far = self.resources.fetched_book.as_deref().and_then(|book| book.downcast_ref());
        self.resources.fetched_book = Some(Arc::new(extended(so_far)));
        for set in self.rule_sets.iter_mut().filter(|set| set.queue.has_book()) {
            set.queue.renew_solver(&self.resources);
        }
    }

    pub fn is_busy(&self) -> bool {
        !self.ready.is_empty() || self.rule_sets.iter().any(|set| set.queue.is_busy())
    }

    /// Gives the next job one slice of time.
    pub fn work(&mut self, clock: Clock) -> Option<Answer> {
        self.ready.pop_front().or_else(|| {
            let next = self.rule_sets.iter().position(|set| set.queue.is_busy())?;
            self.rule_sets.rotate_left(next + 1);
            self.rule_sets.back_mut()?.queue.work(clock)
        })
    }
}
