//! Makes Kalah's book. Under each rule for the capture it trains the network, and then proves the openings.
//!
//! A piece of the journal is a byte for the rule, a byte that says whether it has a network or openings, and then those.

mod network;
mod openings;

use std::collections::BTreeMap;
use std::sync::Arc;

use openings::Openings;
use plytree_core::Error;
use plytree_core::words::grouped;
use plytree_games::kalah::solver::FEWEST_BOOK_SEEDS;
use plytree_games::kalah::solver::book::{Book, Chapter, Opening};
use plytree_games::kalah::solver::network::{Network, PITS};
use plytree_games::kalah::sowing::{Pits, Sowing};

use crate::training::{Recipe, Step, Training};

pub const RECIPE: Recipe = Recipe { game: "kalah", begin };

const NETWORK_ROUNDS: f64 = 500.0;
const ALL_SEEDS: i32 = 48;
const OPENINGS_PER_STEP: usize = 20;
const MEMORY: usize = 4000 << 20;

const NETWORK: u8 = 0;
const OPENINGS: u8 = 1;

#[derive(Default)]
struct Draft {
    network: Option<Network>,
    proven: BTreeMap<Pits, Opening>,
}

struct BookMaking {
    scale: f64,
    drafts: [Draft; 2],
    /// The rule that is being worked on.
    rule: usize,
    openings: Option<Openings>,
}

fn begin(journal: &[&[u8]], scale: f64) -> Result<Box<dyn Training>, Error> {
    let mut drafts: [Draft; 2] = Default::default();
    for piece in journal {
        match **piece {
            [rule @ 0..2, NETWORK, ref bytes @ ..] if bytes.len() == 2 * Network::WEIGHTS => {
                drafts[usize::from(rule)].network =
                    Some(Network::new(bytes.as_chunks().0.iter().copied().map(i16::from_le_bytes)));
            }
            [rule @ 0..2, OPENINGS, ref bytes @ ..] => {
                let openings = bytes.as_chunks().0.iter().map(Opening::from_bytes);
                drafts[usize::from(rule)].proven.extend(openings.map(|opening| (opening.pits, opening)));
            }
            _ => return Err(Error::file("it has a piece that is no part of a book of Kalah")),
        }
    }
    Ok(Box::new(BookMaking { scale, drafts, rule: 0, openings: None }))
}

impl Training for BookMaking {
    fn step(&mut self, _threads: usize) -> Option<Step> {
        let draft = self.drafts.get_mut(self.rule)?;
        let sowing = Sowing::new(PITS, self.rule == 1);
        let rule = ["Without the empty capture", "With the empty capture"][self.rule];
        let Some(network) = &draft.network else {
            let network = draft.network.insert(network::train(sowing, (NETWORK_ROUNDS * self.scale).ceil() as usize));
            let weights = network.weights().iter().flat_map(|weight| weight.to_le_bytes());
            let journal = [self.rule as u8, NETWORK].into_iter().chain(weights).collect();
            return Some(Step { journal, report: format!("{rule}: trained the network.") });
        };
        let fewest_seeds = ALL_SEEDS + 1 - (f64::from(ALL_SEEDS + 1 - FEWEST_BOOK_SEEDS) * self.scale) as i32;
        let openings = self
            .openings
            .get_or_insert_with(|| Openings::new(sowing, network.clone(), draft.proven.clone(), fewest_seeds, MEMORY));
        let found: Vec<Opening> = std::iter::from_fn(|| openings.prove_next()).take(OPENINGS_PER_STEP).collect();
        draft.proven.extend(found.iter().map(|&opening| (opening.pits, opening)));
        let mut journal = vec![self.rule as u8, OPENINGS];
        journal.extend(found.iter().flat_map(|opening| opening.to_bytes()));
        let seeds = found.last().map_or(fewest_seeds, |opening| opening.pits.seeds());
        let report = format!("{rule}: {} openings, down to {seeds} seeds in play.", grouped(draft.proven.len()));
        if found.len() < OPENINGS_PER_STEP {
            self.rule += 1;
            self.openings = None;
        }
        Some(Step { journal, report })
    }

    fn product(&self) -> Vec<u8> {
        let chapter = |draft: &Draft| {
            let network = draft.network.clone().unwrap_or_else(|| Network::new(std::iter::empty()));
            Arc::new(Chapter { network, openings: draft.proven.values().copied().collect() })
        };
        Book(self.drafts.each_ref().map(chapter)).to_bytes()
    }
}
