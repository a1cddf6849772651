//! The commands, run as a user runs them.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

pub fn start(arguments: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_plytree"));
    command.args(arguments).env_remove("DISPLAY").env("XDG_DATA_HOME", env!("CARGO_TARGET_TMPDIR"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// The exit status, standard output and standard error.
pub fn run(arguments: &str, input: impl AsRef<[u8]>) -> (i32, String, String) {
    let mut child = start(&arguments.split(' ').collect::<Vec<_>>());
    // A command that refuses its flags never reads.
    _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let output = child.wait_with_output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

pub fn output(arguments: &str) -> String {
    let (status, out, errors) = run(arguments, "");
    assert_eq!((status, errors.as_str()), (0, ""), "{arguments}");
    out
}

/// An answer in JSON, less how its question was read.
pub fn without_input(json: &str) -> String {
    let (before, input) = json.split_once(r#","input":{"#).unwrap_or_else(|| panic!("no input in {json}"));
    let (_, after) = input.split_once(r#""remarks":["#).unwrap().1.split_once("]}").unwrap();
    format!("{before}{after}")
}

/// How much was searched may change; the rest may not.
fn without_nodes(json: &str) -> String {
    let (before, after) = json.split_once(",\"nodes\":").unwrap();
    format!("{before}{}", after.trim_start_matches(|c: char| c.is_ascii_digit()).trim_end())
}

#[test]
fn solve_in_json() {
    let cases = [
        (
            "TTT XXO/OX./O..",
            r#"{"to_move":"X","result":"win","plies":1,"margin":null,"best":["b1","c1"],"moves":[{"move":"b1","result":"win","plies":1,"margin":null},{"move":"c1","result":"win","plies":1,"margin":null},{"move":"c2","result":"win","plies":3,"margin":null}]}"#,
        ),
        (
            "nim --piles 16 1-2 1",
            r#"{"to_move":"first","result":"win","plies":9,"margin":null,"best":["1-1"],"moves":[{"move":"1-1","result":"win","plies":9,"margin":null},{"move":"1-2","result":"loss","plies":8,"margin":null}]}"#,
        ),
        (
            "tic-tac-toe a1 a2 b1 b2 c1",
            r#"{"to_move":"O","result":"loss","plies":0,"margin":null,"best":[],"moves":[]}"#,
        ),
        ("tictactoe --X/-O-/--- --value-only", r#"{"to_move":"X","result":"draw","plies":null,"margin":null}"#),
        (
            "tictactoe OX./.../... --turn o --value-only --weak",
            r#"{"to_move":"O","result":"win","plies":null,"margin":null}"#,
        ),
        (
            "tictactoe --size 9x9 --line 5 --seconds 0.05 --value-only",
            r#"{"to_move":"X","result":"unknown","plies":null,"margin":null}"#,
        ),
    ];
    for (arguments, expected) in cases {
        assert_eq!(without_nodes(&without_input(&output(&format!("solve {arguments} --json")))), expected);
    }
}

#[test]
fn solve_for_people_prints_a_board_that_reads_back() {
    let text = output("solve ttt OX./.../... o");
    assert!(text.contains("O wins in 5.") && text.contains("b2       O wins in 4  best"), "{text}");
    assert_eq!(run("solve ttt --file -", text.split("\n\n").next().unwrap()).1, text);
}

#[test]
fn count_in_json_and_for_people() {
    assert_eq!(
        without_input(&output("count nim 2 --json")).trim_end(),
        r#"{"nodes":"4","games":"2","wins":"1","losses":"1","draws":"0","positions":"3","positions_up_to_symmetry":"3","complete":true,"depth":2,"by_ply":[{"ply":0,"nodes":"1","positions":"1"},{"ply":1,"nodes":"2","positions":"2"},{"ply":2,"nodes":"1","positions":"1"}]}"#
    );
    let partial = output("count ttt --depth 5 --json");
    assert!(partial.contains(r#""games":"1440""#) && partial.contains(r#""complete":false,"depth":5"#));
    assert!(output("count ttt").contains("549,946"));
    let (status, out, errors) = run("count ttt --size 6x6 --memory 1", "");
    assert!(status == 0 && out.starts_with("Part of the tree") && errors.contains("--memory"));
}

#[test]
fn tree_in_json_and_as_text() {
    assert_eq!(
        without_input(&output("tree nim 3 --format json")).trim_end(),
        r#"{"move":null,"result":"loss","plies":2,"children":[{"move":"1-1","result":"win","plies":1,"children":[{"move":"1-1","result":"win","plies":1},{"move":"1-2","result":"loss","plies":0,"children":[]}]},{"move":"1-2","result":"win","plies":1,"children":[{"move":"1-1","result":"loss","plies":0,"children":[]}]}]}"#
    );
    assert_eq!(
        without_input(&output("tree nim 3 --json --depth 0")),
        "{\"move\":null,\"result\":\"loss\",\"plies\":2}\n"
    );
    assert_eq!(
        output("tree nim 2"),
        "2  First wins in 1\n├─ first 1-1  Second wins in 1\n│  └─ second 1-1  Wins now\n└─ first 1-2  Wins now\n"
    );
    assert_eq!(output("tree ttt").lines().count(), 82);
}

#[test]
fn the_complete_tree_is_printed() {
    let text = output("tree tictactoe --depth all");
    let wins = |player: &str| text.lines().filter(|line| line.contains(player) && line.ends_with("Wins now")).count();
    assert_eq!((text.lines().count(), wins("─ X"), wins("─ O")), (549_946, 131_184, 77_904));
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut child = start(&["tree", "nim", "200", "--depth", "all"]);
    assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().take(1000).count(), 1000);
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn a_batch_answers_each_line_before_it_reads_the_next() {
    let mut child = start(&["solve", "ttt", "--batch", "--value-only"]);
    let (mut input, mut answers) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (line, expected) in [
        ("", "\"draw\""),
        ("b2 b2", r#"{"error":"move 2: b2 is taken; give an empty cell"}"#),
        ("b2 b1\r", "\"plies\":5"),
    ] {
        writeln!(input, "{line}").unwrap();
        assert!(answers.next().unwrap().unwrap().contains(expected));
    }
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn a_batch_file_skips_what_is_no_position_and_numbers_its_lines() {
    let text = "\u{feff}Tic-tac-toe endings\r\nTL,TM,TR,ML,MM,MR,BL,BM,BR,class\r\n\r\nx,x,x,o,o,b,b,b,b,positive\r\n# next\r\nnonsense\r\nb2\r\n";
    for bytes in [text.as_bytes().to_vec(), text.encode_utf16().flat_map(u16::to_be_bytes).collect()] {
        let (status, out, _) = run("solve ttt --batch --file -", bytes);
        let starts: Vec<&str> = out.lines().map(|line| &line[..17]).collect();
        assert_eq!((status, starts), (1, vec![r#"{"line":4,"to_mov"#, r#"{"line":6,"error""#, r#"{"line":7,"to_mov"#]));
    }
    assert_eq!(run("count --batch", "nim 3\nttt b2\n").1.lines().count(), 2);
}

#[test]
fn a_file_may_name_the_game() {
    let expected = output("solve ttt b2 b1 a1");
    for content in
        [include_str!("../data/save-v1-tictactoe.json"), "tictactoe b2 b1 a1", "# lost\nTic-tac-toe\nb2 b1\na1\n"]
    {
        assert_eq!(run("solve --file -", content).1, expected);
    }
    let fenced = format!("// mine\n```json\n{}```", include_str!("../data/save-v1-tictactoe.json"));
    assert_eq!(run("solve --file -", fenced).1, expected);
    assert_eq!(run("count --file -", "nim --piles 16 1-2 1-1").1, output("count nim 13"));
}

#[test]
fn bad_positions_end_with_1_and_bad_usage_with_2() {
    let cases = [
        ("solve ttt b2 b2", "", 1, "move 2: b2 is taken; give an empty cell"),
        ("play ttt XXX/OOO/...", "", 1, "both sides have a line"),
        ("solve --file missing.json", "", 1, "missing.json"),
        ("solve --file -", "{\"version\":1,\"z\":[", 1, "cut short"),
        ("solve nim --file -", "tictactoe b2", 1, "not of nim"),
        ("solve chess", "", 2, "nim, tictactoe, connect4, gomoku, othello, kalah or graph"),
        ("solve", "", 2, "name a game"),
        ("solve nim", "", 2, "needs its piles"),
        ("solve ttt --file -", "", 1, "the file is empty"),
        ("solve ttt --piles 3", "", 2, "--piles"),
        ("solve ttt --size 0x0 --batch", "\n", 2, "from 1 to 26"),
        ("tree ttt --depth deep", "", 2, "--depth"),
        ("play nim --first expert", "", 2, "human, random, tactical, perfect, strong, or level1 to level8"),
        ("solve ttt b2 --file -", "", 2, "not both"),
    ];
    for (arguments, input, expected, cause) in cases {
        let (status, out, errors) = run(arguments, input);
        assert!(status == expected && out.is_empty() && errors.contains(cause), "{arguments}: {status} {errors}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_window_explains() {
    let (status, _, errors) = run("play nim", "");
    assert!(status == 1 && errors.contains("no display"), "{errors}");
}

#[test]
fn a_link_stands_for_its_game() {
    let (link, expected) =
        ("https://example.org/a/b/?from=mail#game=nim&piles=16&moves=1-2,1-1&v=1", output("solve nim 13"));
    assert_eq!(output(&format!("solve {link}")), expected);
    assert_eq!(output(&format!("solve nim <{link}>")), expected);
    assert_eq!(run("solve --file -", format!("Homework\n{link}\n")).1, expected);
    assert!(run("solve --batch --file -", link).1.starts_with(r#"{"line":1,"to_move":"first""#));
    for (damaged, cause) in [
        (link.replace("1-2", "1-3"), "move 1"),
        (link.replace("=nim", "=go"), "not a game"),
        (link.replace("piles", "pies"), "pies"),
    ] {
        let (status, _, errors) = run(&format!("play {damaged}"), "");
        assert!(status == 1 && errors.contains("the link is damaged") && errors.contains(cause), "{errors}");
    }
}

#[test]
fn a_newcomers_slip_is_told_its_cause() {
    for (arguments, cause) in [
        ("solve examples/hexapawn.json", "put --file before it"),
        ("trace examples/hexapawn.json", "put --file before it"),
        ("tree tictactoe --depth -1", "invalid value '-1' for '--depth"),
        ("class make --students -1", "invalid value '-1' for '--students"),
        ("solve tictactoe --seconds -1", "invalid value '-1' for '--seconds"),
        ("trace [[(1,2,6),(4,2,3)],[(1,2,6),(4,2,3)]]", "choose --algorithm maxn"),
    ] {
        let (status, _, errors) = run(arguments, "");
        assert!(status != 0 && errors.contains(cause), "{arguments}: {errors}");
    }
}
