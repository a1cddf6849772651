//! `trace` and `tree` as PDF and PNG, and a whole search as pages.

use std::collections::BTreeSet;
use std::fs;

use crate::cli::{output, run, start};
use crate::gradebooks::tool;

fn file(arguments: &str) -> Vec<u8> {
    let ran = start(&arguments.split(' ').collect::<Vec<_>>()).wait_with_output().unwrap();
    assert!(ran.status.success() && ran.stderr.is_empty(), "{arguments}: {}", String::from_utf8_lossy(&ran.stderr));
    ran.stdout
}

#[test]
fn both_commands_write_both_formats_and_too_many_pages_are_refused() {
    for command in ["trace [[3,5],[2,9]]", "trace [[3,5],[2,9]] --sheet work", "tree nim 4", "tree nim 9 --merge"] {
        assert!(file(&format!("{command} --format pdf")).starts_with(b"%PDF"));
        assert!(png::Decoder::new(&file(&format!("{command} --format png"))[..]).read_info().is_ok());
    }
    assert!(run("trace connect4 --depth 6 --step all --format pdf", "").2.contains("more than 2,000 steps"));
    assert!(run("trace [1,2] --step all --format svg", "").2.contains("needs --format pdf"));
    assert_eq!(output("trace [1,2] --step all"), output("trace [1,2]"));
}

#[test]
#[ignore = "needs poppler"]
fn a_search_has_a_page_for_each_step_and_nothing_moves_between_them() {
    let named = "[A:[D:[3,12],E:[8,100]],B:[F:[2,4],G:[-6,1]],C:[H:[14,5],I:[2,7]]]";
    let letters: Vec<String> = ('A'..='I').map(String::from).collect();
    let cells = ["a1", "b1", "c1", "a2", "c2"].map(String::from);
    for (subject, names) in [
        (named, &letters[1..]),
        (&format!("{named} --algorithm mcts --iterations 12"), &letters[3..]),
        (&format!("{named} --algorithm negamax --sort best"), &letters[1..]),
        ("tictactoe b2 b3 a3 c1 c3 --depth 1", &cells[..2]),
        ("connect4 --depth 2", &[]),
    ] {
        let pdf = tempfile::NamedTempFile::new().unwrap();
        fs::write(&pdf, file(&format!("trace {subject} --step all --format pdf"))).unwrap();
        let steps = output(&format!("trace {subject} --json")).matches("\"step\":").count();
        let boxes = tool("pdftotext", &["-bbox"], pdf.path(), &["-"]);
        let pages: Vec<&str> = boxes.split("<page ").skip(1).collect();
        let sizes: BTreeSet<&str> = pages.iter().map(|page| page.lines().next().unwrap()).collect();
        assert_eq!((pages.len(), sizes.len()), (steps + 1, 1), "{subject}");
        for name in names.iter().map(String::as_str).chain(["MAX"]) {
            // The caption may have the name too, but it begins with this word.
            let place = |page: &&str| {
                let y = |line: &str| line.split('"').nth(3).unwrap().parse::<f32>().unwrap();
                let caption = y(page.lines().find(|line| line.contains(">Step<")).unwrap());
                page.lines()
                    .find(|line| line.contains(&format!(">{name}<")) && y(line) < caption - 1.0)
                    .map(str::to_owned)
            };
            let places: BTreeSet<String> = pages.iter().filter_map(place).collect();
            assert_eq!(places.len(), 1, "{subject}: {name} {places:?}");
        }
    }
}
