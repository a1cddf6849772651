//! `plytree weights`, and the files that it writes.

use std::io::{self, Write};
use std::path::Path;

use indicatif::{ProgressBar, ProgressFinish, ProgressIterator};
use plytree_core::Error;
use plytree_games::Gomoku;
use plytree_games::mnk::engine::Skill;
use plytree_train::gomoku::Trainer;
use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::cli::args::WeightsArgs;
use crate::cli::{Failure, input};

pub(super) fn read(path: Option<&Path>) -> Result<Skill, Error> {
    let Some(path) = path else { return Ok(Skill::built_in()) };
    Skill::read(&input::content(path)?).map_err(|error| error.at(path))
}

pub(in crate::cli) fn run(args: &WeightsArgs) -> Result<(), Failure> {
    let skill = read(args.weights.as_deref())?;
    if args.weights.is_some() && skill.has_network() {
        return Err(Failure::Usage("--weights is a network, which is for plytree network to train".to_owned()));
    }
    let trainer = Trainer::new(Gomoku::standard().rules(), skill);
    let mut trainer = trainer.expect("the engine takes five in a row");
    let mut rng = StdRng::seed_from_u64(args.seed);
    let bar = ProgressBar::new(args.games.into()).with_finish(ProgressFinish::AndClear);
    for _ in (0..args.games).progress_with(bar) {
        trainer.play(args.nodes, &mut rng);
    }
    Ok(write!(io::stdout(), "{}", trainer.fit(&mut rng))?)
}
