//! `plytree class`.

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use plytree_core::Error;
use plytree_core::words::{join_with, plural};
use plytree_formats::link::site_address;
use plytree_formats::roster::Roster;
use plytree_formats::submissions::{self, LinkTable};
use plytree_teach::class::files::{self, Files, Paper, Printing};
use plytree_teach::class::{DRAWN_SEEDS, HandIn, Marks, Plan, SetLinks};
use plytree_teach::course::GradebookFile;
use plytree_teach::{Method, options};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::args::{AddArgs, ClassCommand, GradeArgs, MakeArgs, NameColumns, PaperSize};
use super::{Failure, input, note};

/// More are counted, and are in the marks.
const MOST_MISSING_NAMED: usize = 20;

pub(super) fn run(command: &ClassCommand) -> Result<(), Failure> {
    match command {
        ClassCommand::Make(args) => make(args),
        ClassCommand::Add(args) => add(args),
        ClassCommand::Grade(args) => grade(args),
    }
}

fn paper(size: PaperSize) -> Paper {
    if size == PaperSize::Letter { Paper::Letter } else { Paper::A4 }
}

fn drawn_seed() -> u64 {
    // The standard library keys each hasher from the system's own randomness.
    StdRng::seed_from_u64(RandomState::new().hash_one(())).random_range(DRAWN_SEEDS).into()
}

fn roster_in(path: &Path, columns: &NameColumns) -> Result<Roster, Error> {
    let roster = Roster::read(&input::content(path)?, &columns.headings);
    let roster = roster.map_err(|refusal| Error::from(refusal).in_file(input::place_of(path)))?;
    note(&roster.summary());
    Ok(roster)
}

/// Replaces no file. Returns a sentence that says what it wrote, without its full stop.
fn write(files: Files, roster: &Roster, folder: &Path) -> Result<String, Error> {
    for sentence in &roster.notes {
        note(sentence);
    }
    fs::create_dir_all(folder).map_err(|error| input::unreadable(folder, &error))?;
    for files::File { name, content } in &files.contents {
        let path = folder.join(name);
        crate::files::write_whole(&path, content, false).map_err(|error| input::unreadable(&path, &error))?;
    }
    let names: Vec<String> = files.contents.into_iter().map(|file| file.name).collect();
    Ok(format!("Wrote {} for {}", join_with(&names, "and"), plural(roster.names.len(), "student")))
}

fn make(args: &MakeArgs) -> Result<(), Failure> {
    let site = args.site.as_deref().map(site_address).transpose()?.unwrap_or_default();
    if args.out.is_file() || fs::read_dir(&args.out).is_ok_and(|mut entries| entries.next().is_some()) {
        let cause =
            "this exists already, and nothing was written; choose a new folder, or for a late student use class add";
        return Err(Error::file(cause).at(args.out.as_path()).into());
    }
    let roster = match &args.roster {
        Some(path) => roster_in(path, &args.columns)?,
        None => Roster::numbered(args.students.unwrap_or(0), 0)?,
    };
    let seed = args.seed.unwrap_or_else(drawn_seed);
    let method = Method::of_options(&options::for_new_sheet(args.search.given.clone()))?;
    let plan = Plan { depth: args.depth, branching: args.branching, seed, method, has_chance: false };
    let printing = Printing { site: &site, title: args.title.as_deref().unwrap_or_default(), paper: paper(args.paper) };
    let written = write(files::make(&plan, &roster, &printing)?, &roster, &args.out)?;
    if site.is_empty() {
        note("With no --site, the sheets are for paper only.");
    }
    Ok(writeln!(io::stdout(), "{written}, with seed {seed}.")?)
}

fn add(args: &AddArgs) -> Result<(), Failure> {
    let set = set_in(&args.folder)?;
    let roster = match &args.roster {
        Some(path) => roster_in(path, &args.columns)?,
        None if args.names.iter().any(|name| name.trim().is_empty()) => {
            return Err(Failure::Usage("a name is empty".to_owned()));
        }
        None => Roster::typed(&args.names)?.checked()?,
    };
    for sheet in set.sheets()?.iter().filter(|sheet| roster.names.contains(&sheet.assignment.name)) {
        note(&format!(
            "\"{}\" has sheet {} already, and gets another.",
            sheet.assignment.name, sheet.assignment.student
        ));
    }
    let written = write(files::add(&set, &roster, paper(args.paper))?, &roster, &args.folder)?;
    Ok(writeln!(io::stdout(), "{written}.")?)
}

fn links_in(path: &Path) -> Result<SetLinks, Error> {
    SetLinks::of_table(LinkTable::read(&input::content(path)?)).map_err(|error| error.in_file(path))
}

/// From `links.csv`, and the late students' files such as `links-31.csv`.
fn set_in(folder: &Path) -> Result<SetLinks, Error> {
    let is_late = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        name.strip_prefix("links-").and_then(|rest| rest.strip_suffix(".csv")?.parse::<usize>().ok()).is_some()
    };
    let mut set = links_in(&folder.join("links.csv"))?;
    let entries = fs::read_dir(folder).map_err(|error| input::unreadable(folder, &error))?;
    for path in entries.flatten().map(|entry| entry.path()).filter(is_late) {
        let foreign = || Error::file("its links are of another set than those of links.csv").at(path.as_path());
        set = set.joined(&links_in(&path)?).ok_or_else(foreign)?;
    }
    Ok(set)
}

fn grade(args: &GradeArgs) -> Result<(), Failure> {
    let set = set_in(&args.folder)?;
    let gradebook = args.gradebook.file();
    gradebook.iter().try_for_each(GradebookFile::check)?;
    let mut all = Vec::new();
    for path in &args.hand_ins {
        let file = (args.hand_ins.len() > 1).then(|| path.display().to_string());
        for found in submissions::find(&input::content(path)?) {
            all.push(HandIn { file: file.clone(), found });
        }
    }
    let marks = Marks::of(&set.sheets()?, &all);
    // A closed pipe must not cost the gradebook.
    let printed = io::stdout().write_all(&files::marks_table(&marks, &set.details));
    for problem in &marks.problems {
        note(problem);
    }
    note(&format!("{} of {} handed in.", marks.handed_in(), plural(marks.rows.len(), "student")));
    match marks.missing().len() {
        0 => {}
        1..=MOST_MISSING_NAMED => note(&format!("Missing: {}.", marks.missing().join("; "))),
        count => note(&format!("Missing: the {count} whose column `right` is empty.")),
    }
    if !marks.commonest.is_empty() {
        note(&format!("The commonest mistakes: {}", marks.commonest.join(" ")));
    }
    if let Some(gradebook) = gradebook {
        gradebook.fill(&marks.earned(&set.details))?.iter().for_each(|sentence| note(sentence));
    }
    Ok(printed?)
}
