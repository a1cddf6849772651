//! Connect Four's commands: scores, threads and the book.

use std::io::{BufRead, BufReader, Write};
use std::time::Duration;

use plytree::games::connect4::Book;

use crate::cli::{output, run, start};

#[test]
fn scores_are_read_and_written_as_lines() {
    let lines = "\n1\n2\n3\n4 ignored 99\n4455667\n48\n2267445153374\n";
    let error = r#"{"error":"move 2: \"8\" is not a column: they count from 1 to 7"}"#;
    let expected = format!(" 1\n1 2\n2 1\n3 0\n4 -1\n4455667 -18\n{error}\n2267445153374 -7\n");
    for threads in [1, 3] {
        let (status, out, _) = run(&format!("solve connect4 --format score --threads {threads}"), lines);
        assert_eq!((status, &out), (1, &expected));
    }
    assert_eq!(run("solve connect4 --format score --weak", "1\n3\n2267445153374\n").1, "1 1\n3 0\n2267445153374 -1\n");
    assert_eq!(run("solve connect4 --format score --size 6x4", "\n").1, " -1\n");
    assert_eq!(run("solve connect4 --format score --size 10x4 --line 3", "10,1,9,1\n").1, "10,1,9,1 18\n");
    assert_eq!(run("solve connect4 --format score --no-book --seconds 0", "4\n").1, "4 unknown\n");
    assert_eq!(run("solve connect4 --format score", "[4, 4]\n1. d1\n# title\n").1.matches("first word").count(), 3);
    assert_eq!(run("solve nim --format score", "").0, 2);
}

#[test]
fn a_batch_on_threads_answers_each_line_before_the_next_is_sent() {
    let mut child = start(&["solve", "connect4", "--batch", "--value-only", "--threads", "2"]);
    let (mut input, mut answers) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (moves, value) in [("", r#""win","plies":41"#), ("3", r#""draw""#), ("4455", r#""win","plies":3"#)] {
        writeln!(input, "{moves}").unwrap();
        assert!(answers.next().unwrap().unwrap().contains(value), "{moves}");
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_batch_holds_no_answer_back_while_it_waits_or_searches() {
    // Half a line has yet to end, and the second game takes days to solve.
    for rest in ["tictactoe b", "connect4 --size 10x9\n"] {
        let mut child = start(&["solve", "--batch", "--seconds", "100000", "--threads", "1"]);
        let mut input = child.stdin.take().unwrap();
        input.write_all(format!("nim 4\n{rest}").as_bytes()).unwrap();
        let answer = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        assert!(answer.contains(r#""best":["1-1"]"#), "{answer}");
        child.kill().unwrap();
        child.wait().unwrap();
    }
}

#[test]
fn the_book_the_threads_and_the_memory_change_only_the_nodes() {
    let values = |flags: &str| {
        let json = output(&format!("solve connect4 226744515337 --json {flags}"));
        json.split(",\"").filter(|field| !field.starts_with("nodes")).collect::<String>()
    };
    for flags in ["--no-book --threads 1", "--no-book --threads 3", "--no-book --memory 1"] {
        assert_eq!(values(flags), values("--threads 1"));
    }
}

#[test]
fn an_unproven_board_gets_a_guess_that_is_called_one() {
    let (status, out, errors) = run("solve connect4 --size 9x7 --seconds 0.05", "");
    assert!(status == 0 && errors.contains("--seconds") && out.contains("5        Unknown  a guess"), "{out}");
}

/// OEIS A212693 and A342329.
#[test]
fn counts_are_the_published_ones_and_stop_where_the_memory_ends() {
    let json = output("count connect4 --depth 10 --memory 32 --json");
    let positions = json.split("\"positions\":\"").skip(2).map(|rest| rest.split('"').next().unwrap());
    assert_eq!(positions.collect::<Vec<_>>().join(" "), "1 7 49 238 1120 4263 16422 54859 184275 558186 1662623");
    assert!(output("count connect4 --size 5x4 --seconds 600 --json").contains(r#""games":"152505051772""#));
    let (status, out, errors) = run("count connect4 --memory 4 --json", "");
    assert!(status == 0 && out.contains(r#""complete":false,"depth":7"#) && errors.contains("--memory"), "{out}");
}

#[test]
fn a_seeded_sample_of_the_book_is_right() {
    assert!(output("book verify --sample 60 --seed 1").ends_with("Solved again: 60. Wrong: 0.\n"));
}

#[test]
fn a_wrong_or_damaged_book_is_found_out() {
    let folder = tempfile::tempdir().unwrap();
    let verify = |bytes: &[u8]| {
        let path = folder.path().join("test.book");
        std::fs::write(&path, bytes).unwrap();
        run(&format!("book verify {}", path.display()), "")
    };
    let mut bytes = include_bytes!("../data/book-v1.book").to_vec();
    assert_eq!(verify(&bytes).0, 0);
    assert!(verify(&bytes[..bytes.len() - 1]).2.contains("damaged") && verify(b"{}").2.contains("not an opening book"));
    // The first entry is one byte, its score. The checksum is made to fit.
    let first = 16 + 8 * usize::from(bytes[12]).div_ceil(32);
    bytes[first] += 1;
    let sum = bytes[12..].iter().fold(0x811c_9dc5u32, |sum, &byte| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    bytes[8..12].copy_from_slice(&sum.to_le_bytes());
    let (status, out, _) = verify(&bytes);
    assert!(status == 1 && out.contains("but the book says") && out.ends_with("Wrong: 1.\n"), "{out}");
}

#[test]
fn generating_goes_on_after_a_kill() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("test.book");
    let entries = || {
        let book = std::fs::read(&path).ok().map(|bytes| Book::from_bytes(bytes).unwrap());
        book.iter().flat_map(Book::positions).collect::<Vec<_>>()
    };
    let mut earlier = Vec::new();
    for _ in 0..2 {
        let mut child = start(&["book", "generate", path.to_str().unwrap(), "--memory", "16"]);
        while entries().len() <= earlier.len() && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(100));
        }
        child.kill().unwrap();
        child.wait().unwrap();
        let (now, built_in) = (entries(), Book::built_in());
        assert!(now.len() > earlier.len() && earlier.iter().all(|entry| now.contains(entry)));
        assert!(now.iter().all(|(discs, score)| built_in.score(discs) == Some(*score)));
        earlier = now;
    }
}

#[test]
fn a_second_volume_leaves_out_what_the_first_has_and_never_replaces_it() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = ["first.book", "second.book"].map(|name| folder.path().join(name).display().to_string());
    let bytes = include_bytes!("../data/book-v1.book");
    let generate = |path: &str| run(&format!("book generate {path} --beyond {first} --rounds 0 --memory 1"), "");
    assert!(generate(&second).2.contains("first.book") && !std::fs::exists(&second).unwrap());
    std::fs::write(&first, bytes).unwrap();
    assert!(generate(&second).1.contains("has 0 positions"));
    let (status, _, errors) = generate(&first);
    assert!(status == 1 && errors.contains("name another file"), "{errors}");
    assert_eq!(std::fs::read(&first).unwrap(), bytes);

    std::fs::write(&first, include_bytes!("../../crates/games/assets/connect4.book")).unwrap();
    std::fs::write(&second, Book::built_in().bytes()).unwrap();
    assert_eq!(generate(&second).0, 0);
    assert!(std::fs::read(&second).unwrap() == include_bytes!("../../crates/games/assets/connect4-rest.book"));
}

#[test]
fn the_moves_that_have_no_row_are_grouped_with_the_best_first() {
    let table = output("solve nim 1,2,40");
    let groups = table.lines().filter(|line| line.starts_with('+'));
    let distances: Vec<u32> = groups.filter_map(|line| line.rsplit(' ').next()?.parse().ok()).collect();
    assert!(distances.len() > 1 && distances.is_sorted_by(|longer, shorter| longer > shorter), "{table}");
}
