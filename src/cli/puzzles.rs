//! `plytree puzzles`.

use std::io::{self, Write};

use nanoserde::SerJson;
use plytree_core::search::Resources;
use plytree_core::search::Value;
use plytree_core::words::plural;
use plytree_core::{Error, Options};
use plytree_formats::Line;
use plytree_games::catalog::{Kind, Listed, Visitor};
use plytree_games::describe::{Described, side_name, wording};
use plytree_tasks::puzzles::{Goal, Puzzle, PuzzleSearch, PuzzlesError, PuzzlesRequest};

use super::args::PuzzlesArgs;
use super::output::is_interrupted;
use super::{Failure, input, note, timer};

pub(super) fn run(args: &PuzzlesArgs) -> Result<(), Failure> {
    let kind = Kind::named(&args.game)?;
    let rules = input::rules(kind, &args.rules.options, args.file.as_deref())?;
    let for_puzzles = kind.info().for_puzzles;
    kind.visit(PuzzlesCommand { args, rules: for_puzzles(rules) })
}

struct PuzzlesCommand<'a> {
    args: &'a PuzzlesArgs,
    rules: Options,
}

impl Visitor for PuzzlesCommand<'_> {
    type Output = Result<(), Failure>;

    fn visit<G: Listed>(self) -> Self::Output {
        let args = self.args;
        let Line { game, start, .. } = Line::<G>::read(&self.rules, "")?;
        let count = args.count as usize;
        let request = PuzzlesRequest { start, goal: Goal::Set { count, plies: args.plies }, seed: args.seed };
        let mut search = PuzzleSearch::new(&game, request).map_err(refusal)?;
        // After Ctrl+C it gives those that it has.
        _ = search.run(&mut *game.solver(&Resources::default()), &mut is_interrupted, &timer::clock);

        let found = search.puzzles().len();
        if found == 0 {
            let length = args.plies.map_or_else(String::new, |plies| format!(" in {plies}"));
            let cause =
                format!("no position was found in which just one move wins{length}, other than by a forced block");
            return Err(Error::position(cause).into());
        }
        if found < count {
            note(&format!("it found only {}", plural(found, "different puzzle")));
        }
        let mut out = io::stdout().lock();
        if args.json {
            writeln!(out, "{}", search.result().serialize_json())?;
        } else {
            write_sheet(&game, search.puzzles(), &mut out)?;
        }
        Ok(())
    }
}

fn refusal(error: PuzzlesError) -> Failure {
    let parity = match error {
        PuzzlesError::PliesMustBeOdd => "odd",
        PuzzlesError::PliesMustBeEven => "even",
    };
    Failure::Usage(format!("--plies counts both sides' moves, so under these rules it is {parity}"))
}

/// The boards, and then the solutions.
fn write_sheet<G: Described>(game: &G, puzzles: &[Puzzle<G>], out: &mut dyn Write) -> io::Result<()> {
    for (number, puzzle) in (1..).zip(puzzles) {
        let state = puzzle.line.end();
        let mover = side_name(game, game.to_move(&state));
        writeln!(out, "{number}. {mover} moves, and wins {}.", wording::extent(Value::Exact(puzzle.score)))?;
        writeln!(out, "{}", game.diagram(&state).trim_end())?;
        writeln!(out, "{}\n", puzzle.link())?;
    }
    writeln!(out, "Solutions")?;
    for (number, puzzle) in (1..).zip(puzzles) {
        writeln!(out, "{number}. {}", wording::moves(game, &puzzle.solution, " "))?;
    }
    Ok(())
}
