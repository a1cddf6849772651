//! Students' programs for the games of margins.

use plytree_core::{Game, Notation, Player};
use plytree_games::{Kalah, Othello};

use super::helpers::{Function, check, field, mistake};

#[derive(Clone, Copy, PartialEq)]
enum Flaw {
    None,
    OnlyResults,
    PassEndsGame,
    PassLoses,
    NegatesAlways,
}

/// For the player to move. `lead` is what the program makes of a position that it does not search.
fn negamax<G: Notation>(
    game: &G,
    state: &G::State,
    depth: u32,
    flaw: Flaw,
    lead: &dyn Fn(&G::State) -> i32,
) -> (i32, Option<G::Move>) {
    if game.outcome(state).is_some() {
        return (if flaw == Flaw::OnlyResults { game.margin(state).signum() } else { game.margin(state) }, None);
    }
    match (depth, game.forced_pass(state), flaw) {
        (0, ..) | (_, Some(_), Flaw::PassEndsGame) => return (lead(state), game.forced_pass(state)),
        (_, Some(pass), Flaw::PassLoses) => return (-1000, Some(pass)),
        _ => {}
    }
    let value = |mv: G::Move| {
        let next = game.play(state, mv);
        let keeps_turn = game.to_move(&next) == game.to_move(state) && flaw != Flaw::NegatesAlways;
        (negamax(game, &next, depth - 1, flaw, lead).0 * if keeps_turn { 1 } else { -1 }, Some(mv))
    };
    game.moves(state).into_iter().rev().map(value).max_by_key(|&(value, _)| value).unwrap()
}

fn answer<G: Notation>(
    game: &G,
    state: &G::State,
    question: &str,
    flaw: Flaw,
    lead: &dyn Fn(&G::State) -> i32,
) -> String {
    let (value, mv) = negamax(game, state, field::<Option<u32>>(question, "depth").unwrap_or(u32::MAX), flaw, lead);
    serde_json::json!({"value": value, "move": mv.map(|mv| game.write_move(mv))}).to_string()
}

fn othello_student(flaw: Flaw) -> Function<impl FnMut(&str) -> String> {
    Function(move |question: &str| {
        let rows: Vec<Vec<String>> = field(question, "board");
        let game = Othello::new(rows.len() as u8).unwrap();
        let cells: String = rows.concat().iter().map(|cell| if cell.is_empty() { "-" } else { cell }).collect();
        let board = game.read_position(&format!("{cells} {}", field::<String>(question, "to_move"))).unwrap();
        let lead = |board: &<Othello as Game>::State| {
            board.count(game.to_move(board)) as i32 - board.count(game.to_move(board).other()) as i32
        };
        answer(&game, &board, question, flaw, &lead)
    })
}

fn kalah_student(flaw: Flaw) -> Function<impl FnMut(&str) -> String> {
    Function(move |question: &str| {
        let game = Kalah::standard();
        let [first, second]: [Vec<u32>; 2] = field(question, "board");
        let mover = if field::<String>(question, "to_move") == "first" { Player::First } else { Player::Second };
        answer(&game, &game.position([&first, &second], mover).unwrap(), question, flaw, &|seeds| game.margin(seeds))
    })
}

#[test]
fn an_othello_program_keeps_the_result_and_with_best_the_margin() {
    for arguments in ["othello --fastest --positions 40", "othello --size 6 --depth 2 --positions 40"] {
        assert!(check(arguments, &mut othello_student(Flaw::None)).is_all_right(), "{arguments}");
    }
    let report = check("othello --positions 40", &mut othello_student(Flaw::OnlyResults));
    assert!(report.is_all_right() && report.to_string().contains("--best counts that as wrong"), "{report}");
    let hint = mistake("othello --fastest --positions 40", &mut othello_student(Flaw::OnlyResults)).hint;
    assert!(hint.text.contains("not the margin"), "{hint:?}");
}

#[test]
fn a_missed_pass_is_named() {
    for arguments in ["othello", "othello --depth 3"] {
        for (flaw, cause) in [(Flaw::PassEndsGame, "takes the game for over"), (Flaw::PassLoses, "the worst value")] {
            let hint = mistake(arguments, &mut othello_student(flaw)).hint;
            assert!(hint.text.contains("misses a pass") && hint.text.contains(cause), "{arguments}: {hint:?}");
        }
    }
}

#[test]
fn an_ignored_extra_turn_is_named() {
    for arguments in ["kalah --positions 60", "kalah --depth 3 --positions 60"] {
        assert!(check(arguments, &mut kalah_student(Flaw::None)).is_all_right(), "{arguments}");
        let hint = mistake(arguments, &mut kalah_student(Flaw::NegatesAlways)).hint;
        assert!(hint.text.contains("ignores an extra turn"), "{arguments}: {hint:?}");
    }
}

#[test]
fn rules_that_never_give_an_extra_turn_are_named() {
    fn search(game: &Kalah, rows: [Vec<u32>; 2], mover: Player, depth: u32) -> (i32, Option<String>) {
        let seeds = game.position([&rows[0], &rows[1]], mover).unwrap();
        let moves = game.moves(&seeds).into_iter().filter(|_| depth > 0);
        let value = |pit| {
            (-search(game, game.rows(&game.play(&seeds, pit)), mover.other(), depth - 1).0, Some(game.write_move(pit)))
        };
        moves.map(value).max().unwrap_or((game.margin(&seeds), None))
    }
    let mut student = Function(|question: &str| {
        let mover = if field::<String>(question, "to_move") == "first" { Player::First } else { Player::Second };
        let depth = field::<Option<u32>>(question, "depth").unwrap_or(u32::MAX);
        let rows: [Vec<u32>; 2] = field(question, "board");
        let pits = rows[0].len() as u32 - 1;
        let game = Kalah::new(pits as u8, (rows.concat().iter().sum::<u32>() / (2 * pits)) as u8).unwrap();
        let (value, mv) = search(&game, rows, mover, depth);
        serde_json::json!({"value": value, "move": mv}).to_string()
    });
    for arguments in ["kalah --pits 3 --seeds 2", "kalah --depth 2 --positions 30"] {
        let hint = mistake(arguments, &mut student).hint;
        assert!(hint.text.contains("ignores an extra turn"), "{arguments}: {hint:?}");
    }
}
