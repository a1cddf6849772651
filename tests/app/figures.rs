//! Figures that are fit to project and to print, and the links that lead to one.

use plytree::ui::{Key, Side, point};
use plytree_core::tree::numbers::NumberTree;

use crate::cli::{output, run};
use crate::harness::Harness;

pub fn size_of(svg: &str) -> (f32, f32) {
    let number = |name: &str| svg.split_once(name).unwrap().1.split('"').next().unwrap().parse().unwrap();
    (number(" width=\""), number(" height=\""))
}

#[test]
fn a_tree_of_depth_4_and_branching_3_is_readable_on_a_projector() {
    for seed in 1..6 {
        let mut harness = Harness::given(&NumberTree::random(4, 3, seed).unwrap().to_string());
        harness.resize(point(1280.0, 720.0));
        harness.click("Fit");
        for key in [Key::Char('c'), Key::End, Key::Char('q')] {
            harness.key(key);
            harness.assert_readable();
            assert!(
                harness.nodes().iter().filter(|node| node.label.starts_with("Node")).count() == 120
                    && harness.find("Fit").is_none()
            );
        }
        harness.keys("qp");
        assert!(harness.shows("Leaves read"));
        // At 8 points to 12 pixels, the width of A4 on its side less two margins of 7 mm.
        assert!(size_of(&output(&format!("trace --random 4,3,{seed} --format svg"))).0 <= 1200.0);
    }
}

#[test]
fn a_picture_fits_a_stated_width_or_says_what_to_leave_out() {
    for (arguments, most) in
        [("trace --random 3,3,1", 600.0), ("trace --random 4,3,1", 800.0), ("tree ttt --depth 2", 400.0)]
    {
        assert!(size_of(&run(&format!("{arguments} --format svg --width {most}"), "").1).0 <= most, "{arguments}");
    }
    assert!(run("trace --random 4,3,1 --format svg --width 300", "").2.contains("leave out levels with --depth"));
    assert!(size_of(&run("tree ttt --depth 3 --format svg", "").1).0 < 1280.0);
}

#[test]
fn a_picture_shows_the_sorted_tree_and_keeps_its_options_under_a_title() {
    let dot = output("trace [[2,1],[8,9]] --sort best --title Sheet --format dot");
    let places = ["8", "9", "1", "2"].map(|leaf| dot.find(&format!("shape=circle, label=\"{leaf}\"")).unwrap());
    assert!(places.is_sorted() && dot.contains("Sheet\\nAlpha-beta, best first"), "{dot}");
    assert!(output("tree nim 3 --misere --title Sheet --format svg").contains("loses"));
}

#[test]
fn tikz_has_named_nodes_and_styles_and_lost_characters_are_told_of() {
    let (_, tikz, warning) = run("trace [木:[3,5],[2,9]] --format tikz --title a—b", "");
    for part in ["a{---}b", "max/.style", "] (n-2-1) at (", "\\draw[best] (n.south) -- (n-1-above.north);", "node[cut]"]
    {
        assert!(tikz.contains(part), "{part}: {tikz}");
    }
    assert!(warning.contains("TikZ lacks characters such as 木"));
    // No font has a character that Unicode has not assigned.
    let mut harness = Harness::given("[\"a\u{378}\":[3,5],[2,9]]");
    harness.ctrl('e');
    harness.click("This step as PNG");
    assert!(
        harness.notice().contains("(U+0378); install") && harness.notice().ends_with(".png"),
        "{}",
        harness.notice()
    );
}

#[test]
fn a_reload_keeps_the_step_and_the_search_of_a_tree_or_a_game() {
    for (text, keys) in [("[[3,12,8],[2,4,6],[14,5,2]]", "oc"), ("connect4 4453", "a+vacc"), ("ttt b2", "aaaaacc")] {
        let mut harness = Harness::browser();
        harness.paste(text);
        harness.keys(keys);
        for key in [Key::Arrow(Side::Right), Key::End] {
            harness.key(key);
            let (place, status) = (harness.app.place(), harness.status());
            for history_state in [&*place.history_state, ""] {
                let mut reloaded = Harness::browser();
                reloaded.app.go_to(&place.link, history_state);
                reloaded.settle();
                assert_eq!(reloaded.status(), status, "{}", place.link);
            }
        }
        let last = harness.status();
        assert!(output(&format!("trace {}", harness.app.place().link)).contains(&last));
    }
}

#[test]
fn end_and_next_cut_go_all_the_way_in_a_search_that_is_still_being_counted() {
    for key in [Key::End, Key::Char('c')] {
        let mut harness = Harness::menu(1);
        harness.settles = false;
        harness.app.go_to(&format!("#game=tree&start=[{}]&v=1", ["1"; 40_000].join(",")), "");
        harness.key(key);
        harness.settle();
        assert!(harness.status().starts_with("The root returns 1"), "{}", harness.status());
    }
}

#[test]
fn an_embedded_tree_or_position_has_no_bar_and_stores_nothing() {
    for (text, keys) in [("[[3,5],[2,9]]", "c"), ("ttt b2", ""), ("ttt b2", "ac")] {
        let mut author = Harness::browser();
        author.paste(text);
        author.keys(keys);
        author.click("More");
        author.click("Copy the HTML to embed this");
        let html = author.app.host.clipboard.clone();
        let address = html.strip_prefix("<iframe src=\"").unwrap().split('"').next().unwrap().replace("&amp;", "&");
        let mut frame = Harness::browser();
        frame.app.go_to(&address, "");
        frame.resize(point(800.0, 520.0));
        frame.escape();
        frame.assert_readable();
        assert!(frame.find("More").is_none() && !frame.nodes().is_empty(), "{address}");
        assert!(
            frame.app.place().link.contains("&embed=true&")
                && frame.stored().iter().all(|(name, _)| name.starts_with("Settings"))
        );
    }
}
