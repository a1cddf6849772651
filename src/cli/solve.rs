//! `plytree solve`.

use std::io::{self, Write};

use super::args::SolveArgs;
use super::timer::{Timer, explain};
use super::{Question, Reply, note, with_value};
use crate::json::Object;
use crate::search::{Analysis, Level, Negamax, Solver, Value};
use crate::{Notation, Player, words};

impl Question for SolveArgs {
    fn answer<G: Notation + 'static>(&self, game: &G, state: &G::State, reply: &mut Reply) -> io::Result<()> {
        let mut analysis = Analysis::new(game, state.clone());
        let at_a_glance = 1 + analysis.child_scores().flatten().count() as u64;
        let (result, searched) = reply.with_solver(game, &self.limits, |_, solver: &mut Negamax<G>| {
            let before = solver.nodes();
            (analysis.run(solver, &mut Timer::new(self.limits.seconds)), solver.nodes() - before)
        });
        let (value, mover, nodes) = (analysis.value(), game.to_move(state), at_a_glance + searched);
        let best: Vec<G::Move> = match value.verdict() {
            None => Level::Perfect.candidates(game, &analysis).into_iter().take(1).collect(),
            Some(verdict) if self.weak => {
                analysis.moves().filter(|(_, value)| value.verdict() == Some(verdict)).map(|(mv, _)| mv).collect()
            }
            Some(_) => analysis.best(),
        };
        if self.output.is_json() {
            let best: Vec<String> = best.iter().map(|&mv| game.write_move(mv)).collect();
            let entry = |(mv, value): (G::Move, Value)| {
                with_value(Object::default().with("move", &game.write_move(mv)), value, !self.weak)
            };
            let object = with_value(reply.object().with("to_move", G::PLAYERS[mover.index()]), value, !self.weak);
            let moves = (!self.value_only).then(|| analysis.moves().map(entry).collect::<Vec<Object>>());
            return reply.send(
                &object
                    .with_some("best", (!self.value_only).then_some(best))
                    .with("nodes", &nodes)
                    .with_some("moves", moves),
            );
        }
        self.write_table(game, &analysis, &best, reply.out)?;
        writeln!(reply.out, "\nSearched {}.", words::counted(&nodes.to_string(), "position"))?;
        reply.out.flush()?;
        result.err().into_iter().for_each(|stop| note(explain(stop)));
        Ok(())
    }
}

impl SolveArgs {
    fn write_table<G: Notation>(
        &self,
        game: &G,
        analysis: &Analysis<G>,
        best: &[G::Move],
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let (state, value) = (analysis.state(), analysis.value());
        let mover = game.to_move(state);
        let in_words =
            |full: fn(Value, Player) -> String, value: Value, mover: Player| match words::winner(value, mover) {
                Some(winner) if self.weak && value.plies() != Some(0) => {
                    format!("{} wins", words::player_name::<G>(winner))
                }
                _ => full(value, mover),
            };
        writeln!(out, "{}", game.diagram(state))?;
        if game.outcome(state).is_some() {
            return writeln!(out, "\nThe game is over: {}.", words::of_position::<G>(value, mover));
        }
        writeln!(
            out,
            "{} to move\n\n{}.",
            words::player_name::<G>(mover),
            in_words(words::of_position::<G>, value, mover)
        )?;
        if self.value_only {
            return Ok(());
        }
        let row = |(mv, score): (G::Move, _)| {
            let label =
                in_words(words::of_move::<G>, Option::map_or(score, Value::Unknown, Value::Exact), mover.other());
            (game.write_move(mv), label, best.contains(&mv))
        };
        let rows: Vec<(String, String, bool)> =
            game.moves(state).into_iter().zip(analysis.child_scores()).map(row).collect();
        let width = rows.iter().map(|(_, label, _)| label.len()).max().unwrap_or(0);
        let mark = if value == Value::Unknown { "a guess" } else { "best" };
        writeln!(out, "\nMove     Then")?;
        for (name, label, is_best) in rows {
            writeln!(out, "{}", format!("{name:<8} {label:<width$}  {}", if is_best { mark } else { "" }).trim_end())?;
        }
        Ok(())
    }
}
