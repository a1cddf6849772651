//! The user's program in the player's seat. One process plays all the games.

use std::io::{self, Write};

use nanoserde::SerJson;
use plytree_core::search::Budget;
use plytree_formats::Line;
use plytree_formats::json::Object;
use plytree_games::catalog::Listed;
use plytree_tasks::clock::Clock;
use plytree_tasks::matches::{Contender, Side};
use rand::rngs::StdRng;

use super::Fault;
use crate::cli::Failure;
use crate::cli::args::MatchArgs;
use crate::cli::check::{Program, ask_for_move};

pub(super) struct Guest {
    program: Program,
    depth: Option<u32>,
    reports_in_json: bool,
}

impl Guest {
    pub fn start(args: &MatchArgs) -> Result<Guest, Failure> {
        let program = Program::start(&args.command, args.patience_with(Side::Player))?;
        Ok(Guest { program, depth: args.depth, reports_in_json: args.json })
    }
}

impl<G: Listed> Contender<G, Fault> for Guest {
    /// A fault or an illegal move is reported, and ends the match.
    fn choose(
        &mut self,
        line: &Line<G>,
        _rng: &mut StdRng,
        _budget: &mut dyn Budget,
        _clock: Clock,
    ) -> Result<Option<G::Move>, Fault> {
        let game = &line.game;
        ask_for_move(&mut self.program, game, &line.end(), self.depth).map(Some).map_err(|breakdown| {
            // The status says it too, where these cannot be written.
            _ = breakdown.write(game, &mut io::stderr());
            if self.reports_in_json {
                let object = Object::default().with("fault", &breakdown.to_object(game));
                _ = writeln!(io::stdout(), "{}", object.serialize_json());
            }
            Fault::Guest
        })
    }
}
