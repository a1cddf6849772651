//! `plytree.check`.

use nanoserde::SerJson;
use plytree_core::{Error, Spelling};
use plytree_formats::{ImportedGame, InputReport, Notes};
use plytree_games::describe::Described;
use plytree_teach::check::json::{self, Number};
use plytree_teach::check::{
    Cells, CheckRequest, Checked, Encoding, Fault, FaultKind, Goal, Sampling, Submission, Terms, TreeCheck, Values,
    WrittenMove, usual_start,
};
use plytree_teach::options;
use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::call::Call;
use crate::input::input_object;
use crate::keywords::Keywords;
use crate::objects::{Fields, IntOrFloat, Object, of_json};
use crate::own_game::OwnGame;
use crate::subject::{GameText, Subject};

const WHOLE_NUMBER: &str = "a whole number";

/// `answer` speaks the protocol of a program: it takes a question's line, and returns the answer's.
#[pyfunction]
pub fn check(py: Python<'_>, mut subject: Subject, answer: Py<PyAny>) -> PyResult<Object<'_>> {
    let (report, input) = Call::run(py, |call| {
        let game = subject.take_game();
        let terms = take_terms(&mut subject.keywords)?;
        subject.keywords.finish("check")?;
        let function = &mut Function { answer: &answer, call };
        let budget = &mut || call.is_interrupted();
        let checked;
        let input;
        if let Some(positions) = subject.own {
            game.rules.allow_only("a game of your own", &[])?;
            let game = OwnGame::new(positions, call.raised.clone());
            terms.encoding.check(&game.board(&game.start()))?;
            input = InputReport::new(game.summary(), &Notes::default());
            checked = terms.run(&game, &game.start(), function, budget, &mut |_| {});
        } else {
            let source = start_of(game, &subject.position, call)?;
            input = source.report()?;
            checked = CheckRequest::new(&source, terms)?.run(function, budget, &mut |_| {});
        }
        let report = checked.map_err(|error| error.with_advice(Spelling::Keyword))?;
        Ok((json::Report::of(&report), input))
    })?;
    check_object(py, report, input)
}

/// Python makes its result from the JSON.
#[pyfunction]
pub fn check_trees(py: Python, mut subject: Subject, answer: Py<PyAny>) -> PyResult<String> {
    Call::run(py, |call| {
        let function = &mut Function { answer: &answer, call };
        let checked = take_tree_check(&mut subject.keywords)?.run(function, &mut || call.is_interrupted());
        Ok(checked.map_err(|error| error.with_advice(Spelling::Keyword))?.to_json().serialize_json())
    })
}

pub fn start_of(game: GameText, position: &str, call: &Call) -> Result<ImportedGame, Error> {
    match game.kind {
        Some(kind) if game.is_only_rules() && position.is_empty() => Ok(usual_start(kind, game.rules)),
        _ => game.read(position, call),
    }
}

/// It refuses any keyword that is left.
pub fn take_tree_check(keywords: &mut Keywords) -> Result<TreeCheck, Error> {
    let given = keywords.take_options([options::ALGORITHM.name, options::CONVENTION.name].into_iter());
    let sampling = take_sampling(keywords, None)?;
    keywords.finish("a check of trees")?;
    TreeCheck::new(&given, sampling)
}

pub fn take_encoding(keywords: &mut Keywords) -> Result<Encoding, Error> {
    Ok(Encoding {
        cells: keywords.take_with("cells", Cells::EXPECTED, Cells::read)?,
        is_bottom_up: keywords.take_switch("bottom_up")?,
        counts_from_zero: keywords.take_switch("from_zero")?,
    })
}

pub fn take_terms(keywords: &mut Keywords) -> Result<Terms, Error> {
    let goal = take_goal(keywords)?;
    let values = keywords.take_with("values", "\"mover\", \"first\", \"second\" or \"root\"", Values::named)?;
    let nodes = keywords.take("nodes", WHOLE_NUMBER)?;
    if nodes.is_some() && goal.depth().is_some() {
        return Err(Error::rules("give either nodes= or depth=, not both"));
    }
    Ok(Terms {
        goal,
        values: values.unwrap_or(Terms::USUAL.values),
        sampling: take_sampling(keywords, nodes)?,
        encoding: take_encoding(keywords)?,
        demands_pruning: keywords.take_switch("pruning")?,
    })
}

fn take_goal(keywords: &mut Keywords) -> Result<Goal, Error> {
    let is_fastest = keywords.take_switch("fastest")? | keywords.take_switch("best")?;
    match keywords.take("depth", WHOLE_NUMBER)? {
        Some(_) if is_fastest => Err(Error::rules("give depth= without fastest= or best=")),
        Some(depth) => Ok(Goal::Depth(depth)),
        None if is_fastest => Ok(Goal::Fastest),
        None => Ok(Goal::Result),
    }
}

fn take_sampling(keywords: &mut Keywords, nodes: Option<u32>) -> Result<Sampling, Error> {
    Ok(Sampling {
        positions: keywords.take("positions", WHOLE_NUMBER)?.unwrap_or(Sampling::USUAL.positions),
        nodes: nodes.unwrap_or(Sampling::USUAL.nodes),
        seed: keywords.take("seed", WHOLE_NUMBER)?.unwrap_or(Sampling::USUAL.seed),
    })
}

struct Function<'a> {
    answer: &'a Py<PyAny>,
    call: &'a Call,
}

impl Function<'_> {
    fn answer(&self, py: Python, question: &str) -> PyResult<String> {
        self.answer.call1(py, (question,))?.extract(py)
    }
}

impl Submission for Function<'_> {
    fn ask(&mut self, question: &str) -> Result<String, Fault> {
        Python::attach(|py| self.answer(py, question)).map_err(|error| {
            self.call.raised.keep(error);
            FaultKind::Crashed.because("The function raised an exception.")
        })
    }

    fn try_asking(&mut self, question: &str) -> Option<String> {
        Python::attach(|py| match self.answer(py, question) {
            Ok(answer) => Some(answer),
            Err(error) => {
                // Ctrl+C is no `Exception`.
                if !error.is_instance_of::<PyException>(py) {
                    self.call.raised.keep(error);
                }
                None
            }
        })
    }
}

fn number(Number(value): Number) -> IntOrFloat {
    IntOrFloat(value)
}

fn check_object(py: Python<'_>, report: json::Report, input: InputReport) -> PyResult<Object<'_>> {
    let first = report.first.map(|first| mistake_object(py, first)).transpose()?;
    let fault = report.fault.map(|fault| fault_object(py, fault)).transpose()?;
    Fields::new(py)
        .with("checked", report.checked)?
        .with("wrong", report.wrong)?
        .with("first", first)?
        .with("fault", fault)?
        .with("log", report.log.map(|log| of_json(py, "wrong_log", &log)).transpose()?)?
        .with("sampled", report.sampled)?
        .with("slow_wins", report.slow_wins)?
        .with("text", report.text)?
        .with("input", input_object(py, input)?)?
        .make("Check")
}

fn mistake_object(py: Python<'_>, first: json::First) -> PyResult<Object<'_>> {
    let got = first.got.map(|got| got_fields(py, got)).transpose()?;
    let want = first.want.map(|want| want_fields(py, want)).transpose()?;
    Fields::new(py)
        .with("position", first.position)?
        .with("got", got)?
        .with("want", want)?
        .with("hint", first.hint)?
        .with("guess", first.guess)?
        .with("why", first.why)?
        .with("link", first.link)?
        .make("Mistake")
}

fn got_fields(py: Python<'_>, got: json::Got) -> PyResult<Bound<'_, PyDict>> {
    let fields = match got.mv {
        Some(WrittenMove::Name(name)) => Fields::new(py).with("move", name)?,
        Some(WrittenMove::Cell { row, column }) => Fields::new(py).with("move", [row, column])?,
        None => Fields::new(py),
    };
    Ok(fields.with_some("value", got.value.map(number))?.dict)
}

fn want_fields(py: Python<'_>, want: json::Want) -> PyResult<Bound<'_, PyDict>> {
    let fields = Fields::new(py)
        .with_some("move", want.mv)?
        .with_some("value", want.value.map(number))?
        .with_some("above", want.above.map(number))?
        .with_some("below", want.below.map(number))?
        .with("moves", want.moves)?;
    Ok(fields.dict)
}

fn fault_object(py: Python<'_>, fault: json::Fault) -> PyResult<Object<'_>> {
    Fields::new(py)
        .with("kind", fault.kind)?
        .with("message", fault.message)?
        .with("position", fault.position)?
        .with("link", fault.link)?
        .with("stderr", fault.stderr)?
        .make("Fault")
}
