//! Goes to any step of a search, forwards or back, holding only a few copies of it.

use super::{Algorithm, Event, Method, Sort, Subject, Trace};

const MOST_COPIES: usize = 64;
/// How many nodes are looked at ahead in one frame.
const WORK_PER_SLICE: u64 = 4_000;

pub struct Playback {
    pub trace: Trace,
    /// Evenly spaced from the start. Going back replays from one of them.
    copies: Vec<Trace>,
    spacing: u64,
    /// Whole searches, for the length of this one and for comparison: minimax, this one, and alpha-beta at its best.
    scouts: [Trace; 3],
}

impl Playback {
    pub fn new(subject: &Subject, method: Method, keeps_all: bool) -> Playback {
        let trace = Trace::new(subject, method, keeps_all);
        let other = |algorithm: Algorithm, sort: Sort| Trace::new(subject, Method { algorithm, sort, ..method }, false);
        let scouts = [other(Algorithm::Minimax, Sort::Given), trace.clone(), other(Algorithm::AlphaBeta, Sort::Best)];
        let mut playback = Playback { copies: vec![trace.clone()], trace, spacing: 1024, scouts };
        (0..playback.scouts.len()).for_each(|_| playback.look_ahead());
        playback
    }

    pub fn is_looking_ahead(&self) -> bool {
        self.scouts.iter().any(|scout| scout.result().is_none())
    }

    /// Takes the first unfinished scout a little further.
    pub fn look_ahead(&mut self) {
        let Some(index) = [1, 0, 2].into_iter().find(|&index| self.scouts[index].result().is_none()) else { return };
        let scout = &mut self.scouts[index];
        let enough = scout.work() + WORK_PER_SLICE;
        while scout.work() < enough && scout.step() {
            if index == 1 && scout.steps().is_multiple_of(self.spacing) {
                self.copies.push(scout.clone());
                if self.copies.len() > MOST_COPIES {
                    self.spacing *= 2;
                    self.copies.retain(|copy| copy.steps().is_multiple_of(self.spacing));
                }
            }
        }
    }

    /// The steps that are known to be there, and whether that is all.
    pub fn length(&self) -> (u64, bool) {
        (self.scouts[1].steps(), self.scouts[1].result().is_some())
    }

    /// The leaves that each scout has read, and whether it is done.
    pub fn leaves(&self) -> [(u64, bool); 3] {
        self.scouts.each_ref().map(|scout| (scout.leaves, scout.result().is_some()))
    }

    pub fn go_to(&mut self, step: u64) {
        let step = step.min(self.length().0);
        let copy = &self.copies[(step / self.spacing) as usize];
        if !(copy.steps()..=step).contains(&self.trace.steps()) {
            self.trace = copy.clone();
        }
        while self.trace.steps() < step && self.trace.step() {}
    }

    /// Goes on to the next cut or table hit, or else to the end.
    pub fn go_to_saving(&mut self) {
        while self.trace.steps() < self.length().0
            && self.trace.step()
            && !matches!(self.trace.event(), Event::Cut | Event::Hit)
        {}
    }
}
