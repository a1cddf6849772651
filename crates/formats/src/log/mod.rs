//! The log that a program writes of its own search: a line as each node is entered, and one as it returns.
//!
//! `lines.rs` reads it as `docs/search-log.md` describes it, and `packed.rs` has its notation in saves and links.

mod imported;
mod lines;
mod packed;

use std::ops::Range;

use plytree_core::tree::numbers::Kind;
use plytree_core::words::{grouped, is_code};
use plytree_core::{Error, Place};

pub use imported::ImportedLog;
pub(crate) use lines::SEARCHED_BYTES;
pub use lines::is_meant;

pub const MOST_CALLS: usize = 4_000_000;
pub const DEEPEST: usize = 300;
/// In bytes, of a log that is held whole. One that is read as a stream has no such limit.
pub(crate) const LARGEST_TEXT: usize = 128 << 20;
/// In bytes. A whole board fits, so that two positions are still told apart.
const LONGEST_LABEL: usize = 200;

/// What a log says of a node's legal moves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Moves {
    #[default]
    Unknown,
    Counted(u32),
    /// It went through its whole loop.
    AllTried,
    /// It left its loop before the end, and nobody counted the rest.
    CutShort,
}

/// One call of the search. Its numbers are as the program wrote them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Call {
    pub player: Option<Kind>,
    pub alpha: Option<f64>,
    pub beta: Option<f64>,
    pub moves: Moves,
    /// Of a chance node's child.
    pub probability: Option<f64>,
    pub value: f64,
    /// The call below it whose move it returned.
    pub chosen: Option<u32>,
    /// It does something that a log cannot show, so it is taken as it is.
    pub is_unchecked: bool,
    /// Where it is entered in the file.
    pub line: Option<u32>,
    label: Range<u32>,
    /// The index after the last call below it.
    end: u32,
}

impl Call {
    /// One bound alone says too little to judge by.
    pub fn has_window(&self) -> bool {
        self.alpha.is_some() && self.beta.is_some()
    }
}

/// Calls are known by their indices, which are in the order of entering.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SearchLog {
    calls: Vec<Call>,
    labels: String,
}

impl SearchLog {
    /// What saves and links call it, in the place of a game's name.
    pub const NAME: &str = "log";

    pub fn calls(&self) -> &[Call] {
        &self.calls
    }

    pub fn label(&self, call: usize) -> &str {
        let Range { start, end } = self.calls[call].label;
        &self.labels[start as usize..end as usize]
    }

    pub fn roots(&self) -> impl Iterator<Item = usize> + Clone {
        self.siblings(0..self.calls.len())
    }

    /// It has several searches, or leaves out the loop at the root.
    pub fn has_several_roots(&self) -> bool {
        self.roots().nth(1).is_some()
    }

    pub fn children(&self, call: usize) -> impl Iterator<Item = usize> + Clone {
        self.siblings(self.below(call))
    }

    /// All the calls that were made while this one ran.
    pub fn below(&self, call: usize) -> Range<usize> {
        call + 1..self.calls[call].end as usize
    }

    pub fn is_leaf(&self, call: usize) -> bool {
        self.below(call).is_empty()
    }

    /// It names no player, so each node's numbers are its own.
    pub fn is_negamax(&self) -> bool {
        self.calls.iter().all(|call| call.player.is_none())
    }

    /// For a log that is in no file.
    pub fn forget_lines(&mut self) {
        for call in &mut self.calls {
            call.line = None;
        }
    }

    fn siblings(&self, calls: Range<usize>) -> impl Iterator<Item = usize> + Clone {
        let within = move |call: usize| (call < calls.end).then_some(call);
        std::iter::successors(within(calls.start), move |&call| within(self.calls[call].end as usize))
    }
}

/// Keeps a log whole while it is read.
#[derive(Default)]
struct Builder {
    log: SearchLog,
    /// From the root down.
    open: Vec<usize>,
}

impl Builder {
    fn enter(&mut self, label: &str, call: Call) -> Result<(), Error> {
        if self.log.calls.len() == MOST_CALLS {
            return Err(Error::file(format!("a log has at most {} nodes", grouped(MOST_CALLS))));
        }
        if self.open.len() > DEEPEST {
            let cause = format!("a log has at most {DEEPEST} levels; see that every way out of a node logs its return");
            return Err(Error::file(cause));
        }
        let labels = &mut self.log.labels;
        let start = labels.len() as u32;
        let kept = &label[..label.floor_char_boundary(LONGEST_LABEL)];
        labels.extend(kept.trim().chars().map(|sign| if is_code(sign) { ' ' } else { sign }));
        self.open.push(self.log.calls.len());
        self.log.calls.push(Call { label: start..labels.len() as u32, ..call });
        Ok(())
    }

    /// Gives the index of the call that returns.
    fn leave(&mut self) -> Result<usize, Error> {
        let cause = "this returns, but no node is open; log each call once as it begins, and once as it returns";
        let call = self.open.pop().ok_or_else(|| Error::file(cause))?;
        self.log.calls[call].end = self.log.calls.len() as u32;
        Ok(call)
    }

    fn finish(self) -> Result<SearchLog, Error> {
        let log = self.log;
        if let Some(&call) = self.open.last() {
            let cause = "the log ends before this node returns; it was cut short, or one of the search's returns \
                         writes no \"return\"";
            return Err(refusal(&log.calls[call], cause));
        }
        let lacks_player = |&call: &usize| log.calls[call].player.is_none() && !log.is_leaf(call);
        if !log.is_negamax()
            && let Some(call) = (0..log.calls.len()).find(lacks_player)
        {
            let cause = "this node has no \"player\", and others have one; give it for all, or in negamax for none";
            return Err(refusal(&log.calls[call], cause));
        }
        Ok(log)
    }
}

fn refusal(call: &Call, cause: &str) -> Error {
    match call.line {
        Some(line) => Error::file(cause).at(Place::Line(line as usize)),
        None => Error::file(cause),
    }
}
