//! `plytree puzzles`.

use std::io::{self, Write};

use nanoserde::SerJson;
use plytree_core::search::Resources;
use plytree_core::words::plural;
use plytree_core::{Error, Options};
use plytree_formats::Line;
use plytree_formats::json::Object;
use plytree_formats::link::{Link, View};
use plytree_games::catalog::{Kind, Listed, Visitor};
use plytree_games::describe::{Described, side_name, wording};
use plytree_tasks::puzzles::{self, FEWEST_PLIES, MOST_USUAL_PLIES, Puzzle};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rustc_hash::FxHashSet;

use super::args::PuzzlesArgs;
use super::timer::Timer;
use super::{Failure, input, note};

/// It gives up after this many games, or this long, with no new puzzle.
const PATIENCE_GAMES: u32 = 3000;
const PATIENCE_SECONDS: f64 = 20.0;

struct Puzzles<'a>(&'a PuzzlesArgs, Kind, Options);

pub(super) fn run(args: &PuzzlesArgs) -> Result<(), Failure> {
    let kind = Kind::named(&args.game)?;
    kind.visit(Puzzles(args, kind, input::rules(kind, &args.rules.options, args.file.as_deref())?))
}

fn written<G: Described>(game: &G, moves: &[G::Move]) -> Vec<String> {
    moves.iter().map(|&mv| game.write_move(mv)).collect()
}

/// As `solve` reads it: the moves, or the position where a game has no cells.
fn position<G: Described>(line: &Line<G>) -> String {
    let moves = written(&line.game, &line.moves);
    match line.game.info().has_cells {
        true => moves.join(if moves.iter().all(|mv| mv.len() == 1) { "" } else { " " }),
        false => line.game.write_position(&line.end()),
    }
}

fn link<G: Described>(line: &Line<G>) -> String {
    Link { view: View::QUIZ, ..line.link() }.write()
}

impl Puzzles<'_> {
    fn find<G: Listed>(&self) -> Result<Vec<Puzzle<G>>, Failure> {
        let Puzzles(args, kind, ref rules) = *self;
        let Line { game, start, .. } = Line::<G>::read(&(kind.info().for_puzzles)(rules.clone()), "")?;
        let (mut solver, mut rng) = (game.solver(&Resources::default()), StdRng::seed_from_u64(args.seed));
        if let Some((plies, is_odd)) = args.plies.zip(puzzles::winner_moves_last(&game, &start, &mut rng))
            && (plies % 2 == 1) != is_odd
            && kind != Kind::Graph
        {
            let parity = if is_odd { "odd" } else { "even" };
            return Err(Failure::Usage(format!(
                "--plies counts both sides' moves, so under these rules it is {parity}"
            )));
        }
        let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
        let (mut games, mut timer) = (0, Timer::new(PATIENCE_SECONDS));
        while found.len() < args.count as usize && games < PATIENCE_GAMES && !timer.is_over() {
            // Short wins are the most common, so most games are asked for a longer one, until that proves hard.
            let steps = (MOST_USUAL_PLIES - FEWEST_PLIES) / 2 + 1;
            let least = FEWEST_PLIES + 2 * (found.len() as u32 % steps).saturating_sub(games / 20);
            let plies = args.plies.map_or(least..=MOST_USUAL_PLIES.min(least + 1 + games / 20), |plies| plies..=plies);
            games += 1;
            let puzzle = puzzles::from_one_game(&mut *solver, &start, plies, &mut rng);
            if let Some(puzzle) = puzzle.filter(|puzzle| seen.insert(game.folded_key(&puzzle.line.end()))) {
                found.push(puzzle);
                (games, timer) = (0, Timer::new(PATIENCE_SECONDS));
            }
        }
        found.sort_by_key(|puzzle| puzzle.solution.len());
        Ok(found)
    }
}

impl Visitor for Puzzles<'_> {
    type Output = Result<(), Failure>;

    fn visit<G: Listed>(self) -> Self::Output {
        let (found, mut out) = (self.find::<G>()?, io::stdout().lock());
        if found.is_empty() {
            let length = self.0.plies.map_or_else(String::new, |plies| format!(" in {plies}"));
            return Err(Error::position(format!("no position was found in which just one move wins{length}")).into());
        } else if found.len() < self.0.count as usize {
            note(&format!("it found only {}", plural(found.len(), "different puzzle")));
        }
        if self.0.json {
            let object = |Puzzle { line, solution }: &Puzzle<G>| {
                let object = Object::default().with("position", &position(line)).with("plies", &solution.len());
                object.with("solution", &written(&line.game, solution)).with("link", &link(line))
            };
            return Ok(writeln!(
                out,
                "{}",
                Object::default().with_list("puzzles", found.iter().map(object)).serialize_json()
            )?);
        }
        for (number, Puzzle { line, solution }) in (1..).zip(&found) {
            let (game, state) = (&line.game, line.end());
            let mover = side_name(game, game.to_move(&state));
            writeln!(
                out,
                "{number}. {mover} moves, and wins in {}.\n{}",
                solution.len(),
                game.diagram(&state).trim_end()
            )?;
            writeln!(out, "{}\n", link(line))?;
        }
        writeln!(out, "Solutions")?;
        for (number, Puzzle { line, solution }) in (1..).zip(&found) {
            writeln!(out, "{number}. {}", wording::moves(&line.game, solution, " "))?;
        }
        Ok(())
    }
}
