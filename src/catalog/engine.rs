//! Runs jobs in short slices, so that a cancel is heard and the tables outlive it.

use std::collections::VecDeque;

use super::{Kind, Visitor};
use crate::boards::Board;
use crate::games::connect4::Book;
use crate::games::solvers::{Means, Solvable};
use crate::search::Solver;
use crate::search::job::{Answer, Finding, Job, JobId, Request, Task, Work};
use crate::{Error, Notation, Setup};

const SLICE_SECONDS: f64 = 0.01;
/// For the size of a tree, and for all else while the computer thinks against the clock.
const MINOR_SLICE_SECONDS: f64 = 0.003;
const LEAST_SHARE: f64 = 0.1;
const NODES_PER_LOOK_AT_CLOCK: u32 = 128;
const SECONDS_BETWEEN_REPORTS: f64 = 0.1;

/// Seconds since any fixed moment.
type Clock<'a> = &'a dyn Fn() -> f64;

/// The jobs of one set of rules, and the table that they share.
trait Desk {
    fn start(&mut self, job: &Job, now: f64) -> Result<(), Error>;
    fn cancel(&mut self, id: JobId);
    fn is_busy(&self) -> bool;
    fn has_book(&self) -> bool;
    /// The jobs go on with a new solver.
    fn equip(&mut self, means: &Means);

    fn work(&mut self, clock: Clock) -> Option<Answer>;
}

struct Running<G: Notation> {
    id: JobId,
    work: Work<G>,
    deadline: f64,
    /// The working time that it is still owed. Among many, an analysis could else end before it had any.
    owed: f64,
    reported_at: f64,
}

struct GameDesk<G: Notation> {
    game: G,
    solver: Box<dyn Solver<G>>,
    queue: VecDeque<Running<G>>,
}

impl<G: Solvable> Desk for GameDesk<G> {
    fn start(&mut self, job: &Job, now: f64) -> Result<(), Error> {
        self.queue.push_back(Running {
            id: job.id,
            work: Work::begin(&self.game, job)?,
            deadline: now + job.seconds,
            owed: if job.task == Task::Analyze { job.seconds * LEAST_SHARE } else { 0.0 },
            reported_at: now,
        });
        Ok(())
    }

    fn cancel(&mut self, id: JobId) {
        self.queue.retain(|running| running.id != id);
    }

    fn is_busy(&self) -> bool {
        !self.queue.is_empty()
    }

    fn has_book(&self) -> bool {
        self.game.has_book()
    }

    fn equip(&mut self, means: &Means) {
        self.solver = self.game.solver(means);
    }

    fn work(&mut self, clock: Clock) -> Option<Answer> {
        let mut running = self.queue.pop_front()?;
        let slice = match running.work {
            Work::Think(..) => 3.0 * SLICE_SECONDS,
            Work::Count(_) => MINOR_SLICE_SECONDS,
            _ if self.queue.iter().any(|other| matches!(other.work, Work::Think(..))) => MINOR_SLICE_SECONDS,
            _ => SLICE_SECONDS,
        };
        running.owed -= slice;
        let (end, mut nodes) = (clock() + slice, 0u32);
        let mut budget = || {
            nodes += 1;
            nodes.is_multiple_of(NODES_PER_LOOK_AT_CLOCK) && clock() >= end
        };
        let is_done = running.work.run(&mut *self.solver, &mut budget);
        let (id, now) = (running.id, clock());
        let is_last = is_done || (now >= running.deadline && running.owed <= 0.0);
        let is_due = is_last || now >= running.reported_at + SECONDS_BETWEEN_REPORTS;
        let finding = is_due.then(|| running.work.finding(&mut *self.solver, is_last)).flatten();
        if !is_last {
            running.reported_at = if is_due { now } else { running.reported_at };
            self.queue.push_back(running);
        }
        finding.map(|finding| Answer { id, is_last, finding })
    }
}

struct MakeDesk<'a>(&'a Job, &'a Means);

impl Visitor for MakeDesk<'_> {
    type Output = Result<Box<dyn Desk>, Error>;

    fn visit<G: Board + Setup>(self) -> Self::Output {
        let game = G::from_options(&self.0.options())?;
        Ok(Box::new(GameDesk { solver: game.solver(self.1), game, queue: VecDeque::new() }))
    }
}

struct OpenDesk {
    game: String,
    rules: Vec<(String, String)>,
    desk: Box<dyn Desk>,
}

#[derive(Default)]
pub struct Engine {
    desks: VecDeque<OpenDesk>,
    failures: Vec<Answer>,
    means: Means,
}

impl Engine {
    pub fn take(&mut self, request: &Request, clock: Clock) {
        match request {
            Request::Cancel(id) => self.desks.iter_mut().for_each(|open| open.desk.cancel(*id)),
            Request::Start(job) => {
                if let Err(error) = self.start(job, clock()) {
                    self.failures.push(Answer {
                        id: job.id,
                        is_last: true,
                        finding: Finding::Failed(error.to_string()),
                    });
                }
            }
        }
    }

    fn start(&mut self, job: &Job, now: f64) -> Result<(), Error> {
        if let Some(open) = self.desks.iter_mut().find(|open| open.game == job.game && open.rules == job.rules) {
            return open.desk.start(job, now);
        }
        // Tables for other rules would only take up memory.
        self.desks.retain(|open| open.desk.is_busy());
        let mut desk = Kind::named(&job.game)?.visit(MakeDesk(job, &self.means))?;
        desk.start(job, now)?;
        self.desks.push_back(OpenDesk { game: job.game.clone(), rules: job.rules.clone(), desk });
        Ok(())
    }

    /// Whether a game is open that has an opening book, which a browser must fetch.
    pub fn lacks_book(&self) -> bool {
        self.means.book.is_none() && self.desks.iter().any(|open| open.desk.has_book())
    }

    pub fn add_book(&mut self, book: Book) {
        self.means.book = Some(book);
        self.desks.iter_mut().filter(|open| open.desk.has_book()).for_each(|open| open.desk.equip(&self.means));
    }

    pub fn is_busy(&self) -> bool {
        !self.failures.is_empty() || self.desks.iter().any(|open| open.desk.is_busy())
    }

    /// Gives the next job one slice of time.
    pub fn work(&mut self, clock: Clock) -> Option<Answer> {
        self.failures.pop().or_else(|| {
            let next = self.desks.iter().position(|open| open.desk.is_busy())?;
            self.desks.rotate_left(next + 1);
            self.desks.back_mut()?.desk.work(clock)
        })
    }
}
