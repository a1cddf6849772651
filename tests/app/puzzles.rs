//! Puzzles, from the command line and in the window.

use nanoserde::DeJson;
use plytree_games::catalog::Kind;

use crate::cli::{output, run};
use crate::harness::{Harness, PHONE};

#[derive(DeJson)]
struct Puzzles {
    puzzles: Vec<Puzzle>,
}

#[derive(DeJson)]
struct Puzzle {
    position: String,
    plies: usize,
    solution: Vec<String>,
    link: String,
}

#[test]
fn every_puzzle_has_one_winning_move_and_a_solution_that_wins() {
    for (game, flags, count) in [("connect4", "", 6), ("ttt", "", 6), ("nim", "", 6), ("gomoku", " --plies 5", 2)] {
        let json = output(&format!("puzzles {game} --count {count} --seed 3 --json{flags}"));
        let Puzzles { puzzles } = Puzzles::deserialize_json(&json).unwrap();
        assert!(puzzles.len() == count && puzzles.is_sorted_by_key(|puzzle| puzzle.plies));
        for Puzzle { position, plies, solution, link } in puzzles {
            let solved = output(&format!("solve {game} {position} --json"));
            assert!(
                plies >= 3
                    && solved.contains(&format!(
                        r#""result":"win","plies":{plies},"margin":null,"best":["{}"]"#,
                        solution[0]
                    )),
                "{solved}"
            );
            assert!(game == "gomoku" || solved.matches(r#""result":"win""#).count() == 2, "{solved}");
            let played = link.replace(
                "&quiz",
                &format!("{}{}&quiz", if link.contains("moves=") { "," } else { "&moves=" }, solution.join(",")),
            );
            assert!(
                solution.len() == plies
                    && output(&format!("solve {played} --json")).contains(r#""result":"loss","plies":0"#)
            );
        }
    }
}

#[test]
fn a_length_that_cannot_be_is_refused() {
    for (arguments, status, cause) in [
        ("connect4 --plies 4", 2, "it is odd"),
        ("nim --piles 4 --plies 9", 1, "no position"),
        ("ttt --plies 1", 2, "3..=99"),
    ] {
        let (actual, _, errors) = run(&format!("puzzles {arguments}"), "");
        assert!(actual == status && errors.contains(cause), "{errors}");
    }
}

/// The column that wins, and one that does not.
fn columns(harness: &mut Harness) -> [String; 2] {
    harness.click("Share");
    let solved = output(&format!("solve {} --json", harness.app.host.clipboard)).replace("draw", "loss");
    ["\"best\":[\"", "\",\"result\":\"loss\""].map(|mark| {
        let (before, after) = solved.split_once(mark).expect(&solved);
        format!("Column {}", if mark.contains("best") { &after[..1] } else { &before[before.len() - 1..] })
    })
}

#[test]
fn a_streak_grows_and_a_miss_ends_it_with_the_reason() {
    let mut harness = Harness::menu(2);
    harness.resize(PHONE);
    ["Play Puzzles", "Connect Four"].into_iter().for_each(|label| harness.tap(label));
    for (streak, plies) in [(1, 3), (2, 3), (3, 5)] {
        assert!(harness.status().starts_with(&format!("Win in {plies}")), "{}", harness.status());
        let [right, _] = columns(&mut harness);
        harness.tap(&right);
        assert!(harness.status().starts_with("Right") && harness.shows(&format!("streak {streak}")));
        harness.assert_readable();
        harness.tap("Next puzzle");
    }
    let [right, wrong] = columns(&mut harness);
    harness.tap(&wrong);
    assert!(harness.status().starts_with("No: it turns a win into") && harness.shows("streak 0"));
    assert!(harness.texts().iter().filter(|text| *text == "2").count() == 2, "a ghost move beside the column's number");
    harness.tap(&right);
    assert!(harness.shows("streak 0"));
}

#[test]
fn the_users_own_mistakes_become_puzzles() {
    let mut harness = Harness::menu(1);
    ["Play Puzzles", "Practise my mistakes"].into_iter().for_each(|label| harness.click(label));
    assert!(harness.status().starts_with("Play a game first"));
    let mut harness = Harness::dealt(Kind::TicTacToe, 1);
    for label in ["O: human", "a1", "b2", "c3", "a3", "c1", "Menu", "Play Puzzles", "Practise my mistakes"] {
        harness.click(label);
    }
    harness.click("Share");
    assert!(output(&format!("solve {}", harness.app.host.clipboard)).starts_with("3  . . X\n2  . O .\n1  X . ."));
    harness.click("b1");
    assert!(harness.status().starts_with("Right"));
    harness.click("Next puzzle");
    assert!(harness.status().starts_with("There are no more"));
}
