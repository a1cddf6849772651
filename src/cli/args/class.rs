//! The flags of `plytree class`.

use std::path::PathBuf;

use clap::{Args, Subcommand, ValueEnum};
use plytree_teach::course::GradebookFile;

use super::search::ClassSearchFlags;

#[derive(Subcommand)]
pub enum ClassCommand {
    /// Write a worksheet, an answer sheet and a link for each student, each with a tree of their own
    #[command(after_help = "Example: plytree class make --students 30 --site https://example.org/plytree/ --out week3")]
    Make(Box<MakeArgs>),
    /// Write sheets for late students, beside those of a set
    #[command(after_help = "Example: plytree class add week3 \"Ada Quill\"")]
    Add(AddArgs),
    /// Mark the links that the students have handed in, and print the marks as CSV
    #[command(after_help = "Example: plytree class grade week3 responses.csv")]
    Grade(GradeArgs),
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum PaperSize {
    A4,
    Letter,
}

#[derive(Args)]
pub struct NameColumns {
    /// The heading of the roster's column with the names; once for each part of a name [default: a heading such as "Name"]
    #[arg(long = "name-column", value_name = "NAME")]
    pub headings: Vec<String>,
}

#[derive(Args)]
pub struct MakeArgs {
    /// A list of names, or a CSV with a name column; - is standard input
    #[arg(long, value_name = "FILE", required_unless_present = "students", conflicts_with = "students")]
    pub roster: Option<PathBuf>,
    #[command(flatten)]
    pub columns: NameColumns,
    /// In place of a roster: so many numbered students
    #[arg(long, value_name = "N", conflicts_with = "headings")]
    pub students: Option<usize>,
    /// The same seed gives the same trees [default: a new one, which is printed on the answers]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// The plytree site that the links open [default: none, so the sheets are for paper only]
    #[arg(long, value_name = "URL")]
    pub site: Option<String>,
    /// The course, the exercise and its date, on each sheet
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
    /// A new or empty folder for the files
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// The levels below each tree's root
    #[arg(long, value_name = "N", default_value_t = 3)]
    pub depth: u32,
    /// The children of each inner node
    #[arg(long, value_name = "N", default_value_t = 3)]
    pub branching: u32,
    /// The size of the pages
    #[arg(long, ignore_case = true, default_value = "a4")]
    pub paper: PaperSize,
    #[command(flatten)]
    pub search: ClassSearchFlags,
}

#[derive(Args)]
pub struct AddArgs {
    /// The folder that `class make` wrote
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// Each student's name, in quotes
    #[arg(value_name = "NAME", required_unless_present = "roster", conflicts_with_all = ["roster", "headings"])]
    pub names: Vec<String>,
    /// In place of names: a roster of the late students only; - is standard input
    #[arg(long, value_name = "FILE")]
    pub roster: Option<PathBuf>,
    #[command(flatten)]
    pub columns: NameColumns,
    /// The size of the pages
    #[arg(long, ignore_case = true, default_value = "a4")]
    pub paper: PaperSize,
}

#[derive(Args)]
pub struct GradeArgs {
    /// The folder that `class make` wrote
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// Any texts, mails or CSV files that have the hand-in links in them; - is standard input
    #[arg(value_name = "HANDINS", required = true)]
    pub hand_ins: Vec<PathBuf>,
    #[command(flatten)]
    pub gradebook: GradebookFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Gradebook")]
pub struct GradebookFlags {
    /// An export of Canvas, Moodle or Blackboard. It is written again with the marks in it, ready to import
    #[arg(long, value_name = "FILE", requires = "column")]
    gradebook: Option<PathBuf>,
    /// The heading of the column to fill in, or to add
    #[arg(long, value_name = "NAME", requires = "gradebook")]
    column: Option<String>,
    /// What full marks are worth [default: what the gradebook says of that column]
    #[arg(long, value_name = "N", requires = "gradebook")]
    points: Option<f64>,
}

impl GradebookFlags {
    pub fn file(&self) -> Option<GradebookFile> {
        Some(GradebookFile { path: self.gradebook.clone()?, column: self.column.clone()?, points: self.points })
    }
}
