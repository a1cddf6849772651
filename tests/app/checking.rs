//! `plytree check` and `match` with real programs. The hints are tested beside their code.

use crate::cli::{output, start};

/// The exit status, standard output and standard error.
fn run_with(arguments: &str, command: &[&str]) -> (i32, String, String) {
    let words: Vec<&str> = arguments.split(' ').chain(["--"]).chain(command.iter().copied()).collect();
    let output = start(&words).wait_with_output().unwrap();
    let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn what_cannot_be_checked_is_refused() {
    let own = env!("CARGO_BIN_EXE_plytree");
    for (arguments, command, expected, cause) in [
        ("check ttt", &[][..], 2, "after --"),
        ("check ttt", &["no-such-solver"], 1, "\"no-such-solver\" cannot be started"),
        ("check ttt b2 b2", &[own, "gomocup"], 1, "b2 is taken"),
        ("check ttt XXX/OO./...", &[own, "gomocup"], 1, "the game is over"),
        ("check gomoku --depth 6 --positions 5", &[own, "gomocup"], 2, "give less depth"),
        ("check ttt --depth 2 --fastest", &[own], 2, "--fastest"),
        ("check ttt --algorithm minimax", &[own], 2, "is for check tree"),
        ("check ttt --depth 1 --pruning", &[own, "gomocup"], 2, "nothing to prune"),
        ("check ttt --cells 0,1,1", &[own], 2, "such as 0,1,2"),
        ("check nim --from-zero", &[own], 2, "--from-zero is for a game on a grid"),
        ("check tree --depth 2", &[own], 2, "makes its own trees"),
        ("check tree --algorithm mcts", &[own], 2, "alphabeta, minimax or expectiminimax"),
        ("match ttt --player level2", &[own], 2, "--player"),
        ("match ttt", &[], 2, "--peer"),
        ("match", &[own], 2, "<GAME>"),
    ] {
        let (status, out, errors) = run_with(arguments, command);
        assert!(status == expected && out.is_empty() && errors.contains(cause), "{arguments}: {status} {errors}");
    }
    assert!(output("check --help").contains("no sandbox"));
}

#[test]
#[ignore = "needs python3, java and node"]
fn the_adaptors_are_right_and_play_at_the_top() {
    for (interpreter, file) in [("python3", "solver.py"), ("java", "Solver.java"), ("node", "solver.mjs")] {
        let command = [interpreter, &format!("{}/examples/check/{file}", env!("CARGO_MANIFEST_DIR"))];
        for arguments in ["check tictactoe --seconds 60 --json", "check tictactoe --depth 3 --seconds 60 --json"] {
            let (status, out, _) = run_with(arguments, &command);
            assert!(status == 0 && out.starts_with(r#"{"checked":4520,"wrong":0,"first":null"#), "{file}: {out}");
        }
        let (_, out, _) = run_with("match tictactoe --games 4 --seconds 5", &command);
        assert!(out.ends_with("It plays at level8 or above.\n"), "{file}: {out}");
    }
}

fn example(path: &str) -> String {
    format!("{}/examples/{path}", env!("CARGO_MANIFEST_DIR"))
}

/// A copy of an example with one change.
fn with_bug(path: &str, right: &str, wrong: &str) -> tempfile::NamedTempFile {
    let source = std::fs::read_to_string(example(path)).unwrap();
    assert!(source.contains(right), "{right}");
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, source.replace(right, wrong)).unwrap();
    file
}

const CONNECT4: &str =
    "check connect4 --depth 4 --positions 12 --seconds 60 --pruning --cells 0,1,2 --from-zero --values root";

#[test]
#[ignore = "needs python3, java and node"]
fn the_adaptors_for_connect_four_and_trees_are_right() {
    for (interpreter, file) in [("python3", "connect4.py"), ("java", "ConnectFour.java"), ("node", "connect4.mjs")] {
        let (status, out, errors) = run_with(CONNECT4, &[interpreter, &example(&format!("check/{file}"))]);
        assert!(status == 0 && out.contains("Its 12 logs had no wrong step"), "{file}: {out}{errors}");
    }
    let (status, out, _) = run_with("check tree", &["python3", &example("check/tree.py")]);
    assert!(status == 0 && out.contains("cuts if α ≥ β"), "{out}");
}

#[test]
#[ignore = "needs python3"]
fn a_connect_four_program_with_right_values_and_wrong_pruning_fails() {
    for (right, wrong, kind) in [
        ("if alpha >= beta:", "if False:", "missed_cut"),
        ("depth - 1, alpha, beta)", "depth - 1, -math.inf, math.inf)", "wrong_window"),
        ("beta = min(beta, best)", "pass", "wrong_window"),
        ("if alpha >= beta:", "if alpha <= beta:", "wrong_cut"),
    ] {
        let program = with_bug("check/connect4.py", right, wrong);
        let (status, out, _) = run_with(&format!("{CONNECT4} --json"), &["python3", program.path().to_str().unwrap()]);
        assert!(status == 3 && out.contains(&format!("\"kind\":\"{kind}\"")) && !out.contains("no one cause"), "{out}");
    }
}

#[test]
#[ignore = "needs python3"]
fn cs50s_file_is_checked_as_it_is() {
    let program = tempfile::NamedTempFile::new().unwrap();
    let first_empty = "X, O, EMPTY = 'X', 'O', None\ndef minimax(board):\n    print('thinking')\n    \
                       return next((i, j) for i in range(3) for j in range(3) if board[i][j] is EMPTY)";
    std::fs::write(&program, first_empty).unwrap();
    let (status, out, _) =
        run_with("check ttt", &["python3", &example("check/cs50.py"), program.path().to_str().unwrap()]);
    assert!(status == 3 && out.contains("of 4,520 positions") && out.contains("tells no move from another"), "{out}");
}

#[test]
#[ignore = "needs java, node and g++"]
fn the_examples_logs_are_right() {
    let folder = tempfile::tempdir().unwrap();
    let compiled = folder.path().join("search").to_str().unwrap().to_owned();
    let printed = |words: &[&str]| std::process::Command::new(words[0]).args(&words[1..]).output().unwrap().stdout;
    printed(&["g++", &example("log/search.cpp"), "-o", &compiled]);
    for command in [&["java", &example("log/Search.java")][..], &["node", &example("log/search.mjs")], &[&compiled]] {
        let (status, out, _) = crate::cli::run("check --log - --json", printed(command));
        assert!(
            status == 0 && out.starts_with(r#"{"nodes":11,"leaves":7,"#) && out.contains(r#""not_judged":[]"#),
            "{out}"
        );
    }
}

#[test]
#[ignore = "needs python3"]
fn python_s_own_faults_are_told_apart() {
    for (body, kind, cause) in [
        ("print('{\"value\":0}')", "unflushed", "only when its input was closed"),
        ("print({'value': 0}, flush=True)", "bad_answer", "double quotes"),
        ("1 / 0", "crashed", "ZeroDivisionError"),
    ] {
        let script = format!("import sys\nfor line in sys.stdin: {body}");
        let (status, out, _) = run_with("check ttt --seconds 2 --json", &["python3", "-E", "-c", &script]);
        assert!(status == 3 && out.contains(&format!("\"kind\":\"{kind}\"")) && out.contains(cause), "{out}");
    }
}

#[cfg(unix)]
mod in_a_shell {
    use std::process::Command;
    use std::time::Duration;

    use super::*;

    /// Right in Nim with one pile, by its rule of three.
    const NIM: &str = r#"while read -r q; do
        n=${q#*[}; n=${n%%]*}
        if [ $((n % 3)) = 0 ]; then printf '{"move":1,"value":-1}\r\n\n'; else echo "{\"move\":$((n % 3))}"; fi
    done; echo bye"#;
    const FIRST_LEGAL: &str = r#"while read -r q; do m=${q#*legal\":[}; m=${m%%]*}; echo "{\"move\":${m%%,*}}"; done"#;

    fn run_script(arguments: &str, script: &str) -> (i32, String, String) {
        run_with(arguments, &["sh", "-c", script])
    }

    #[test]
    fn a_graphs_report_names_its_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("my $game.json");
        std::fs::copy(example("hexapawn.json"), &path).unwrap();
        let words = ["check", "graph", "--file", path.to_str().unwrap(), "--", "sh", "-c", FIRST_LEGAL];
        let out = String::from_utf8(start(&words).wait_with_output().unwrap().stdout).unwrap();
        assert!(out.contains(&format!("plytree play graph --file '{}' ", path.display())), "{out}");
    }

    #[test]
    fn a_program_that_only_plays_may_fail_at_depth_0() {
        let script = FIRST_LEGAL.replace("do m=", r#"do case $q in *'"depth":0'*) exit 1;; esac; m="#);
        let (status, out, _) = run_script("check ttt --depth 2 --json", &script);
        assert!(status == 3 && out.contains(r#""checked":4520"#) && out.contains(r#""fault":null"#), "{out}");
    }

    fn field<'a>(json: &'a str, name: &str) -> &'a str {
        json.split(&format!("\"{name}\":\"")).nth(1).and_then(|rest| rest.split('"').next()).expect(json)
    }

    fn eventually(is_so: impl Fn() -> bool) -> bool {
        (0..1000).any(|_| is_so() || (std::thread::sleep(Duration::from_millis(10)), false).1)
    }

    fn is_gone(id: &str) -> bool {
        // One that nobody has waited for still takes signals.
        let is_zombie = std::fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|stat| stat.contains(") Z"));
        is_zombie || !Command::new("sh").args(["-c", &format!("kill -0 {id}")]).output().unwrap().status.success()
    }

    #[test]
    fn the_status_is_0_or_3_and_the_position_and_its_link_read_back() {
        assert_eq!(
            run_script("check nim 16", NIM),
            (0, "nim --piles 16: no wrong answer in 30 positions.\n".into(), "".into())
        );
        for game in ["ttt", "nim", "connect4", "gomoku"] {
            let (status, out, _) = run_script(&format!("check {game} --positions 20 --json"), FIRST_LEGAL);
            let solved = |words: &[&str]| start(&[&["solve"], words].concat()).wait_with_output().unwrap().stdout;
            let by_position = solved(&[game, field(&out, "position")]);
            assert!(status == 3 && !by_position.is_empty(), "{out}");
            assert_eq!(by_position, solved(&[field(&out, "link")]));
        }
    }

    #[test]
    fn each_fault_is_named_with_the_end_of_the_error_output() {
        for (script, kind, cause) in [
            ("read q; exit 7", "crashed", "exit status: 7"),
            ("read q; kill -9 $$", "crashed", "SIGKILL"),
            ("sleep 600 & exit 1", "crashed", "exit status: 1"),
            (r#"read q; echo '{"value":1}'"#, "ended", "must answer each line"),
            ("sleep 600", "hung", "It hangs"),
            ("while :; do echo; done", "hung", "It hangs"),
            (r#"while read q; do :; done; echo '{"value":1}'"#, "unflushed", "flush"),
            (r#"while read q; do printf '{"value":1}'; done"#, "unflushed", "newline"),
            (r"read q; printf 'trying \033[2Jb2\n'; read q", "stray_output", "`trying ?[2Jb2`"),
            ("echo Hello; sleep 600", "hung", "It had written `Hello`"),
            (r#"echo Hello; while read q; do echo '{"value":1}'; echo done; done"#, "stray_output", "`done`"),
            ("cat", "bad_answer", "debugging lines"),
            (r#"while read q; do echo '{"value":1}'; echo '{"value":1}'; done"#, "extra_answers", "more answers"),
        ] {
            let script = format!(r"printf 'last \033[1mwords\n' >&2; {script}");
            let (status, out, _) = run_script("check nim 16 --seconds 0.5 --json", &script);
            assert!(status == 3 && field(&out, "kind") == kind && out.contains(cause), "{script}: {out}");
            assert!(field(&out, "stderr") == "last ?[1mwords" && !out.contains("\"wrong\":0"), "{script}: {out}");
        }
    }

    #[test]
    fn floods_are_cut_short() {
        for (script, cause) in [
            ("yes noise >&2", "\n  noise\n"),
            ("yes | tr -d '\\n'", "16 MiB"),
            (r#"yes '{"value":0}'"#, "more answers"),
        ] {
            let seconds = if script.contains(">&2") { 0.5 } else { 60.0 };
            let (status, out, _) = run_script(&format!("check ttt --seconds {seconds}"), script);
            assert!(status == 3 && out.contains(cause) && out.len() < 2000, "{script}: {out}");
        }
    }

    #[test]
    fn no_grandchild_outlives_a_pass_a_hang_or_a_signal() {
        for (arguments, rest, signal) in [
            ("check nim 16", NIM, None),
            ("check nim 16 --seconds 0.5", "wait", None),
            ("check nim 16 --seconds 600", "wait", Some("INT")),
            ("check nim 16 --seconds 600", "wait", Some("TERM")),
            ("match nim --seconds 60", "wait", Some("INT")),
        ] {
            let file = tempfile::NamedTempFile::new().unwrap();
            let script = format!("sleep 600 & echo $$ $! > '{}'; {rest}", file.path().display());
            let mut plytree = start(&arguments.split(' ').chain(["--", "sh", "-c", &script]).collect::<Vec<&str>>());
            let ids = || std::fs::read_to_string(&file).unwrap();
            assert!(eventually(|| ids().ends_with('\n')));
            if let Some(signal) = signal {
                Command::new("sh").args(["-c", &format!("kill -{signal} {}", plytree.id())]).status().unwrap();
            }
            assert_eq!(plytree.wait().unwrap().code() == Some(130), signal == Some("INT"));
            assert!(eventually(|| ids().split_whitespace().all(is_gone)), "{arguments} {signal:?}");
        }
    }

    #[test]
    fn the_command_s_arguments_stay_as_they_are() {
        let (_, out, _) = run_with("check nim 3 --json", &["sh", "-c", "echo \"<$0>\" >&2", "-O0"]);
        assert_eq!(field(&out, "stderr"), "<-O0>");
    }

    #[test]
    fn a_program_takes_the_player_s_seat() {
        let (status, out, _) = run_script("match nim --piles 16 --peer perfect --games 6 --json", NIM);
        assert!(status == 0 && out.starts_with(r#"{"games":6,"wins":3,"draws":0,"losses":3"#), "{out}");
        let (status, out, _) = run_script("match gomoku --peer level4 --games 2", FIRST_LEGAL);
        assert!(status == 0 && out.contains("0 won, 0 drawn, 2 lost"), "{out}");
        let (status, _, errors) =
            run_script("match ttt --peer random", r#"while read q; do echo '{"move":"b2"}'; done"#);
        assert!(status == 3 && errors.contains("is illegal: b2 is taken") && errors.contains("#game="), "{errors}");
    }

    #[test]
    fn with_no_peer_it_is_told_its_level() {
        let level =
            |script: &str| field(&run_script("match nim --piles 16 --games 20 --json", script).1, "level").to_owned();
        assert_eq!(level(NIM), "level8");
        assert!(["random", "level1"].contains(&level(FIRST_LEGAL).as_str()));
    }
}
