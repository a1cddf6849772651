//! The thread that searches.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use crate::jobs::{Answer, Engine, Request, Unanswered};

/// How long a frame waits for an answer before it is drawn without.
const PATIENCE: Duration = Duration::from_millis(4);

pub struct Worker {
    requests: Sender<Request>,
    answers: Receiver<Answer>,
    unanswered: Unanswered,
}

impl Worker {
    pub fn start() -> Worker {
        let ((requests, inbox), (outbox, answers)) = (channel(), channel());
        std::thread::spawn(move || serve(&inbox, &outbox));
        Worker { requests, answers, unanswered: Unanswered::default() }
    }

    pub fn send(&mut self, request: Request) {
        self.unanswered.note_request(&request);
        // If the thread is gone, `answers` finds out.
        _ = self.requests.send(request);
    }

    pub fn is_busy(&self) -> bool {
        !self.unanswered.is_empty()
    }

    pub fn answers(&mut self) -> Vec<Answer> {
        let first = self.answers.recv_timeout(if self.is_busy() { PATIENCE } else { Duration::ZERO });
        if first == Err(RecvTimeoutError::Disconnected) {
            *self = Worker::start();
        }
        let answers: Vec<Answer> = first.into_iter().chain(self.answers.try_iter()).collect();
        answers.iter().for_each(|answer| self.unanswered.note_answer(answer));
        answers
    }
}

/// Works until the window's end of either channel is gone.
fn serve(inbox: &Receiver<Request>, outbox: &Sender<Answer>) -> Option<()> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let (mut engine, started) = (Engine::with_threads(cores), Instant::now());
    let clock = || started.elapsed().as_secs_f64();
    loop {
        if !engine.is_busy() {
            engine.take(&inbox.recv().ok()?, &clock);
        }
        inbox.try_iter().for_each(|request| engine.take(&request, &clock));
        if let Some(answer) = engine.work(&clock) {
            outbox.send(answer).ok()?;
        }
    }
}
