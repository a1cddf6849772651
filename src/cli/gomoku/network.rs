//! `plytree network`: trains the network and tunes the pruning, on the engine's own games.

use std::io::{self, Write};
use std::path::Path;

use indicatif::{ProgressBar, ProgressFinish};
use plytree_core::words::grouped;
use plytree_games::mnk::engine::Skill;
use plytree_train::gomoku::{Example, NetworkTraining, SelfPlayer, Trial, Tuner};
use rand::SeedableRng;
use rand::rngs::StdRng;

use super::weights;
use crate::cli::args::{LearningArgs, NetworkCommand};
use crate::cli::output::write_file;
use crate::cli::{Failure, workers};

/// So many trials are played from the same numbers, whatever the threads.
const TRIALS_AT_ONCE: u32 = 32;

pub(in crate::cli) fn run(command: &NetworkCommand) -> Result<(), Failure> {
    match command {
        NetworkCommand::Train { args, rounds } => train(args, *rounds),
        NetworkCommand::Tune(args) => tune(args),
    }
}

fn bar(games: u32) -> ProgressBar {
    ProgressBar::new(games.into()).with_finish(ProgressFinish::AndClear)
}

fn train(args: &LearningArgs, rounds: u32) -> Result<(), Failure> {
    let mut training = NetworkTraining::new(weights::read(args.weights.as_deref())?, args.seed);
    begin_file(training.skill(), args)?;
    for round in 1..=rounds {
        let seeds = training.begin_round(args.games);
        let nodes = args.nodes;
        let skill = training.skill().clone();
        let worker = move || {
            let mut player = SelfPlayer::new(skill.clone());
            move |seed: u64| player.play(nodes, seed)
        };
        let bar = bar(args.games);
        let mut examples = Vec::new();
        workers::in_order(seeds.into_iter(), args.threads.count(), worker, |game: Vec<Example>| {
            examples.extend(game);
            bar.inc(1);
            Ok::<(), Failure>(())
        })?;
        let fitted = training.end_round(examples);
        save(training.skill(), &args.path)?;
        drop(bar);
        writeln!(io::stdout(), "Round {round} of {rounds}: fitted to {} positions.", grouped(fitted))?;
    }
    Ok(())
}

fn tune(args: &LearningArgs) -> Result<(), Failure> {
    let skill = weights::read(args.weights.as_deref())?;
    let mut rng = StdRng::seed_from_u64(args.seed);
    if !skill.has_network() {
        return Err(Failure::Usage(
            "the pruning is kept with a network, so --weights must be a file of plytree network".to_owned(),
        ));
    }
    begin_file(&skill, args)?;
    let mut tuner = Tuner::new(skill.clone());
    let trials = args.games.div_ceil(2);
    let bar = bar(args.games);
    for first in (0..trials).step_by(TRIALS_AT_ONCE as usize) {
        let batch: Vec<_> = (first..trials.min(first + TRIALS_AT_ONCE)).map(|_| tuner.trial(&mut rng)).collect();
        let nodes = args.nodes;
        let skill = skill.clone();
        let worker = move || {
            let mut players = [(); 2].map(|()| SelfPlayer::new(skill.clone()));
            move |trial: Trial| (trial.play(&mut players, nodes), trial)
        };
        workers::in_order(batch.into_iter(), args.threads.count(), worker, |(lead, trial)| {
            tuner.learn(&trial, lead, f64::from(first) / f64::from(trials));
            bar.inc(2);
            Ok::<(), Failure>(())
        })?;
        save(&tuner.skill(), &args.path)?;
    }
    drop(bar);
    Ok(writeln!(
        io::stdout(),
        "Tuned over {} games. Whether it gained is for plytree match --sprt to say.",
        grouped(2 * trials)
    )?)
}

/// A path that cannot be written is better refused now than after the games.
fn begin_file(skill: &Skill, args: &LearningArgs) -> Result<(), Failure> {
    let source = args.weights.as_ref().filter(|_| skill.has_network()).and_then(|path| path.canonicalize().ok());
    if args.path.canonicalize().is_ok_and(|path| Some(path) != source) {
        let advice = "choose a new name, or to go on with a network, give it as --weights too";
        return Err(Failure::Usage(format!("{} exists already: {advice}", args.path.display())));
    }
    save(skill, &args.path)
}

fn save(skill: &Skill, path: &Path) -> Result<(), Failure> {
    Ok(write_file(path, skill.to_string().as_bytes())?)
}
