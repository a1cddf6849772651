//! Gomoku's commands: the protocol, matches, reviews and the tree.

use std::io::{BufRead, BufReader, Write};
use std::process::Command;
use std::sync::mpsc;
use std::time::Duration;

use plytree::cli::Brain;

use crate::cli::{output, run, start};

fn answers(lines: &str) -> Vec<String> {
    let mut brain = Brain::default();
    lines.split(';').filter_map(|line| brain.answer(line, &|| true)).collect()
}

#[test]
fn a_game_by_the_protocol() {
    let script = "INFO timeout_turn 0\r\nINFO folder C:\\x\r\nSTART 20\r\nBEGIN\r\nTAKEBACK 10,9\r\nABOUT\r\nYXBOARD\r\nEND\r\nBEGIN\r\n";
    let about = format!("name=\"plytree\", version=\"{}\"", env!("CARGO_PKG_VERSION"));
    assert_eq!(run("gomocup", script), (0, format!("OK\n10,9\nOK\n{about}\nUNKNOWN \"YXBOARD\"\n"), String::new()));
}

#[test]
fn it_takes_a_win_before_it_blocks_and_knows_exactly_five() {
    let (own, other) = ("0,0,1;1,0,1;2,0,1;3,0,1", "9,1,2;9,2,2;9,3,2;9,4,2;9,0,1");
    assert_eq!(answers(&format!("RECTSTART 10,6;BOARD;{other};{own};DONE")), ["OK", "4,0"]);
    assert_eq!(answers(&format!("START 10;INFO rule 1;BOARD;{own};5,0,1;{other};DONE")), ["OK", "9,5"]);
}

#[test]
fn what_cannot_be_honoured_is_an_error_and_the_engine_goes_on() {
    for (lines, cause) in [
        ("BEGIN", "START must come first"),
        ("START 40", "from 5 to 26"),
        ("START 15;TURN 15,0", "not a point from 0,0 to 14,14"),
        ("START 15;BEGIN;TURN 7,7", "7,7 is taken"),
        ("START 15;TAKEBACK 1,1", "no stone"),
        ("START 15;BOARD;1,1,1;1,1,2;DONE", "taken"),
        ("START 15;BOARD;1,1,3;DONE", "not x,y,1"),
        ("SWAP2BOARD;DONE", "START must come first"),
        ("START 15;SWAP2BOARD;1,1;2,2;DONE", "0, 3 or 5 stones, not 2"),
        ("START 15;SWAP2BOARD;1,1;2,2;1,1;DONE", "1,1 is taken"),
        ("START 15;INFO rule 8;BEGIN", "caro"),
        ("RECTSTART 6,5;INFO rule 6;BEGIN", "continuous"),
        ("INFO max_memory 1000;START 15", "max_memory"),
        ("INFO timeout_turn soon;START 15", "whole number"),
    ] {
        let mut all = answers(&format!("{lines};INFO rule 0;INFO max_memory 0;INFO time_left -5;START 15;BEGIN"));
        assert_eq!(all.split_off(all.len() - 2), ["OK", "7,7"]);
        assert!(all.last().is_some_and(|last| last.starts_with("ERROR") && last.contains(cause)), "{all:?}");
    }
}

#[test]
fn under_swap2_it_sets_three_stones_and_takes_the_better_colour() {
    for size in [5, 15] {
        let [_, stones] = &answers(&format!("START {size};SWAP2BOARD;DONE"))[..] else { panic!("not one answer") };
        assert_eq!(stones.split(' ').count(), 3);
        let reply = answers(&format!("START {size};SWAP2BOARD;{};DONE", stones.replace(' ', ";")));
        assert!(reply.len() == 2 && !reply[1].starts_with("ERROR"), "{reply:?}");
    }
    let choice = |stones: &str| answers(&format!("START 15;INFO rule 1;SWAP2BOARD;{stones};DONE")).remove(1);
    for good_for_black in ["7,7;0,0;8,7", "7,7;0,0;8,7;14,14;9,7"] {
        assert_eq!(choice(good_for_black), "SWAP");
    }
    for good_for_white in ["0,0;7,7;14,14", "0,0;7,7;14,14;8,7;0,14"] {
        let point = choice(good_for_white);
        assert!(point.contains(',') && !good_for_white.contains(&point), "{point}");
    }
}

#[test]
fn a_turn_goes_on_from_the_stones_of_swap2() {
    // It takes Black's open three, and makes five of it.
    let swapped = "START 15;SWAP2BOARD;7,7;0,0;8,7;14,14;9,7;DONE";
    let game = answers(&format!("{swapped};TURN 7,7;TURN 0,14;TURN 14,0"));
    assert_eq!(game[1..3], ["SWAP", "ERROR 7,7 is taken"]);
    assert!(game[3..].iter().all(|point| point.ends_with(",7")), "{game:?}");
    let opening = "START 15;SWAP2BOARD;0,0;7,7;14,14;DONE";
    let own = answers(opening).remove(1);
    assert_eq!(answers(&format!("{opening};TAKEBACK {own}"))[2], "OK");
}

#[test]
fn to_three_level_stones_it_adds_two_and_to_five_never() {
    // The clock never ends this turn. A search that does not end by itself is cut by its count of nodes.
    let answer = |stones: &str| {
        let (mut brain, looks) = (Brain::default(), std::cell::Cell::new(0));
        let must_hurry = || looks.replace(looks.get() + 1) > 8000;
        let lines = format!("INFO timeout_turn 86400000;START 15;SWAP2BOARD;{};DONE", stones.replace(' ', ";"));
        lines.split(';').filter_map(|line| brain.answer(line, &must_hurry)).last().unwrap()
    };
    let three = answer("");
    let five = format!("{three} {}", answer(&three));
    assert_eq!(five.split(' ').collect::<std::collections::BTreeSet<&str>>().len(), 5, "{five}");
    let last = answer(&five);
    assert!(last == "SWAP" || (last.contains(',') && !last.contains(' ')), "{last}");
}

#[test]
fn under_rule_4_it_knows_its_colour_by_the_stones() {
    let answer = |rule: u8, stones: &str| answers(&format!("START 15;INFO rule {rule};BOARD;{stones};DONE")).remove(1);
    // A stone at 3,7 makes six in a row.
    let six = "0,7,1;0,0,2;1,7,1;2,0,2;2,7,1;4,0,2;4,7,1;6,0,2;5,7,1;8,0,2";
    assert_eq!(answer(0, six), "3,7");
    assert!([4, 5].iter().all(|&rule| answer(rule, six) != "3,7"));
    assert_eq!(answer(4, &format!("14,14,2;{six}")), "3,7");
    // As White it makes the four that Black may not block.
    assert_eq!(answer(4, "5,7,2;3,11,1;6,7,2;4,10,1;7,6,2;5,9,1;7,5,2;0,0,1;2,12,2"), "6,8");
    let (status, games, _) = run("match --renju --games 1 --seconds 0 --size 9 --peer level3", "");
    assert!(status == 0 && games.contains("gomoku --size 9x9 --renju "), "{games}");
}

#[test]
fn a_turn_of_no_time_ends_the_move_that_is_under_way() {
    let mut engine = start(&["gomocup"]);
    let (mut input, lines) = (engine.stdin.take().unwrap(), BufReader::new(engine.stdout.take().unwrap()).lines());
    let (sender, answers) = mpsc::channel();
    std::thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
    let answer = || answers.recv_timeout(Duration::from_secs(60));
    writeln!(input, "INFO timeout_turn 86400000\nSTART 20\nBOARD\n0,0,2\n2,1,1\n1,3,2\nDONE").unwrap();
    assert_eq!(answer().unwrap(), "OK");
    writeln!(input, "INFO timeout_turn 0").unwrap();
    let point = answer();
    engine.kill().unwrap();
    engine.wait().unwrap();
    assert!(point.unwrap().contains(','));
}

#[test]
#[cfg(unix)]
fn a_peer_that_suggests_a_move_is_told_to_play_it() {
    let peer = tempfile::NamedTempFile::new().unwrap();
    // It suggests the first free point, and knows a stone of its own only by PLAY.
    let script = r#"
        while IFS=$' \r' read -r word point; do
          case $word in
            START) echo OK ;;
            PLAY) taken+=" $point"; echo "$point" ;;
            *,*) taken+=" ${word%,*}" ;;
            DONE | TURN)
              taken+=" $point"
              for free in {0..6},{0..6}; do [[ $taken == *$free* ]] || break; done
              printf 'message thinking\nSUGGEST %s\n' "$free" ;;
          esac
        done"#;
    std::fs::write(&peer, script).unwrap();
    let peer = format!("bash {}", peer.path().display());
    let played = start(&["match", "--games=2", "--seconds=0", "--size=7", "--peer", &peer]).wait_with_output().unwrap();
    assert!(played.status.success(), "{}", String::from_utf8_lossy(&played.stderr));
}

#[test]
fn under_a_manager_s_name_it_is_the_engine_and_can_be_its_own_peer() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let peer = folder.path().join(format!("pbrain-plytree{}", std::env::consts::EXE_SUFFIX));
    std::fs::hard_link(env!("CARGO_BIN_EXE_plytree"), &peer).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_plytree"));
    let played =
        command.args("match --games 1 --seconds 0 --size 7 --json --peer".split(' ')).arg(&peer).output().unwrap();
    let (result, games) = (String::from_utf8(played.stdout).unwrap(), String::from_utf8(played.stderr).unwrap());
    assert!(result.starts_with("{\"games\":2,"), "{games}");
    let openings: Vec<&str> =
        games.lines().map(|line| &line.split_once("gomoku --size 7x7 ").unwrap().1[..8]).collect();
    assert!(openings[0] == openings[1] && games.contains("as X") && games.contains("as O"), "{games}");
    let (status, _, errors) = run("match --peer no-such-engine --size 7", "");
    assert!(status == 1 && errors.contains("cannot be started"), "{errors}");
}

#[test]
fn a_review_blames_no_move_of_a_win_that_takes_quiet_moves() {
    // X wins once O has played a3, and i9 keeps that win.
    let review = output("review gomoku h8 a1 i8 a3 h9 a5 i9 a7 --seconds 6 --threads 1");
    let line = |start: &str| review.lines().find(|line| line[2..].starts_with(start)).unwrap();
    assert!(line("7. X i9").contains("Keeps the win"), "{review}");
    assert!(["6. O a5", "8. O a7"].iter().all(|start| line(start).contains("Was lost already")), "{review}");
}

#[test]
fn a_review_marks_where_a_proven_loss_begins() {
    let review = output("review gomoku h8 d8 h7 h6 h9 h10 i8 f10 j8 k6 k8 e10 g8");
    let line = |start: &str| review.lines().find(|line| line[2..].starts_with(start)).unwrap();
    assert!(line("6. O h10").starts_with('?') && line("6. O h10").contains("Allows a proven loss"), "{review}");
    assert!(line("7. X i8").contains("Keeps the win") && line("10. O k6").contains("leaves an open three"), "{review}");
}

#[test]
fn a_wide_tree_has_the_moves_that_matter_and_counts_the_rest() {
    let tree = output("tree gomoku h8 a1 i8 o1 j8");
    let first_row: Vec<&str> = tree.lines().filter(|line| line.starts_with(['├', '└'])).collect();
    assert!(first_row.len() < 8 && first_row[first_row.len() - 1].ends_with(" more"), "{tree}");
    assert!(["O g8", "O k8"].iter().all(|block| first_row.iter().any(|line| line.contains(block))), "{tree}");
}

#[test]
fn several_threads_find_a_defence_and_only_the_top_level_has_them() {
    // The opponent threatens a four and a three at 7,7.
    let stones = "4,7,2;5,7,2;6,7,2;3,7,1;7,5,2;7,6,2;0,0,1;14,0,1;0,14,1;14,14,1".replace(';', "\n");
    let (_, answers, _) =
        run("gomocup --threads 3", format!("INFO timeout_turn 500\nSTART 15\nBOARD\n{stones}\nDONE\n"));
    assert!(["7,7", "8,7", "7,4", "7,8"].iter().any(|cell| answers == format!("OK\n{cell}\n")), "{answers}");
    assert!(output("match --peer random --games 2 --seconds 0.03 --threads 2").contains("2 won"));
    for flags in ["connect4", "--player level3"] {
        let (status, _, error) = run(&format!("match {flags} --peer random --threads 2"), "");
        assert!(status == 2 && error.contains("only Gomoku's top level"), "{error}");
    }
}
