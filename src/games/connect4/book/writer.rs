//! Generates a book. The book so far is all the state that it needs to go on.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::code::Code;
use super::{Book, plan};
use crate::games::connect4::Discs;
use crate::games::connect4::solver::Workshop;

const MOST_BYTES: usize = 1 << 20;
/// The chance of being asked for that a position needs in the first round. Each round lowers it.
const FIRST_CHANCE: f64 = 4e-5;
const CHANCE_PER_ROUND: f64 = 0.7;
/// A pass with fewer positions ends its round: planning another would take longer than solving it.
const SHORTEST_PASS: usize = 200;

/// A position that takes fewer nodes with no help at all is not worth its bytes. Early ones lie close
/// together, so they take few bytes, and every search of an earlier position meets them.
fn fewest_nodes(discs: &Discs) -> u64 {
    if discs.all.count_ones() < 10 { 4_000 } else { 100_000 }
}

pub struct Progress {
    pub round: u32,
    /// Of the positions of this pass.
    pub done: usize,
    pub wanted: usize,
    pub nodes: u64,
}

pub struct Writer {
    workshop: Workshop,
    dear: BTreeMap<Code, i32>,
    cheap: FxHashMap<Code, i32>,
    nodes: u64,
}

impl Writer {
    pub fn new(so_far: Option<&Book>, memory: usize) -> Writer {
        let dear: BTreeMap<Code, i32> = so_far.into_iter().flat_map(Book::entries).collect();
        let workshop = Workshop::new(memory);
        dear.iter().for_each(|(code, &points)| workshop.learn(&code.discs(), points));
        Writer { workshop, dear, cheap: FxHashMap::default(), nodes: 0 }
    }

    pub fn book(&self) -> Book {
        Book::from_entries(&self.dear)
    }

    /// Works through the rounds, until the book is full or `go_on` says no. That is asked at least ten times a second.
    pub fn run(&mut self, rounds: u32, threads: usize, go_on: &mut dyn FnMut(&Writer, Progress) -> bool) {
        for round in 1..=rounds {
            loop {
                // Each pass tells where skilled play goes next.
                let known = |code: Code| self.dear.get(&code).or_else(|| self.cheap.get(&code)).copied();
                let mut wanted = plan::wanted(FIRST_CHANCE * CHANCE_PER_ROUND.powi(round as i32 - 1), known);
                wanted.retain(|&code| known(code).is_none());
                if !self.solve_all(round, &wanted, threads, go_on) {
                    return;
                }
                if wanted.len() < SHORTEST_PASS {
                    break;
                }
            }
        }
    }

    fn solve_all(
        &mut self,
        round: u32,
        wanted: &[Code],
        threads: usize,
        go_on: &mut dyn FnMut(&Writer, Progress) -> bool,
    ) -> bool {
        let (workshop, waiting) = (self.workshop.clone(), Mutex::new(wanted.iter().copied()));
        let (sender, results) = mpsc::channel();
        std::thread::scope(|scope| {
            for sender in std::iter::repeat_n(sender, threads) {
                let (workshop, waiting) = (&workshop, &waiting);
                scope.spawn(move || {
                    let (next, solve) = (|| waiting.lock().ok()?.next(), workshop.worker());
                    while let Some(code) = next() {
                        let Some(proof) = solve(&code.discs(), fewest_nodes(&code.discs())) else { break };
                        _ = sender.send((code, proof));
                    }
                });
            }
            let (mut done, mut room) = (0, 0);
            let is_finished = loop {
                match results.recv_timeout(Duration::from_millis(100)) {
                    Ok((code, proof)) => {
                        (done, self.nodes) = (done + 1, self.nodes + proof.nodes);
                        if !proof.is_dear {
                            self.cheap.insert(code, proof.points);
                            continue;
                        }
                        // An entry adds at most 8 bytes, and moves the ends of the blocks after it.
                        if room == 0 {
                            room = (MOST_BYTES - MOST_BYTES / 256).saturating_sub(self.book().bytes().len()) / 8;
                        }
                        let Some(less) = room.checked_sub(1) else { break false };
                        room = less;
                        self.dear.insert(code, proof.points);
                    }
                    Err(RecvTimeoutError::Disconnected) => break true,
                    Err(RecvTimeoutError::Timeout) => {}
                }
                if !go_on(self, Progress { round, done, wanted: wanted.len(), nodes: self.nodes }) {
                    break false;
                }
            };
            if !is_finished {
                workshop.close();
            }
            is_finished
        })
    }
}
