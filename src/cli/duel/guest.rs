//! The user's program in the player's seat. One process plays all the games.

use std::io::{self, Write};

use nanoserde::SerJson;
use plytree_formats::json::Object;
use plytree_games::catalog::Listed;

use super::Side;
use crate::cli::Failure;
use crate::cli::args::MatchArgs;
use crate::cli::check::{Program, ask_for_move};

pub(super) struct Guest(Program);

impl Guest {
    pub fn start(args: &MatchArgs) -> Result<Guest, Failure> {
        Program::start(&args.command, args.patience_with(Side::Player)).map(Guest)
    }

    /// A fault or an illegal move is reported, and ends the match.
    pub fn choose<G: Listed>(&mut self, game: &G, state: &G::State, args: &MatchArgs) -> Result<G::Move, Failure> {
        ask_for_move(&mut self.0, game, state, args.depth).map_err(|breakdown| {
            // The status says it too, where these cannot be written.
            _ = breakdown.write(game, &mut io::stderr());
            if args.json {
                let object = Object::default().with("fault", &breakdown.to_object(game));
                _ = writeln!(io::stdout(), "{}", object.serialize_json());
            }
            Failure::Program
        })
    }
}
