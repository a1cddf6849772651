//! The flags for a folder of programs, and those of `plytree tournament`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};
use plytree_formats::record::Seat;
use plytree_tasks::threads::thread_count;
use plytree_teach::course::{Course, USUAL_MEMORY};
use plytree_teach::tournament::{USUAL_GAMES, level_named};

use super::Subject;
use super::check::{MOST_DEPTH, time_limit};
use super::encoding::EncodingFlags;

#[derive(Args)]
#[command(next_help_heading = "A folder of programs")]
pub struct CourseFlags {
    /// Each file or folder in it is one student's program, and stands for {} in COMMAND
    #[arg(long, value_name = "DIR", requires_all = ["out", "command"])]
    each: Option<PathBuf>,
    /// The folder for the results. A run that was stopped goes on from what is there
    #[arg(long, value_name = "OUT", requires = "each")]
    out: Option<PathBuf>,
    /// A file or a folder of yours that the programs may read; once for each
    #[arg(long, value_name = "PATH", requires = "each")]
    read: Vec<PathBuf>,
    /// The most memory for one program [default: 1024]
    #[arg(long, value_name = "MIB", requires = "each", conflicts_with = "trust", value_parser = value_parser!(u32).range(16..))]
    memory: Option<u32>,
    /// How many programs run at once [default: one for each core]
    #[arg(long, value_name = "N", requires = "each", value_parser = value_parser!(u32).range(1..))]
    threads: Option<u32>,
    /// Run them with no sandbox, and so with your rights, files and network
    #[arg(long, requires = "each")]
    trust: bool,
}

impl CourseFlags {
    /// `None` without `--each`.
    pub fn course(&self, command: &[OsString]) -> Option<Course> {
        Some(Course {
            folder: self.each.clone()?,
            out: self.out.clone()?,
            command: command.to_vec(),
            is_trusted: self.trust,
            shared: self.read.clone(),
            memory: self.memory.unwrap_or(USUAL_MEMORY),
            threads: thread_count(self.threads),
        })
    }
}

#[derive(Args)]
#[command(mut_arg("each", |each| each.required(true)))]
pub struct TournamentArgs {
    #[command(flatten)]
    pub subject: Subject,
    /// The time for a move
    #[arg(long, value_name = "S", default_value = "1", value_parser = time_limit)]
    pub seconds: Duration,
    /// Levels that take part, with commas: random, tactical, level1 to level8, or perfect
    #[arg(long, value_name = "LEVELS", value_delimiter = ',', value_parser = level_named)]
    pub with: Vec<Seat>,
    /// Make it a Swiss tournament of so many rounds [default: all against all]
    #[arg(long, value_name = "N")]
    pub rounds: Option<u32>,
    /// The games of each pairing; an odd number is rounded up, so that each opening has both colours
    #[arg(long, value_name = "N", default_value_t = USUAL_GAMES, value_parser = value_parser!(u32).range(1..=1000))]
    pub games: u32,
    /// Chooses the openings, the first pairings of a Swiss, and the levels' moves
    #[arg(long, value_name = "N", default_value = "1")]
    pub seed: u64,
    /// The depth in each question to a program
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MOST_DEPTH))]
    pub depth: Option<u32>,
    /// The plytree site on which the page's games open
    #[arg(long, value_name = "URL")]
    pub site: Option<String>,
    /// The page's heading
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
    /// Give the standings in JSON
    #[arg(long)]
    pub json: bool,
    /// How to start a program. It is asked as by plytree check, and must give a move
    #[arg(index = 3, last = true, value_name = "COMMAND", required = true)]
    pub command: Vec<OsString>,
    #[command(flatten)]
    pub course: CourseFlags,
    #[command(flatten)]
    pub board: EncodingFlags,
}
