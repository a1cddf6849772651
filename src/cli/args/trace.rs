//! The flags of `plytree trace`.

use clap::{Args, ValueEnum};
use plytree_core::Options;

use super::search::SearchArgs;
use super::{Format, PageArgs, Subject, depth, given};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Sheet {
    Work,
    Answers,
}

#[derive(Args)]
#[command(mut_arg("game", |game| game.value_name("TREE|GAME").help("A tree such as \"[[3,5],[2,9]]\", a game's name, or a link")))]
pub struct TraceArgs {
    #[command(flatten)]
    pub subject: Subject,
    /// Make up a tree
    #[arg(long, value_name = "DEPTH,BRANCHING,SEED", value_parser = three_numbers, conflicts_with_all = ["game", "file"])]
    pub random: Option<(u32, u32, u64)>,
    /// How many moves down, to an estimate [default: all of a tree, and in a game what has about 100 leaves]
    #[arg(long, value_name = "N|all", value_parser = depth)]
    depth: Option<usize>,
    #[command(flatten)]
    search: SearchArgs,
    /// In a game: open-lines, threats or wins-only; in Nim wins-only, odd-stones or nim-sum [default: the first]
    #[arg(long, value_name = "NAME", help_heading = "Search")]
    evaluation: Option<String>,
    /// In a game: of moves that lead to mirror images, try one
    #[arg(long, help_heading = "Search")]
    fold: bool,
    /// For mcts [default: 1]
    #[arg(long, value_name = "S", help_heading = "Search")]
    seed: Option<String>,
    /// How to print it [default: text]
    #[arg(long, ignore_case = true, conflicts_with = "json")]
    pub format: Option<Format>,
    /// Answer in JSON
    #[arg(long)]
    pub json: bool,
    /// Only this step; 0 is before the first [default: all of them, and in a picture the last]
    #[arg(long, value_name = "N")]
    pub step: Option<u64>,
    /// Draw the quiz's worksheet or its answers
    #[arg(long, ignore_case = true, conflicts_with = "step")]
    pub sheet: Option<Sheet>,
    #[command(flatten)]
    pub page: PageArgs,
}

impl TraceArgs {
    pub fn method(&self) -> Options {
        let (depth, fold) = (self.depth.map(|depth| depth.to_string()), self.fold.then(|| "true".to_owned()));
        let own = given([("depth", &depth), ("evaluation", &self.evaluation), ("fold", &fold), ("seed", &self.seed)]);
        own.iter().fold(self.search.options(), |all, (name, value)| all.with(name, value))
    }
}

fn three_numbers(text: &str) -> Result<(u32, u32, u64), String> {
    let read = || match text.split(',').map(str::trim).collect::<Vec<&str>>()[..] {
        [depth, branching, seed] => Some((depth.parse().ok()?, branching.parse().ok()?, seed.parse().ok()?)),
        _ => None,
    };
    read().ok_or_else(|| "give three whole numbers, such as 3,2,1".to_owned())
}
