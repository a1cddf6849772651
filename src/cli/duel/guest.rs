//! The user's program in the player's seat. One process plays all the games.

use std::io::{self, Write};

use nanoserde::SerJson;
use plytree_core::search::Budget;
use plytree_formats::Line;
use plytree_games::catalog::Listed;
use plytree_tasks::clock::Clock;
use plytree_tasks::matches::{Contender, Side};
use plytree_teach::check::{FaultReport, Program, ask_for_move, json};
use rand::rngs::StdRng;

use super::Fault;
use crate::cli::Failure;
use crate::cli::args::MatchArgs;
use crate::cli::check::start_program;

pub(super) struct Guest {
    program: Program,
    depth: Option<u32>,
}

impl Guest {
    pub fn start(args: &MatchArgs) -> Result<Guest, Failure> {
        let program = start_program(&args.command, args.patience_with(Side::Player))?;
        Ok(Guest { program, depth: args.depth })
    }
}

impl<G: Listed> Contender<G, Fault> for Guest {
    fn choose(
        &mut self,
        line: &Line<G>,
        _rng: &mut StdRng,
        _budget: &mut dyn Budget,
        _clock: Clock,
    ) -> Result<Option<G::Move>, Fault> {
        match ask_for_move(&mut self.program, &line.game, &line.end(), self.depth) {
            Ok(mv) => Ok(Some(mv)),
            Err(report) => Err(Fault::Guest(Box::new(report))),
        }
    }
}

/// The JSON of a match that the program broke off.
#[derive(SerJson)]
struct BrokenMatch {
    fault: json::Fault,
}

/// The exit status says it too, where this cannot be written.
pub(super) fn report_fault(report: &FaultReport, in_json: bool) {
    _ = write!(io::stderr(), "{report}");
    if in_json {
        _ = writeln!(io::stdout(), "{}", BrokenMatch { fault: json::Fault::of(report) }.serialize_json());
    }
}
