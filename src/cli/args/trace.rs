//! The flags of `plytree trace`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use plytree_core::Options;
use plytree_teach::options;
use plytree_teach::request::{BRANCHING, RandomTree};

use super::search::TraceSearchFlags;
use super::{Format, PageArgs, Subject};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Sheet {
    Work,
    Answers,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    Only(u64),
    All,
}

#[derive(Args)]
#[command(mut_arg("game", |game| game.value_name("TREE|GAME").help("A tree such as \"[[3,5],[2,9]]\", a game's name, or a link")))]
pub struct TraceArgs {
    #[command(flatten)]
    pub subject: Subject,
    /// Go through your own search, from its log; - is standard input
    #[arg(long, value_name = "PATH", conflicts_with_all = ["game", "file", "random", "sheet"])]
    pub log: Option<PathBuf>,
    /// Make up a tree
    #[arg(long, value_name = "DEPTH,BRANCHING,SEED", value_parser = random_tree, conflicts_with_all = ["game", "file"])]
    pub random: Option<RandomTree>,
    /// Make a tree of a flat list of leaves, with so many children to each node
    #[arg(long, value_name = "N", conflicts_with = "random")]
    pub branching: Option<String>,
    #[command(flatten)]
    pub search: TraceSearchFlags,
    /// How to print it [default: text]
    #[arg(long, ignore_case = true, conflicts_with = "json")]
    pub format: Option<Format>,
    /// Answer in JSON
    #[arg(long)]
    pub json: bool,
    /// Only this step; 0 is before the first. With all, a PDF has a page for each [default: all of them, and in a picture a log's first wrong step or the last]
    #[arg(long, value_name = "N|all", value_parser = step)]
    pub step: Option<Step>,
    /// Draw the quiz's worksheet or its answers
    #[arg(long, ignore_case = true, conflicts_with = "step")]
    pub sheet: Option<Sheet>,
    #[command(flatten)]
    pub page: PageArgs,
}

impl TraceArgs {
    /// Those of the search, and the branching.
    pub fn options(&self) -> Options {
        let mut search = self.search.given.clone();
        if self.sheet.is_some() {
            search = options::for_new_sheet(search);
        }
        match &self.branching {
            Some(branching) => search.with(BRANCHING, branching),
            None => search,
        }
    }
}

fn step(text: &str) -> Result<Step, String> {
    if text.eq_ignore_ascii_case("all") {
        Ok(Step::All)
    } else {
        text.parse().map(Step::Only).map_err(|_| "give a step's number, or all".to_owned())
    }
}

fn random_tree(text: &str) -> Result<RandomTree, String> {
    RandomTree::read(text).ok_or_else(|| "give three whole numbers, such as 3,2,1".to_owned())
}
