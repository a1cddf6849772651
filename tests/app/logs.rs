//! A program's own search, from its log: in the commands and in the window. The judge is tested beside its code.

use plytree::ui::{Event, Key, Side};
use plytree_draw::point;

use crate::cli::{output, run};
use crate::harness::Harness;

/// Its MIN node b2 should cut after c1.
const MISSED_CUT: &str = r#"thinking...
{"enter":"start","player":"max","alpha":"-inf","beta":"inf","moves":2}
{"enter":"a1","player":"min","alpha":"-inf","beta":"inf","moves":0}
{"return":3}
{"enter":"b2","player":"min","alpha":3,"beta":"inf","moves":3}
{"enter":"c1","player":"max","alpha":3,"beta":"inf"}
{"return":2}
{"enter":"<c2 & \"$x\">","player":"max","alpha":3,"beta":2}
{"return":4}
{"return":2}
{"return":3}
"#;

/// Negamax with no cuts and no windows, and one wrong value near its end.
fn big_log(depth: u32, branching: u32) -> String {
    fn add(depth: u32, branching: u32, label: u32, is_last: bool, log: &mut String) {
        *log += &format!("{{\"enter\":\"m{label}\",\"moves\":{branching}}}\n");
        for child in (1..=branching).filter(|_| depth > 0) {
            add(depth - 1, branching, child, is_last && child == branching, log);
        }
        *log += if is_last && depth == 1 { "{\"return\":7}\n" } else { "{\"return\":0}\n" };
    }
    let mut log = String::new();
    add(depth, branching, 0, true, &mut log);
    log
}

#[test]
fn check_names_the_first_wrong_node() {
    let (status, out, errors) = run("check --log - --json", MISSED_CUT);
    let first = r#""first":{"node":[2],"kind":"missed_cut","text":"This MIN node has 2, which is below α = 3, so"#;
    assert!(status == 3 && out.starts_with(r#"{"nodes":5,"leaves":3,"#) && out.contains(first), "{out}");
    assert!(errors.contains("Passed over 1 line"), "{errors}");
    let (_, text, _) = run("check --log -", MISSED_CUT);
    assert!(text.starts_with("The first wrong step is a missed cut, at start → b2 (line 5 of the log)."), "{text}");
    assert!(
        text.contains("It read 3 leaves. Minimax reads about 4, and alpha-beta in the best order about 2."),
        "{text}"
    );
    assert!(run("check --log - --algorithm minimax --json", MISSED_CUT).1.contains(r#""kind":"wrong_cut""#));
    assert_eq!(run("check --log - --algorithm minimax", MISSED_CUT.replace("\"moves\":3", "\"moves\":2")).0, 0);
}

#[test]
fn what_is_no_log_or_no_use_for_one_is_refused() {
    let damaged = MISSED_CUT.replace("{\"return\":4}", "{\"return\":4");
    for (arguments, input, status, cause) in [
        ("check --log -", damaged.as_str(), 1, "standard input: line 9: this is not JSON"),
        ("check --log - --depth 2", MISSED_CUT, 2, "judged by itself"),
        ("check --log - --algorithm mcts", MISSED_CUT, 2, "alphabeta, minimax or expectiminimax"),
        ("trace --log - --sort best", MISSED_CUT, 2, "a log has no option"),
        ("solve --file -", MISSED_CUT, 1, "check --log judges it"),
    ] {
        let (actual, out, errors) = run(arguments, input);
        assert!(actual == status && out.is_empty() && errors.contains(cause), "{arguments}: {actual} {errors}");
    }
}

#[test]
fn trace_shows_a_log_in_every_format() {
    let (_, text, _) = run("trace --log -", MISSED_CUT);
    assert!(
        text.contains("   7      Wrong: This MIN node has 2") && text.contains("a missed cut, at step 7."),
        "{text}"
    );
    let (_, json, _) = run("trace --file - --json", MISSED_CUT);
    assert!(json.starts_with(r#"{"value":3,"#) && json.contains(r#""kind":"missed_cut""#), "{json}");
    for (format, label) in [("svg", "&lt;c2 &amp; "), ("dot", "c2"), ("tikz", r"\&")] {
        let (status, picture, _) = run(&format!("trace --log - --format {format}"), MISSED_CUT);
        assert!(status == 0 && picture.contains(label) && picture.contains("Wrong"), "{picture}");
    }
}

#[test]
fn a_pasted_log_opens_at_its_first_wrong_step_and_goes_both_ways() {
    let mut harness = Harness::menu(1);
    harness.paste(MISSED_CUT);
    assert!(harness.status().starts_with("Wrong: This MIN node has 2"), "{}", harness.status());
    assert!(harness.shows("start → b2") && harness.node("Node 2,").label.contains("b2"));
    assert!(harness.node("Node 2,").label.ends_with("wrong"));
    harness.key(Key::Arrow(Side::Left));
    assert_eq!(harness.status(), "The MIN node above gets 2, its best so far.");
    assert!(!harness.node("Node 2,").label.ends_with("wrong"));
    harness.key(Key::End);
    assert_eq!(harness.status(), "The root returns 3, and the search has read 3 leaves.");
    harness.click("Go to that step");
    assert!(harness.status().starts_with("Wrong:"));
    harness.ctrl('e');
    assert!(["SVG", "PNG", "DOT", "TikZ"].into_iter().all(|format| harness.shows(format)), "{:?}", harness.texts());
    harness.escape();
    for size in [point(1280.0, 800.0), point(800.0, 600.0), point(360.0, 640.0), point(640.0, 360.0)] {
        harness.resize(size);
        harness.assert_readable();
        harness.key('t');
        harness.assert_readable();
        harness.key('t');
    }
}

#[test]
fn a_big_log_is_shown_by_its_line_and_is_not_kept() {
    let mut harness = Harness::menu(1);
    harness.send(Event::Dropped("search.log".to_owned(), big_log(5, 9).into_bytes()));
    harness.settle();
    harness.pass(1.0);
    assert!(harness.status().starts_with("Wrong: This node returns 7"), "{}", harness.status());
    assert!(harness.nodes().len() <= 1 + 5 * 9 && harness.shows("m0 → m9 → m9 → m9 → m9"));
    harness.assert_readable();
    assert!(harness.find("Save").is_none() && harness.stored().iter().all(|(_, content)| content.len() < 1000));
}

#[test]
fn a_log_comes_back_from_its_link_and_from_the_last_session() {
    let mut harness = Harness::menu(1);
    harness.paste(MISSED_CUT);
    let wrong = harness.status();
    let link = harness.app.place().link;
    assert!(output(&format!("trace {link}")).contains(&wrong), "{link}");
    let mut later = harness.another_window();
    later.click("Resume Your search");
    assert_eq!(later.status(), wrong);
}

/// What a release has written must go on opening.
#[test]
fn a_stored_log_opens() {
    let save = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/logs/save.json");
    let link = include_str!("../data/logs/link.txt").trim();
    let whole = run("trace --log -", MISSED_CUT).1;
    assert_eq!(run("trace --file -", std::fs::read(save).unwrap()).1, whole);
    assert_eq!(output(&format!("trace {link}")), whole);
}

#[test]
fn a_check_of_trees_opens_with_the_programs_cuts_beside_the_right_ones() {
    let mut harness = Harness::menu(1);
    harness.paste("#game=tree&compare=30/1,2,3&start=%5B30,%5B10,20%5D%5D&step=7&v=1");
    assert!(harness.status().ends_with("cannot matter: cut."), "{}", harness.status());
    assert!(
        harness.node("Node 2.2,").label.ends_with("20, read, wrong")
            && harness.node("Node 2.1,").label.ends_with("10, read")
    );
    harness.assert_readable();
    harness.paste("[[3,12],[2,4]]");
    assert!(!harness.shows("Your program"));
}
