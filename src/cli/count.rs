//! `plytree count`.

use std::io::{self, Write};

use plytree_core::search::Resources;
use plytree_core::words::{grouped, plural};
use plytree_core::{Notation, Player};
use plytree_games::catalog::Listed;
use plytree_games::describe::wording::player_name;
use plytree_tasks::count::{Count, CountRequest, CountResult};

use super::args::CountArgs;
use super::output::print_whole;
use super::reply::{Question, Reply};
use super::timer::{Timer, explain};
use super::{Failure, batch, note, reply};

pub(super) fn run(args: &CountArgs) -> Result<(), Failure> {
    // No solver is ever made with these.
    let resources = Resources::default();
    if args.output.batch {
        return batch::answer(args, &args.subject, resources);
    }
    print_whole(|out| reply::answer(args, &args.subject, resources, out))
}

impl Question for CountArgs {
    fn answer<G: Listed>(&self, game: &G, state: &G::State, reply: &mut Reply) -> io::Result<()> {
        let request = CountRequest { root: state.clone(), depth: self.depth, memory: self.limits.memory.bytes() };
        let mut count = Count::new(game, request);
        let ending = count.run(&mut Timer::new(self.limits.seconds(game)));
        let result = count.result();
        if self.output.is_json() {
            reply.send(&result)?;
        } else {
            write_table(game, &result, game.to_move(state), reply.out)?;
        }
        reply.out.flush()?;
        if let Err(stop) = ending {
            note(&format!("counted to depth {}: {}", result.depth, explain(stop)));
        }
        Ok(())
    }
}

fn write_table(game: &impl Notation, result: &CountResult, mover: Player, out: &mut dyn Write) -> io::Result<()> {
    let depth = plural(result.depth, "move");
    if result.complete {
        writeln!(out, "The complete tree, {depth} deep\n")?;
    } else {
        writeln!(out, "Part of the tree: the first {depth}\n")?;
    }

    let width = grouped(&result.nodes).len().max("Nodes".len());
    let mut write_total = |name: &str, count: &str| writeln!(out, "{name:<17} {:>width$}", grouped(count));
    write_total("Nodes", &result.nodes)?;
    write_total("Games", &result.games)?;
    for player in Player::BOTH {
        let wins = if player == mover { &result.wins } else { &result.losses };
        write_total(&format!("  {} wins", player_name(game, player)), wins)?;
    }
    write_total("  Drawn", &result.draws)?;
    write_total("Positions", &result.positions)?;
    write_total("  Up to symmetry", &result.positions_up_to_symmetry)?;

    writeln!(out, "\n{:>4}  {:>width$}  {:>11}", "Ply", "Nodes", "Positions")?;
    for row in &result.by_ply {
        writeln!(out, "{:>4}  {:>width$}  {:>11}", row.ply, grouped(&row.nodes), grouped(&row.positions))?;
    }
    Ok(())
}
