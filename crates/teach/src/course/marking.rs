//! `check --each`: the same check for every program of a folder, with a table of marks and a report for each student.

use std::sync::Arc;
use std::time::Duration;

use nanoserde::{DeJson, SerJson};
use plytree_core::search::Budget;
use plytree_core::words::{capitalised, plural};
use plytree_core::{Error, Notation, Spelling};
use plytree_formats::roster::Identity;
use plytree_formats::roster::gradebook::Earned;

use super::journal::{Journal, Key};
use super::misfits::Fitting;
use super::parallel::{self, Line};
use super::{Course, GradebookFile, Launcher, Progress, at, write};
use crate::check::{CheckError, CheckRequest, FaultKind, Plan, Program, TreeCheck, json};
use crate::table;

const MARKS: &str = "marks.csv";
const REPORTS: &str = "reports";
/// The `fault` of a program that was right in a check that any program would have passed.
const INCONCLUSIVE: &str = "inconclusive";

/// What every program is asked.
pub enum Exam {
    Game(Box<CheckRequest>),
    Trees(Box<TreeCheck>),
}

pub struct Marking {
    pub course: Course,
    pub exam: Exam,
    /// For each answer.
    pub time_limit: Duration,
    pub gradebook: Option<GradebookFile>,
    /// Of the options that an error advises.
    pub spelling: Spelling,
}

/// The schema of `--json`.
#[derive(Debug, SerJson)]
pub struct MarkingResult {
    pub marks: Vec<ProgramMark>,
}

#[derive(Clone, Debug, SerJson, DeJson)]
#[nserde(serialize_none_as_null)]
pub struct ProgramMark {
    pub name: String,
    pub passed: bool,
    pub checked: usize,
    pub wrong: usize,
    /// Its kind.
    pub fault: Option<String>,
    /// The student's report.
    pub text: String,
}

impl ProgramMark {
    fn has_fault(&self, kind: FaultKind) -> bool {
        self.fault.as_deref() == Some(kind.name())
    }

    fn is_silent(&self) -> bool {
        self.fault.is_some() && self.checked == 1
    }

    /// Full marks or none: a program that does not search is right in many positions too.
    fn earned(&self) -> Earned {
        let is_marked = self.fault.as_deref() != Some(INCONCLUSIVE) && !self.has_fault(FaultKind::NotStarted);
        Earned { student: Identity::of_submission(&self.name), share: is_marked.then_some(self.passed.into()) }
    }
}

/// An exam whose positions have been chosen, once for all.
enum Prepared<'a> {
    Game(&'a CheckRequest, Plan),
    Trees(&'a TreeCheck),
}

impl Prepared<'_> {
    fn mark(&self, name: String, program: &mut Program, budget: &mut dyn Budget) -> Result<ProgramMark, CheckError> {
        let mark = |passed, checked, wrong, fault: Option<json::Fault>, text| ProgramMark {
            name,
            passed,
            checked,
            wrong,
            fault: fault.map(|fault| fault.kind),
            text,
        };
        Ok(match self {
            Prepared::Game(request, plan) => {
                let report = request.run_plan(plan, program, budget)?;
                let fields = json::Report::of(&report);
                mark(report.is_all_right(), fields.checked, fields.wrong, fields.fault, fields.text)
            }
            Prepared::Trees(check) => {
                let report = check.run(program, budget)?;
                let fields = report.to_json();
                mark(report.is_all_right(), fields.checked, fields.wrong, fields.fault, fields.text)
            }
        })
    }
}

impl Marking {
    /// After it is stopped or killed, the same marking goes on from there.
    pub fn run(&self, budget: &mut dyn Budget, show: &mut dyn FnMut(Progress)) -> Result<MarkingResult, Error> {
        self.gradebook.iter().try_for_each(GradebookFile::check)?;
        let launcher = Launcher::new(&self.course, self.gradebook.as_ref().map(|gradebook| gradebook.path.as_path()))?;
        launcher.gathered_files().map(Progress::Note).into_iter().for_each(&mut *show);
        let exam = match &self.exam {
            Exam::Game(request) => {
                Prepared::Game(request, request.plan(budget).map_err(|error| error.with_advice(self.spelling))?)
            }
            Exam::Trees(check) => Prepared::Trees(check),
        };
        let mut journal = Journal::<ProgramMark>::open(&self.course.out, "check.journal", &[MARKS, REPORTS])?;
        let settings = self.key().and_key(launcher.key);
        let keys: Vec<Key> =
            (0..launcher.entries.len()).map(|entry| settings.and_key(launcher.key_of(entry))).collect();
        let waiting: Vec<usize> = (0..keys.len()).filter(|&entry| journal.get(keys[entry]).is_none()).collect();

        let mut count = keys.len() - waiting.len();
        if count > 0 {
            show(Progress::Note(format!(
                "Kept the marks of {} from an earlier run.",
                plural(count, "unchanged program")
            )));
        }
        show(Progress::Done { count, of: keys.len() });
        let work = |&entry: &usize, line: &Line<(usize, ProgramMark)>| {
            line.send((entry, self.mark(&exam, &launcher, entry, &mut || line.is_stopped())?));
            Ok(())
        };
        parallel::run(&waiting, self.course.threads, work, budget, |(entry, mark)| {
            count += 1;
            show(Progress::Done { count, of: keys.len() });
            journal.add(keys[entry], mark)
        })?;

        let mut marks: Vec<ProgramMark> = keys.iter().filter_map(|&key| journal.get(key).cloned()).collect();
        excuse_misfits(&mut marks, &launcher);
        self.write(&marks)?;
        // A failure may be that of a library that the teacher has yet to install.
        journal.keep_only(|mark| mark.passed)?;
        self.enter(&marks, &launcher)?.into_iter().map(Progress::Note).for_each(show);
        Ok(MarkingResult { marks })
    }

    /// Into the gradebook, if there is one. Returns what the teacher should be told.
    fn enter(&self, marks: &[ProgramMark], launcher: &Launcher) -> Result<Vec<String>, Error> {
        let mut notes = Vec::new();
        if marks.len() > 1 && marks.iter().all(ProgramMark::is_silent) {
            notes.push("No program gave an answer, so the command may be at fault. See any report.".to_owned());
            if launcher.entries.iter().all(|entry| entry.parts[0].path.is_dir()) {
                notes.push("Each student has a folder, so name the file in it, as in: python3 solver.py".to_owned());
            }
            notes.extend(self.gradebook.iter().map(|_| "The gradebook is left as it was.".to_owned()));
        } else if let Some(gradebook) = &self.gradebook {
            let doubt = |mark: &ProgramMark| match mark.text.lines().next() {
                Some(why) if mark.has_fault(FaultKind::NotStarted) => format!("Not entered: \"{}\". {why}", mark.name),
                _ => format!("\"{}\" gave no answer at all, and earns 0. See its report.", mark.name),
            };
            notes.extend(marks.iter().filter(|mark| mark.is_silent()).map(doubt));
            notes.extend(gradebook.fill(&marks.iter().map(ProgramMark::earned).collect::<Vec<Earned>>())?);
        }
        Ok(notes)
    }

    /// Another release may check more strictly, so it need not find these marks.
    fn key(&self) -> Key {
        let exam = match &self.exam {
            Exam::Game(request) => {
                format!("{:?} {:?}", request.game.write_setup(&request.start), (request.game.name(), &request.terms))
            }
            Exam::Trees(check) => format!("{check:?}"),
        };
        Key::default().and(env!("CARGO_PKG_VERSION")).and(exam).and(format!("{:?}", self.time_limit))
    }

    fn mark(
        &self,
        exam: &Prepared,
        launcher: &Arc<Launcher>,
        entry: usize,
        budget: &mut dyn Budget,
    ) -> Result<ProgramMark, Error> {
        let name = &launcher.entries[entry].name;
        let unchecked = |fault: &str, wrong: usize, why: String| ProgramMark {
            name: name.clone(),
            passed: false,
            checked: wrong,
            wrong,
            fault: Some(fault.to_owned()),
            text: why + "\n",
        };
        let mut program = match launcher.start(entry, self.time_limit)? {
            Ok(program) => program,
            Err(fault) => return Ok(unchecked(fault.kind.name(), 1, fault.message)),
        };
        match exam.mark(name.clone(), &mut program, budget) {
            Ok(mark) => Ok(mark),
            Err(error @ (CheckError::Inconclusive { .. } | CheckError::TooFewResults { .. })) => {
                let why = error.with_advice(self.spelling).spelled(self.spelling);
                Ok(unchecked(INCONCLUSIVE, 0, format!("{}.", capitalised(&why))))
            }
            Err(error) => Err(error.with_advice(self.spelling)),
        }
    }

    fn write(&self, marks: &[ProgramMark]) -> Result<(), Error> {
        let reports = self.course.out.join(REPORTS);
        std::fs::create_dir_all(&reports).map_err(at(&reports))?;
        for mark in marks {
            write(&reports.join(format!("{}.txt", mark.name)), mark.text.as_bytes())?;
        }
        let row = |mark: &ProgramMark| {
            let fault = mark.fault.clone().unwrap_or_default();
            vec![mark.name.clone(), mark.passed.to_string(), mark.checked.to_string(), mark.wrong.to_string(), fault]
        };
        let table = table::write(["name", "passed", "checked", "wrong", "fault"], marks.iter().map(row));
        write(&self.course.out.join(MARKS), &table)
    }
}

/// `marks` are by entry.
fn excuse_misfits(marks: &mut [ProgramMark], launcher: &Launcher) {
    let answering = launcher.entries.iter().zip(&*marks).filter(|(_, mark)| !mark.is_silent()).map(|(entry, _)| entry);
    let Some(fitting) = Fitting::of(&launcher.command, &answering.collect::<Vec<_>>()) else { return };
    for (entry, mark) in launcher.entries.iter().zip(marks) {
        let has_ended = mark.has_fault(FaultKind::Crashed) || mark.has_fault(FaultKind::Ended);
        if mark.is_silent()
            && has_ended
            && let Some(misfit) = fitting.misfit(entry)
        {
            mark.fault = Some(FaultKind::NotStarted.name().to_owned());
            mark.text = format!("The command does not fit this work: {misfit}.\n\n{}", mark.text);
        }
    }
}
