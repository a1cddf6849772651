//! Runs jobs in short slices, so that a cancel is heard and the tables outlive it.

use std::collections::VecDeque;

use super::{Kind, Visitor};
use crate::boards::Board;
use crate::search::Negamax;
use crate::search::job::{Answer, Finding, Job, JobId, Request, Work};
use crate::{Error, Notation};

const SLICE_SECONDS: f64 = 0.01;
const NODES_PER_LOOK_AT_CLOCK: u32 = 128;
const SECONDS_BETWEEN_REPORTS: f64 = 0.25;

/// Seconds since any fixed moment.
type Clock<'a> = &'a dyn Fn() -> f64;

/// The jobs of one set of rules, and the table that they share.
trait Desk {
    fn start(&mut self, job: &Job, now: f64) -> Result<(), Error>;
    fn cancel(&mut self, id: JobId);
    fn is_busy(&self) -> bool;
    fn work(&mut self, clock: Clock) -> Option<Answer>;
}

struct Running<G: Notation> {
    id: JobId,
    work: Work<G>,
    deadline: f64,
    reported_at: f64,
}

struct GameDesk<G: Notation> {
    game: G,
    solver: Negamax<G>,
    queue: VecDeque<Running<G>>,
}

impl<G: Notation> Desk for GameDesk<G> {
    fn start(&mut self, job: &Job, now: f64) -> Result<(), Error> {
        self.queue.push_back(Running {
            id: job.id,
            work: Work::begin(&self.game, job)?,
            deadline: now + job.seconds,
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

    fn work(&mut self, clock: Clock) -> Option<Answer> {
        let mut running = self.queue.pop_front()?;
        let (end, mut nodes) = (clock() + SLICE_SECONDS, 0u32);
        let mut budget = || {
            nodes += 1;
            nodes.is_multiple_of(NODES_PER_LOOK_AT_CLOCK) && clock() >= end
        };
        let is_done = running.work.run(&mut self.solver, &mut budget);
        let (id, now) = (running.id, clock());
        let is_last = is_done || now >= running.deadline;
        let is_due = is_last || now >= running.reported_at + SECONDS_BETWEEN_REPORTS;
        let finding = is_due.then(|| running.work.finding(&self.game, is_last)).flatten();
        if !is_last {
            running.reported_at = if is_due { now } else { running.reported_at };
            self.queue.push_back(running);
        }
        finding.map(|finding| Answer { id, is_last, finding })
    }
}

struct MakeDesk<'a>(&'a Job);

impl Visitor for MakeDesk<'_> {
    type Output = Result<Box<dyn Desk>, Error>;

    fn visit<G: Board>(self) -> Self::Output {
        let game = G::from_options(&self.0.options())?;
        Ok(Box::new(GameDesk { solver: Negamax::new(game.clone()), game, queue: VecDeque::new() }))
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
        let mut desk = Kind::named(&job.game)?.visit(MakeDesk(job))?;
        desk.start(job, now)?;
        self.desks.push_back(OpenDesk { game: job.game.clone(), rules: job.rules.clone(), desk });
        Ok(())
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
