//! The bugs that can be told by their answers, the simplest first.

use super::Theory;
use super::misreading::Misreading;
use super::variant::{Marked, Reversed, Run, Variant};
use crate::Player;
use crate::boards::side_name;
use crate::catalog::Listed;
use crate::cli::check::exam::{Case, Exam};
use crate::cli::check::layout::{Grid, Layout};
use crate::cli::check::minimax::Plan;
use crate::cli::check::standard::{Goal, Viewpoint, Worths, plies};
use crate::games::mnk::column_letter;
use crate::search::{Negamax, nodes_budget};
use crate::words::plural;

/// For one position under other rules. What is not solved by then counts against the theory.
const MOST_NODES: u64 = 300_000;
const SOLVER_MEMORY: usize = 64 << 20;
/// On a board with no more lines, a program may list them by hand and leave one out.
const MOST_LISTED_RUNS: usize = 24;
const FARTHEST_HORIZON: u32 = 12;

pub(super) fn all<G: Listed>(exam: &Exam<G>, cases: &[&Case<G>]) -> Vec<Theory<G>> {
    let game = &exam.game;
    // With nothing else amiss, the cause is whom the values are for.
    let mut theories = vec![sound("")];
    theories.extend(Misreading::ALL.map(|it| Theory { misreading: Some(it), ..sound(it.cause()) }));
    if exam.standard.goal == Goal::Fastest {
        let cause = "It keeps the result but does not count the moves, so it can put off a win for ever. \
                     Make a sooner win worth more, and a later loss too.";
        theories.push(Theory { goal: Some(Goal::Result), ..sound(cause) });
    }
    theories.extend(Player::BOTH.map(|player| helping(game, player)));
    if let Goal::Depth(depth) = exam.standard.goal {
        theories.extend(other_depths(exam, cases, depth));
        return theories;
    }
    if let Some(grid) = Layout::of(game, &cases[0].state).grid() {
        theories.extend(wrong_turns(game, &grid));
        let cause = "It takes a full board for a draw, even where the last move made a line. Look for a line first.";
        let mut variant = Variant::new(&grid, |_| true);
        variant.is_full_board_drawn = true;
        theories.push(playing(cause.to_owned(), variant, |mover| mover));
        theories.extend(unseen_lines(&grid));
    }
    theories.push(playing_to_lose(game));
    let has_values = cases.iter().any(|case| case.answer.value.is_some());
    let cause =
        "It sees only wins at once. Its best value may begin at 0, and not below every loss, or it stops at depth 1."
            .to_owned();
    theories.push(Theory { cause, is_loose: true, ..short_sighted(1) });
    theories.extend((2..=FARTHEST_HORIZON).map(|horizon| Theory { is_loose: !has_values, ..short_sighted(horizon) }));
    theories
}

fn true_worths<G: Listed>(exam: &mut Exam<G>, case: &Case<G>, viewpoint: Viewpoint) -> Option<Worths<G::Move>> {
    match exam.standard.goal {
        // The leaves are the program's too, and would be seen from the same side.
        Goal::Depth(depth) if viewpoint != exam.standard.viewpoint => {
            exam.search(&case.state, depth, Plan { viewpoint, unused_depth: 0 })
        }
        _ => Some(case.worths.clone()),
    }
}

/// The search itself is right.
fn sound<G: Listed>(cause: &str) -> Theory<G> {
    Theory::new(cause, true_worths)
}

fn helping<G: Listed>(game: &G, player: Player) -> Theory<G> {
    let name = side_name(game, player);
    let cause = format!("It chooses for the wrong side. {name} gets the best of its move, whoever is to move.");
    Theory::new(cause, move |exam: &mut Exam<G>, case, viewpoint| {
        let mover = exam.game.to_move(&case.state);
        Some(true_worths(exam, case, viewpoint)?.map(|worth| Viewpoint::Always(player).turn(worth, mover)))
    })
}

fn other_depths<G: Listed>(exam: &Exam<G>, cases: &[&Case<G>], wanted: u32) -> Vec<Theory<G>> {
    let searching = |depth: u32, unused_depth: u32, advice: &str| {
        let moves = plural(depth - unused_depth, "move");
        let cause = format!("Its depth is off by one: at depth {wanted} it looks {moves} ahead. {advice}");
        Theory::new(cause, move |exam: &mut Exam<G>, case, viewpoint| {
            exam.search(&case.state, depth, Plan { viewpoint, unused_depth })
        })
    };
    let mut theories = Vec::new();
    if wanted > 1 {
        theories.push(searching(wanted - 1, 0, "Take 1 from the depth for each move, and evaluate at 0."));
        theories.push(searching(wanted, 1, "Evaluate at depth 0, and not at 1."));
    }
    if cases.iter().max_by_key(|case| case.size).is_some_and(|case| exam.can_search(&case.state, wanted + 1)) {
        theories.push(searching(wanted + 1, 0, "The move at the root counts too."));
    }
    theories
}

/// `turn` gives who the program thinks is to move.
fn playing<G: Listed>(cause: String, variant: Variant, turn: impl Fn(Player) -> Player + 'static) -> Theory<G> {
    let mut solver = Negamax::new(variant).with_memory(SOLVER_MEMORY);
    Theory::new(cause, move |exam: &mut Exam<G>, case, _| {
        let (game, grid) = (&exam.game, Layout::of(&exam.game, &case.state).grid()?);
        let state = Marked { cells: grid.cells.clone(), to_move: turn(game.to_move(&case.state)), outcome: None };
        let by_cell = Worths::proven(&mut solver, &state, &mut nodes_budget(MOST_NODES))?;
        let worth = |mv: G::Move| {
            let (row, column) = grid.place_of(&game.write_move(mv))?;
            Some((mv, by_cell.of(grid.index(row, column)?)?))
        };
        game.moves(&case.state).into_iter().map(worth).collect::<Option<_>>().map(Worths)
    })
}

fn wrong_turns<G: Listed>(game: &G, grid: &Grid) -> Vec<Theory<G>> {
    let rules = Variant::new(grid, |_| true);
    let always = |player: Player| {
        let cause = format!("It always moves for the side of {}. Read \"to_move\".", game.players()[player.index()]);
        playing(cause, rules.clone(), move |_| player)
    };
    let other = playing("It moves for the side that is not to move.".to_owned(), rules.clone(), Player::other);
    vec![always(Player::First), always(Player::Second), other]
}

fn unseen_lines<G: Listed>(grid: &Grid) -> Vec<Theory<G>> {
    let blind = |what: &str, is_unseen: &dyn Fn(&Run) -> bool| {
        playing(format!("It does not see {what}."), Variant::new(grid, |run| !is_unseen(run)), |mover| mover)
    };
    let mut theories = vec![
        blind("a line along a row", &|run| run.step == Run::ROW),
        blind("a line down a column", &|run| run.step == Run::COLUMN),
        blind("a line on either diagonal", &|run| [Run::RISING, Run::FALLING].contains(&run.step)),
        blind("a line on a diagonal that rises to the right (/)", &|run| run.step == Run::RISING),
        blind("a line on a diagonal that falls to the right (\\)", &|run| run.step == Run::FALLING),
    ];
    let runs = Run::all(grid);
    for run in runs.iter().filter(|_| runs.len() <= MOST_LISTED_RUNS) {
        let name = |&(row, column): &(i32, i32)| format!("{}{}", column_letter(column as u8), grid.rows - row);
        let cells: Vec<String> = run.places.iter().map(name).collect();
        theories.push(blind(&format!("the line {}", cells.join(" ")), &|other| other.places == run.places));
    }
    let (bottom, right) = (grid.rows - 1, grid.columns - 1);
    let edges = [
        ("the last column", None, Some(right)),
        ("the first column", None, Some(0)),
        ("the bottom row", Some(bottom), None),
        ("the top row", Some(0), None),
        ("the last column or the bottom row", Some(bottom), Some(right)),
    ];
    // A loop over the starts of lines that stops one short still sees those that run along the edge.
    for (edge, row, column) in edges {
        let count =
            |run: &Run| run.places.iter().filter(|place| Some(place.0) == row || Some(place.1) == column).count();
        let advice = "so look at the limits of its loops";
        theories.push(blind(&format!("a line that ends in {edge}, {advice}"), &|run| count(run) == 1));
        theories.push(blind(&format!("any line that touches {edge}, {advice}"), &|run| count(run) > 0));
    }
    theories
}

fn playing_to_lose<G: Listed>(game: &G) -> Theory<G> {
    let cause = "It plays to lose. A finished game has the wrong sign, max and min are swapped, or it has the opposite \
                 rule on who wins.";
    let mut solver = Negamax::new(Reversed(game.clone())).with_memory(SOLVER_MEMORY);
    Theory::new(cause, move |_, case: &Case<G>, _| {
        Worths::proven(&mut solver, &case.state, &mut nodes_budget(MOST_NODES))
    })
}

fn short_sighted<G: Listed>(horizon: u32) -> Theory<G> {
    let cause = format!(
        "It looks only {} ahead, and takes the rest for a draw. If it is meant to stop at a depth, give --depth.",
        plural(horizon, "move")
    );
    Theory::new(cause, move |_, case: &Case<G>, _| {
        Some(case.worths.map(|worth| if plies(worth) <= f64::from(horizon) { worth } else { 0.0 }))
    })
}
