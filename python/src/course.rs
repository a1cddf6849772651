//! `plytree.check_each` and `plytree.tournament`. Python makes their results from the JSON.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use nanoserde::SerJson;
use plytree_core::tree::numbers::NumberTree;
use plytree_core::{Error, Spelling};
use plytree_formats::link::site_address;
use plytree_tasks::threads::thread_count;
use plytree_teach::check::{CheckRequest, Terms};
use plytree_teach::course::{Course, Exam, GradebookFile, Marking, Progress, USUAL_MEMORY};
use plytree_teach::tournament::{Tournament, USUAL_GAMES, level_named};
use pyo3::prelude::*;

use crate::call::Call;
use crate::check::{start_of, take_encoding, take_terms, take_tree_check};
use crate::keywords::Keywords;
use crate::subject::Subject;

/// The `Programs` of `_course.py`.
#[derive(FromPyObject)]
pub struct Programs {
    each: PathBuf,
    out: PathBuf,
    command: Vec<OsString>,
    read: Vec<PathBuf>,
}

fn take_course(programs: Programs, keywords: &mut Keywords) -> Result<Course, Error> {
    Ok(Course {
        folder: programs.each,
        out: programs.out,
        command: programs.command,
        is_trusted: keywords.take_switch("trust")?,
        shared: programs.read,
        memory: keywords.take_at_least("memory", 16)?.unwrap_or(USUAL_MEMORY),
        threads: thread_count(keywords.take_at_least("threads", 1)?),
    })
}

fn take_seconds(keywords: &mut Keywords, usual: f64) -> Result<Duration, Error> {
    let read = |text: &str| text.parse().ok().filter(|&seconds: &f64| seconds > 0.0 && seconds <= 86_400.0);
    Ok(Duration::from_secs_f64(keywords.take_with("seconds", "a number such as 10 or 0.5", read)?.unwrap_or(usual)))
}

fn take_gradebook(keywords: &mut Keywords) -> Result<Option<GradebookFile>, Error> {
    let Some(path) = keywords.take("gradebook", "a path")? else { return Ok(None) };
    let column = keywords.take("column", "a heading")?.ok_or_else(|| Error::rules("gradebook= needs column="))?;
    Ok(Some(GradebookFile { path, column, points: keywords.take("points", "a number")? }))
}

fn note(call: &Call, progress: Progress) {
    if let Progress::Note(sentence) = progress {
        call.note(sentence);
    }
}

#[pyfunction]
pub fn check_each(py: Python, mut subject: Subject, programs: Programs) -> PyResult<String> {
    Call::run(py, |call| {
        let course = take_course(programs, &mut subject.keywords)?;
        let time_limit = take_seconds(&mut subject.keywords, 10.0)?;
        let gradebook = take_gradebook(&mut subject.keywords)?;
        let exam = if subject.game.eq_ignore_ascii_case(NumberTree::NAME) {
            Exam::Trees(Box::new(take_tree_check(&mut subject.keywords)?))
        } else {
            let game = subject.take_game();
            let terms = take_terms(&mut subject.keywords)?;
            subject.keywords.finish("check_each")?;
            Exam::Game(Box::new(CheckRequest::new(&start_of(game, &subject.position, call)?, terms)?))
        };
        let marking = Marking { course, exam, time_limit, gradebook, spelling: Spelling::Keyword };
        Ok(marking.run(&mut || call.is_interrupted(), &mut |progress| note(call, progress))?.serialize_json())
    })
}

#[pyfunction]
pub fn tournament(py: Python, mut subject: Subject, programs: Programs) -> PyResult<String> {
    Call::run(py, |call| {
        let game = subject.take_game();
        let terms = Terms { encoding: take_encoding(&mut subject.keywords)?, ..Terms::USUAL };
        let CheckRequest { game, start, terms } = CheckRequest::new(&start_of(game, &subject.position, call)?, terms)?;
        let keywords = &mut subject.keywords;
        let read_levels = |text: &str| text.split_terminator(',').map(|name| level_named(name).ok()).collect();
        let site: Option<String> = keywords.take("site", "an address")?;
        let tournament = Tournament {
            course: take_course(programs, keywords)?,
            game,
            start,
            encoding: terms.encoding,
            depth: keywords.take_at_least("depth", 1)?,
            move_time: take_seconds(keywords, 1.0)?,
            levels: keywords
                .take_with("levels", "some of random, tactical, level1 to level8 and perfect", read_levels)?
                .unwrap_or_default(),
            rounds: keywords.take_at_least("rounds", 1)?,
            games: keywords.take_at_least("games", 1)?.unwrap_or(USUAL_GAMES),
            seed: keywords.take("seed", "a whole number")?.unwrap_or(1),
            site: site.as_deref().map(site_address).transpose()?.unwrap_or_default(),
            title: keywords.take("title", "a text")?,
        };
        keywords.finish("tournament")?;
        Ok(tournament.run(&mut || call.is_interrupted(), &mut |progress| note(call, progress))?.serialize_json())
    })
}
