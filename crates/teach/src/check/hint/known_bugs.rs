//! The bugs that can be told by their answers.

use crate::check::Checked;
use plytree_core::search::{Negamax, Solver, nodes_budget};
use plytree_core::words::plural;
use plytree_core::{Game, Player};
use plytree_games::describe::side_name;

use super::hypothesis::Hypothesis;
use super::misreading::Misreading;
use crate::check::board::Grid;
use crate::check::bugs::misplayed::{Believed, Misplayed};
use crate::check::bugs::passless::{Passless, Stuck};
use crate::check::bugs::wrong_rules::{MOST_NODES, SOLVER_MEMORY, WrongRules};
use crate::check::criteria::{MoveValues, Perspective, plies, value_for};
use crate::check::grader::{Case, Grader, can_search};
use crate::check::minimax::{ExtraTurn, Plan};
use crate::check::positions;
use crate::check::request::Goal;

const FARTHEST_HORIZON: u32 = 12;
/// Below each position, for a pass.
const MOST_LOOKED_AT: usize = 200;

const NO_DISTANCE: &str = "It keeps the result but does not count the moves, so it can put off a win for ever. \
                           Make a sooner win worth more, and a later loss too.";
const NO_MARGIN: &str = "It keeps the result but not the margin. Make a finished game worth its final lead.";
const PASS_ENDS_GAME: &str = "It misses a pass: it takes the game for over when the player to move has no move. That \
                              player passes, and the game ends only when neither can move.";
const PASS_LOSES: &str = "It misses a pass: a player with no move gets the worst value, as if that lost the game. Pass, \
                          and search on for the other side.";
const NO_EXTRA_TURN: &str = "It ignores an extra turn: it changes sides after every move, even where the same player \
                             moves again. Ask each position who is to move.";
const PLAYS_TO_LOSE: &str = "It plays to lose. A finished game has the wrong sign, max and min are swapped, or it has \
                             the opposite rule on who wins.";
const ONLY_WINS_AT_ONCE: &str =
    "It sees only wins at once. Its best value may begin at 0, and not below every loss, or it stops at depth 1.";

/// The simplest first.
pub(super) fn all<G: Checked>(grader: &Grader<G>, cases: &[&Case<G>]) -> Vec<Hypothesis<G>> {
    let game = &grader.game;
    // With nothing else amiss, the cause is whom the values are for.
    let mut bugs = vec![with_right_search("")];
    for misreading in Misreading::ALL {
        bugs.push(Hypothesis { misreading: Some(misreading), ..with_right_search(misreading.cause()) });
    }
    if grader.criteria.goal == Goal::Fastest {
        let cause = if game.has_margins() { NO_MARGIN } else { NO_DISTANCE };
        bugs.push(Hypothesis { goal: Some(Goal::Result), ..with_right_search(cause) });
    }
    for player in Player::BOTH {
        bugs.push(always_helping(game, player));
    }
    if cases.iter().any(|case| has_extra_turn(game, &case.state)) {
        let ways = [ExtraTurn::Negated, ExtraTurn::Alternated, ExtraTurn::HandedOver];
        bugs.extend(ways.map(|way| ignoring_extra_turns(grader, way)));
    }
    if cases.iter().any(|case| has_pass_near(game, &case.state)) {
        bugs.extend([Stuck::Ends, Stuck::Loses].map(|stuck| missing_passes(grader, cases, stuck)));
    }
    if let Some(depth) = grader.criteria.goal.depth() {
        bugs.extend(other_depths(game, cases, depth));
        return bugs;
    }

    if let Some(grid) = Grid::of_lines(game, &cases[0].state) {
        bugs.extend(wrong_sides(game, &grid));
        for rules in WrongRules::all(&grid) {
            bugs.push(playing_by(rules, |mover| mover));
        }
    }
    let reversed = Misplayed { game: game.clone(), is_reversed: true, extra_turn: ExtraTurn::Heeded };
    bugs.push(misplaying(PLAYS_TO_LOSE, reversed));
    if game.has_margins() {
        // Their values do not say how far the end is.
        return bugs;
    }
    bugs.push(Hypothesis { cause: ONLY_WINS_AT_ONCE.to_owned(), is_loose: true, ..short_sighted(1) });
    let has_values = cases.iter().any(|case| case.answer.value.is_some());
    for horizon in 2..=FARTHEST_HORIZON {
        bugs.push(Hypothesis { is_loose: !has_values, ..short_sighted(horizon) });
    }
    bugs
}

fn has_extra_turn<G: Checked>(game: &G, state: &G::State) -> bool {
    game.moves(state).into_iter().any(|mv| game.to_move(&game.play(state, mv)) == game.to_move(state))
}

fn has_pass_near<G: Checked>(game: &G, state: &G::State) -> bool {
    positions::below(game, state, u32::MAX, MOST_LOOKED_AT).iter().any(|state| game.forced_pass(state).is_some())
}

fn missing_passes<G: Checked>(grader: &Grader<G>, cases: &[&Case<G>], stuck: Stuck) -> Hypothesis<G> {
    let cause = if stuck == Stuck::Ends { PASS_ENDS_GAME } else { PASS_LOSES };
    if let Some(depth) = grader.criteria.goal.depth() {
        // A program's infinity may be a number such as 1000. Where it decides a value, it is the largest of all.
        let worst = cases.iter().filter_map(|case| case.answer.value).map(f64::abs).reduce(f64::max);
        let worst = worst.unwrap_or(f64::INFINITY);
        return Hypothesis::new(cause, move |grader: &mut Grader<G>, case, perspective| {
            let mut values =
                grader.search(&case.state, depth, Plan { stuck: Some(stuck), ..Plan::right(perspective) })?;
            for believed in values.moves.iter_mut().filter(|believed| believed.value.is_infinite()) {
                believed.value = worst.copysign(believed.value);
            }
            Some(values)
        });
    }
    let mut solver = Negamax::new(Passless { game: grader.game.clone(), stuck }).with_memory(SOLVER_MEMORY);
    Hypothesis::new(cause, move |grader: &mut Grader<G>, case: &Case<G>, _| match solver.game().outcome(&case.state) {
        Some(outcome) => {
            Some(MoveValues::all_alike(grader.game.moves(&case.state), outcome, grader.game.to_move(&case.state)))
        }
        None => MoveValues::proven(&mut solver, &case.state, &mut nodes_budget(MOST_NODES)),
    })
}

fn true_values<G: Checked>(
    grader: &mut Grader<G>,
    case: &Case<G>,
    perspective: Perspective,
) -> Option<MoveValues<G::Move>> {
    match grader.criteria.goal {
        // The leaves are the program's too, and would be seen from the same side.
        Goal::Depth(depth) if perspective != grader.criteria.perspective => {
            grader.search(&case.state, depth, Plan::right(perspective))
        }
        _ => Some(case.values.clone()),
    }
}

fn with_right_search<G: Checked>(cause: &str) -> Hypothesis<G> {
    Hypothesis::new(cause, true_values)
}

fn always_helping<G: Checked>(game: &G, player: Player) -> Hypothesis<G> {
    let name = side_name(game, player);
    let cause = format!("It chooses for the wrong side. {name} gets the best of its move, whoever is to move.");
    Hypothesis::new(cause, move |grader: &mut Grader<G>, case, perspective| {
        let mover = grader.game.to_move(&case.state);
        let values = true_values(grader, case, perspective)?;
        Some(values.map(|value| value_for(player, value, mover)))
    })
}

fn other_depths<G: Checked>(game: &G, cases: &[&Case<G>], wanted: u32) -> Vec<Hypothesis<G>> {
    let searching = |depth: u32, unused_depth: u32, advice: &str| {
        let moves = plural(depth - unused_depth, "move");
        let cause = format!("Its depth is off by one: at depth {wanted} it looks {moves} ahead. {advice}");
        Hypothesis::new(cause, move |grader: &mut Grader<G>, case, perspective| {
            grader.search(&case.state, depth, Plan { unused_depth, ..Plan::right(perspective) })
        })
    };
    let mut bugs = Vec::new();
    if wanted > 1 {
        bugs.push(searching(wanted - 1, 0, "Take 1 from the depth for each move, and evaluate at 0."));
        bugs.push(searching(wanted, 1, "Evaluate at depth 0, and not at 1."));
    }
    let largest = cases.iter().max_by_key(|case| case.size);
    if largest.is_some_and(|case| can_search(game, &case.state, wanted + 1)) {
        bugs.push(searching(wanted + 1, 0, "The move at the root counts too."));
    }
    bugs
}

/// `believed_mover` takes the player to move, and gives the one whom the program takes for that.
fn playing_by<G: Checked>(mut rules: WrongRules, believed_mover: impl Fn(Player) -> Player + 'static) -> Hypothesis<G> {
    Hypothesis::new(rules.cause.clone(), move |grader: &mut Grader<G>, case, _| {
        let mover = believed_mover(grader.game.to_move(&case.state));
        rules.values(&grader.game, &case.state, mover)
    })
}

fn wrong_sides<G: Checked>(game: &G, grid: &Grid) -> Vec<Hypothesis<G>> {
    let mut bugs = Vec::new();
    for player in Player::BOTH {
        let cause = format!("It always moves for the side of {}. Read \"to_move\".", game.players()[player.index()]);
        bugs.push(playing_by(WrongRules::none(cause, grid), move |_| player));
    }
    let cause = "It moves for the side that is not to move.".to_owned();
    bugs.push(playing_by(WrongRules::none(cause, grid), Player::other));
    bugs
}

fn misplaying<G: Checked>(cause: &str, game: Misplayed<G>) -> Hypothesis<G> {
    let mut solver = Negamax::new(game).with_memory(SOLVER_MEMORY);
    Hypothesis::new(cause, move |grader: &mut Grader<G>, case: &Case<G>, _| {
        let believed = Believed { state: case.state.clone(), chooser: grader.game.to_move(&case.state) };
        MoveValues::proven(&mut solver, &believed, &mut nodes_budget(MOST_NODES))
    })
}

fn ignoring_extra_turns<G: Checked>(grader: &Grader<G>, extra_turn: ExtraTurn) -> Hypothesis<G> {
    let Some(depth) = grader.criteria.goal.depth() else {
        return misplaying(NO_EXTRA_TURN, Misplayed { game: grader.game.clone(), is_reversed: false, extra_turn });
    };
    Hypothesis::new(NO_EXTRA_TURN, move |grader: &mut Grader<G>, case, perspective| {
        grader.search(&case.state, depth, Plan { extra_turn, ..Plan::right(perspective) })
    })
}

fn short_sighted<G: Checked>(horizon: u32) -> Hypothesis<G> {
    let cause = format!(
        "It looks only {} ahead, and takes the rest for a draw. If it is meant to stop at a depth, give --depth.",
        plural(horizon, "move")
    );
    Hypothesis::new(cause, move |_, case: &Case<G>, _| {
        Some(case.values.map(|value| if plies(value) <= f64::from(horizon) { value } else { 0.0 }))
    })
}
