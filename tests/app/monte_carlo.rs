//! Monte Carlo tree search: its rule, its limit, and its place in the window.

// nanoserde's derive writes a `match` where clippy wants `?`.
#![allow(clippy::question_mark)]

use nanoserde::DeJson;
use plytree::ui::Key;
use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::chance::{Plain, trace};
use crate::cli::output;
use crate::harness::Harness;

#[derive(DeJson)]
struct Search {
    children: Vec<Counts>,
    best: usize,
    exact: f64,
    steps: Vec<Step>,
}

#[derive(DeJson)]
struct Counts {
    visits: u32,
    mean: f64,
}

#[derive(DeJson)]
struct Step {
    kind: String,
    node: Vec<usize>,
    result: Option<f64>,
}

fn search(arguments: &str) -> Search {
    DeJson::deserialize_json(&output(&format!("trace {arguments} --algorithm mcts --json"))).unwrap()
}

#[test]
fn every_selection_follows_uct_and_the_counts_add_up() {
    for (subject, sign) in
        [("[[3,12,8],[2,4,6],[14,5,2]]", 1.0), ("[[3,12],[2,4],[14,5]] --root min", -1.0), ("ttt b2 a1 c3", 1.0)]
    {
        let found = search(&format!("{subject} --iterations 300 --exploration 2 --seed 5"));
        let mut counts = vec![(0.0, 0.0); found.children.len()];
        for (done, round) in found.steps.chunks(4).enumerate() {
            assert_eq!(
                round.iter().map(|step| step.kind.as_str()).collect::<Vec<&str>>(),
                ["select", "expand", "rollout", "backup"]
            );
            let sum =
                |&(visits, total): &(f64, f64)| sign * total / visits + 2.0 * ((done as f64).ln() / visits).sqrt();
            let best = (0..counts.len()).rev().max_by(|&one, &other| sum(&counts[one]).total_cmp(&sum(&counts[other])));
            let taken = round[1].node[0] - 1;
            assert_eq!(taken, if done < counts.len() { done } else { best.unwrap() }, "{subject}: {done}");
            counts[taken] = (counts[taken].0 + 1.0, counts[taken].1 + round[2].result.unwrap());
        }
        for (child, (visits, total)) in found.children.iter().zip(counts) {
            assert!(f64::from(child.visits) == visits && (child.mean - total / visits).abs() < 1e-6);
            assert!(child.visits <= found.children[found.best - 1].visits);
        }
    }
}

#[test]
fn it_closes_on_the_value_that_plain_recursion_gives() {
    let mut rng = StdRng::seed_from_u64(1);
    for _ in 0..25 {
        let plain = Plain::random(3, &["", "", "max:", "chance:"], &mut rng);
        let estimate =
            trace(&plain.text(), &[("algorithm", "mcts"), ("iterations", "20000")]).at(u64::MAX).result().unwrap();
        assert!((estimate.to_f64() - plain.search(true, usize::MAX).0).abs() < 0.3, "{}: {estimate}", plain.text());
    }
}

#[test]
fn a_seed_gives_one_search_and_a_game_gets_its_exact_value() {
    let visits = |seed: u32| {
        search(&format!("ttt b2 b1 --seed {seed}")).children.iter().map(|child| child.visits).collect::<Vec<u32>>()
    };
    assert!(visits(1) == visits(1) && visits(1) != visits(2));
    assert_eq!(
        [search("ttt b2 b1").exact, search("ttt b2 b1 --root min").exact, search("nim 9").exact],
        [1.0, -1.0, -1.0]
    );
}

#[test]
fn the_window_grows_the_tree_beside_the_exact_value() {
    let mut harness = Harness::given("ttt b2 b1");
    harness.key('a');
    harness.click("Options");
    harness.click("Monte Carlo");
    harness.click("Done");
    assert!(harness.shows("The exact value is 1") && harness.nodes().len() == 1, "{:?}", harness.texts());
    harness.keys("ccc");
    assert!(harness.status().starts_with("Backup") && harness.region("Root").label.contains("n = 3"));
    harness.key('j');
    harness.keys("0");
    harness.enter();
    assert_eq!(harness.status(), "That is not a whole number from 1 to 100,000.");
    harness.ctrl('a');
    harness.keys("250");
    harness.enter();
    harness.key(Key::End);
    assert!(harness.status().starts_with("After 250 random games") && harness.region("Node 1").label.contains("UCT"));
}

#[test]
fn its_quiz_asks_for_the_sums_of_the_roots_moves() {
    let mut harness = Harness::given("#game=tree&algorithm=mcts&iterations=3&exploration=2&start=[4,1]&quiz=true&v=1");
    assert_eq!(harness.region("Node 1").label, "Node 1, n = 2, total 8");
    // 4 + 2 √(ln 3 / 2), and 1 + 2 √(ln 3).
    for (node, sum) in [("Node 1", "5.48"), ("Node 2", "3.2")] {
        harness.click(node);
        harness.keys(sum);
        harness.enter();
    }
    harness.key('c');
    assert!(
        harness.status().starts_with("1 of 2") && harness.status().contains("is 3.1, not 3.2"),
        "{}",
        harness.status()
    );
}

#[test]
fn in_wins_a_new_sheet_has_the_sums_that_a_textbook_gives() {
    for root in ["max", "min"] {
        let (_folder, links) =
            crate::class_sets::make(&format!("--students 1 --algorithm mcts --iterations 20 --root {root}"), "");
        let mut harness = Harness::menu(1);
        // Out of its set, so that it can be checked.
        let tree = plytree_formats::link::Link::parse(&links[0]).unwrap().start;
        harness.paste(&format!("{}&start={tree}&quiz=true&v=1", links[0].split("&set=").next().unwrap()));
        assert!(harness.status().contains("UCT = wins / n + 1.4 × sqrt(ln N / n)"), "{}", harness.status());
        let found: Search = DeJson::deserialize_json(&output(&format!("trace {} --json", links[0]))).unwrap();
        for (place, child) in (1..).zip(&found.children) {
            let visits = f64::from(child.visits);
            let wins = (if root == "max" { child.mean } else { 1.0 - child.mean } * visits).round();
            let node = format!("Node {place}");
            assert_eq!(harness.region(&node).label, format!("{node}, n = {visits}, wins {wins}"));
            harness.click(&node);
            harness.keys(&format!("{:.2}", wins / visits + 1.4 * (20f64.ln() / visits).sqrt()));
            harness.enter();
        }
        harness.key('c');
        assert_eq!(harness.status(), "All 3 are right.");
    }
}

#[test]
fn counting_wins_only_changes_the_scale() {
    let [means, wins] =
        ["--exploration 2", "--uct wins --exploration 1"].map(|flags| search(&format!("ttt b2 a1 {flags}")));
    assert_eq!([means.exact, wins.exact], [0.0, 0.5]);
    for (mean, wins) in means.children.iter().zip(&wins.children) {
        assert!(mean.visits == wins.visits && (mean.mean - (2.0 * wins.mean - 1.0)).abs() < 1e-6);
    }
}

#[test]
fn the_lessons_run_from_the_empty_board_closes_on_the_draw() {
    let last =
        output("trace tictactoe --algorithm mcts --uct wins --exploration 0.35 --iterations 100000 --step 400000");
    assert!(last.contains("its wins, 0.51, is an estimate"), "{last}");
}
