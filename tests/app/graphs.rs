//! Positions merged into a graph, and mirror images folded.

use nanoserde::DeJson;

use crate::cli::{output, run};
use crate::figures::size_of;
use crate::harness::Harness;

#[derive(DeJson)]
struct Graph {
    start: String,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
}

#[derive(DeJson)]
struct Node {
    id: String,
    to_move: String,
    result: String,
}

#[derive(DeJson)]
struct Edge {
    from: String,
    to: String,
}

fn graph(arguments: &str) -> Graph {
    DeJson::deserialize_json(&output(&format!("tree {arguments} --merge --format json"))).unwrap()
}

#[test]
fn graphs_have_the_published_sizes_and_every_value_follows_from_the_next() {
    // Connect Four's are the sums of OEIS A212693: 1, 7, 49, 238 and 1,120.
    for (arguments, size) in [("ttt", 5478), ("ttt --fold", 765), ("nim 20", 40), ("connect4 --depth 4", 1415)] {
        let Graph { start, nodes, edges } = graph(arguments);
        assert_eq!((nodes.len(), &start), (size, &nodes[0].id), "{arguments}");
        let worth = |node: &Node| ["loss", "draw", "win"].iter().position(|result| *result == node.result).unwrap();
        let mut best = vec![None; size];
        for (from, to) in
            edges.iter().map(|edge| (edge.from.parse::<usize>().unwrap(), edge.to.parse::<usize>().unwrap()))
        {
            assert_ne!(nodes[from].to_move, nodes[to].to_move);
            best[from] = best[from].max(Some(2 - worth(&nodes[to])));
        }
        assert!(nodes.iter().zip(best).all(|(node, best)| best.is_none_or(|best| best == worth(node))), "{arguments}");
    }
}

#[test]
fn folding_shows_each_mirror_image_once() {
    assert_eq!(output("tree ttt --fold --depth 2").lines().count(), 1 + 3 + 12);
    assert_eq!(output("tree ttt --fold --depth 2 --format dot").matches("shape=box").count(), 1 + 3 + 12);
    let mut harness = Harness::given("ttt");
    harness.keys("a-");
    harness.key(plytree::ui::Key::End);
    let all = harness.nodes().len();
    harness.key('m');
    assert_eq!((all, harness.nodes().len()), (10, 4));
}

#[test]
fn nim_from_20_fits_on_a_slide_and_too_big_a_graph_is_refused() {
    let (width, height) = size_of(&output("tree nim 20 --merge --format svg"));
    assert!(width <= 1280.0 && height <= 720.0, "{width} {height}");
    assert_eq!(output("tree nim 20 --merge --format dot").matches(" -> ").count(), 74);
    assert!(run("tree connect4 --merge --depth all --format svg", "").2.contains("at most 5,000 nodes"));
}

#[test]
fn the_tree_view_merges_positions_and_plays_from_one() {
    let mut harness = Harness::given("nim 6");
    harness.click("View");
    harness.click("Merge positions");
    assert_eq!(harness.nodes().len(), 12);
    assert_eq!(harness.region("Node 2").label, "Node 2, second, 4, wins, in 3");
    harness.assert_readable();
    harness.ctrl('e');
    harness.click("The tree as it is open as DOT");
    assert_eq!(std::fs::read_to_string(harness.notice()).unwrap().matches(" -> ").count(), 18);
    harness.click("Node 1.2");
    harness.click("Play from here");
    assert!(harness.game().starts_with("nim --piles 6 1-1 1-2"), "{}", harness.game());
    harness.ctrl('g');
    assert!(harness.find("Node 1").is_none());
}

#[test]
fn a_graph_that_was_cut_short_is_not_solved() {
    let (status, cut, errors) = run("tree tictactoe --size 4x3 --merge --format json", "");
    assert!(status == 0 && errors.contains("stops at depth 2"), "{errors}");
    for (file, cause) in
        [(cut.clone(), "cut short after 2 moves"), (cut.replace(",\"depth\":2", ""), "its game goes on")]
    {
        let (status, out, errors) = run("solve graph --file -", file);
        assert!(status == 1 && out.is_empty() && errors.contains(cause) && errors.contains("--depth all"), "{errors}");
    }
    let whole = output("tree tictactoe --size 4x3 --merge --format json --depth all");
    assert!(run("solve graph --file -", whole).1.contains("X wins in 7."));
}

#[test]
fn no_name_turns_the_terminal_s_text_round_or_gives_it_a_code() {
    const CODES: [char; 3] = ['\u{9b}', '\u{202e}', '\u{2067}'];
    let name = |letter: char| format!("{letter}{}z", String::from_iter(CODES));
    let [a, b, mv] = ['a', 'b', 'm'].map(name);
    let graph = format!(
        r#"{{"start":"{a}","edges":[{{"from":"{a}","to":"{b}","move":"{mv}"}}],
        "nodes":[{{"id":"{a}","to_move":"{a}","label":"{a}"}},{{"id":"{b}","to_move":"{b}","result":"loss"}}]}}"#
    );
    let commands = ["solve", "solve --json", "count", "tree", "tree --merge", "tree --format dot", "trace", "convert"];
    let more = ["convert --format link", "convert --format save", "puzzles graph --plies 1"];
    let of_graph = commands.into_iter().chain(more).map(|command| (command, graph.clone()));
    let others =
        [("solve", graph.replace("\"loss\"", &format!("\"{a}\""))), ("trace", "[\"a\u{202e}z\":3,4]".to_owned())];
    for (command, input) in of_graph.chain(others) {
        let (_, out, errors) = run(&format!("{command} --file -"), input);
        let all = out + &errors;
        assert!(!all.is_empty() && !all.contains(CODES), "{command}: {all:?}");
    }
}
