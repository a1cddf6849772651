//! Generates a book. The book so far is all the state that it needs to go on.

mod plan;

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use plytree_games::connect4::book::code::Code;
use plytree_games::connect4::{Book, SharedSolver};
use rustc_hash::FxHashMap;

/// Each round lowers the chance of being asked for that a position needs.
const CHANCE_PER_ROUND: f64 = 0.7;
/// A pass with fewer positions ends its round: planning another would take longer than solving it.
const SHORTEST_PASS: usize = 200;

/// What a volume is for.
struct Aim {
    /// With the volume before it.
    most_bytes: usize,
    first_chance: f64,
    plan: fn(f64, &plan::Known) -> Vec<Code>,
    /// By a position's discs, the nodes that it must take with no help at all to be worth its bytes.
    fewest_nodes: fn(u32) -> u64,
}

const GAMES: Aim = Aim {
    most_bytes: 1 << 20,
    first_chance: 4e-5,
    plan: plan::for_games,
    // Early positions lie close together, so they take few bytes, and every search of an earlier one meets them.
    fewest_nodes: |discs| if discs < 10 { 4_000 } else { 100_000 },
};

const OPENINGS: Aim = Aim {
    most_bytes: 4 << 20,
    first_chance: 4e-6,
    plan: |least, _| plan::for_openings(least),
    fewest_nodes: |_| 4_000,
};

pub struct Progress {
    pub round: u32,
    /// Of the positions of this pass.
    pub done: usize,
    pub wanted: usize,
    pub nodes: u64,
}

pub struct Writer {
    aim: Aim,
    solver: SharedSolver,
    dear: BTreeMap<Code, i32>,
    /// The cheap positions, and those of the volume before.
    left_out: FxHashMap<Code, i32>,
    nodes: u64,
}

impl Writer {
    /// It writes a first volume for games, or one of openings `beyond` another.
    pub fn new(so_far: Option<&Book>, beyond: Option<&Book>, memory: usize) -> Writer {
        let aim = beyond
            .map_or(GAMES, |first| Aim { most_bytes: OPENINGS.most_bytes.saturating_sub(first.size()), ..OPENINGS });
        let left_out: FxHashMap<Code, i32> = beyond.into_iter().flat_map(Book::entries).collect();
        let dear: BTreeMap<Code, i32> =
            so_far.into_iter().flat_map(Book::entries).filter(|(code, _)| !left_out.contains_key(code)).collect();
        let solver = SharedSolver::new(memory);
        for (code, &points) in dear.iter().chain(&left_out) {
            solver.learn(&code.discs(), points);
        }
        Writer { aim, solver, dear, left_out, nodes: 0 }
    }

    pub fn book(&self) -> Book {
        Book::from_entries(&self.dear)
    }

    /// Works through the rounds, until the book is full or `go_on` says no. That is asked at least ten times a second.
    pub fn run(&mut self, rounds: u32, threads: usize, go_on: &mut dyn FnMut(&Writer, Progress) -> bool) {
        for round in 1..=rounds {
            loop {
                // Each pass tells where skilled play goes next.
                let known = |code: Code| self.dear.get(&code).or_else(|| self.left_out.get(&code)).copied();
                let mut wanted =
                    (self.aim.plan)(self.aim.first_chance * CHANCE_PER_ROUND.powi(round as i32 - 1), &known);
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
        let solver = self.solver.clone();
        let waiting = Mutex::new(wanted.iter().copied());
        let Aim { most_bytes, fewest_nodes, .. } = self.aim;
        let (sender, results) = mpsc::channel();
        std::thread::scope(|scope| {
            for sender in std::iter::repeat_n(sender, threads) {
                let solver = &solver;
                let waiting = &waiting;
                scope.spawn(move || {
                    let next = || waiting.lock().ok()?.next();
                    let solve = solver.worker();
                    while let Some(code) = next() {
                        let Some(proof) = solve(&code.discs(), fewest_nodes(code.disc_count())) else {
                            break;
                        };
                        _ = sender.send((code, proof));
                    }
                });
            }
            let mut done = 0;
            let mut room = 0;
            let is_finished = loop {
                match results.recv_timeout(Duration::from_millis(100)) {
                    Ok((code, proof)) => {
                        done += 1;
                        self.nodes += proof.nodes;
                        if !proof.is_dear {
                            self.left_out.insert(code, proof.points);
                            continue;
                        }
                        // An entry adds at most 8 bytes, and moves the ends of the blocks after it.
                        if room == 0 {
                            room = (most_bytes - most_bytes / 256).saturating_sub(self.book().size()) / 8;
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
                solver.close();
            }
            is_finished
        })
    }
}
