//! Where programs wait between their games, since starting one takes as long as hundreds of quick moves.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use plytree_core::Error;
use plytree_core::words::float;
use plytree_games::catalog::{AnyMove, AnyState, GameVisitor, Listed};

use super::Tournament;
use crate::check::process::locked;
use crate::check::{FaultKind, FaultReport, Program, ask_for_move};
use crate::course::Launcher;

pub(super) const MOST_IDLE: usize = 40;
/// A program that holds more is started anew for its next pairing.
const MOST_IDLE_BYTES: u64 = 128 << 20;
/// For a program to start, and perhaps to be compiled, before its first move.
const START_TIME: Duration = Duration::from_secs(10);
/// A program that has never answered gets no more time to start once it has wasted it so often.
const MOST_SILENT_STARTS: u32 = 2;
/// For the answer's way to plytree, and for a search that looks at its clock only now and then.
const GRACE: Duration = Duration::from_millis(100);

#[derive(Default)]
struct Conduct {
    has_answered: AtomicBool,
    silent_starts: AtomicU32,
    /// What the first of those showed.
    why_silent: OnceLock<String>,
}

pub(super) struct Bench {
    launcher: Arc<Launcher>,
    /// Each with its entry, the longest idle first. They are paused.
    idle: Mutex<VecDeque<(usize, Program)>>,
    conduct: Vec<Conduct>,
}

/// One student's program in one pairing. It goes back to the bench when it is dropped.
pub(super) struct Seated<'a> {
    bench: &'a Bench,
    entry: usize,
    /// After a fault there is none, and the next move starts another.
    program: Option<Program>,
}

impl Bench {
    pub fn new(launcher: Arc<Launcher>) -> Bench {
        let conduct = launcher.entries.iter().map(|_| Conduct::default()).collect();
        Bench { launcher, idle: Mutex::default(), conduct }
    }

    pub fn seat(&self, entry: usize) -> Seated<'_> {
        let mut idle = locked(&self.idle);
        let waiting = idle.iter().rposition(|&(own, _)| own == entry).and_then(|place| idle.remove(place));
        Seated { bench: self, entry, program: waiting.map(|(_, program)| program) }
    }
}

impl Drop for Seated<'_> {
    fn drop(&mut self) {
        let Some(program) = self.program.take().filter(|program| program.resident_bytes() <= MOST_IDLE_BYTES) else {
            return;
        };
        let mut idle = locked(&self.bench.idle);
        idle.push_back((self.entry, program));
        let retired = if idle.len() > MOST_IDLE { idle.pop_front() } else { None };
        // Ending it takes a moment, for which no other game need wait.
        drop(idle);
        drop(retired);
    }
}

impl Seated<'_> {
    /// The inner error is why it forfeits the game, in whole sentences.
    pub fn choose(&mut self, tournament: &Tournament, state: &AnyState) -> Result<Result<AnyMove, String>, Error> {
        let move_time = &tournament.move_time;
        let ask = |program: &mut Program, time_limit: Duration| {
            program.set_time_limit(time_limit);
            // It takes no time from its opponent, or from other games.
            program.set_paused(false);
            let answer = tournament.game.visit(AskForMove { program, tournament, state });
            program.set_paused(true);
            answer
        };
        let time_limit = *move_time + GRACE;
        let mut program = match self.program.take() {
            Some(program) => program,
            None => match self.bench.launcher.start(self.entry, time_limit)? {
                Ok(program) => program,
                Err(fault) => return Ok(Err(fault.message)),
            },
        };

        let conduct = &self.bench.conduct[self.entry];
        let is_hopeless = !conduct.has_answered.load(Ordering::Relaxed)
            && conduct.silent_starts.load(Ordering::Relaxed) >= MOST_SILENT_STARTS;
        let is_starting = !program.has_answered() && !is_hopeless;
        program.looks_into_silence = !is_hopeless;
        let began = Instant::now();
        let mut answer = ask(&mut program, if is_starting { START_TIME + time_limit } else { time_limit });
        if program.has_answered() {
            conduct.has_answered.store(true, Ordering::Relaxed);
        } else if let Err(report) = &answer
            && began.elapsed() >= START_TIME
        {
            conduct.why_silent.get_or_init(|| why(report, *move_time));
            conduct.silent_starts.fetch_add(1, Ordering::Relaxed);
        }
        // Nothing says how much of that time was its start, so now that it runs it is asked again.
        if is_starting && answer.is_ok() && began.elapsed() > time_limit {
            answer = ask(&mut program, time_limit);
        }
        if answer.is_ok() {
            self.program = Some(program);
        }
        Ok(answer.map_err(|report| match conduct.why_silent.get() {
            Some(known) if is_hopeless && report.kind == FaultKind::Hung => known.clone(),
            _ => why(&report, *move_time),
        }))
    }
}

struct AskForMove<'a> {
    program: &'a mut Program,
    tournament: &'a Tournament,
    state: &'a AnyState,
}

impl GameVisitor for AskForMove<'_> {
    type Output = Result<AnyMove, FaultReport>;

    fn visit<G: Listed>(self, game: &G) -> Self::Output {
        let Tournament { depth, encoding, .. } = self.tournament;
        ask_for_move(self.program, game, game.own_state(self.state), *depth, encoding).map(|mv| game.any_move(mv))
    }
}

fn why(report: &FaultReport, move_time: Duration) -> String {
    // A compiler and Node go on after the line that names the error.
    let named_error = report.error_lines.iter().rfind(|line| line.to_lowercase().contains("error:"));
    match (report.kind, named_error.or(report.error_lines.last())) {
        (FaultKind::Hung, _) => {
            format!("The program ran over its time of {} s for a move.", float(move_time.as_secs_f64()))
        }
        (FaultKind::Crashed, Some(last)) => format!("{} Its last words: {}", report.message, last.trim()),
        _ => report.message.clone(),
    }
}
