//! `plytree.trace`, and its picture.

use plytree::boards::portrait;
use plytree_core::search::Budget;
use plytree_core::tree::numbers::Number;
use plytree_core::{Error, Spelling};
use plytree_formats::Imported;
use plytree_formats::log::SearchLog;
use plytree_games::describe::Described;
use plytree_teach::options;
use plytree_teach::request::{
    BRANCHING, ChildReport, NodeValue, RandomTree, Report, RoundReport, StepReport, Summary, TraceInput, TraceOutput,
    TraceRequest, TraceResult, TraceWork,
};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::call::{Call, interrupted};
use crate::input::input_object;
use crate::log;
use crate::objects::{Fields, IntOrFloat, Object, each, of_json, of_results, word_for};
use crate::own_game::OwnGame;
use crate::picture::Page;
use crate::subject::Subject;

#[pyfunction]
pub fn trace(py: Python<'_>, mut subject: Subject) -> PyResult<Object<'_>> {
    let mut steps = Vec::new();
    let summary = Call::run(py, |call| {
        // A bad one is refused now, and not when the picture is drawn.
        Page::take_from(&mut subject.keywords)?;
        let TraceResult::Report(report) = run(subject, TraceOutput::Report, call)? else {
            unreachable!("a report was asked for");
        };
        let Report { summary, steps: all_steps } = *report;
        let mut budget = call.until_interrupted();
        steps.extend(all_steps.take_while(|_| !budget.is_spent()));
        Ok(summary)
    })?;
    trace_object(py, summary, steps)
}

#[pyfunction]
pub fn trace_svg(py: Python, mut subject: Subject) -> PyResult<String> {
    Call::run(py, |call| {
        let page = Page::take_from(&mut subject.keywords)?;
        let TraceResult::Diagram(diagram) = run(subject, TraceOutput::Picture, call)? else {
            unreachable!("a picture was asked for");
        };
        page.svg(*diagram, call)
    })
}

fn run(subject: Subject, output: TraceOutput, call: &Call) -> Result<TraceResult, Error> {
    let mut request = request(subject, call)?;
    request.output = output;
    let mut work = TraceWork::new(request)?;
    work.run(&mut call.until_interrupted()).map_err(interrupted)?;
    work.finish()
}

fn request(mut subject: Subject, call: &Call) -> Result<TraceRequest, Error> {
    let has_tree_or_game = !subject.game.is_empty();
    let is_log = subject.game == SearchLog::NAME;
    let log = is_log.then(|| log::read(&mut subject, call)).transpose()?;
    let game = subject.take_game();
    let keywords = &mut subject.keywords;
    let search = keywords.take_options(options::ALL.iter().map(|option| option.name).chain([BRANCHING]));
    let step = keywords.take("step", "a whole number")?;
    let random = keywords.take_with("random", "three whole numbers, such as (3, 2, 1)", RandomTree::read)?;
    keywords.finish("trace")?;

    let input = match random {
        Some(_) if has_tree_or_game => return Err(Error::rules("give either a tree or random=, not both")),
        Some(random) => TraceInput::random(random, &search)?,
        None if let Some(log) = log => TraceInput::read(Imported::Log(log), &search, portrait)?,
        None if let Some(positions) = subject.own => {
            game.rules.allow_only("a game of your own", &[])?;
            let own = OwnGame::new(positions, call.raised.clone());
            TraceInput::of_program(own.position(), own.summary())
        }
        None if has_tree_or_game => {
            TraceInput::read(game.read_tree_or_game(&subject.position, &search, call)?, &search, portrait)?
        }
        None => return Err(Error::rules("give a tree such as [[3, 5], [2, 9]], or a game")),
    };
    let mut request = TraceRequest::new(input, &search)?;
    for option in &request.unused_options {
        let algorithm = request.method.algorithm.option_value;
        call.note(format!("{} makes no difference to {algorithm}", Spelling::Keyword.of(option.name)));
    }
    request.step = step;
    Ok(request)
}

fn number(number: Number) -> IntOrFloat {
    IntOrFloat(number.to_f64())
}

/// A number, a list of them, or `None`.
fn value_object(py: Python<'_>, value: Option<NodeValue>) -> PyResult<Object<'_>> {
    match value {
        Some(NodeValue::ForMax(value)) => number(value).into_pyobject(py),
        Some(NodeValue::ForEachPlayer(values)) => {
            let numbers: Vec<IntOrFloat> = values.into_iter().map(number).collect();
            numbers.into_pyobject(py)
        }
        None => py.None().into_bound_py_any(py),
    }
}

fn trace_object(py: Python<'_>, summary: Summary, steps: Vec<StepReport>) -> PyResult<Object<'_>> {
    let iterations = summary.iterations.map(|rounds| each(rounds, |round| iteration_object(py, round))).transpose()?;
    let children = summary.children.map(|children| each(children, |child| child_object(py, child))).transpose()?;
    let step_class = of_results(py, "Step")?;
    Fields::new(py)
        .with("value", value_object(py, summary.value)?)?
        .with("best", summary.best)?
        .with("line", summary.line)?
        .with("steps", each(steps, |step| step_object(&step_class, step))?)?
        .with("read", summary.read)?
        .with("pruned", summary.pruned)?
        .with("fraction", summary.fraction)?
        .with("estimate", summary.estimate)?
        .with("iterations", iterations)?
        .with("children", children)?
        .with("exploration", summary.exploration.map(number))?
        .with("exact", summary.exact.flatten().map(number))?
        .with("first", summary.first.flatten().map(|first| of_json(py, "wrong_step", &first)).transpose()?)?
        .with("input", input_object(py, summary.input)?)?
        .make("Trace")
}

/// There may be millions, so its fields go by their order in the class, which is several times as fast as by name.
fn step_object<'py>(class: &Object<'py>, step: StepReport) -> PyResult<Object<'py>> {
    let py = class.py();
    let fields = [
        step.step.into_bound_py_any(py)?,
        word_for(step.kind).into_bound_py_any(py)?,
        step.node.into_bound_py_any(py)?,
        step.player.into_bound_py_any(py)?,
        value_object(py, step.value)?,
        step.bound.map(word_for).into_bound_py_any(py)?,
        step.text.into_bound_py_any(py)?,
        step.leaf.into_bound_py_any(py)?,
        step.alpha.map(number).into_bound_py_any(py)?,
        step.beta.map(number).into_bound_py_any(py)?,
        step.depth.into_bound_py_any(py)?,
        step.visits.into_bound_py_any(py)?,
        step.mean.flatten().map(number).into_bound_py_any(py)?,
        step.result.map(number).into_bound_py_any(py)?,
    ];
    class.call1(PyTuple::new(py, fields)?)
}

fn iteration_object(py: Python<'_>, round: RoundReport) -> PyResult<Object<'_>> {
    Fields::new(py)
        .with("depth", round.depth)?
        .with("value", number(round.value))?
        .with("best", round.best)?
        .with("leaves", round.leaves)?
        .with("unordered_leaves", round.unordered_leaves)?
        .make("Iteration")
}

fn child_object(py: Python<'_>, child: ChildReport) -> PyResult<Object<'_>> {
    Fields::new(py).with("visits", child.visits)?.with("mean", child.mean.map(number))?.make("Child")
}
