//! Work for a thread or a Web Worker that shares nothing with the window: what is asked as plain data, the engine that
//! runs it, and each scene's searches, which file the answers.

mod class;
mod conversion;
mod engine;
mod plain;
mod search;
mod searches;
mod work;

pub use class::{ClassFinding, ClassOrder, ClassSearch, GradebookOrder, MarkColumn};
pub use conversion::{Conversion, Expecting, ImportedSave, Offered};
pub use engine::Engine;
use nanoserde::{DeJson, SerJson};
pub use plain::{Bytes, PlainOptions, PlainSave};
use plytree_core::search::Estimate;
use plytree_tasks::knowledge::AnalysisResult;
use plytree_tasks::reason::Reason;
pub use search::{Search, Tally, Task};
pub use searches::Searches;

pub type JobId = u32;

#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
pub enum Request {
    Search { id: JobId, search: Search },
    Convert { id: JobId, conversion: Conversion },
    Cancel(JobId),
}

#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
pub enum Finding {
    Analysis(AnalysisResult),
    /// What the wider search has proven, if anything.
    Proof(Option<AnalysisResult>),
    Count(Tally),
    /// The chosen move, by its index in the list of moves.
    Move {
        index: usize,
    },
    /// Its moves are indices too.
    Reason(Option<Reason<usize>>),
    /// That of the player to move.
    Estimate(Option<Estimate>),
    /// The indices of the moves that lead to it, if one was found.
    Puzzle {
        line: Option<Vec<usize>>,
    },
    Imported(ImportedSave),
    /// The games of a file that has several.
    Collection(Vec<Offered>),
    File {
        content: Bytes,
        warnings: Vec<String>,
    },
    Class(ClassFinding),
    Failed(String),
}

#[derive(Clone, Debug, PartialEq, SerJson, DeJson)]
pub struct Answer {
    pub id: JobId,
    /// No more answers follow for this job.
    pub is_last: bool,
    pub finding: Finding,
}

/// Numbers new jobs, and holds the requests until the app sends them.
#[derive(Debug, Default)]
pub struct Outbox {
    last_id: JobId,
    last_rules: Option<PlainOptions>,
    pub requests: Vec<Request>,
}

impl Outbox {
    pub fn search(&mut self, mut search: Search) -> JobId {
        if search.rules == self.last_rules {
            search.rules = None;
        } else {
            self.last_rules.clone_from(&search.rules);
        }
        self.last_id += 1;
        self.requests.push(Request::Search { id: self.last_id, search });
        self.last_id
    }

    pub fn convert(&mut self, conversion: Conversion) -> JobId {
        self.last_id += 1;
        self.requests.push(Request::Convert { id: self.last_id, conversion });
        self.last_id
    }
}

/// The jobs that were started and have neither ended nor been cancelled.
#[derive(Debug, Default)]
pub struct Unanswered(Vec<JobId>);

impl Unanswered {
    pub fn note_request(&mut self, request: &Request) {
        match request {
            Request::Search { id, .. } | Request::Convert { id, .. } => self.0.push(*id),
            Request::Cancel(cancelled) => self.0.retain(|id| id != cancelled),
        }
    }

    pub fn note_answer(&mut self, answer: &Answer) {
        if answer.is_last {
            self.0.retain(|&id| id != answer.id);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
