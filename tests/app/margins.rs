//! What the games of margins share: reviews, puzzles, training, and graphs with margins, estimates and cells.

use plytree::ui::Role;
use serde_json::Value;

use crate::cli::{output, run};
use crate::harness::{Harness, PHONE};

pub fn json(arguments: &str) -> Value {
    serde_json::from_str(&output(&format!("{arguments} --json"))).unwrap()
}

/// A whole game between two weak levels, as `review` takes it.
fn careless_game(game: &str, seed: u32) -> String {
    let (_, _, games) = run(&format!("match {game} --player level2 --peer level1 --games 2 --seed {seed} --json"), "");
    let name = game.split(' ').next().unwrap();
    format!("{name}{}", games.lines().next().unwrap().split_once(name).unwrap().1)
}

#[test]
fn a_review_measures_each_move_by_what_it_loses_and_marks_a_changed_result_above_the_rest() {
    let (mut losses, mut prizes) = (0, 0);
    for (game, seed) in ["othello --size 4", "kalah --pits 4 --seeds 3"]
        .into_iter()
        .flat_map(|game| (1..6).map(move |seed| (game, seed)))
    {
        let line = careless_game(game, seed);
        let (review, text) = (json(&format!("review {line}")), output(&format!("review {line}")));
        let rows = text
            .lines()
            .filter(|row| row.trim_start_matches([' ', '!', '-']).starts_with(|c: char| c.is_ascii_digit()));
        for (remark, row) in review["moves"].as_array().unwrap().iter().zip(rows) {
            let [before, after] = ["before", "after"].map(|when| remark["margin"][when].as_i64().unwrap());
            let is_best = remark["best"].as_array().unwrap().contains(&remark["move"]);
            assert!(after <= before && is_best == (after == before), "{line}: {remark}");
            assert_eq!(row.starts_with('!'), before.signum() != after.signum(), "{row}");
            assert!(is_best || row.contains(&format!(" {}", before - after)), "{row}");
            losses += usize::from(!is_best);
            prizes += usize::from(remark["reason"]["kind"] == "prize");
        }
    }
    assert!(losses > 20 && prizes > 10, "{losses} {prizes}");
}

#[test]
fn a_puzzle_has_one_winning_move_and_its_solution_has_its_margin() {
    for game in ["othello", "kalah", "othello --size 6"] {
        let set = json(&format!("puzzles {game} --count 3 --seed 2"));
        assert_eq!(set["puzzles"].as_array().unwrap().len(), 3);
        for puzzle in set["puzzles"].as_array().unwrap() {
            let position = puzzle["position"].as_str().unwrap();
            let solved = json(&format!("solve {game} {position}"));
            let wins = solved["moves"].as_array().unwrap().iter().filter(|mv| mv["result"] == "win");
            assert_eq!(wins.map(|mv| &mv["move"]).collect::<Vec<_>>(), [&puzzle["solution"][0]], "{puzzle}");
            let moves: Vec<&str> =
                puzzle["solution"].as_array().unwrap().iter().map(|mv| mv.as_str().unwrap()).collect();
            let end = json(&format!("solve {game} {position} {}", moves.join(" ")));
            assert!(end["plies"] == 0 && solved["margin"] == puzzle["margin"], "{puzzle}");
            assert_eq!(end["margin"].as_i64().map(i64::abs), puzzle["margin"].as_i64());
        }
    }
}

#[test]
fn the_window_has_puzzles_of_both() {
    for title in ["Othello", "Kalah"] {
        let mut harness = Harness::menu(2);
        harness.resize(PHONE);
        ["Play Puzzles", title].into_iter().for_each(|label| harness.tap(label));
        assert!(harness.status().starts_with("Win by"), "{}", harness.status());
        harness.click("Show the answer");
        harness.assert_readable();
    }
}

#[test]
fn training_goes_on_where_it_was_stopped_and_makes_the_same_file() {
    for game in ["othello", "kalah"] {
        let folder = tempfile::tempdir().unwrap();
        let [path, journal] = ["made", "made.journal"].map(|name| folder.path().join(name));
        let train = |share: &str| run(&format!("train {game} {} --share {share} --threads 1", path.display()), "");
        assert_eq!(train("0.0002").0, 0);
        let (whole, work) = (std::fs::read(&path).unwrap(), std::fs::read(&journal).unwrap());
        std::fs::write(&journal, &work[..work.len() * 2 / 3]).unwrap();
        std::fs::remove_file(&path).unwrap();
        assert_eq!(train("0.0002").0, 0);
        assert!(std::fs::read(&path).unwrap() == whole && whole.len() <= 1 << 20, "{game}");
        assert!(train("0.5").2.contains("other work"));
    }
}

/// Left takes 1 and Right then 2 or 5. Or Left takes 3, and that is all.
const COINS: &str = r#"{"start":"s","nodes":[
 {"id":"s","to_move":"Left","label":["L.","RL"],"estimate":0.5},
 {"id":"a","to_move":"Right","label":["..","RL"],"estimate":-7},
 {"id":"two","to_move":"Left","margin":-1},{"id":"five","to_move":"Left","margin":-4},{"id":"three","to_move":"Right","margin":-3}],
 "edges":[{"from":"s","to":"a","move":"one","cells":["a2"]},{"from":"s","to":"three","move":"three","cells":["b1",[0,1]]},
 {"from":"a","to":"two","move":"two"},{"from":"a","to":"five","move":"five"}]}"#;

#[test]
fn a_graph_has_margins_and_estimates_and_its_link_keeps_them() {
    let link = run("convert --file - --format link", COINS).1;
    for (source, input) in [("--file -", COINS), (link.trim(), "")] {
        let answer = |command: &str| -> Value {
            serde_json::from_str(&run(&format!("{command} {source} --json"), input).1).unwrap()
        };
        let solved = answer("solve");
        assert!(solved["margin"] == 3 && solved["moves"][0]["margin"] == -4 && solved["plies"].is_null(), "{solved}");
        assert_eq!(answer("trace --depth 1")["value"], 7);
    }
    let merged = run("tree --file - --merge --format json", COINS).1;
    assert!(run("solve --file -", merged).1.contains("Left wins by 3."));
    assert!(run("solve --file -", output("tree kalah --pits 2 --seeds 2 --merge --format json")).1.contains(" by "));
}

#[test]
fn a_graph_is_played_by_its_cells() {
    let mut harness = Harness::friends(COINS);
    harness.click("Play view");
    assert!(["a", "b", "1", "2"].iter().all(|name| harness.texts().contains(&(*name).to_owned())));
    harness.click("Cell b1");
    assert_eq!(harness.labels(|region| region.role == Role::Move).len(), 1);
    harness.click("Cell b2");
    assert!(harness.status().starts_with("Left wins by 3"), "{}", harness.status());
    harness.ctrl('z');
    harness.click("Cell a2");
    assert!(harness.status().contains("Left played one"), "{}", harness.status());
}

#[test]
fn a_graph_s_bad_margin_estimate_or_cell_is_refused() {
    for (good, bad, cause) in [
        (r#""margin":-1"#, r#""margin":1.5"#, "not a whole number"),
        (r#""margin":-1"#, r#""result":"loss""#, "needs one too"),
        (r#""margin":-1"#, r#""margin":-1,"result":"win""#, "disagree"),
        (r#""estimate":-7"#, r#""estimate":"good""#, "estimate"),
        (r#"["a2"]"#, r#"["c2"]"#, "not on its node's label"),
    ] {
        let (status, _, error) = run("solve --file -", COINS.replace(good, bad));
        assert!(status == 1 && error.contains(cause), "{bad}: {error}");
    }
}

#[test]
fn saves_of_them_still_open() {
    for (save, value) in [
        (include_str!("../data/save-v1-othello.json"), "O wins by 10"),
        (include_str!("../data/save-v1-kalah.json"), "First wins by 10"),
        (include_str!("../data/save-v1-graph-margins.json"), "Right wins by 4"),
    ] {
        let solved = run("solve --file -", save).1;
        assert!(solved.contains(value), "{solved}");
    }
}
