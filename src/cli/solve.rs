//! `plytree solve`.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::io::{self, Write};

use plytree_core::search::ranking::Ranking;
use plytree_core::search::{Analysis, FEW_MOVES, Score, Stop, Value};
use plytree_core::{Notation, Options, Player, words};
use plytree_formats::Line;
use plytree_games::catalog::Listed;
use plytree_games::describe::wording;
use plytree_tasks::solve::{Solution, Solve, SolveRequest};

use super::args::SolveArgs;
use super::output::print_whole;
use super::reply::{Question, Reply};
use super::timer::{Timer, explain};
use super::{Failure, batch, note, reply};

/// A longer table has only the moves that matter.
const MOST_ROWS: usize = 32;
const NARROWEST_MOVE_COLUMN: usize = 8;

pub(super) fn run(args: SolveArgs) -> Result<(), Failure> {
    if args.output.batch || args.format.is_some() {
        return batch::solve(args);
    }
    print_whole(|out| reply::answer(&args, &args.subject, args.search.resources(), out))
}

impl Question for SolveArgs {
    fn answer<G: Listed>(&self, game: &G, state: &G::State, reply: &mut Reply) -> io::Result<()> {
        let request = SolveRequest { state: state.clone(), is_value_only: self.value_only, is_weak: self.weak };
        let solver = reply.solvers.solver_for(game);
        let mut solve = Solve::new(game, request);
        let ending = solve.run(solver, &mut Timer::new(self.search.limits.seconds(game)));
        if self.output.is_json() {
            let result = solve.result(solver);
            return reply.send(&result);
        }
        let solution = solve.solution(solver);
        write_position(game, state, reply.out)?;
        write_forbidden(game, state, reply.out)?;
        write_solution(game, state, &solution, self.weak, reply.out)?;
        writeln!(reply.out, "\nSearched {}.", words::counted(&solution.nodes.to_string(), "position"))?;
        reply.out.flush()?;
        // With the winner named, the table shows well enough what is left open.
        if let Err(stop) = ending
            && (stop != Stop::Reach || solution.value == Value::Unknown)
        {
            note(explain(stop));
        }
        Ok(())
    }
}

/// With all that it takes to read it back: any unusual rules, and whose turn it is.
fn write_position<G: Listed>(game: &G, state: &G::State, out: &mut dyn Write) -> io::Result<()> {
    let mut rules = Options::new();
    if !game.info().rules_come_from_file {
        let (setup, _) = game.write_setup(state);
        rules = setup.among(&game.options());
    }
    if rules.iter().next().is_some() {
        writeln!(out, "{} {rules}", game.name())?;
    }
    let diagram = game.diagram(state);
    writeln!(out, "{diagram}")?;
    let reads_back = || Line::<G>::read(&rules, &diagram).is_ok_and(|line| line.start == *state);
    if game.outcome(state).is_none() || !reads_back() {
        writeln!(out, "{} to move", wording::player_name(game, game.to_move(state)))?;
    }
    Ok(())
}

/// `Forbidden to X: h8 (a double three) and c3 (an overline).`
fn write_forbidden<G: Listed>(game: &G, state: &G::State, out: &mut dyn Write) -> io::Result<()> {
    let Some(points) = game.forbidden(state).filter(|points| !points.is_empty()) else { return Ok(()) };
    let points: Vec<String> =
        points.into_iter().map(|(mv, foul)| format!("{} ({foul})", game.write_move(mv))).collect();
    writeln!(out, "\nForbidden to {}: {}.", wording::player_name(game, Player::First), words::join_with(&points, "and"))
}

fn write_solution<G: Notation>(
    game: &G,
    state: &G::State,
    solution: &Solution<G>,
    is_weak: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mover = game.to_move(state);
    let label = wording::of_position(game, state, solution.value);
    if game.outcome(state).is_some() {
        return writeln!(out, "\nThe game is over: {label}.");
    }
    let label = if is_weak { winner_alone(game, state, solution.value).unwrap_or(label) } else { label };
    match solution.estimate {
        Some(margin) => writeln!(out, "\n{label}. {}.", wording::of_estimate(game, margin, mover))?,
        None => writeln!(out, "\n{label}.")?,
    }

    let Some(analysis) = solution.analysis else { return Ok(()) };
    let mut table = MoveTable { rows: rows(game, analysis, solution, is_weak), rest: Vec::new() };
    if table.rows.len() > MOST_ROWS {
        table.keep_those_that_matter(&analysis.ranking());
    }
    let mark = match solution.value {
        Value::Unknown => "a guess",
        value if value.is_limit() && !is_weak => "best found",
        _ => "best",
    };
    table.write(mark, out)
}

/// `X wins`, with no distance. `None` for a value whose usual words have none.
fn winner_alone<G: Notation>(game: &G, state: &G::State, value: Value) -> Option<String> {
    let winner = wording::winner(value, game.to_move(state)).filter(|_| game.outcome(state).is_none())?;
    Some(format!("{} wins", wording::player_name(game, winner)))
}

struct MoveTable {
    rows: Vec<Row>,
    /// The moves that have no row.
    rest: Vec<Group>,
}

#[derive(Clone)]
struct Row {
    name: String,
    /// The value of the position after the move.
    label: String,
    /// The same with no distance.
    short_label: String,
    is_best: bool,
    /// For the player who makes the move. What is unknown ranks with a draw.
    rank: Score,
}

/// Moves with the same label.
struct Group {
    label: String,
    count: usize,
}

fn rows<G: Notation>(game: &G, analysis: &Analysis<G>, solution: &Solution<G>, is_weak: bool) -> Vec<Row> {
    let state = analysis.state();
    let is_distance_open = !is_weak && solution.value.is_limit();
    let mut rows = Vec::new();
    for (((mv, worth), after), estimate) in analysis.moves().zip(analysis.child_values()).zip(analysis.estimates()) {
        let next = game.play(state, mv);
        let full_label = match estimate.filter(|_| after == Value::Unknown) {
            Some(margin) => wording::of_estimate(game, margin, game.to_move(state)),
            None => wording::of_move(game, &next, after, game.to_move(state)),
        };
        let short_label = winner_alone(game, &next, after).unwrap_or_else(|| full_label.clone());
        // Where the distance is open, only the soonest win that was found is marked.
        let is_slower = is_distance_open && worth.at_latest() != solution.value.at_latest();
        rows.push(Row {
            name: game.write_move(mv),
            label: if is_weak { short_label.clone() } else { full_label },
            short_label,
            is_best: solution.best.contains(&mv) && !is_slower,
            rank: worth.at_latest().unwrap_or(Score::Draw),
        });
    }
    rows
}

impl MoveTable {
    fn keep_those_that_matter(&mut self, ranking: &Ranking) {
        let mut kept = Vec::new();
        for (rank, &place) in ranking.places.iter().enumerate() {
            if rank < ranking.leading || (rank < FEW_MOVES && self.rows[place].is_best) {
                kept.push(place);
            }
        }
        let mut others: Vec<&Row> =
            (0..self.rows.len()).filter(|place| !kept.contains(place)).map(|place| &self.rows[place]).collect();
        others.sort_by_key(|row| Reverse(row.rank));
        let labels: BTreeSet<&String> = others.iter().map(|row| &row.label).collect();
        for row in others {
            let label = if labels.len() > FEW_MOVES { &row.short_label } else { &row.label };
            match self.rest.iter_mut().find(|group| group.label == *label) {
                Some(group) => group.count += 1,
                None => self.rest.push(Group { label: label.clone(), count: 1 }),
            }
        }
        self.rows = kept.into_iter().map(|place| self.rows[place].clone()).collect();
    }

    /// `mark` stands beside the best moves.
    fn write(&self, mark: &str, out: &mut dyn Write) -> io::Result<()> {
        let name_width = self.rows.iter().map(|row| row.name.chars().count()).fold(NARROWEST_MOVE_COLUMN, usize::max);
        let label_width = self.rows.iter().map(|row| row.label.chars().count()).fold(0, usize::max);
        writeln!(out, "\n{:<name_width$} Then", "Move")?;
        for Row { name, label, is_best, .. } in &self.rows {
            if *is_best {
                writeln!(out, "{name:<name_width$} {label:<label_width$}  {mark}")?;
            } else {
                writeln!(out, "{name:<name_width$} {label}")?;
            }
        }
        for Group { label, count } in &self.rest {
            writeln!(out, "{:<name_width$} {label}", format!("+{count}"))?;
        }
        Ok(())
    }
}
