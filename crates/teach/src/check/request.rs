//! What a check is asked to do.

use plytree_core::{Error, Options};
use plytree_formats::ImportedGame;
use plytree_games::catalog::{AnyGame, AnyState, Kind, Listed, Visitor};

use super::board::Board;
use super::encoding::Encoding;

/// The numbers that one option may have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub option: &'static str,
    pub least: u32,
    pub most: u32,
}

pub const DEPTHS: Bounds = Bounds { option: "depth", least: 1, most: 100 };
pub const POSITIONS: Bounds = Bounds { option: "positions", least: 1, most: 100_000 };
pub const NODES: Bounds = Bounds { option: "nodes", least: 100, most: 10_000_000 };

impl Bounds {
    pub fn allows(self, number: u32) -> bool {
        (self.least..=self.most).contains(&number)
    }
}

/// What a right answer must achieve.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goal {
    /// Win, draw or loss.
    Result,
    /// And for a move, the soonest win or the latest loss, or else the best margin.
    Fastest,
    /// The very number of minimax to this depth, over the submission's own evaluation.
    Depth(u32),
}

impl Goal {
    pub fn depth(self) -> Option<u32> {
        match self {
            Goal::Depth(depth) => Some(depth),
            Goal::Result | Goal::Fastest => None,
        }
    }
}

/// Whom the submission's values are for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Values {
    /// The player to move.
    Mover,
    /// The first player, whoever is to move.
    First,
    Second,
    /// The player to move in the position that is being checked, at a leaf too.
    Root,
}

impl Values {
    pub const WORDS: [&str; 4] = ["mover", "first", "second", "root"];

    pub fn named(word: &str) -> Option<Values> {
        let place = Values::WORDS.iter().position(|known| known.eq_ignore_ascii_case(word))?;
        Some([Values::Mover, Values::First, Values::Second, Values::Root][place])
    }
}

/// How positions are chosen in a game that has too many to ask them all.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sampling {
    pub positions: u32,
    /// The most nodes in the complete tree of each. A goal with a depth has no use for it.
    pub nodes: u32,
    pub seed: u64,
}

impl Sampling {
    pub const USUAL: Sampling = Sampling { positions: 200, nodes: 20_000, seed: 1 };
}

#[derive(Clone, Debug)]
pub struct CheckRequest {
    pub game: AnyGame,
    /// It is asked, and so are the positions below it.
    pub start: AnyState,
    pub terms: Terms,
}

/// How a check goes, whatever its game.
#[derive(Clone, Debug)]
pub struct Terms {
    pub goal: Goal,
    pub values: Values,
    pub sampling: Sampling,
    pub encoding: Encoding,
    /// Each answer must have a log, and its cuts must be alpha-beta's.
    pub demands_pruning: bool,
}

impl CheckRequest {
    /// From the position where `source` ends.
    pub fn new(source: &ImportedGame, terms: Terms) -> Result<CheckRequest, Error> {
        source.kind.visit(Read { source, terms })
    }
}

impl Terms {
    pub const USUAL: Terms = Terms {
        goal: Goal::Result,
        values: Values::Mover,
        sampling: Sampling::USUAL,
        encoding: Encoding::OWN,
        demands_pruning: false,
    };

    /// The first bounds that it breaks.
    pub(super) fn broken_bounds(&self) -> Option<Bounds> {
        if self.goal.depth().is_some_and(|depth| !DEPTHS.allows(depth)) {
            Some(DEPTHS)
        } else if !POSITIONS.allows(self.sampling.positions) {
            Some(POSITIONS)
        } else if !NODES.allows(self.sampling.nodes) {
            Some(NODES)
        } else {
            None
        }
    }
}

/// Where a check begins if it is given no position. A game with no one start begins where its puzzles do.
pub fn usual_start(kind: Kind, rules: Options) -> ImportedGame {
    let rules = (kind.info().for_puzzles)(rules);
    ImportedGame::typed(kind, rules, "")
}

struct Read<'a> {
    source: &'a ImportedGame,
    terms: Terms,
}

impl Visitor for Read<'_> {
    type Output = Result<CheckRequest, Error>;

    fn visit<G: Listed>(self) -> Self::Output {
        let record = self.source.record::<G>()?;
        self.terms.encoding.check(&Board::of(record.game(), record.state()))?;
        Ok(CheckRequest {
            game: record.game().clone().any(),
            start: record.game().any_state(record.state().clone()),
            terms: self.terms,
        })
    }
}
