//! Runs jobs in short slices, so that a cancel is heard and the tables outlive it.

use std::collections::VecDeque;

use plytree_core::Error;
use plytree_core::search::{Fetched, Resources, Solver};
use plytree_games::catalog::{Kind, Listed, Visitor};
use plytree_tasks::clock::Clock;
use plytree_tasks::reason::Groundwork;
use rustc_hash::FxHashMap;

use super::work::Work;
use super::{Answer, Finding, JobId, PlainOptions, Request, Search, Task};

const SLICE_SECONDS: f64 = 0.01;
/// For the size of a tree, and for all else while the computer thinks against the clock.
const MINOR_SLICE_SECONDS: f64 = 0.003;
/// For the computer, when it thinks against the clock.
const THINKING_SLICE_SECONDS: f64 = 3.0 * SLICE_SECONDS;
/// The part of its seconds that an analysis or a reason gets, however many jobs there are.
const LEAST_SHARE: f64 = 0.1;
/// A scene asks for the position on its board first. For so long that analysis has every other turn, and longer ones.
const HEAD_START_SECONDS: f64 = 1.0;
const LEADING_SLICE_SECONDS: f64 = 5.0 * SLICE_SECONDS;
const NODES_PER_LOOK_AT_CLOCK: u32 = 128;
const SECONDS_BETWEEN_REPORTS: f64 = 0.1;

/// The searches of one set of rules, and the table that they share.
trait Queue {
    fn start(&mut self, id: JobId, search: &Search, now: f64) -> Result<(), Error>;
    fn cancel(&mut self, id: JobId);
    fn is_busy(&self) -> bool;
    fn files(&self) -> &'static [&'static str];
    fn read_file(&self, bytes: Vec<u8>, so_far: Option<&Fetched>) -> Result<Fetched, Error>;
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
    /// What is left of its head start.
    lead: f64,
    reported_at: f64,
}

struct GameQueue<G: Listed> {
    game: G,
    solver: Box<dyn Solver<G>>,
    groundwork: Groundwork<G>,
    waiting: VecDeque<Running<G>>,
}

impl<G: Listed> GameQueue<G> {
    fn slice_for(&self, &Running { task, lead, .. }: &Running<G>) -> f64 {
        let is_thinking = |task: Task| matches!(task, Task::Play { strategy, .. } if strategy.thinks_in(&self.game));
        if is_thinking(task) {
            THINKING_SLICE_SECONDS
        } else if task == Task::Count || self.waiting.iter().any(|other| is_thinking(other.task)) {
            MINOR_SLICE_SECONDS
        } else if lead > 0.0 && !self.waiting.iter().any(|other| matches!(other.task, Task::Play { .. })) {
            LEADING_SLICE_SECONDS
        } else {
            SLICE_SECONDS
        }
    }
}

impl<G: Listed> Queue for GameQueue<G> {
    fn start(&mut self, id: JobId, search: &Search, now: f64) -> Result<(), Error> {
        let leads = search.task == Task::Analyze && self.waiting.iter().all(|other| other.task != Task::Analyze);
        self.waiting.push_back(Running {
            id,
            task: search.task,
            work: Work::begin(&self.game, search)?,
            deadline: now + search.seconds,
            owed: if matches!(search.task, Task::Analyze | Task::Explain) { search.seconds * LEAST_SHARE } else { 0.0 },
            lead: if leads { HEAD_START_SECONDS } else { 0.0 },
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

    fn files(&self) -> &'static [&'static str] {
        self.game.files()
    }

    fn read_file(&self, bytes: Vec<u8>, so_far: Option<&Fetched>) -> Result<Fetched, Error> {
        self.game.read_file(bytes, so_far)
    }

    fn renew_solver(&mut self, resources: &Resources) {
        self.solver = self.game.solver(resources);
    }

    fn work(&mut self, clock: Clock) -> Option<Answer> {
        let mut running = self.waiting.pop_front()?;
        let slice = self.slice_for(&running);
        running.owed -= slice;
        running.lead -= slice;
        let end = clock() + slice;
        let mut nodes = 0u32;
        let mut budget = || {
            nodes += 1;
            nodes.is_multiple_of(NODES_PER_LOOK_AT_CLOCK) && clock() >= end
        };
        let is_done = running.work.run(&mut *self.solver, &mut self.groundwork, &mut budget, clock);

        let now = clock();
        let is_last = is_done || (now >= running.deadline && running.owed <= 0.0);
        let is_report_due = running.work.reports_early() && now >= running.reported_at + SECONDS_BETWEEN_REPORTS;
        let mut answer = None;
        if is_last || is_report_due {
            running.reported_at = now;
            answer = Some(Answer { id: running.id, is_last, finding: running.work.finding(&mut *self.solver) });
        }
        if !is_last {
            let leads = slice == LEADING_SLICE_SECONDS;
            self.waiting.insert(if leads { self.waiting.len().min(1) } else { self.waiting.len() }, running);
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
        Ok(Box::new(GameQueue {
            solver: game.solver(self.resources),
            groundwork: Groundwork::default(),
            game,
            waiting: VecDeque::new(),
        }))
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
    /// What a browser has fetched, by the name of its game.
    fetched: FxHashMap<String, Files>,
}

/// What the first few of a game's files have given.
struct Files {
    count: usize,
    content: Fetched,
}

/// A file that a browser should fetch.
pub struct WantedFile {
    pub name: &'static str,
    /// The game has none so far. A later one can wait until there is nothing else to do.
    pub is_first: bool,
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
        let mut queue =
            Kind::named(&search.game)?.visit(NewQueue { rules, resources: &self.resources_for(&search.game) })?;
        queue.start(id, search, now)?;
        self.rule_sets.push_back(RuleSet { game: search.game.clone(), rules: rules.clone(), queue });
        Ok(())
    }

    fn resources_for(&self, game: &str) -> Resources {
        let mut resources = self.resources.clone();
        resources.fetched = self.fetched.get(game).map(|files| files.content.clone());
        resources
    }

    fn next_file(&self, set: &RuleSet) -> Option<WantedFile> {
        let count = self.fetched.get(&set.game).map_or(0, |files| files.count);
        set.queue.files().get(count).map(|&name| WantedFile { name, is_first: count == 0 })
    }

    /// The next file of each game that is open.
    pub fn wanted_files(&self) -> Vec<WantedFile> {
        self.rule_sets.iter().filter_map(|set| self.next_file(set)).collect()
    }

    /// Takes a file that is [wanted](Engine::wanted_files). Its game's searches go on with it.
    pub fn add_file(&mut self, name: &str, bytes: Vec<u8>) -> Result<(), Error> {
        let wants_it = |set: &&RuleSet| self.next_file(set).is_some_and(|file| file.name == name);
        let Some(set) = self.rule_sets.iter().find(wants_it) else { return Ok(()) };
        let game = set.game.clone();
        let so_far = self.fetched.get(&game);
        let content = set.queue.read_file(bytes, so_far.map(|files| &files.content))?;
        self.fetched.insert(game.clone(), Files { count: so_far.map_or(0, |files| files.count) + 1, content });
        let resources = self.resources_for(&game);
        for set in self.rule_sets.iter_mut().filter(|set| set.game == game && !set.queue.files().is_empty()) {
            set.queue.renew_solver(&resources);
        }
        Ok(())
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
