//! Puzzles, from the command line and in the window.

use nanoserde::DeJson;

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
fn no_puzzle_is_only_a_forced_block_or_has_one_move() {
    for game in ["connect4", "ttt", "connect4 --size 5x4", "nim --piles 2,5,7", "kalah --pits 4 --seeds 3"] {
        let json = output(&format!("puzzles {game} --count 8 --seed 5 --json"));
        for Puzzle { link, .. } in Puzzles::deserialize_json(&json).unwrap().puzzles {
            let solved = output(&format!("solve {link} --json"));
            let moves = solved.matches(r#""move":"#).count();
            assert!(moves - solved.matches(r#""result":"loss","plies":2,"#).count() > 1, "{link}: {solved}");
        }
    }
    let mut harness = Harness::given("ttt XOX/OXX/O.O");
    harness.key('q');
    assert!(!harness.shows("streak"));
}

#[test]
fn a_puzzle_counts_once_however_often_it_is_opened_and_a_block_never() {
    let mut harness = Harness::menu(1);
    let mut solve = |position: &str, cell: &str| {
        harness = harness.another_window();
        harness.paste(&format!("#game=tictactoe&moves={position}&quiz=true&v=1"));
        harness.click(cell);
        assert!(harness.status().starts_with("Right"), "{}", harness.status());
        harness.texts().into_iter().find(|text| text.contains("streak")).unwrap()
    };
    assert_eq!(solve("a1", "b2"), "Puzzle · streak 1");
    assert_eq!(solve("a1", "b2"), "Puzzle · streak 1");
    assert_eq!(solve("a1,b2,b1", "c1"), "Puzzle · streak 1");
    assert_eq!(solve("c3", "b2"), "Puzzle · streak 2");
}
