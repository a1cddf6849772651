//! A class's exercise, from the roster to the marks.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use plytree::Options;
use plytree::import::roster::Roster;
use plytree::lesson::class::Plan;
use plytree::tree::numbers::NumberTree;
use tempfile::TempDir;

use crate::cli::{output, run};
use crate::harness::{Harness, PHONE};
use crate::marking::Student;

const SITE: &str = "https://example.org/class/";

/// The folder, and each student's link.
fn make(flags: &str, roster: &str) -> (TempDir, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    let (status, _, errors) =
        run(&format!("class make --site {SITE} --out {} {flags}", folder.path().display()), roster);
    assert_eq!(status, 0, "{flags}: {errors}");
    let table = fs::read_to_string(folder.path().join("links.csv")).unwrap();
    let links =
        table.lines().skip(1).map(|row| row[row.find(SITE).unwrap()..].trim_end_matches('"').to_owned()).collect();
    (folder, links)
}

fn tree_of(link: &str) -> NumberTree {
    let start = link.split('&').find_map(|field| field.strip_prefix("start=")).unwrap();
    NumberTree::parse(&start.replace("%5B", "[").replace("%5D", "]")).unwrap()
}

/// What Hand in copies, once the sheet is worked.
fn hand_in(link: &str, slip: usize) -> String {
    let (answers, mut harness) = (Student { slip, ..Student::default() }.answers(&tree_of(link)), Harness::menu(1));
    harness.paste(&link.replace("&start=", &format!("&answers={answers}&start=")));
    harness.click("Hand in");
    harness.app.host.clipboard.clone()
}

/// The rows below the heading, and the notes.
fn grade(folder: &TempDir, hand_ins: &str) -> (Vec<String>, String) {
    let (status, table, notes) = run(&format!("class grade {} -", folder.path().display()), hand_ins);
    assert!(status == 0 && table.starts_with("name,right,asked,first_mistake\n"), "{notes}");
    (table.lines().skip(1).map(str::to_owned).collect(), notes)
}

fn has_full_marks(row: &str) -> bool {
    matches!(row.rsplit(',').collect::<Vec<_>>()[..], ["", asked, right, ..] if asked == right)
}

#[test]
fn every_student_has_another_tree_with_cuts_and_about_as_many() {
    for flags in ["", " --depth 4 --branching 2 --convention cs188-project", " --algorithm negamax", " --range 0,9"] {
        let (folder, links) = make(&format!("--students 30 --seed 7{flags}"), "");
        let starts: BTreeSet<_> = links.iter().map(|link| link.split_once("start=").unwrap().1).collect();
        let pruned = |link: &String| {
            let json = output(&format!("trace {link} --json"));
            json.split_once("\"pruned\":[").unwrap().1.split_once(']').unwrap().0.split_terminator(',').count()
        };
        let counts: BTreeSet<usize> = links.iter().map(pruned).collect();
        let (least, most) = (*counts.first().unwrap(), *counts.last().unwrap());
        assert!(starts.len() == 30 && least > 0 && most - least <= 2, "{flags}: {counts:?}");
        let asked = |row: &String| row.rsplit(',').nth(1).unwrap().parse::<usize>().unwrap();
        let asked: BTreeSet<usize> = grade(&folder, "None yet.").0.iter().map(asked).collect();
        assert!(asked.last().unwrap() - asked.first().unwrap() <= 7, "{flags}: {asked:?}");
        assert_eq!(make(&format!("--students 3 --seed 7{flags}"), "").1, links[..3]);
    }
}

/// The value and the leaves read, where a node has the bounds of all above it, or of its parent alone.
fn search(node: &NumberTree, side: f64, mut alpha: f64, beta: f64, is_deep: bool) -> (f64, usize) {
    let (mut best, mut read) = (f64::NEG_INFINITY, 0);
    for child in node.children() {
        let (value, leaves) = search(child, -side, if is_deep { -beta } else { f64::NEG_INFINITY }, -alpha, is_deep);
        (best, alpha, read) = (best.max(-value), alpha.max(-value), read + leaves);
        if alpha >= beta {
            break;
        }
    }
    if read == 0 { (side * node.to_string().parse::<f64>().unwrap(), 1) } else { (best, read) }
}

#[test]
fn a_tree_of_four_levels_has_a_cut_that_the_parents_bound_alone_would_miss() {
    for branching in [2, 3] {
        let plan = Plan { depth: 4, branching, seed: 1, search: Options::new() };
        for sheet in plan.sheets(&Roster::numbered(60).unwrap().names).unwrap() {
            let tree = tree_of(&sheet.link().write());
            let [deep, shallow] =
                [true, false].map(|is_deep| search(&tree, 1.0, f64::NEG_INFINITY, f64::INFINITY, is_deep));
            assert!(deep.0 == shallow.0 && deep.1 < shallow.1, "{tree}");
        }
    }
}

#[test]
#[ignore = "needs pdftotext"]
fn every_search_makes_a_set_of_its_own_with_a_page_for_each_name() {
    let mut sets = BTreeSet::new();
    for algorithm in ["alphabeta", "negamax", "minimax", "expectiminimax", "maxn", "deepening", "mcts"] {
        let (folder, links) =
            make(&format!("--roster - --paper letter --algorithm {algorithm}"), "Zoë (a\\b)\n=SUM(A1)\n");
        assert!(sets.insert(links[0].split('&').find(|field| field.starts_with("set=")).unwrap().to_owned()));
        output(&format!("trace {} --json", links[1]));
        assert!(grade(&folder, "None yet.").0[1].starts_with("'=SUM(A1),,"));
        for name in ["worksheets.pdf", "answers.pdf"] {
            let read = Command::new("pdftotext")
                .arg(folder.path().join(name))
                .arg("-")
                .output()
                .expect("poppler is installed");
            let text = String::from_utf8(read.stdout).unwrap();
            let pages: Vec<&str> = text.split_terminator('\x0c').collect();
            assert!(read.stderr.is_empty() && pages.len() == 2, "{algorithm}");
            assert!(pages[0].contains("Zoë (a\\b)") && pages[1].contains("=SUM(A1)"), "{text}");
        }
    }
}

#[test]
fn a_roster_is_read_as_spreadsheets_save_it() {
    for text in [
        "Ann Lee\nBo Ng\nAnn Lee",
        "\u{feff}Name\r\nAnn Lee\r\n\r\nBo Ng\r\nAnn Lee\r\n",
        "Year 10;;\n;;\nID;NAME;Email\n1;Ann Lee;a@b\n;;\n2;Bo Ng;\n3;Ann Lee;c@d\n",
        "sep=,\nLast name,First name\nLee,Ann\nNg,\"Bo\"\nLee,Ann\n",
        "id\tStudent\n1\tAnn Lee\n2\tBo Ng\n3\tAnn Lee\n",
    ] {
        assert_eq!(Roster::read(text).unwrap().names, ["Ann Lee", "Bo Ng", "Ann Lee"], "{text}");
    }
    for (text, cause) in
        [("1,Ann,a@b\n", "line 1 has several columns"), ("\n", "no names"), ("name,id\nLee, Ann,1", "line 2")]
    {
        assert!(Roster::read(text).err().unwrap().to_string().contains(cause), "{text}");
    }
}

#[test]
fn a_folder_with_files_is_left_alone() {
    let (folder, _) = make("--students 2", "");
    let links = || fs::read(folder.path().join("links.csv")).unwrap();
    let before = links();
    let (status, _, errors) =
        run(&format!("class make --students 3 --site {SITE} --out {}", folder.path().display()), "");
    assert!(status == 1 && errors.contains("exists already") && links() == before, "{errors}");
}

#[test]
fn hand_ins_are_found_in_forms_and_mails_and_no_link_is_dropped_in_silence() {
    let (folder, links) = make("--roster -", "Ann Lee\nAnn Lee\nBo\nCy\n");
    let (right, slipped, damaged) = (hand_in(&links[0], 0), hand_in(&links[1], 1), hand_in(&links[2], 0));
    let wrapped = |width: usize, text: &str, gap: &str| {
        text.as_bytes().chunks(width).map(String::from_utf8_lossy).collect::<Vec<_>>().join(gap)
    };
    for text in [
        format!("Time,Link\n9:00,\"{right}\"\n"),
        format!("Here it is ({right}). Thanks"),
        format!("<a href=\"{}\">mine</a>", right.replace('&', "&amp;")),
        format!("> {}\n> Bye", wrapped(72, &right, "\n> ")),
        wrapped(75, &right.replace('=', "=3D"), "=\r\n"),
    ] {
        let (rows, notes) = grade(&folder, &text);
        assert!(
            has_full_marks(&rows[0]) && rows[1].starts_with("Ann Lee,,") && !notes.contains("Line"),
            "{text}\n{notes}"
        );
    }
    let foreign = hand_in(&make("--students 1 --seed 2", "").1[0], 0);
    let lines =
        [&right, &slipped, &right, &damaged.replace("name=Bo", "name=Bob"), &foreign, &links[3], &damaged[..200]];
    let (rows, notes) = grade(&folder, &lines.join("\n"));
    assert!(has_full_marks(&rows[0]) && rows[1].contains("At node 1.1: Its value is"), "{rows:?}");
    assert!(rows[2].starts_with("Bo,,") && rows[3].starts_with("Cy,,"), "{rows:?}");
    for (line, cause) in (3..).zip(["repeated", "cannot be read", "another set", "empty exercise", "cannot be read"]) {
        assert!(notes.lines().any(|note| note.contains(&format!("Line {line}:")) && note.contains(cause)), "{notes}");
    }
    assert!(notes.contains("2 of 4 students") && notes.contains("A wrong value at a MAX node: 1 student"), "{notes}");
}

#[test]
fn a_stored_set_and_its_hand_ins_are_still_marked() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/class-v1");
    let (_, table, notes) = run(&format!("class grade {folder} {folder}/responses.csv"), "");
    let rows: Vec<&str> = table.lines().collect();
    assert!(rows[1] == "Student 1,38,38," && rows[2].starts_with("Student 2,29,38,"), "{table}{notes}");
    assert!(rows[2].contains("with no new mistake") && rows[3].starts_with("Student 3,,"), "{table}");
    let mut student = crate::lessons::tree(include_str!("../data/save-v2-quiz.json"));
    student.click("Hand in");
    assert!(include_str!("../data/class-v1/responses.csv").contains(&student.app.host.clipboard[SITE.len()..]));
}

#[test]
fn a_sets_link_gives_no_answer_away_and_a_hand_in_opens_marked() {
    let (_folder, links) = make("--roster -", "Ann\n");
    let mut harness = Harness::menu(1);
    harness.paste(&links[0]);
    let task = harness.status();
    harness.keys("qcxar");
    assert!(task.starts_with("Ann: ") && harness.status() == task, "{}", harness.status());
    for size in [harness.size, PHONE] {
        harness.resize(size);
        assert!(harness.find("Check").is_none() && harness.find("Show the search").is_none());
        assert!(harness.find("Hand in").is_some());
    }
    harness.click("Hand in");
    assert!(harness.notice().contains("39 blanks still empty"), "{}", harness.notice());
    let mut teacher = Harness::menu(1);
    teacher.paste(&hand_in(&links[0], 1));
    assert!(teacher.status().starts_with("Ann: ") && teacher.status().contains("The first mistake is framed"));
}

#[test]
fn the_window_asks_once_for_the_site_makes_a_set_and_marks_a_paste() {
    let mut harness = crate::lessons::tree("[[3,5],[2,9]]");
    harness.app.host.site = None;
    harness.key('z');
    assert!(harness.shows("The site's address"));
    harness.paste(SITE);
    harness.enter();
    harness.paste("Ann\nBo\n");
    harness.enter();
    let file = |harness: &Harness, name: &str| fs::read_to_string(harness.path(name)).expect(name);
    let table = file(&harness, "links.csv");
    let links: Vec<&str> = table.split('"').filter(|cell| cell.starts_with(SITE)).collect();
    harness.key('z');
    harness.paste(&format!("{}\n{}", hand_in(links[0], 0), hand_in(links[1], 2)));
    assert!(harness.shows("2 sheets marked"), "{:?}", harness.texts());
    assert!(has_full_marks(file(&harness, "marks.csv").lines().nth(1).unwrap()));

    let mut next = harness.another_window();
    next.app.host.site = None;
    next.keys("1u");
    assert!(next.app.host.clipboard.starts_with(SITE));
}
