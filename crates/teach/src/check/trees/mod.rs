//! `check tree`: asks small trees of numbers, and holds a program's value and the leaves that it read to a right search.

mod asked;
mod convention;
mod flawed;
mod hint;
mod report;
mod shrink;
#[cfg(test)]
mod tests;

use plytree_core::search::Budget;
use plytree_core::{Error, ErrorKind, Options};

use asked::{Asked, TreeAnswer};
use convention::Convention;
pub use report::{TreeFirst, TreeJson, TreeReport, TreeValues};

use super::error::CheckError;
use super::fault_report::FaultReport;
use super::request::{POSITIONS, Sampling};
use super::submission::{FaultKind, Submission};
use crate::{ALPHA_BETA, EXPECTIMINIMAX, MINIMAX, Method, options};

/// So many of the smallest wrong trees are shrunk, since each may stop at another size.
const SHRUNK: usize = 6;

#[derive(Clone, Copy, Debug)]
pub struct TreeCheck {
    method: Method,
    demands_convention: bool,
    /// Its `positions` are the trees.
    pub sampling: Sampling,
}

/// A tree that has been answered.
#[derive(Clone)]
struct Case {
    asked: Asked,
    answer: TreeAnswer,
}

/// Puts the trees to a submission, until its first fault.
struct Asker<'a> {
    submission: &'a mut dyn Submission,
    budget: &'a mut dyn Budget,
    needs_leaves: bool,
    fault: Option<FaultReport>,
    is_stopped: bool,
}

impl Asker<'_> {
    fn ask(&mut self, asked: Asked) -> Option<Case> {
        self.is_stopped |= self.budget.is_spent();
        if self.fault.is_some() || self.is_stopped {
            return None;
        }
        let line = self.submission.ask(&asked.question());
        match line.and_then(|line| TreeAnswer::read(&line, &asked, self.needs_leaves)) {
            Ok(answer) => Some(Case { asked, answer }),
            Err(fault) => {
                self.fault = Some(FaultReport::at(fault, asked.shown(), self.submission));
                None
            }
        }
    }
}

impl TreeCheck {
    /// `given` may have the options `algorithm` and `convention`.
    pub fn new(given: &Options, sampling: Sampling) -> Result<TreeCheck, Error> {
        let method = Method::of_options(given)?;
        if ![&ALPHA_BETA, &MINIMAX, &EXPECTIMINIMAX].contains(&method.algorithm) {
            let after = " is alphabeta, minimax or expectiminimax here; negamax with α and β is alphabeta";
            return Err(Error::about_option(ErrorKind::Rules, "", options::ALGORITHM.name, after));
        }
        let demands_convention = given.get(options::CONVENTION.name).is_some();
        if demands_convention && method.algorithm != &ALPHA_BETA {
            return Err(Error::about_option(ErrorKind::Rules, "", options::CONVENTION.name, " is for alphabeta"));
        }
        Ok(TreeCheck { method, demands_convention, sampling })
    }

    fn prunes(&self) -> bool {
        self.method.algorithm == &ALPHA_BETA
    }

    /// `budget` is asked before each question, and stops it for good.
    pub fn run(&self, submission: &mut dyn Submission, budget: &mut dyn Budget) -> Result<TreeReport, CheckError> {
        if !POSITIONS.allows(self.sampling.positions) {
            return Err(CheckError::OutOfRange(POSITIONS));
        }
        // Step 1. Ask the trees, the smallest first.
        let trees = asked::choose(self.sampling, self.method.algorithm == &EXPECTIMINIMAX);
        let planned = trees.len();
        let mut asker = Asker { submission, budget, needs_leaves: self.prunes(), fault: None, is_stopped: false };
        let mut cases: Vec<Case> = trees.into_iter().map_while(|asked| asker.ask(asked)).collect();

        // Step 2. Find the convention that it keeps to, or else its bug and the convention that it was meant to have.
        let allowed = Convention::all(self.method, self.demands_convention);
        let wrong_by = |convention: &Convention| cases.iter().filter(|case| !convention.allows(case)).count();
        let kept = allowed.iter().copied().find(|convention| cases.iter().all(|case| convention.allows(case)));
        let shown = allowed.iter().copied().filter(|convention| convention.half_hard.is_none());
        let nearest = kept.or_else(|| shown.min_by_key(wrong_by)).expect("there is a convention");
        let cause = (wrong_by(&nearest) > 0).then(|| hint::find(&cases, nearest, &allowed));
        let convention = cause.as_ref().map_or(nearest, |cause| cause.convention);
        let mut wrong = wrong_by(&convention);

        // Step 3. Shrink a failure. One that no convention allows leaves no doubt.
        let is_always_wrong = |case: &Case| !allowed.iter().any(|convention| convention.allows(case));
        let is_wrong_by_its_own = |case: &Case| !convention.allows(case);
        let is_wrong: &dyn Fn(&Case) -> bool =
            if cases.iter().any(is_always_wrong) { &is_always_wrong } else { &is_wrong_by_its_own };
        let failures = cases.iter().filter(|case| is_wrong(case)).take(SHRUNK);
        let shrunk = failures.map(|case| shrink::smallest(case.clone(), &mut asker, is_wrong));
        let smallest = shrunk.min_by_key(|case| shrink::size(&case.asked));
        let mut smallest = smallest.map(|case| shrink::in_tens(case, &mut asker, is_wrong));

        // Step 4. Let the program end, and sum up.
        if asker.is_stopped {
            return Err(CheckError::Stopped);
        }
        if asker.fault.is_none()
            && let Err(fault) = asker.submission.finish()
        {
            asker.fault = Some(FaultReport::at(fault, cases[0].asked.shown(), asker.submission));
        }
        if asker.fault.as_ref().is_some_and(|fault| fault.kind == FaultKind::ExtraAnswers) {
            // Nothing says which answer was to which question.
            cases.clear();
            smallest = None;
            wrong = 0;
        }
        if wrong == 0 && asker.fault.is_none() && self.prunes() && !cases.iter().any(Case::has_cut) {
            return Err(CheckError::Inconclusive { answered: cases.len(), is_sampled: true });
        }
        let mistake = smallest.zip(cause).map(|(case, cause)| report::mistake(&case, convention, cause.hint));
        Ok(TreeReport { convention, planned, answered: cases.len(), wrong, mistake, fault: asker.fault })
    }
}

impl Case {
    fn has_cut(&self) -> bool {
        self.answer.read.as_ref().is_some_and(|read| read.len() < self.asked.leaves().len())
    }
}
