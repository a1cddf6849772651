//! A roster's IDs on their way to the gradebook, and what a sheet has printed on it.

use std::fs;
use std::path::Path;
use std::process::Command;

use plytree::ui::{Event, point};

use crate::class_sets::{SITE, hand_in};
use crate::cli::{run, start};
use crate::harness::{Harness, PHONE};

const CANVAS: &str = "Student,ID,SIS User ID,Email,Note,Week 3 (901)\r\nPoints Possible,,,,,4.00\r\n\
    \"Li, Wei\",101,9000,w1@example.org,,\r\n\"Li, Wei\",102,9001,w2@example.org,\"late, once\",\r\n\"Quill, Ada\",103,9002,a@example.org,,\r\n";

fn make(folder: &Path, flags: &[&str], roster: &str) -> (i32, String) {
    fs::write(folder.join("roster.csv"), roster).unwrap();
    let [roster, set] = ["roster.csv", "set"].map(|name| folder.join(name).display().to_string());
    let made =
        start(&[&["class", "make", "--roster", &roster, "--out", &set], flags].concat()).wait_with_output().unwrap();
    (made.status.code().unwrap(), String::from_utf8(made.stderr).unwrap())
}

fn links(table: &Path) -> Vec<String> {
    let table = fs::read_to_string(table).unwrap();
    table
        .lines()
        .skip(1)
        .map(|row| row[row.find("#game=").unwrap()..row.find("&v=3").unwrap() + 4].to_owned())
        .collect()
}

pub fn tool(program: &str, arguments: &[&str], file: &Path, after: &[&str]) -> String {
    let ran = Command::new(program).args(arguments).arg(file).args(after).output().expect("poppler is installed");
    assert!(ran.status.success() && ran.stderr.is_empty(), "{}", String::from_utf8_lossy(&ran.stderr));
    String::from_utf8(ran.stdout).unwrap()
}

#[test]
fn namesakes_reach_their_own_rows_of_the_gradebook_and_the_absent_stay_empty() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let (status, notes) = make(folder.path(), &["--site", SITE, "--title", "AI 101 & more"], CANVAS);
    assert!(status == 0 && !notes.contains("more than once"), "{notes}");
    let table = fs::read_to_string(path("set/links.csv")).unwrap();
    assert!(table.starts_with("\u{feff}name,link,ID,SIS User ID,Email,roster Note,Week 3 (901)\n"), "{table}");
    assert_eq!(
        run(&format!("class add {} --roster -", path("set").display()), "Name,Email\nCy Tran,c@example.org").0,
        0
    );

    fs::write(path("book.csv"), CANVAS).unwrap();
    let late = links(&path("set/links-4.csv")).remove(0);
    let hand_ins = [hand_in(&links(&path("set/links.csv"))[1], 0), hand_in(&late, 0)].join("\n");
    assert!(late.contains("title=AI%20101%20%26%20more") && !hand_ins.contains("title="), "{late}");
    let arguments =
        format!("class grade {} - --gradebook {} --column Trees", path("set").display(), path("book.csv").display());
    assert!(run(&arguments, &hand_ins).2.contains("give --points"));
    let (status, marks, notes) = run(&format!("{arguments} --points 2"), &hand_ins);
    assert!(status == 0 && notes.contains("\"Cy Tran\" (c@example.org) is not in the gradebook"), "{notes}");
    assert!(
        marks.contains(",102,9001,w2@example.org,\"late, once\",\n") && marks.ends_with(",,,c@example.org,,\n"),
        "{marks}"
    );
    let cells = [",Trees", ",2", ",", ",2", ","];
    let expected: String = CANVAS.lines().zip(cells).map(|(row, cell)| format!("{row}{cell}\r\n")).collect();
    assert_eq!(fs::read_to_string(path("book.csv")).unwrap(), expected);
}

#[test]
fn the_window_makes_a_set_for_paper_and_fills_a_gradebook_that_is_dropped_on_its_marks() {
    let mut harness = crate::lessons::tree("[[3,5],[2,9]]");
    harness.app.host.site = None;
    harness.key('z');
    harness.enter();
    harness.send(Event::Dropped("roster.csv".into(), CANVAS.into()));
    harness.click("Title");
    harness.paste("Week 3");
    harness.enter();
    harness.enter();
    let links = links(&harness.path("links.csv"));
    assert!(links.len() == 3 && links[0].contains("title=Week%203"), "{links:?}");

    let mut harness = harness.another_window();
    harness.resize(PHONE);
    harness.paste(&[&links[0], &links[2]].map(|link| hand_in(link, 0)).join("\n"));
    harness.send(Event::Dropped("export.csv".into(), CANVAS.into()));
    harness.assert_readable();
    harness.click("Column");
    harness.click("Week 3 (901)");
    harness.click("Fill it in");
    assert!(harness.shows("for 2 of 3 students"), "{:?}", harness.texts());
    let expected =
        CANVAS.replace("w1@example.org,,", "w1@example.org,,4").replace("a@example.org,,", "a@example.org,,4");
    assert_eq!(fs::read_to_string(harness.path("export.csv")).unwrap(), expected);
    harness.send(Event::Dropped("another.csv".into(), CANVAS.into()));
    assert!(harness.shows("Fill in the gradebook"), "{:?}", harness.texts());
}

#[test]
fn no_sheet_is_made_with_a_name_that_cannot_be_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let (status, notes) = make(folder.path(), &[], "Ada Quill\nBo \u{378}Reyes\n");
    assert!(status == 1 && notes.contains("U+0378); install") && !folder.path().join("set").exists(), "{notes}");
}

#[test]
#[ignore = "needs poppler, and fonts for Chinese, Korean and Arabic"]
fn every_name_is_printed_as_it_is_written_with_its_id_and_the_title() {
    let names = ["Nguyễn Thị Hương", "Ștefan Țăranu", "Άννα Παπαδοπούλου", "李, 小龙", "김민준", "محمد"];
    let folder = tempfile::tempdir().unwrap();
    let roster: String = names.iter().zip(700..).map(|(name, id)| format!("\"{name}\",{id}\n")).collect();
    let (status, notes) = make(folder.path(), &["--title", "人工智能 Week 3"], &format!("Name,Student ID\n{roster}"));
    assert!(status == 0 && notes.contains("for paper only"), "{notes}");
    let pdf = folder.path().join("set/worksheets.pdf");
    let text = tool("pdftotext", &[], &pdf, &["-"]);
    for ((page, name), id) in text.split('\x0c').zip(names).zip(700..) {
        let is_whole =
            [name, &format!("ID {id}"), "人工智能 Week 3", "α = _______"].iter().all(|part| page.contains(part));
        assert!(is_whole && !page.contains('?'), "{page}");
    }
    let answers = tool("pdftotext", &[], &folder.path().join("set/answers.pdf"), &["-"]);
    assert_eq!(answers.matches(" marks · set from seed ").count(), names.len(), "{answers}");
    let fonts = tool("pdffonts", &[], &pdf, &[]);
    assert!(fonts.lines().count() > 4 && fonts.lines().skip(2).all(|font| font.contains("yes yes yes")), "{fonts}");
}

#[test]
fn on_a_phone_all_of_the_default_sheet_is_in_sight_with_its_numbers() {
    let folder = tempfile::tempdir().unwrap();
    make(folder.path(), &["--site", SITE, "--title", "AI 101, week 3"], "Ada Quill");
    let link = links(&folder.path().join("set/links.csv")).remove(0);
    for size in [PHONE, point(390.0, 664.0)] {
        let mut harness = Harness::browser();
        harness.resize(size);
        harness.paste(&link);
        harness.tap("Node 1.1");
        for text in ["<=23", "-inf", "inf"] {
            harness.keys(text);
            harness.enter();
        }
        let nodes = harness.labels(|region| region.label.starts_with("Node") || region.label.starts_with("Root"));
        assert!(nodes.len() == 40 && harness.find("Fit").is_none() && harness.find("More Down").is_none(), "{nodes:?}");
        assert!(harness.shows("≤ 23") && harness.shows("α −∞"), "{:?}", harness.texts());
        harness.assert_readable();
    }
}
