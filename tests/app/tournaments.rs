//! `plytree tournament`, and `match` with a program on both sides.

use std::collections::BTreeSet;
use std::fs;

use crate::cli::output;
use crate::course::{Course, SOLVER, wait_until};
use crate::harness::Harness;

/// It plays the first legal move of any game.
const FIRST: &str =
    r#"while read -r line; do legal=${line#*\"legal\":\[\"}; echo "{\"move\":\"${legal%%\"*}\"}"; done"#;
const LAST: &str = r#"while read -r line; do legal=${line%\"\],\"depth*}; echo "{\"move\":\"${legal##*\"}\"}"; done"#;
const SH: [&str; 2] = ["sh", "{}"];

fn hold(course: &Course, arguments: &str, command: &[&str]) -> String {
    let ran = course.run(&format!("tournament {arguments} --each work --out out"), command);
    assert_eq!(ran.status, 0, "{arguments}: {}", ran.errors);
    ran.errors
}

/// Each as `first`, `second`, `result`, `how` and its link.
fn games(course: &Course) -> Vec<[String; 5]> {
    let split = |row: Vec<String>| {
        let (how, link) = row[3].rsplit_once("#game=").unwrap();
        [&row[0], &row[1], &row[2], how, &format!("#game={}", link.trim_end_matches('"'))].map(str::to_owned)
    };
    course.rows("out/games.csv", 4).into_iter().map(split).collect()
}

#[test]
fn in_every_game_each_opening_has_both_colours_and_each_link_replays_to_its_result() {
    let hexapawn = format!("graph --file {}/examples/hexapawn.json", env!("CARGO_MANIFEST_DIR"));
    for game in ["nim", "tictactoe", "connect4", "gomoku --size 9x9", "othello --size 6", "kalah", &hexapawn] {
        let course = Course::with(&[("first.sh", FIRST), ("last.sh", LAST)]);
        hold(&course, &format!("{game} --with random --seconds 30"), &SH);
        let games = games(&course);
        assert_eq!(games.len(), 12, "{game}");
        for pair in games.chunks(2) {
            let opening = |link: &str| link.split("&moves=").next().unwrap().to_owned();
            assert!(
                pair[0][0] == pair[1][1] && pair[0][1] == pair[1][0] && opening(&pair[0][4]) == opening(&pair[1][4])
            );
        }
        for [_, _, result, how, link] in &games {
            let end: serde_json::Value = serde_json::from_str(&output(&format!("solve {link} --json"))).unwrap();
            let is_first = ["X", "first", "White"].contains(&end["to_move"].as_str().unwrap());
            let expected = match end["result"].as_str().unwrap() {
                "draw" => "1/2-1/2",
                result if (result == "win") == is_first => "1-0",
                _ => "0-1",
            };
            assert!(end["plies"] == 0 || expected == "1/2-1/2", "{link}: {end}");
            assert!(result == expected && how.starts_with("played out"), "{result} {how} {link}: {end}");
        }
        let mut harness = Harness::menu(1);
        harness.paste(&games[0][4]);
        assert!(harness.find("Retry").is_some() || harness.shows("Review"), "{game}: {:?}", harness.texts());
    }
}

#[test]
fn a_forfeit_costs_that_game_and_says_why_and_a_slow_start_costs_nothing() {
    let course = Course::with(&[
        ("crash.sh", "read -r line; printf 'Error: no <ideas>\\n  ^\\n' >&2; exit 3"),
        ("illegal.sh", "while read -r line; do echo '{\"move\":9}'; done"),
        ("late.sh", &FIRST.replace("do ", "do sleep 0.8; ")),
        ("<b>&sleepy.sh", &format!("echo Hello; sleep 1; {FIRST}")),
    ]);
    hold(&course, "connect4 --games 2 --seconds 0.4 --site https://example.org/", &SH);
    for [first, second, result, how, _] in games(&course) {
        let loser = if result == "0-1" { first } else { second };
        let why = match loser.as_str() {
            "crash" => "crashed (exit status: 3). Its last words: Error: no <ideas>",
            "illegal" => "is illegal",
            _ => "ran over its time of 0.4 s",
        };
        assert!(how.contains(&format!("forfeit by {loser}: ")) && how.contains(why), "{how}");
    }
    let standings = course.rows("out/standings.csv", 11);
    assert_eq!(standings[0][..8], ["1", "<b>&sleepy", "6", "6", "0", "0", "0", "1"]);
    assert!(standings[1..].iter().all(|row| row[5] == row[6]), "{standings:?}");
    let page = course.read("out/index.html");
    assert!(page.contains("&lt;b&gt;&amp;sleepy") && !page.contains("<ideas>") && !page.contains("<script"));
    assert_eq!(page.matches("href=\"https://example.org/#game=connect4").count(), 24);
    course.assert_nothing_is_left();
}

#[test]
fn a_swiss_that_is_killed_goes_on_to_the_same_standings_and_a_changed_program_plays_again() {
    let names: Vec<String> = (0..11).map(|number| format!("{number}.sh")).collect();
    let slowly = FIRST.replace("do ", "do sleep 0.002; ");
    let programs: Vec<(&str, &str)> =
        names.iter().zip([&slowly, LAST].into_iter().cycle()).map(|(name, source)| (&**name, source)).collect();
    let arguments = "connect4 --rounds 3 --seconds 30 --with level2,random";
    let whole = Course::with(&programs);
    hold(&whole, arguments, &SH);
    let pairs: BTreeSet<[String; 2]> = games(&whole).into_iter().map(|[first, second, ..]| [first, second]).collect();
    assert_eq!((games(&whole).len(), pairs.len()), (3 * 6 * 4, 3 * 6 * 2));

    let broken = Course::with(&programs);
    let mut plytree = broken.start(&format!("tournament {arguments} --each work --out out"), &SH);
    wait_until(|| fs::read_to_string(broken.path("out/tournament.journal")).is_ok_and(|text| text.lines().count() > 5));
    plytree.kill().and_then(|()| plytree.wait()).unwrap();
    broken.assert_nothing_is_left();
    broken.write("out/tournament.journal", &(broken.read("out/tournament.journal") + "00000000000000aa {\"poi"));
    assert!(hold(&broken, arguments, &SH).contains("from an earlier run"));
    for name in ["out/standings.csv", "out/games.csv", "out/index.html"] {
        assert_eq!(broken.read(name), whole.read(name));
    }

    whole.write("work/3.sh", "exit 1");
    hold(&whole, arguments, &SH);
    assert!(whole.rows("out/standings.csv", 11).iter().any(|row| row[1] == "3" && row[2] == row[6]));
}

#[test]
fn a_stored_journal_is_gone_on_from() {
    let course = Course::with(&[("first.sh", FIRST), ("last.sh", LAST)]);
    let journal = include_str!("../data/tournament-v1.journal");
    course.write("out/tournament.journal", journal);
    let kept = format!("Kept {} games", journal.lines().count() - 1);
    assert!(
        hold(&course, "tictactoe --seconds 30", &SH).contains(&kept)
            && course.read("out/tournament.journal") == journal
    );
}

#[test]
#[ignore = "needs python3"]
fn a_program_is_said_to_play_like_the_level_that_it_does() {
    let random = "import json, random, sys\nfor line in sys.stdin: print(json.dumps({'move': random.Random(line + __file__[-6:]).choice(json.loads(line)['legal'])}), flush=True)";
    let course = Course::with(&[("perfect.py", SOLVER), ("r1.py", random), ("r2.py", random), ("r3.py", random)]);
    hold(&course, "tictactoe --games 20 --seconds 30", &["python3", "{}"]);
    let standings = course.rows("out/standings.csv", 11);
    assert!(standings[0][1] == "perfect" && standings[0][5] == "0" && *standings[0][10] >= *"level3", "{standings:?}");
    assert!(
        standings[0][10] != "random" && standings[1..].iter().all(|row| ["random", "level1"].contains(&&*row[10])),
        "{standings:?}"
    );
}

#[test]
fn a_match_has_a_program_on_both_sides_and_says_which_broke_it_off() {
    let course =
        Course::with(&[("first.sh", FIRST), ("last", &format!("#!/bin/sh\n{LAST}")), ("broken", "#!/bin/sh\nexit 1")]);
    for name in ["work/last", "work/broken"] {
        fs::set_permissions(course.path(name), std::os::unix::fs::PermissionsExt::from_mode(0o700)).unwrap();
    }
    for game in ["nim", "tictactoe", "connect4", "othello", "kalah", "gomoku"] {
        let ran = course.run(&format!("match {game} --games 2 --peer work/last --json"), &["sh", "work/first.sh"]);
        assert!(ran.status == 0 && ran.out.starts_with("{\"games\":2,"), "{game}: {}", ran.errors);
    }
    let games = course.run("match connect4 --games 10 --peer work/last", &["sh", "work/first.sh"]).out;
    let lines: BTreeSet<&str> = games.lines().filter_map(|line| Some(line.split_once("connect4")?.1)).collect();
    assert!(lines.len() > 6, "{games}");
    let ran = course.run("match connect4 --peer work/broken --json", &["sh", "work/first.sh"]);
    assert!(ran.status == 3 && ran.out.contains("\"side\":\"peer\""), "{}", ran.out);
    assert!(course.run("match connect4 --peer level9", &["sh"]).errors.contains("level1 to level8"));
}
