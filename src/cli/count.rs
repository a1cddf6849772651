//! `plytree count`.

use std::io::{self, Write};

use plytree_core::search::{Census, Counter, Solvable};
use plytree_core::words::{grouped, plural};
use plytree_core::{Notation, Player, Setup};
use plytree_formats::json::Object;
use plytree_games::describe::wording::player_name;

use super::args::CountArgs;
use super::timer::{Timer, explain};
use super::{Question, Reply, note};

impl Question for CountArgs {
    fn answer<G: Solvable + Setup>(&self, game: &G, state: &G::State, reply: &mut Reply) -> io::Result<()> {
        let counter = Counter::new(game.clone(), state.clone()).with_memory(self.limits.memory.bytes());
        let mut counter = counter.with_depth(self.depth.unwrap_or(usize::MAX));
        let result = counter.run(&mut Timer::new(self.limits.seconds(game)));
        let census = counter.census();
        if self.output.is_json() {
            reply.send(&with_census(reply.object(), census))?;
        } else {
            write_table(game, census, game.to_move(state), reply.out)?;
        }
        reply.out.flush()?;
        result
            .err()
            .into_iter()
            .for_each(|stop| note(&format!("counted to depth {}: {}", census.depth(), explain(stop))));
        Ok(())
    }
}

fn with_census(object: Object, census: &Census) -> Object {
    let rows = census.by_ply.iter().enumerate();
    let by_ply: Vec<Object> = rows
        .map(|(ply, row)| {
            Object::default()
                .with("ply", &ply)
                .with("nodes", &row.nodes.to_string())
                .with("positions", &row.positions.to_string())
        })
        .collect();
    object
        .with("nodes", &census.nodes.to_string())
        .with("games", &census.games().to_string())
        .with("wins", &census.wins.to_string())
        .with("losses", &census.losses.to_string())
        .with("draws", &census.draws.to_string())
        .with("positions", &census.positions.to_string())
        .with("positions_up_to_symmetry", &census.positions_up_to_symmetry.to_string())
        .with("complete", &census.complete)
        .with("depth", &census.depth())
        .with("by_ply", &by_ply)
}

fn write_table(game: &impl Notation, census: &Census, mover: Player, out: &mut dyn Write) -> io::Result<()> {
    let wins = |player: Player| {
        (
            format!("  {} wins", player_name(game, player)),
            grouped(if player == mover { &census.wins } else { &census.losses }),
        )
    };
    let totals = [
        ("Nodes".to_owned(), grouped(&census.nodes)),
        ("Games".to_owned(), grouped(census.games())),
        wins(Player::First),
        wins(Player::Second),
        ("  Drawn".to_owned(), grouped(&census.draws)),
        ("Positions".to_owned(), grouped(census.positions)),
        ("  Up to symmetry".to_owned(), grouped(census.positions_up_to_symmetry)),
    ];
    let (depth, width) = (plural(census.depth(), "move"), totals[0].1.len().max(5));
    match census.complete {
        true => writeln!(out, "The complete tree, {depth} deep\n")?,
        false => writeln!(out, "Part of the tree: the first {depth}\n")?,
    }
    totals.iter().try_for_each(|(name, number)| writeln!(out, "{name:<17} {number:>width$}"))?;
    writeln!(out, "\n{:>4}  {:>width$}  {:>11}", "Ply", "Nodes", "Positions")?;
    let mut rows = census.by_ply.iter().enumerate();
    rows.try_for_each(|(ply, row)| {
        writeln!(out, "{ply:>4}  {:>width$}  {:>11}", grouped(&row.nodes), grouped(row.positions))
    })
}
