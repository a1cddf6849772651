//! `plytree solve`.

use std::collections::BTreeSet;
use std::io::{self, Write};

use plytree_core::search::ranking::Ranking;
use plytree_core::search::{Analysis, FEW_MOVES, Level, Solvable, Solver, Stop, Value};
use plytree_core::{Game, Player, Setup, words};
use plytree_formats::Line;
use plytree_formats::json::Object;
use plytree_games::Graph;
use plytree_games::describe::wording;

use super::args::SolveArgs;
use super::timer::{Timer, explain};
use super::{Question, Reply, note, with_value};

/// A longer table has only the moves that matter.
const MOST_ROWS: usize = 32;

/// A position's value without its moves', the positions searched for it, and why it is unknown if it is.
pub(super) fn value_alone<G: Game>(
    solver: &mut dyn Solver<G>,
    state: &G::State,
    is_weak: bool,
    seconds: f64,
) -> (Value, u64, Option<Stop>) {
    let (before, mut timer) = (solver.nodes(), Timer::new(seconds));
    let found = match is_weak {
        true => solver.solve_weakly(state, &mut timer),
        false => solver.solve(state, &mut timer).map(Value::Exact),
    };
    (found.unwrap_or_else(|_| solver.known(state)), (solver.nodes() - before).max(1), found.err())
}

/// What is left out of an answer.
#[derive(Clone, Copy)]
pub(super) struct Detail {
    pub is_value_only: bool,
    pub is_weak: bool,
}

pub(super) struct Solved<G: Game> {
    pub analysis: Analysis<G>,
    pub value: Value,
    pub best: Vec<G::Move>,
    pub nodes: u64,
    /// Why something is unknown.
    pub stop: Option<Stop>,
}

impl<G: Game> Solved<G> {
    pub fn find(solver: &mut dyn Solver<G>, state: &G::State, detail: Detail, seconds: f64) -> Self {
        let analysis = Analysis::new(solver.game(), state.clone());
        let mut analysis = if detail.is_weak { analysis.weak() } else { analysis };
        let (value, nodes, stop) = if detail.is_value_only {
            value_alone(solver, state, detail.is_weak, seconds)
        } else {
            let (at_a_glance, before) =
                (1 + analysis.child_values().filter_map(Value::score).count() as u64, solver.nodes());
            let result = analysis.run(solver, &mut Timer::new(seconds));
            analysis.add_guess(solver);
            (analysis.value(), at_a_glance + solver.nodes() - before, result.err())
        };
        let best: Vec<G::Move> = match value.verdict() {
            None => Level::Perfect.candidates(solver.game(), &analysis).into_iter().take(1).collect(),
            Some(verdict) if detail.is_weak => {
                analysis.moves().filter(|(_, value)| value.verdict() == Some(verdict)).map(|(mv, _)| mv).collect()
            }
            Some(_) => analysis.best(),
        };
        Solved { analysis, value, best, nodes, stop }
    }
}

impl Question for SolveArgs {
    fn answer<G: Solvable + Setup>(&self, game: &G, state: &G::State, reply: &mut Reply) -> io::Result<()> {
        let (detail, seconds) =
            (Detail { is_value_only: self.value_only, is_weak: self.weak }, self.search.limits.seconds(game));
        let Solved { analysis, value, best, nodes, stop } =
            Solved::find(reply.solvers.solver_for(game), state, detail, seconds);
        if self.output.is_json() {
            let best: Vec<String> = best.iter().map(|&mv| game.write_move(mv)).collect();
            let entry = |(mv, value): (G::Move, Value)| {
                with_value(Object::default().with("move", &game.write_move(mv)), value, !self.weak)
            };
            let object = reply.object().with("to_move", game.players()[game.to_move(state).index()]);
            let moves = (!self.value_only).then(|| analysis.moves().map(entry).collect::<Vec<Object>>());
            return reply.send(
                &with_value(object, value, !self.weak)
                    .with_some("best", (!self.value_only).then_some(best))
                    .with("nodes", &nodes)
                    .with_some("moves", moves),
            );
        }
        self.write_table(game, &analysis, value, &best, reply.out)?;
        writeln!(reply.out, "\nSearched {}.", words::counted(&nodes.to_string(), "position"))?;
        reply.out.flush()?;
        stop.into_iter().for_each(|stop| note(explain(stop)));
        Ok(())
    }
}

impl SolveArgs {
    fn write_table<G: Setup>(
        &self,
        game: &G,
        analysis: &Analysis<G>,
        value: Value,
        best: &[G::Move],
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let state = analysis.state();
        let mover = game.to_move(state);
        let in_words = |value: Value, mover: Player, author: Option<Player>| match wording::winner(value, mover) {
            Some(winner) if self.weak && value.plies() != Some(0) => {
                format!("{} wins", wording::player_name(game, winner))
            }
            _ => author.map_or_else(
                || wording::of_position(game, value, mover),
                |author| wording::of_move(game, value, mover, author),
            ),
        };
        write_position(game, state, out)?;
        if game.outcome(state).is_some() {
            return writeln!(out, "\nThe game is over: {}.", wording::of_position(game, value, mover));
        }
        writeln!(out, "\n{}.", in_words(value, mover, None))?;
        if self.value_only {
            return Ok(());
        }
        let row = |(mv, after): (G::Move, Value)| {
            let keeps_turn = game.keeps_turn(mv);
            let label = in_words(after, if keeps_turn { mover } else { mover.other() }, Some(mover));
            // Where the distance is open, only the soonest win that was found is marked.
            let is_slower =
                !self.weak && value.within().is_some() && after.before(keeps_turn).at_latest() != value.at_latest();
            (game.write_move(mv), label, best.contains(&mv) && !is_slower)
        };
        let mut rows: Vec<(String, String, bool)> =
            game.moves(state).into_iter().zip(analysis.child_values()).map(row).collect();
        let rest =
            if rows.len() > MOST_ROWS { keep_those_that_matter(&mut rows, &analysis.ranking()) } else { Vec::new() };
        let width = rows.iter().map(|(_, label, _)| label.chars().count()).max().unwrap_or(0);
        let mark = match value {
            Value::Unknown => "a guess",
            _ if value.within().is_some() && !self.weak => "best found",
            _ => "best",
        };
        let names = rows.iter().map(|(name, ..)| name.chars().count()).fold(8, usize::max);
        writeln!(out, "\n{:<names$} Then", "Move")?;
        for (name, label, is_best) in rows {
            writeln!(
                out,
                "{}",
                format!("{name:<names$} {label:<width$}  {}", if is_best { mark } else { "" }).trim_end()
            )?;
        }
        rest.iter().try_for_each(|(label, count)| writeln!(out, "{:<names$} {label}", format!("+{count}")))
    }
}

/// With all that it takes to read it back: any unusual rules, and whose turn it is.
fn write_position<G: Setup>(game: &G, state: &G::State, out: &mut dyn Write) -> io::Result<()> {
    let rules = game.write_setup(state).0.among(&game.options()).without(&[Graph::RULE]);
    let diagram = game.diagram(state);
    if rules.iter().next().is_some() {
        writeln!(out, "{} {rules}", game.name())?;
    }
    writeln!(out, "{diagram}")?;
    if game.outcome(state).is_none() || !Line::<G>::read(&rules, &diagram).is_ok_and(|line| line.start == *state) {
        writeln!(out, "{} to move", wording::player_name(game, game.to_move(state)))?;
    }
    Ok(())
}

/// Returns the labels of the other rows, each with how many have it.
fn keep_those_that_matter(rows: &mut Vec<(String, String, bool)>, ranking: &Ranking) -> Vec<(String, usize)> {
    let is_kept = |&(rank, &place): &(usize, &usize)| rank < ranking.leading || (rank < FEW_MOVES && rows[place].2);
    let kept: Vec<usize> = ranking.places.iter().enumerate().filter(is_kept).map(|(_, &place)| place).collect();
    let mut rest: Vec<(String, usize)> = Vec::new();
    let others = || rows.iter().enumerate().filter(|(place, _)| !kept.contains(place)).map(|(_, (_, label, _))| label);
    let is_varied = others().collect::<BTreeSet<&String>>().len() > FEW_MOVES;
    for label in others().map(|label| label.split(" in ").next().filter(|_| is_varied).unwrap_or(label)) {
        match rest.iter_mut().find(|(known, _)| known == label) {
            Some((_, count)) => *count += 1,
            None => rest.push((label.to_owned(), 1)),
        }
    }
    *rows = kept.into_iter().map(|place| rows[place].clone()).collect();
    rest
}
