//! `plytree.review`.

use plytree_core::Error;
use plytree_formats::{ImportedGame, InputReport};
use plytree_games::catalog::{Listed, Visitor};
use plytree_tasks::review::{BeforeAndAfter, Review, ReviewRequest, ReviewResult, ReviewedMove, WrittenReason};
use pyo3::prelude::*;

use crate::call::{Call, clock, interrupted};
use crate::input::input_object;
use crate::keywords::Limits;
use crate::objects::{Fields, Object, each, word_for};
use crate::subject::Subject;

#[pyfunction]
pub fn review(py: Python<'_>, mut subject: Subject) -> PyResult<Object<'_>> {
    let (result, input) = Call::run(py, |call| {
        let game = subject.take_game();
        let limits = subject.keywords.take_search_limits()?;
        subject.keywords.finish("review")?;
        if game.is_only_rules() && subject.position.is_empty() {
            return Err(Error::rules("give the moves of the game, or the Path of its record"));
        }
        let source = game.read(&subject.position, call)?;
        source.kind.visit(RunReview { source: &source, limits, call })
    })?;
    Fields::new(py)
        .with("moves", each(result.moves, |remark| remark_object(py, remark))?)?
        .with("key_move", result.key_move)?
        .with("input", input_object(py, input)?)?
        .make("Review")
}

struct RunReview<'a> {
    source: &'a ImportedGame,
    limits: Limits,
    call: &'a Call,
}

impl Visitor for RunReview<'_> {
    type Output = Result<(ReviewResult, InputReport), Error>;

    fn visit<G: Listed>(self) -> Self::Output {
        let RunReview { source, limits, call } = self;
        let mut record = source.record::<G>()?;
        // A save may stand in the middle of its game.
        while record.redo() {}
        let mut solver = record.game().solver(&limits.resources);
        let line = record.line();
        let input = InputReport::of_line(&line, &source.notes);
        let mut review = Review::new(ReviewRequest { line, seconds: limits.seconds });
        review.run(&mut *solver, &mut call.until_interrupted(), &clock).map_err(interrupted)?;
        Ok((review.result(), input))
    }
}

fn remark_object(py: Python<'_>, remark: ReviewedMove) -> PyResult<Object<'_>> {
    let reason = remark.reason.map(|reason| reason_object(py, reason)).transpose()?;
    let estimate = remark.estimate.map(|numbers| numbers_object(py, "Estimate", numbers)).transpose()?;
    let margin = remark.margin.map(|numbers| numbers_object(py, "Margin", numbers)).transpose()?;
    Fields::new(py)
        .with("move", remark.mv)?
        .with("before", remark.before.name())?
        .with("after", remark.after.name())?
        .with("best", remark.best)?
        .with("why", remark.why)?
        .with("reason", reason)?
        .with("estimate", estimate)?
        .with("margin", margin)?
        .make("Remark")
}

fn reason_object(py: Python<'_>, reason: WrittenReason) -> PyResult<Object<'_>> {
    Fields::new(py)
        .with("kind", word_for(reason.kind))?
        .with("line", reason.line)?
        .with("cells", reason.cells)?
        .with("text", reason.text)?
        .make("Reason")
}

fn numbers_object<'py>(py: Python<'py>, class: &'static str, numbers: BeforeAndAfter) -> PyResult<Object<'py>> {
    Fields::new(py).with("before", numbers.before)?.with("after", numbers.after)?.make(class)
}
