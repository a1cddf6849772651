//! Why one answer is wrong.

use super::exam::{Case, Exam};
use super::protocol::read_move;
use super::report::number;
use super::standard::Viewpoint;
use crate::boards::wording;
use crate::catalog::Listed;
use crate::lesson::review::{self, Judgement, LINE_PLIES};
use crate::search::{Analysis, Unlimited, Value};

const MOST_LISTED: usize = 9;

pub(super) fn wrong<G: Listed>(exam: &mut Exam<G>, case: &Case<G>) -> String {
    let (game, standard) = (exam.game.clone(), exam.standard);
    let mut sentences = Vec::new();
    let mut bad_move = None;
    match case.answer.mv.as_ref().map(|written| (written, read_move(&game, &case.state, written))) {
        Some((written, Err(cause))) => sentences.push(format!("The move {written} is illegal: {cause}.")),
        Some((_, Ok(mv))) => bad_move = Some(mv).filter(|&mv| standard.moves(&case.worths).all(|right| right != mv)),
        None if case.answer.value.is_none() => {
            sentences.push("It gave no move, though the game is not over.".to_owned())
        }
        None => {}
    }
    let mover = game.to_move(&case.state);
    let has_bad_value = case.answer.value.is_some_and(|value| !standard.allows_value(value, &case.worths, mover));
    if standard.has_depth() {
        sentences.push(by_minimax(exam, case, bad_move));
    } else {
        sentences.extend(bad_move.map(|mv| of_move(exam, &case.state, mv)));
        sentences.extend(has_bad_value.then(|| of_value(exam, case)));
    }
    sentences.join(" ")
}

fn whom<G: Listed>(exam: &Exam<G>, state: &G::State) -> String {
    let player =
        if let Viewpoint::Always(player) = exam.standard.viewpoint { player } else { exam.game.to_move(state) };
    let name = exam.game.players()[player.index()];
    if exam.game.info().is_personal { format!("the {name} player") } else { name.to_owned() }
}

/// The best moves, and the program's own wherever it ranks.
fn by_minimax<G: Listed>(exam: &Exam<G>, case: &Case<G>, played: Option<G::Move>) -> String {
    let mut worths = case.worths.0.clone();
    worths.sort_by(|one, other| other.1.total_cmp(&one.1));
    let shown = worths.iter().enumerate().filter(|&(rank, &(mv, _))| rank < MOST_LISTED || Some(mv) == played);
    let listed = shown.map(|(_, &(mv, worth))| {
        let value = exam.standard.viewpoint.turn(worth, exam.game.to_move(&case.state));
        format!("{} for {}", number(value), review::spoken(&exam.game, &case.state, &[mv], ""))
    });
    let (whom, listed) = (whom(exam, &case.state), listed.collect::<Vec<String>>().join(", "));
    format!("Plain minimax over its own evaluation gives {whom} {listed}.")
}

fn analysis<G: Listed>(exam: &mut Exam<G>, state: &G::State) -> Analysis<G> {
    let mut analysis = Analysis::new(&exam.game, state.clone());
    // What the memory leaves open is called unknown.
    _ = analysis.run(&mut exam.solver, &mut Unlimited);
    analysis
}

/// One move more than a sentence names, so that it can tell whether the game goes on.
fn best_line<G: Listed>(exam: &mut Exam<G>, mut state: G::State) -> Vec<G::Move> {
    let next = || {
        let mv = *analysis(exam, &state).best().first()?;
        state = exam.game.play(&state, mv);
        Some(mv)
    };
    std::iter::from_fn(next).take(LINE_PLIES + 1).collect()
}

fn of_move<G: Listed>(exam: &mut Exam<G>, state: &G::State, mv: G::Move) -> String {
    let analysis = analysis(exam, state);
    let after = analysis.moves().find(|&(own, _)| own == mv).map_or(Value::Unknown, |(_, value)| value);
    let (judgement, line) = (Judgement::of(analysis.value(), after), best_line(exam, exam.game.play(state, mv)));
    let sentence = review::why(&exam.game, state, mv, judgement, &line).sentence;
    format!("Its move {}. {sentence}", judgement.words().to_lowercase())
}

fn of_value<G: Listed>(exam: &mut Exam<G>, case: &Case<G>) -> String {
    let (value, line) = (analysis(exam, &case.state).value(), best_line(exam, case.state.clone()));
    let (game, mover) = (&exam.game, exam.game.to_move(&case.state));
    let moves: Vec<String> = line.iter().take(LINE_PLIES).map(|&mv| game.write_move(mv)).collect();
    let result =
        wording::winner(value, mover).map_or("It is a draw".to_owned(), |_| wording::of_position(game, value, mover));
    let wanted = match exam.standard.value(&case.worths, mover) {
        0.0 => "0",
        ..0.0 => "below 0",
        _ => "above 0",
    };
    let (more, whom) = (if line.len() > LINE_PLIES { ", …" } else { "" }, whom(exam, &case.state));
    format!("{result} with perfect play ({}{more}), so the value for {whom} is {wanted}.", moves.join(", then "))
}
