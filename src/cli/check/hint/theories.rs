//! The bugs that can be told by their answers, the simplest first.

use plytree_core::Player;
use plytree_core::search::{Negamax, nodes_budget};
use plytree_core::words::plural;
use plytree_games::catalog::Listed;
use plytree_games::describe::side_name;

use super::Theory;
use super::misplayed::{Believed, Misplayed};
use super::misreading::Misreading;
use crate::cli::check::exam::{Case, Exam};
use crate::cli::check::layout::{Grid, Layout};
use crate::cli::check::minimax::{ExtraTurn, Plan};
use crate::cli::check::standard::{Goal, Viewpoint, Worths, plies};
use crate::cli::check::variant::{self, MOST_NODES, SOLVER_MEMORY, WrongRules};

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
    if cases.iter().any(|case| case.worths.0.iter().any(|&(mv, _)| game.keeps_turn(mv))) {
        theories.extend([ExtraTurn::Negated, ExtraTurn::Alternated].map(|how| ignoring_extra_turns(exam, how)));
    }
    if let Goal::Depth(depth) = exam.standard.goal {
        theories.extend(other_depths(exam, cases, depth));
        return theories;
    }
    if let Some(grid) = Layout::of(game, &cases[0].state).grid() {
        theories.extend(wrong_turns(game, &grid));
        theories.extend(variant::all(&grid).into_iter().map(|rules| playing(rules, |mover| mover)));
    }
    let cause = "It plays to lose. A finished game has the wrong sign, max and min are swapped, or it has the opposite \
                 rule on who wins.";
    theories
        .push(misplaying(cause, Misplayed { game: game.clone(), is_reversed: true, extra_turn: ExtraTurn::Heeded }));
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
            exam.search(&case.state, depth, Plan::right(viewpoint))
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
            exam.search(&case.state, depth, Plan { unused_depth, ..Plan::right(viewpoint) })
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
fn playing<G: Listed>(mut rules: WrongRules, turn: impl Fn(Player) -> Player + 'static) -> Theory<G> {
    Theory::new(rules.cause.clone(), move |exam: &mut Exam<G>, case, _| {
        rules.worths(&exam.game, &case.state, turn(exam.game.to_move(&case.state)))
    })
}

fn wrong_turns<G: Listed>(game: &G, grid: &Grid) -> Vec<Theory<G>> {
    let always = |player: Player| {
        let cause = format!("It always moves for the side of {}. Read \"to_move\".", game.players()[player.index()]);
        playing(WrongRules::none(cause, grid), move |_| player)
    };
    let other = WrongRules::none("It moves for the side that is not to move.".to_owned(), grid);
    vec![always(Player::First), always(Player::Second), playing(other, Player::other)]
}

fn misplaying<G: Listed>(cause: &str, game: Misplayed<G>) -> Theory<G> {
    let mut solver = Negamax::new(game).with_memory(SOLVER_MEMORY);
    Theory::new(cause, move |exam: &mut Exam<G>, case: &Case<G>, _| {
        let believed = Believed { state: case.state.clone(), chooser: exam.game.to_move(&case.state) };
        Worths::proven(&mut solver, &believed, &mut nodes_budget(MOST_NODES))
    })
}

fn ignoring_extra_turns<G: Listed>(exam: &Exam<G>, extra_turn: ExtraTurn) -> Theory<G> {
    let cause = "It ignores an extra turn: it changes sides after every move, even where the same player moves again. \
                 Ask each position who is to move.";
    let Goal::Depth(depth) = exam.standard.goal else {
        return misplaying(cause, Misplayed { game: exam.game.clone(), is_reversed: false, extra_turn });
    };
    Theory::new(cause, move |exam: &mut Exam<G>, case, viewpoint| {
        exam.search(&case.state, depth, Plan { extra_turn, ..Plan::right(viewpoint) })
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
