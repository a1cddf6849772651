//! Why one answer is wrong.

use plytree_core::search::{Analysis, Unlimited, Value, Verdict};
use plytree_games::catalog::Listed;
use plytree_games::describe::{side_name, wording};
use plytree_tasks::review::{self, Judgement, LINE_PLIES};

use super::answer::Answer;
use super::endings::{Disorder, Ending};
use super::exam::{Case, Exam};
use super::hint::{self, Hint};
use super::protocol::read_move;
use super::report::{Mistake, Wanted, number};
use super::standard::{Viewpoint, Worths};

const MOST_LISTED: usize = 9;
const UNSEEN_END: &str =
    "It does not see that this game is over. Test for the end before the depth, and give a win more than any estimate.";
const SMALL_WIN: &str = "Its win is worth less than an estimate, or it does not see that this game is over. Give a win \
                         more than any estimate, and look at its test for the end.";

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
    let has_bad_value = exam.has_wrong_value(case);
    if standard.has_depth() {
        sentences.push(by_minimax(exam, case, bad_move));
    } else {
        sentences.extend(bad_move.map(|mv| of_move(exam, &case.state, mv)));
        sentences.extend(has_bad_value.then(|| of_value(exam, case)));
    }
    sentences.join(" ")
}

pub(super) fn misvalued<G: Listed>(exam: &Exam<G>, disorder: &Disorder<G>, cases: &[Case<G>]) -> Mistake<G> {
    let (game, &Disorder { better, worse, is_reversed }) = (&exam.game, disorder);
    // A draw is seldom the one that is wrong.
    let (shown, other) = if better.verdict == Verdict::Draw { (worse, better) } else { (better, worse) };
    let result = |ending: &Ending<G>| match ending.verdict {
        Verdict::Win => "win",
        Verdict::Draw => "draw",
        Verdict::Loss => "loss",
    };
    let name = side_name(game, shown.root);
    let why = format!(
        "With \"root\" as {}, it makes this {} worth {} to {name}, and the {} {} worth {}. A finished game must be \
         valued win above draw above loss, or its search cannot be checked.",
        game.players()[shown.root.index()],
        result(shown),
        number(shown.value),
        result(other),
        game.write_position(&other.state),
        number(other.value),
    );
    let cause = if is_reversed {
        "A finished game has the wrong sign. A value is for \"to_move\", or with --values first for the first player."
    } else {
        UNSEEN_END
    };
    let mover = game.to_move(&shown.state);
    let as_given = |value: f64| exam.standard.viewpoint.turn(Viewpoint::Always(shown.root).turn(value, mover), mover);
    Mistake {
        state: shown.state.clone(),
        got: Answer { mv: None, value: Some(as_given(shown.value)) },
        wanted: Wanted::Beyond {
            value: as_given(other.value),
            is_above: (shown.verdict > other.verdict) == (as_given(1.0) > 0.0),
        },
        why,
        hint: hint::of_one_value(cases).unwrap_or_else(|| Hint::guess(cause)),
    }
}

pub(super) fn spurned<G: Listed>(
    exam: &Exam<G>,
    state: &G::State,
    worths: &Worths<G::Move>,
    win: G::Move,
) -> Mistake<G> {
    let (game, best) = (&exam.game, worths.best());
    let (root, won, worth) = (game.to_move(state), game.play(state, win), worths.of(win).unwrap_or(best));
    let why = format!(
        "It makes this win worth {} to {}, and a move that does not win worth {}. So in {} its own values pass over \
         the win in one at {}.",
        number(worth),
        side_name(game, root),
        number(best),
        game.write_position(state),
        game.write_move(win),
    );
    let mover = game.to_move(&won);
    let as_given = |value: f64| exam.standard.viewpoint.turn(Viewpoint::Always(root).turn(value, mover), mover);
    Mistake {
        got: Answer { mv: None, value: Some(as_given(worth)) },
        wanted: Wanted::Beyond { value: as_given(best), is_above: as_given(1.0) > 0.0 },
        state: won,
        why,
        hint: Hint::guess(SMALL_WIN),
    }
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
