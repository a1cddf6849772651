//! Narrows the bounds on a position by one search after another, and grows the tables between them.

use std::sync::Arc;

use plytree_core::search::{Budget, Stop};

use super::book::Chapter;
use super::endings::Endings;
use super::lookahead::Lookahead;
use super::network::PER_SEED;
use super::search::{Entry, Search};
use crate::kalah::sowing::{Pits, Sowing};
use crate::margins::table::Table;

/// The endings grow by so many positions for each node that is searched, which keeps their time below the search's.
const ENDINGS_PER_NODE: u64 = 12;
/// Working out so many takes as long as the search does between two questions to its budget.
const ENDINGS_PER_QUESTION: usize = 256;

pub struct Prover {
    sowing: Sowing,
    pub chapter: Option<Arc<Chapter>>,
    uses_openings: bool,
    endings: Endings,
    table: Table<Entry>,
    pub nodes: u64,
}

impl Prover {
    /// Half the bytes are for the endings.
    pub fn new(sowing: Sowing, chapter: Option<Arc<Chapter>>, uses_openings: bool, bytes: usize) -> Prover {
        let endings = Endings::new(sowing, bytes / 2);
        Prover { sowing, chapter, uses_openings, endings, table: Table::new(bytes / 2), nodes: 0 }
    }

    pub fn lookahead(&self) -> Lookahead<'_> {
        Lookahead { sowing: self.sowing, network: self.chapter.as_ref().map(|chapter| &chapter.network), nodes: 0 }
    }

    /// Where to begin with an unfinished position: nothing is proven, and the guess is that of a short look.
    pub fn begin(&mut self, pits: Pits) -> Proof {
        self.table.grow_older(self.nodes);
        let (lead, best) = self.lookahead().best(pits, 2);
        let guess = (PER_SEED * (pits.seeds() + 1) + lead) / (2 * PER_SEED);
        Proof { least: 0, most: pits.seeds(), guess, best }
    }

    /// Goes on until the gain is proven, or is proven to be outside `wanted`.
    pub fn narrow(
        &mut self,
        pits: Pits,
        proof: &mut Proof,
        wanted: (i32, i32),
        budget: &mut dyn Budget,
    ) -> Result<(), Stop> {
        while proof.least < proof.most && proof.least < wanted.1 && proof.most > wanted.0 {
            let most_nodes = self.grow_tables(pits.seeds(), budget)? - self.nodes;
            let mut search = Search {
                lookahead: self.lookahead(),
                book: self.chapter.as_deref().filter(|_| self.uses_openings),
                endings: &self.endings,
                table: &self.table,
                budget,
                nodes: 0,
                most_nodes,
                is_spent: false,
            };
            let goal = proof.guess.clamp(proof.least.max(wanted.0) + 1, proof.most.min(wanted.1));
            let found = search.reaches(pits, pits.seeds(), goal);
            let Search { nodes, is_spent, .. } = search;
            self.nodes += nodes;
            match found {
                Some((gain, best)) if gain >= goal => *proof = Proof { least: gain, guess: gain, best, ..*proof },
                Some((gain, _)) => *proof = Proof { most: gain, guess: gain, ..*proof },
                None if is_spent => return Err(Stop::Budget),
                None => {}
            }
        }
        Ok(())
    }

    /// Returns the count of nodes at which one of them should grow again.
    fn grow_tables(&mut self, seeds: i32, budget: &mut dyn Budget) -> Result<u64, Stop> {
        let table_due = self.table.grow_for(self.nodes);
        while let Some(size) = self.endings.next_size().filter(|_| self.endings.seeds + 1 < seeds) {
            let due = size as u64 / ENDINGS_PER_NODE;
            if due > self.nodes {
                return Ok(due.min(table_due));
            }
            if (0..self.endings.grow() / ENDINGS_PER_QUESTION).any(|_| budget.is_spent()) {
                return Err(Stop::Budget);
            }
        }
        Ok(table_due)
    }
}

/// How many of the seeds in play the mover gets.
#[derive(Clone, Copy, Debug)]
pub struct Proof {
    pub least: i32,
    pub most: i32,
    guess: i32,
    /// It gets at least `least`.
    pub best: u8,
}
