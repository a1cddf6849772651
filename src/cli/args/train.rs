//! The flags of `plytree train`.

use std::path::PathBuf;

use clap::Args;
use clap::builder::PossibleValuesParser;
use plytree_train::RECIPES;

use super::limits::Threads;

#[derive(Args)]
pub struct TrainArgs {
    /// Which game
    #[arg(ignore_case = true, value_parser = PossibleValuesParser::new(RECIPES.iter().map(|recipe| recipe.game)))]
    pub game: String,
    /// The file to write. PATH.journal keeps the work, so that the same command goes on after a stop
    pub path: PathBuf,
    /// Do only this part of the work, above 0 and up to 1. All of it takes up to an hour
    #[arg(long, value_name = "PART", default_value = "1", value_parser = share)]
    pub share: f64,
    #[command(flatten)]
    pub threads: Threads,
}

fn share(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|&share| share > 0.0 && share <= 1.0)
        .ok_or_else(|| "give a number above 0, up to 1".to_owned())
}
