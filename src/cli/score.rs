//! `plytree solve --format score`: the `MOVES SCORE` lines of Pascal Pons's solver.

use std::io;

use plytree_core::error::quoted;
use plytree_core::search::{Value, Verdict};
use plytree_core::{Error, Options};
use plytree_formats::{Line, after_plain_columns};
use plytree_games::Connect4;
use plytree_games::connect4::Discs;
use plytree_tasks::solve::{Solve, SolveRequest};

use super::args::SolveArgs;
use super::reply::Reply;
use super::timer::Timer;

pub(super) struct Scorer {
    options: Options,
    /// The rules and the empty board, read once: that takes longer than solving an endgame.
    start: Line<Connect4>,
}

impl Scorer {
    pub fn new(options: Options) -> Result<Scorer, Error> {
        Ok(Scorer { start: Line::read(&options, "")?, options })
    }

    fn read(&self, moves: &str) -> Result<Discs, Error> {
        let game = &self.start.game;
        if moves.contains(|c: char| !c.is_alphanumeric() && c != ',') || moves.ends_with(',') {
            return Err(Error::position(format!(
                "the first word must be all the moves, such as 4453, not {}",
                quoted(moves)
            )));
        }
        match after_plain_columns(game, self.start.start, moves) {
            Some(discs) => Ok(discs),
            None => Ok(Line::<Connect4>::read(&self.options, moves)?.end()),
        }
    }

    pub fn answer(&self, args: &SolveArgs, moves: &str, reply: &mut Reply) -> Result<io::Result<()>, Error> {
        let game = &self.start.game;
        let discs = self.read(moves)?;
        let solver = reply.solvers.solver_for(game);
        let mut solve = Solve::new(game, SolveRequest { state: discs, is_value_only: true, is_weak: args.weak });
        // A position that is not solved in time is "unknown".
        _ = solve.run(solver, &mut Timer::new(args.search.limits.seconds(game)));
        let solution = solve.solution(solver);
        let score = match solution.value.score() {
            Some(score) if !args.weak => game.points(&discs, score).to_string(),
            _ => weak_score(solution.value).to_owned(),
        };
        if args.nodes {
            return Ok(writeln!(reply.out, "{moves} {score} {}", solution.nodes));
        }
        Ok(writeln!(reply.out, "{moves} {score}"))
    }
}

fn weak_score(value: Value) -> &'static str {
    match value.verdict() {
        Some(Verdict::Win) => "1",
        Some(Verdict::Draw) => "0",
        Some(Verdict::Loss) => "-1",
        None => "unknown",
    }
}
