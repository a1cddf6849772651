//! Why one answer is wrong.

use std::cmp::Ordering;

use super::Checked;
use plytree_core::Player;
use plytree_core::search::{Analysis, Unlimited, Value};
use plytree_games::describe::wording;
use plytree_tasks::review::{self, Judgement, LINE_PLIES};

use super::criteria::Perspective;
use super::grader::{Case, Grader};
use super::protocol::read_move;
use plytree_core::words::{float, plural};

const MOST_LISTED: usize = 9;

pub(super) fn wrong<G: Checked>(grader: &mut Grader<G>, case: &Case<G>) -> String {
    let mut sentences = Vec::new();
    if case.answer.is_empty() {
        sentences.push("It gave no move, though the game is not over.".to_owned());
    }
    let mut bad_move = None;
    if let Some(written) = &case.answer.mv {
        match read_move(&grader.game, &case.state, written) {
            Err(cause) => sentences.push(format!("The move {written} is illegal: {cause}.")),
            Ok(mv) if !grader.criteria.allows_move(mv, &case.values) => bad_move = Some(mv),
            Ok(_) => {}
        }
    }
    if grader.only_plays() {
        sentences.extend(bad_move.map(|mv| within_depth(grader, case, mv)));
    } else if grader.criteria.has_depth() {
        sentences.push(by_minimax(grader, case, bad_move));
    } else {
        if let Some(mv) = bad_move {
            sentences.push(of_move(grader, &case.state, mv));
        }
        if grader.has_wrong_value(case) {
            sentences.push(of_value(grader, case));
        }
    }
    sentences.join(" ")
}

/// The player whom the program's value is for.
fn whom<G: Checked>(grader: &Grader<G>, state: &G::State) -> String {
    let player = match grader.criteria.perspective {
        Perspective::Always(player) => player,
        Perspective::Mover | Perspective::Opponent => grader.game.to_move(state),
    };
    player_name(&grader.game, player)
}

/// Inside a sentence.
pub(super) fn player_name<G: Checked>(game: &G, player: Player) -> String {
    let name = game.players()[player.index()];
    if game.info().is_personal { format!("the {name} player") } else { name.to_owned() }
}

fn within_depth<G: Checked>(grader: &Grader<G>, case: &Case<G>, played: G::Move) -> String {
    let moves = plural(grader.criteria.goal.depth().unwrap_or_default(), "move");
    let name = review::spoken(&grader.game, &case.state, &[played], "");
    if case.values.best() > 0.0 {
        format!("It can force a win within {moves}, and {name} does not.")
    } else {
        format!("After {name} it loses within {moves}, counting that one, and another move does not.")
    }
}

/// The best moves, and the program's own wherever it ranks.
fn by_minimax<G: Checked>(grader: &Grader<G>, case: &Case<G>, played: Option<G::Move>) -> String {
    let mover = grader.game.to_move(&case.state);
    let mut best_first = case.values.moves.clone();
    best_first.sort_by(|one, other| other.value.total_cmp(&one.value));
    let mut listed = Vec::new();
    for (rank, one) in best_first.into_iter().enumerate() {
        if rank < MOST_LISTED || Some(one.mv) == played {
            let value = grader.criteria.perspective.convert(one.value, mover);
            let name = review::spoken(&grader.game, &case.state, &[one.mv], "");
            listed.push(format!("{} for {name}", float(value)));
        }
    }
    let whose = if grader.game.lends_evaluation() { "the given" } else { "its" };
    format!("Plain minimax over {whose} evaluation gives {} {}.", whom(grader, &case.state), listed.join(", "))
}

fn analyse<G: Checked>(grader: &mut Grader<G>, state: &G::State) -> Analysis<G> {
    let mut analysis = Analysis::new(&grader.game, state.clone());
    // What the memory leaves open is called unknown.
    _ = analysis.run(&mut grader.solver, &mut Unlimited);
    analysis
}

/// One move more than a sentence names, so that it can tell whether the game goes on.
fn best_line<G: Checked>(grader: &mut Grader<G>, mut state: G::State) -> Vec<G::Move> {
    let mut line = Vec::new();
    while line.len() <= LINE_PLIES {
        let Some(&mv) = analyse(grader, &state).best().first() else { break };
        line.push(mv);
        state = grader.game.play(&state, mv);
    }
    line
}

fn of_move<G: Checked>(grader: &mut Grader<G>, state: &G::State, mv: G::Move) -> String {
    let analysis = analyse(grader, state);
    let after = analysis.moves().find(|&(other, _)| other == mv).map_or(Value::Unknown, |(_, value)| value);
    let judgement = Judgement::of(analysis.value(), after);
    let line = best_line(grader, grader.game.play(state, mv));
    let sentence = review::why(&grader.game, state, mv, judgement, &line).sentence;
    format!("Its move {}. {sentence}", judgement.words().to_lowercase())
}

fn of_value<G: Checked>(grader: &mut Grader<G>, case: &Case<G>) -> String {
    let value = analyse(grader, &case.state).value();
    let line = best_line(grader, case.state.clone());
    let game = &grader.game;
    let mover = game.to_move(&case.state);
    let result = match wording::winner(value, mover) {
        Some(_) => wording::of_position(game, &case.state, value),
        None => "It is a draw".to_owned(),
    };
    let names: Vec<String> = line.iter().take(LINE_PLIES).map(|&mv| game.write_move(mv)).collect();
    let moves = names.join(", then ");
    let more = if line.len() > LINE_PLIES { ", …" } else { "" };
    let whom = whom(grader, &case.state);
    let wanted = match grader.criteria.right_value(&case.values, mover).partial_cmp(&0.0) {
        Some(Ordering::Less) => "below 0",
        Some(Ordering::Greater) => "above 0",
        Some(Ordering::Equal) | None => "0",
    };
    format!("{result} with perfect play ({moves}{more}), so the value for {whom} is {wanted}.")
}
