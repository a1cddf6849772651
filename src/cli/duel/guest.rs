//! The user's program in the player's seat. One process plays all the games.

use std::io::{self, Write};

use nanoserde::SerJson;
use plytree_core::search::Budget;
use plytree_formats::Line;
use plytree_games::catalog::Listed;
use plytree_tasks::clock::Clock;
use plytree_tasks::matches::{Contender, Side};
use plytree_teach::check::{Encoding, FaultReport, Program, ask_for_move, json};
use rand::rngs::StdRng;

use super::Fault;
use crate::cli::Failure;
use crate::cli::args::MatchArgs;
use crate::cli::check::start_program;

pub(super) struct Guest {
    program: Program,
    depth: Option<u32>,
    encoding: Encoding,
    /// That of its game, for the report of a fault.
    file: Option<String>,
}

impl Guest {
    pub fn start(args: &MatchArgs) -> Result<Guest, Failure> {
        let program = start_program(&args.command, args.patience_with(Side::Player))?;
        let file = args.file.as_ref().filter(|&path| path != "-").map(|path| path.to_string_lossy().into_owned());
        Ok(Guest { program, depth: args.depth, encoding: args.board.encoding(), file })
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
        match ask_for_move(&mut self.program, &line.game, &line.end(), self.depth, &self.encoding) {
            Ok(mv) => Ok(Some(mv)),
            Err(mut report) => {
                if let (Some(position), Some(path)) = (&mut report.position, &self.file) {
                    position.name_file(path);
                }
                Err(Fault::Guest(Box::new(report)))
            }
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
