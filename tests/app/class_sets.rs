//! A class's exercise, from the roster to the marks.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use plytree::ui::Event;
use plytree_core::tree::numbers::NumberTree;
use plytree_formats::link::Link;
use plytree_formats::roster::Roster;
use plytree_teach::class::{Plan, Sheet};
use tempfile::TempDir;

use crate::cli::{output, run};
use crate::harness::{Harness, PHONE};
use crate::marking::Student;

pub const SITE: &str = "https://example.org/class/";

/// The folder, and each student's link.
pub fn make(flags: &str, roster: &str) -> (TempDir, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    let (status, _, errors) =
        run(&format!("class make --site {SITE} --out {} {flags}", folder.path().display()), roster);
    assert_eq!(status, 0, "{flags}: {errors}");
    let table = fs::read_to_string(folder.path().join("links.csv")).unwrap();
    let links = table
        .lines()
        .skip(1)
        .map(|row| row[row.find(SITE).unwrap()..row.rfind("&v=3").unwrap() + 4].to_owned())
        .collect();
    (folder, links)
}

fn tree_of(link: &str) -> NumberTree {
    let mut harness = Harness::menu(1);
    harness.paste(link);
    NumberTree::parse(&harness.game()).unwrap()
}

/// What Hand in copies, once the sheet is worked.
pub fn hand_in(link: &str, slip: usize) -> String {
    hand_in_at(link, slip, 1_800_000_000)
}

pub fn hand_in_at(link: &str, slip: usize, time: u64) -> String {
    let (answers, mut harness) = (Student { slip, ..Student::default() }.answers(&tree_of(link)), Harness::menu(1));
    harness.app.host.time = time;
    harness.paste(&link.replace("&start=", &format!("&answers={answers}&start=")));
    harness.click("Hand in");
    harness.app.host.clipboard.clone()
}

/// The rows below the heading, and the notes.
pub fn grade(folder: &TempDir, hand_ins: &str) -> (Vec<String>, String) {
    let (status, table, notes) = run(&format!("class grade {} -", folder.path().display()), hand_ins);
    assert!(status == 0 && table.starts_with("\u{feff}name,right,asked,first_mistake,sheet,followed,note"), "{notes}");
    (table.lines().skip(1).map(str::to_owned).collect(), notes)
}

pub fn has_full_marks(row: &str) -> bool {
    matches!(row.split(',').collect::<Vec<_>>()[..], [_, right, asked, "", ..] if asked == right)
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
        let asked = |row: &String| row.split(',').nth(2).unwrap().parse::<usize>().unwrap();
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
        let plan = Plan { depth: 4, branching, seed: 1, method: plytree_teach::Method::default(), has_chance: false };
        for sheet in plan.sheets(&Roster::numbered(60, 0).unwrap().names).unwrap() {
            let tree = NumberTree::parse(&sheet.link().start).unwrap();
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
    let printable = (70..=75).map(|width| wrapped(width, &right.replace('=', "=3D"), "=\r\n"));
    for text in printable.chain([
        format!("Time,Link\n9:00,\"{right}\"\n"),
        format!("Here it is ({right}). Thanks"),
        format!("<a href=\"{}\">mine</a>", right.replace('&', "&amp;")),
        format!("> {}\n> Bye", wrapped(72, &right, "\n> ")),
    ]) {
        let (rows, notes) = grade(&folder, &text);
        assert!(
            has_full_marks(&rows[0]) && rows[1].starts_with("Ann Lee,,") && !notes.contains("Line"),
            "{text}\n{notes}"
        );
    }
    let foreign = hand_in(&make("--students 1 --seed 2", "").1[0], 0);
    let lines = [
        &right,
        &slipped,
        &hand_in_at(&links[0], 0, 1),
        &damaged.replace("name=Bo", "name=Bob"),
        &foreign,
        &links[3],
        &damaged[..150],
    ];
    let (rows, notes) = grade(&folder, &lines.join("\n"));
    assert!(has_full_marks(&rows[0]) && rows[1].contains("At node 1.1: Its value is"), "{rows:?}");
    assert!(rows[2].starts_with("Bo,,") && rows[3].starts_with("Cy,,"), "{rows:?}");
    for (line, cause) in (3..).zip(["repeated", "cannot be read", "another set", "empty exercise", "cannot be read"]) {
        assert!(notes.lines().any(|note| note.contains(&format!("Line {line}:")) && note.contains(cause)), "{notes}");
    }
    assert!(notes.contains("2 of 4 students") && notes.contains("A wrong value at a MAX node: 1 student"), "{notes}");
}

#[test]
fn a_hand_in_with_no_answers_is_named() {
    let (folder, links) = make("--students 30", "");
    let mut harness = Harness::menu(1);
    harness.paste(&links[0]);
    harness.click("Hand in");
    let (rows, notes) = grade(&folder, &harness.app.host.clipboard);
    assert!(rows[0].starts_with("Student 1,0,") && rows[0].contains("has no answers"), "{}", rows[0]);
    assert!(notes.contains("has no answers") && notes.contains("Missing: the 29 "), "{notes}");
}

#[test]
fn no_two_of_a_class_of_120_get_the_same_monte_carlo_counts() {
    let (_, links) = make("--students 120 --algorithm mcts --seed 5", "");
    let counts = |link: &String| {
        let sheet = Sheet::of_link(&Link::parse(link).unwrap()).unwrap().quiz().worksheet();
        sheet.top_down().into_iter().flat_map(|id| sheet.tree[id].notes.clone()).collect::<Vec<String>>()
    };
    assert_eq!(links.iter().map(counts).collect::<BTreeSet<_>>().len(), 120);
}

#[test]
fn a_stored_set_and_its_hand_ins_are_still_marked() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/class-v1");
    let (_, table, notes) = run(&format!("class grade {folder} {folder}/responses.csv"), "");
    let rows: Vec<&str> = table.lines().collect();
    assert!(rows[1] == "Student 1,38,38,,1,0," && rows[2].starts_with("Student 2,37,38,"), "{table}{notes}");
    assert!(rows[2].ends_with("with no new mistake.\",2,8,") && rows[3].starts_with("Student 3,,"), "{table}");
    let mut student = crate::lessons::tree(include_str!("../data/save-v2-quiz.json"));
    student.click("Hand in");
    let (_, again, _) = run(&format!("class grade {folder} -"), &student.app.host.clipboard);
    assert!(again.lines().skip(1).any(|row| !row.contains(",,3") && rows.contains(&row)), "{again}");
}

#[test]
fn neither_a_sets_link_nor_a_hand_in_gives_an_answer_away_except_to_the_teacher() {
    let (folder, links) = make("--roster -", "Ann\n");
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
    let slipped = hand_in(&links[0], 1);
    harness.paste(&slipped);
    assert!(harness.status().starts_with("Ann: This is what was handed in"), "{}", harness.status());
    assert!(harness.labels(|region| region.label.contains("wrong")).is_empty());
    harness.paste(&format!("{slipped}\n{slipped}"));
    assert!(harness.notice().contains("Open its links.csv first") && !harness.path("marks.csv").exists());

    let mut teacher = Harness::menu(1);
    teacher.send(Event::Dropped("links.csv".into(), fs::read(folder.path().join("links.csv")).unwrap()));
    teacher = teacher.another_window();
    teacher.paste(&slipped);
    assert!(teacher.status().starts_with("Ann: ") && teacher.status().contains("The first mistake is framed"));
}

fn links_in(harness: &Harness, name: &str) -> Vec<String> {
    let table = fs::read_to_string(harness.path(name)).expect(name);
    assert!(table.starts_with("\u{feff}name,link\n"));
    table.lines().skip(1).map(|row| row[row.find(SITE).unwrap()..].trim_end_matches('"').to_owned()).collect()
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
    harness.keys("Cy");
    harness.enter();
    let links = links_in(&harness, "links.csv");
    harness.key('z');
    harness.paste(&format!("{}\n{}", hand_in(&links[0], 0), hand_in(&links[1], 2)));
    assert!(
        harness.shows("2 sheets marked") && harness.shows("1 of 3 students missing Cy (sheet 3)"),
        "{:?}",
        harness.texts()
    );
    assert!(has_full_marks(fs::read_to_string(harness.path("marks.csv")).unwrap().lines().nth(1).unwrap()));
    harness.escape();
    // A browser's field takes one pasted line as typing.
    harness.send(Event::Typed(hand_in(&links[2], 0)));
    assert!(harness.shows("1 sheet marked") && harness.shows("Cy: "), "{:?}", harness.texts());

    let mut next = harness.another_window();
    next.app.host.site = None;
    next.keys("1u");
    assert!(next.app.host.clipboard.starts_with(SITE));
}

#[test]
fn over_the_marks_only_hand_ins_are_taken() {
    let mut harness = crate::lessons::tree("[[3,5],[2,9]]");
    harness.key('z');
    harness.paste("Ann\nBo\nCy\n");
    harness.enter();
    let links = links_in(&harness, "links.csv");
    let hand_ins: Vec<String> = links.iter().map(|link| hand_in(link, 0)).collect();
    harness.paste(&hand_ins[..2].join("\n"));
    let stored = harness.stored();
    for text in ["Sorry, mine will be late", "ttt b2", "[[1,-1,0],[0,1,0],[0,0,0]]", &links[2], ""] {
        for event in [Event::Pasted(text.to_owned()), Event::Dropped("mail.txt".to_owned(), text.into())] {
            harness.send(event);
            assert!(harness.notice().contains("it has no hand-in"), "{text}: {}", harness.notice());
            assert!(harness.status().contains("2 sheets marked") && harness.stored() == stored, "{text}");
        }
    }
    harness.paste(&hand_ins.join("\n"));
    assert!(harness.status().contains("3 sheets marked"), "{}", harness.status());
}

#[test]
fn a_set_and_a_random_tree_keep_the_kind_of_search_that_is_on_the_table() {
    let chance = "[chance:[1,2],chance:[3,4]]";
    for (tree, search, title, sign) in [
        (chance, "", "Expectiminimax", "chance:"),
        (chance, "&algorithm=mcts", "Monte Carlo, ", "chance:"),
        (chance, "&algorithm=alphabeta&range=0,9", "leaves from 0 to 9", "chance:"),
        ("[[(1,2,6),(4,2,3)],[(6,1,2),(7,4,1)]]", "", "Max-n", "[("),
        ("[=1:[1,2],=2:[3,4]]", "&algorithm=deepening", "Deepening", "="),
        ("min:[[1,2],[3,4]]", "", "Alpha-beta, MIN at the root", "[[["),
    ] {
        let is_of_the_kind = |harness: &mut Harness| {
            assert!(harness.game().contains(sign) && harness.game() != tree, "{tree}{search}: {}", harness.game());
            harness.escape();
            assert!(harness.texts().iter().any(|text| text.contains(title)), "{title}: {:?}", harness.texts());
        };
        let mut harness = Harness::menu(1);
        harness.paste(&format!("#game=tree{search}&start={}&v=2", tree.replace('=', "%3D")));
        harness.key('z');
        harness.keys("1");
        harness.enter();
        assert!(harness.path("links.csv").exists(), "{tree}{search}: {}", harness.status());
        harness.key('n');
        harness.enter();
        is_of_the_kind(&mut harness);
        let link = links_in(&harness, "links.csv").remove(0);
        harness.paste(&link);
        is_of_the_kind(&mut harness);
    }
}

#[test]
fn the_screen_says_all_that_the_marks_depend_on() {
    let (_folder, links) = make("--students 1 --order right-to-left --root min --range 0,9 --fail hard", "");
    let mut harness = Harness::menu(1);
    harness.paste(&links[0]);
    for size in [harness.size, PHONE, plytree::ui::point(640.0, 360.0)] {
        harness.resize(size);
        for words in ["right to left", "MIN moves at the root", "from 0 to 9", "Fail-hard", "but at most 9."] {
            assert!(harness.shows(words), "{words} at {size:?}: {:?}", harness.texts());
        }
        harness.assert_readable();
    }
}

#[test]
fn each_set_has_a_seed_of_its_own_and_takes_a_late_student() {
    let folder = tempfile::tempdir().unwrap();
    let said = output(&format!("class make --students 2 --site {SITE} --out {}", folder.path().display()));
    let seed = said.trim_end().trim_end_matches('.').rsplit_once("with seed ").unwrap().1;
    let (_, links) = make(&format!("--students 2 --seed {seed}"), "");
    assert!(fs::read_to_string(folder.path().join("links.csv")).unwrap().contains(&links[1]));
    let others: BTreeSet<String> = (0..3).map(|_| make("--students 1", "").1.remove(0)).collect();
    assert!(others.len() > 1);

    let mut late = Vec::new();
    for (name, file) in [("Dee", "links-3.csv"), ("Eve", "links-4.csv")] {
        assert!(output(&format!("class add {} {name}", folder.path().display())).contains(file));
        let table = fs::read_to_string(folder.path().join(file)).unwrap();
        late.push(table[table.find(SITE).unwrap()..].trim_end().to_owned());
    }
    let trees: BTreeSet<String> = links.iter().chain(&late).map(|link| tree_of(link).to_string()).collect();
    let (rows, _) = grade(&folder, &[&links[0], &late[1]].map(|link| hand_in(link, 0)).join("\n"));
    assert!(
        trees.len() == 4 && has_full_marks(&rows[0]) && has_full_marks(&rows[3]) && rows[3].starts_with("Eve,"),
        "{rows:?}"
    );
}

#[test]
fn the_window_adds_a_late_student_to_a_set_that_it_remembers_until_it_is_forgotten() {
    let mut harness = crate::lessons::tree("[[3,5],[2,9]]");
    harness.keys("z2");
    harness.enter();
    let choose = |harness: &mut Harness| {
        harness.key('z');
        harness.click("New set");
        let set = harness.labels(|region| region.label.ends_with("students")).remove(0);
        harness.click(&set);
    };
    choose(&mut harness);
    harness.keys("Dee");
    harness.enter();
    let links = [links_in(&harness, "links.csv"), links_in(&harness, "links-3.csv")].concat();
    harness.paste(&[&links[0], &links[2]].map(|link| hand_in(link, 0)).join("\n"));
    assert!(harness.shows("1 of 3 students missing") && harness.shows("Dee: "), "{:?}", harness.texts());
    harness.escape();
    choose(&mut harness);
    harness.click("Forget this set");
    harness.paste(&hand_in(&links[0], 0));
    assert!(harness.notice().contains("not made here"), "{}", harness.notice());
}

#[test]
fn links_are_short_and_any_name_is_only_a_name() {
    let names = [
        "Александра Константиновна Преображенская",
        "Nguyễn Thị Minh Khai",
        "Al &check=0123abcd&student=2",
        "#game=tree",
    ];
    for algorithm in ["alphabeta", "expectiminimax", "maxn", "deepening"] {
        let (_, links) = make(&format!("--students 30 --algorithm {algorithm}"), "");
        assert!(links.iter().all(|link| link.len() < 200), "{}", links[29]);
    }
    let (folder, links) =
        make("--roster -", &format!("id,name\n{}", names.map(|name| format!("1,x{name}\n")).concat()));
    assert!(links.iter().all(|link| link.len() < 230), "{links:?}");
    let form: Vec<String> =
        names.iter().zip(&links).map(|(name, link)| format!("{name},{}", hand_in(link, 0))).collect();
    let (rows, _) = grade(&folder, &form.join("\n"));
    assert!(rows.iter().zip(names).all(|(row, name)| has_full_marks(row) && row.contains(name)), "{rows:?}");
}

#[test]
fn clearing_a_sheet_and_undoing_that_leave_its_search_locked() {
    let (_folder, links) = make("--students 1", "");
    let mut harness = Harness::menu(1);
    harness.paste(&links[0].replace("&start=", "&answers=1v3&start="));
    let task = harness.status();
    harness.click("More");
    harness.click("Clear the answers");
    harness.ctrl('z');
    harness.keys("arl");
    assert_eq!(harness.status(), task);
}
