//! The game `graph`: a user's own game, as a file of nodes and edges.

// nanoserde's derive writes a `match` where clippy wants `?`.
#![allow(clippy::question_mark)]

use nanoserde::{DeJson, SerJson};
use plytree::ui::{Event, Role};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::cli::{output, run};
use crate::harness::{Harness, PHONE};

pub const HEXAPAWN: &str = include_str!("../../examples/hexapawn.json");
/// Ann wins only by moving twice.
pub const TWICE: &str = r##"{"start": "s", "nodes": [
    {"id": "s", "to_move": "Ann", "label": "A long way <home> & \"back\"\nby night"}, {"id": "again", "to_move": "Ann"},
    {"id": "won", "to_move": "Ann", "result": "win"}, {"id": "lost", "to_move": "Ann", "result": "loss"},
    {"id": "b 1", "to_move": "Bob", "label": "7"}], "edges": [
    {"from": "s", "to": "again", "move": "go (1, 2)"}, {"from": "s", "to": "b 1", "move": "go"},
    {"from": "again", "to": "won", "move": "#1"}, {"from": "again", "to": "lost", "move": "slip"},
    {"from": "b 1", "to": "lost", "move": "take"}]}"##;

#[derive(Debug, DeJson, PartialEq)]
struct Solved {
    to_move: String,
    result: String,
    plies: Option<u32>,
    best: Vec<String>,
}

fn answer(arguments: &str, graph: &str) -> String {
    let (status, out, errors) = run(&format!("{arguments} --file -"), graph);
    assert_eq!(status, 0, "{arguments}: {errors}");
    out
}

fn solved(position: &str, graph: &str) -> Solved {
    Solved::deserialize_json(&answer(format!("solve graph --json {position}").trim(), graph)).unwrap()
}

#[test]
fn hexapawn_has_its_published_size_and_the_second_player_wins() {
    let count = answer("count graph --json", HEXAPAWN);
    assert!(count.starts_with(r#"{"nodes":"252","games":"134""#) && count.contains(r#""positions":"135""#), "{count}");
    let start = solved("", HEXAPAWN);
    assert_eq!((&*start.to_move, &*start.result, start.plies), ("White", "loss", Some(6)));
    assert_eq!(solved("b1-b2", HEXAPAWN).best, ["a3xb2", "c3xb2"]);
    assert_eq!(solved("@17", HEXAPAWN), solved("a1-a2 b3-b2 c1xb2", HEXAPAWN));
}

#[test]
fn a_merged_tree_reads_back_as_the_same_game() {
    for game in ["tictactoe", "tictactoe b2", "nim 3,4,5 --misere", "connect4 --size 3x3 --line 3"] {
        let graph = output(&format!("tree {game} --merge --format json"));
        assert_eq!(solved("", &graph), Solved::deserialize_json(&output(&format!("solve {game} --json"))).unwrap());
        let games = |count: String| count.split("\"positions\"").next().unwrap().to_owned();
        assert_eq!(games(answer("count graph --json", &graph)), games(output(&format!("count {game} --json"))));
    }
}

/// Each node's player, and its edges or else its result for that player.
fn random_graph(seed: u64) -> (Vec<(usize, Vec<usize>, i32)>, String) {
    let mut rng = StdRng::seed_from_u64(seed);
    let mut node = |place: usize| {
        let exits = if place < 11 { rng.random_range(usize::from(place < 3)..4) } else { 0 };
        let exits = (0..exits).map(|_| rng.random_range(place + 1..(place + 5).min(14))).collect();
        (rng.random_range(0..2), exits, rng.random_range(-1..=1))
    };
    let nodes: Vec<(usize, Vec<usize>, i32)> = (0..14).map(&mut node).collect();
    let listed = nodes.iter().enumerate().rev().map(|(id, (player, _, result))| {
        let result = ["loss", "draw", "win"][(result + 1) as usize];
        format!(r#"{{"id":"n{id}","to_move":"{}","result":"{result}"}}"#, ["A", "B"][*player])
    });
    let edges = nodes.iter().enumerate().flat_map(|(from, (_, exits, _))| {
        exits.iter().enumerate().map(move |(name, to)| format!(r#"{{"from":"n{from}","to":"n{to}","move":"m{name}"}}"#))
    });
    let [listed, edges] = [listed.collect::<Vec<_>>().join(","), edges.collect::<Vec<_>>().join(",")];
    (nodes, format!(r#"{{"start":"n0","edges":[{edges}],"nodes":[{listed}]}}"#))
}

/// For `player`: 100 less the moves to a win, or the same below zero for a loss.
fn plain(nodes: &[(usize, Vec<usize>, i32)], place: usize, player: usize, ply: i32) -> i32 {
    let (mover, exits, result) = &nodes[place];
    let sign = if *mover == player { 1 } else { -1 };
    sign * exits.iter().map(|&to| plain(nodes, to, *mover, ply + 1)).max().unwrap_or(result * (100 - ply))
}

#[test]
fn extra_turns_agree_with_a_plain_search_in_every_command_and_in_the_window() {
    for seed in 0..25 {
        let (nodes, graph) = random_graph(seed);
        let (mover, exits, _) = &nodes[0];
        let (value, found) = (plain(&nodes, 0, *mover, 0), solved("", &graph));
        let result = |value: i32| ["loss", "draw", "win"][(value.signum() + 1) as usize];
        assert_eq!((&*found.result, found.plies), (result(value), (value != 0).then(|| 100 - value.unsigned_abs())));
        let by_move: Vec<i32> = exits.iter().map(|&to| plain(&nodes, to, *mover, 1)).collect();
        let best = (0..exits.len()).filter(|&name| by_move[name] == value).map(|name| format!("m{name}"));
        assert_eq!(found.best, best.collect::<Vec<_>>(), "{graph}");

        for algorithm in ["minimax", "alphabeta", "negamax"] {
            let trace = answer(&format!("trace graph --json --depth all --algorithm {algorithm}"), &graph);
            assert!(trace.contains(&format!("\"value\":{},\"", value.signum())), "{algorithm} {graph}");
        }
        let review = answer("review graph m0 --json", &graph);
        let judged = format!(r#""before":"{}","after":"{}""#, result(value), result(by_move[0]));
        assert!(review.contains(&judged), "{review} {graph}");

        let mut harness = Harness::given(&graph);
        let label = match by_move[0] {
            0 => "Draw".to_owned(),
            99 => "Wins now".to_owned(),
            -99 => "Loses now".to_owned(),
            value => format!("{} wins in {}", ["A", "B"][(mover + usize::from(value < 0)) % 2], 99 - value.abs()),
        };
        assert_eq!(harness.labels(|region| region.role == Role::Move)[0], format!("m0, {label}"), "{graph}");
        let name = ["A", "B"][*mover];
        assert!(answer("tree graph --depth 1", &graph).contains(&format!("{name} m0  {label}\n")), "{graph}");
    }
}

#[test]
fn what_makes_no_game_is_refused_with_its_place() {
    let cases = [
        (
            r#""to": "lost", "move": "take""#,
            r#""to": "s", "move": "take""#,
            r#"edge 5 (line 7): the move "take" closes a cycle, "s" → "b 1" → "s""#,
        ),
        (r#""to": "won""#, r#""to": "again""#, r#"edge 3 (line 6): the move "#),
        (r#""to": "won""#, r#""to": "own""#, r#"edge 3 (line 6): "to" is "own", and no node has that id"#),
        (r#", "result": "loss""#, "", r#"node 4 (line 3): "lost" has no edges, so it needs a "result" for "Ann""#),
        (r#""loss""#, "-1", r#"win, draw or loss, not "-1""#),
        (r#""start": "s""#, r#""start": "t""#, r#""start" is "t", and no node has that id"#),
        (r#""start": "s","#, "", r#""start" is missing"#),
        (r#""again", "to_move": "Ann""#, r#""again", "to_move": "Cy""#, r#"node 5 (line 4): "Bob" is a third player"#),
        (r#""id": "won""#, r#""id": "s""#, r#"node 3 (line 3): node 1 (line 2) has the id "s" too"#),
        (r#""slip""#, r##""#1""##, r#"edge 4 (line 6): node "again" has the move"#),
        (r#", "move": "go"}"#, "}", r#"edge 2 (line 5): "move" is missing"#),
        (r#""take"}]}"#, r#""take"}"#, "line 7"),
    ];
    for (good, bad, message) in cases {
        let (status, out, errors) = run("solve graph --file -", TWICE.replace(good, bad));
        assert!(status == 1 && out.is_empty() && errors.contains(message), "{bad}: {errors}");
    }
    let moves: Vec<String> = (0..10_001).map(|name| format!(r#"{{"from":"s","to":"won","move":{name}}},"#)).collect();
    let wide = TWICE.replace("\"edges\": [", &format!("\"edges\": [{}", moves.concat()));
    assert!(run("solve graph --file -", wide).2.contains("edge 10001 (line 4): a node has at most 10,000 moves"));
    assert!(run("solve graph", "").2.contains("give it with --file"));
    assert!(run("solve graph @nowhere --file -", TWICE).2.contains("plytree: the graph has no node \"nowhere\""));
    for damaged in ["A,B/s,,1,m,0", "A,B/s,,1,m,1", "A,B/s,,1", "A,B/s,,3w", "A,B", "A,B/s,,1,m,1/s,,2d"] {
        assert!(run(&format!("solve #game=graph&graph={damaged}&v=1"), "").2.contains("its graph is damaged"));
    }
}

#[test]
fn a_long_chain_needs_no_deep_stack() {
    let node = |id: u32| format!(r#"{{"id":{id},"to_move":{},"result":"win"}}"#, id % 2);
    let edge = |id: u32| format!(r#"{{"from":{id},"to":{},"move":"on"}}"#, id + 1);
    let [nodes, edges] = [(0..=100_000).map(node).collect::<Vec<_>>(), (0..100_000).map(edge).collect()];
    let graph = format!(r#"{{"start":0,"nodes":[{}],"edges":[{}]}}"#, nodes.join(","), edges.join(","));
    assert_eq!(solved("", &graph).plies, Some(100_000));
}

#[test]
fn names_of_any_kind_go_through_saves_links_and_pictures_as_text() {
    let want = solved("go (1, 2)", TWICE);
    assert_eq!((&*want.to_move, want.plies, &want.best[..]), ("Ann", Some(1), &["#1".to_owned()][..]));
    for format in ["save", "link", "text"] {
        let written = answer(&format!("convert graph go (1, 2) --format {format}"), TWICE);
        assert_eq!(Solved::deserialize_json(&answer("solve --json", &written)).unwrap(), want, "{written}");
    }
    assert_eq!(solved("go", TWICE), solved("@b_1", TWICE));
    let svg = answer("tree graph --format svg", &TWICE.replace("slip", "<a&b>"));
    assert!(svg.contains("&lt;a&amp;b&gt;") && !svg.contains("<a&b>"));
    let coded =
        TWICE.replace("by night", &"\u{1b}[2J😀".serialize_json().replace('"', "").replace('😀', "\\ud83d\\ude00"));
    assert!(answer("solve graph", &coded).contains("\n?[2J😀\n"));
}

#[test]
fn a_save_of_the_first_format_still_opens() {
    let save = include_str!("../data/save-v1-graph.json");
    assert_eq!(Solved::deserialize_json(&answer("solve --json", save)).unwrap(), solved("b1-b2 a3xb2", HEXAPAWN));
}

#[test]
fn it_is_dropped_played_reviewed_stepped_through_and_resumed() {
    let mut harness = Harness::menu(1);
    harness.send(Event::Dropped("hexapawn.json".to_owned(), HEXAPAWN.into()));
    harness.settle();
    harness.click("Play view");
    harness.click("Player Black");
    harness.click("Black: perfect");
    while let Some(name) = harness.labels(|region| region.role == Role::Move).pop() {
        harness.click(&name);
    }
    assert!(harness.status().starts_with("The computer (Black) wins!"), "{}", harness.status());
    harness.click("Review");
    harness.assert_readable();
    assert!(harness.shows("Black"));
    harness.click("Play view");
    harness.ctrl('s');
    let (game, mut later) = (harness.game(), harness.another_window());
    later.key('r');
    assert_eq!(later.game(), game);
    later.ctrl('z');
    later.click("Steps");
    assert!(later.status().contains("MAX") || later.shows("MAX is White"));
}

#[test]
fn the_window_knows_who_moved_twice() {
    let mut harness = Harness::friends(TWICE);
    harness.click("Play view");
    harness.click("go (1, 2)");
    assert_eq!(harness.status(), "Ann moves again Ann played go (1, 2), and got another turn.");
    harness.click("slip");
    assert_eq!(harness.status(), "Bob wins! Ann played slip.");
    harness.click("Review");
    assert!(
        harness.shows("Move 2: Ann played slip") && harness.shows("Ann could have won at once"),
        "{:?}",
        harness.texts()
    );
}

#[test]
fn many_moves_come_in_pages() {
    let moves: Vec<String> = (0..40).map(|name| format!(r#"{{"from":"s","to":"lost","move":{name}}},"#)).collect();
    let mut harness = Harness::friends(&TWICE.replace("\"edges\": [", &format!("\"edges\": [{}", moves.concat())));
    harness.click("Play view");
    harness.resize(PHONE);
    let mut seen = std::collections::BTreeSet::new();
    for _ in 0..42 {
        harness.assert_readable();
        seen.extend(harness.labels(|region| region.role == Role::Move));
        harness.click("More moves");
    }
    assert_eq!(seen.len(), 42);
}

#[test]
fn it_has_matches_and_puzzles() {
    let (status, out, _) = run("match graph --player perfect --peer random --games 2 --file -", HEXAPAWN);
    assert!(status == 0 && out.contains("  2  win  as Black") && out.len() < 400, "{out}");
    let (status, _, errors) = run("puzzles graph --count 1 --file -", HEXAPAWN);
    assert!(status == 1 && errors.contains("other than by a forced block"), "{errors}");
    let nim = crate::cli::output("tree nim --piles 10 --merge --depth all --json");
    let puzzles = answer("puzzles graph --count 1 --plies 5 --json", &nim);
    let position = puzzles.split('"').nth(5).unwrap();
    assert_eq!(solved(position, &nim).plies, Some(5), "{position}");
}
