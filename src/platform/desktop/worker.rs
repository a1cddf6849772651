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
        let (requests, inbox) = channel();
        let (outbox, answers) = channel();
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
        let mut answers = Vec::new();
        match self.answers.recv_timeout(if self.is_busy() { PATIENCE } else { Duration::ZERO }) {
            Ok(first) => answers.push(first),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => *self = Worker::start(),
        }
        answers.extend(self.answers.try_iter());
        for answer in answers.iter() {
            self.unanswered.note_answer(answer);
        }
        answers
    }
}

/// Works until the window's end of either channel is gone.
fn serve(inbox: &Receiver<Request>, outbox: &Sender<Answer>) -> Option<()> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let mut engine = Engine::with_threads(cores);
    let started = Instant::now();
    let clock = || started.elapsed().as_secs_f64();
    loop {
        if !engine.is_busy() {
            engine.take(&inbox.recv().ok()?, &clock);
        }
        for request in inbox.try_iter() {
            engine.take(&request, &clock);
        }
        if let Some(answer) = engine.work(&clock) {
            outbox.send(answer).ok()?;
        }
    }
}
