//! Short ways to run a check.

use plytree_core::Options;
use plytree_core::search::Unlimited;
use plytree_games::catalog::Kind;
use serde::de::DeserializeOwned;

use super::student::{Bug, Student};
use crate::check::{
    Cells, CheckError, CheckRequest, Fault, Goal, Mistake, Report, Sampling, Submission, Terms, Values, usual_start,
};

pub struct Function<F>(pub F);

impl<F: FnMut(&str) -> String> Submission for Function<F> {
    fn ask(&mut self, question: &str) -> Result<String, Fault> {
        Ok(self.0(question))
    }
}

/// The cases are written as the command's arguments would be.
pub fn request(arguments: &str) -> CheckRequest {
    let mut goal = Goal::Result;
    let mut values = Values::Mover;
    let mut sampling = Sampling::USUAL;
    let mut terms = Terms::USUAL;
    let mut rest = Vec::new();
    let mut words = arguments.split(' ');
    while let Some(word) = words.next() {
        match word {
            "--fastest" => goal = Goal::Fastest,
            "--depth" => goal = Goal::Depth(words.next().unwrap().parse().unwrap()),
            "--values" => values = Values::named(words.next().unwrap()).unwrap(),
            "--pruning" => terms.demands_pruning = true,
            "--cells" => terms.encoding.cells = Cells::read(words.next().unwrap()),
            "--bottom-up" => terms.encoding.is_bottom_up = true,
            "--from-zero" => terms.encoding.counts_from_zero = true,
            "--positions" => sampling.positions = words.next().unwrap().parse().unwrap(),
            "--seed" => sampling.seed = words.next().unwrap().parse().unwrap(),
            _ => rest.push(word),
        }
    }
    let source = match rest.join(" ").as_str() {
        "nim" => usual_start(Kind::Nim, Options::new()),
        "nim --take 1" => usual_start(Kind::Nim, Options::new().with("take", 1)),
        text => plytree_formats::read_game(text, &Options::new(), None).unwrap(),
    };
    CheckRequest::new(&source, Terms { goal, values, sampling, ..terms }).unwrap()
}

pub fn try_checking(arguments: &str, submission: &mut dyn Submission) -> Result<Report, CheckError> {
    request(arguments).run(submission, &mut Unlimited, &mut |_| {})
}

pub fn check(arguments: &str, submission: &mut dyn Submission) -> Report {
    try_checking(arguments, submission).unwrap_or_else(|error| panic!("{arguments}: {error}"))
}

pub fn mistake(arguments: &str, submission: &mut dyn Submission) -> Mistake {
    let report = check(arguments, submission);
    report.mistake.clone().unwrap_or_else(|| panic!("{arguments}: {report}"))
}

pub fn assert_hints(cases: &[(&str, Bug, &str)], is_guess: bool) {
    for &(arguments, bug, cause) in cases {
        let hint = mistake(arguments, &mut Student::with(bug)).hint;
        let says_so = hint.text.contains("This is a guess") == is_guess && hint.is_guess == is_guess;
        assert!(hint.text.contains(cause) && says_so, "{arguments}, {bug:?}: {hint:?}");
    }
}

pub fn field<T: DeserializeOwned>(question: &str, name: &str) -> T {
    let question: serde_json::Value = serde_json::from_str(question).unwrap();
    T::deserialize(&question[name]).unwrap()
}
