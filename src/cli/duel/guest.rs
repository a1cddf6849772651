//! A program of the user's, on either side. One process plays all the games.

use std::ffi::OsString;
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
use crate::cli::process::words_of;

pub(in crate::cli) struct Guest {
    program: Program,
    depth: Option<u32>,
    encoding: Encoding,
    /// That of its game, for the report of a fault.
    file: Option<String>,
}

impl Guest {
    pub fn start(command: &[OsString], side: Side, args: &MatchArgs) -> Result<Guest, Failure> {
        let program = start_program(command, args.patience_with(side))?;
        let file = args.file.as_ref().filter(|&path| path != "-").map(|path| path.to_string_lossy().into_owned());
        Ok(Guest { program, depth: args.depth, encoding: args.board.encoding(), file })
    }

    /// From the text of `--peer`.
    pub fn as_peer(command: &str, args: &MatchArgs) -> Result<Guest, Failure> {
        let words: Vec<OsString> = words_of(command).into_iter().map(OsString::from).collect();
        Guest::start(&words, Side::Peer, args)
    }

    /// Whether it gives a legal move there.
    pub fn can_play<G: Listed>(&mut self, game: &G, state: &G::State) -> bool {
        ask_for_move(&mut self.program, game, state, self.depth, &self.encoding).is_ok()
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
    /// `player` or `peer`.
    side: String,
}

/// The exit status says it too, where this cannot be written.
pub(super) fn report_fault(report: &FaultReport, side: Side, in_json: bool) {
    let (side, heading) = if side == Side::Peer { ("peer", "The peer broke off the match. ") } else { ("player", "") };
    _ = write!(io::stderr(), "{heading}{report}");
    if in_json {
        _ = writeln!(
            io::stdout(),
            "{}",
            BrokenMatch { fault: json::Fault::of(report), side: side.to_owned() }.serialize_json()
        );
    }
}
