//! Quizzes marked against the textbooks' own recursion, and answers that outlast everything.

use plytree::ui::Key;
use plytree_core::tree::numbers::NumberTree;
use plytree_teach::quiz::{Answers, Grade, Origin, Quiz};
use plytree_teach::{Method, Problem};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::harness::Harness;
use crate::lessons::{fill, label, tree};

/// Works a sheet by plain recursion, and writes the answers as a link has them.
#[derive(Default)]
pub struct Student {
    pub method: Method,
    /// At which returning node, counted from 1, a value goes wrong. The rest is carried on from it.
    pub slip: usize,
    pub returned: usize,
    pub written: Vec<String>,
}

impl Student {
    pub fn answers(mut self, tree: &NumberTree) -> String {
        self.value(tree, &[], -f64::INFINITY, f64::INFINITY);
        self.written.join("_")
    }

    fn value(&mut self, node: &NumberTree, path: &[usize], mut alpha: f64, mut beta: f64) -> f64 {
        if node.children().is_empty() {
            return node.to_string().parse().unwrap();
        }
        let name = |path: &[usize]| path.iter().map(usize::to_string).collect::<Vec<_>>().join(".");
        let (is_max, given, method) = (path.len().is_multiple_of(2), (alpha, beta), self.method);
        let passes = |one: f64, other: f64| one > other || (one == other && !method.is_strict);
        let (mut value, mut is_cut) = (if is_max { -f64::INFINITY } else { f64::INFINITY }, false);
        for (place, child) in (1..).zip(node.children()) {
            let path = [path, &[place]].concat();
            if is_cut {
                self.written.push(format!("{}x", name(&path)));
                continue;
            }
            let found = self.value(child, &path, alpha, beta);
            value = if is_max { value.max(found) } else { value.min(found) };
            is_cut = if is_max { passes(value, beta) } else { passes(alpha, value) };
            if !(is_cut && method.tests_first) {
                (alpha, beta) = if is_max { (alpha.max(value), beta) } else { (alpha, beta.min(value)) };
            }
        }
        value = if method.is_fail_hard { value.max(given.0).min(given.1) } else { value };
        self.returned += 1;
        value += if self.returned == self.slip { 2.0 } else { 0.0 };
        let (alpha, beta) = if method.asks_on_entry { given } else { (alpha, beta) };
        self.written
            .extend([('v', value), ('a', alpha), ('b', beta)].map(|(key, n)| format!("{}{key}{n}", name(path))));
        value
    }
}

fn random_tree(depth: u32, rng: &mut StdRng) -> String {
    match depth {
        0 => rng.random_range(0..7).to_string(),
        _ => format!(
            "[{}]",
            (0..rng.random_range(2..4)).map(|_| random_tree(depth - 1, rng)).collect::<Vec<_>>().join(",")
        ),
    }
}

fn every_convention() -> impl Iterator<Item = Method> {
    (0..16).map(|bits| Method {
        is_strict: bits & 1 > 0,
        tests_first: bits & 2 > 0,
        is_fail_hard: bits & 4 > 0,
        asks_on_entry: bits & 8 > 0,
        ..Method::default()
    })
}

fn grade(tree: &NumberTree, method: Method, answers: &str) -> Grade {
    Quiz::new(&Problem::of_tree(tree).unwrap().search_tree(method), method).grade(&Answers::parse(answers).unwrap())
}

#[test]
fn plain_recursion_gets_full_marks_in_every_convention_and_one_slip_is_one_mistake() {
    let (mut rng, mut following, mut differing) = (StdRng::seed_from_u64(16), 0, 0);
    for _ in 0..40 {
        let tree = NumberTree::parse(&random_tree(4, &mut rng)).unwrap();
        for method in every_convention() {
            let answers = Student { method, ..Student::default() }.answers(&tree);
            let right = grade(&tree, method, &answers);
            assert_eq!((right.right, right.mistakes.len()), (answers.split('_').count(), 0), "{tree} {method:?}");
            assert_eq!(right.asked, right.right);
            differing += usize::from(!grade(&tree, Method::default(), &answers).mistakes.is_empty());

            let slip = rng.random_range(1..6);
            let slipped = grade(&tree, method, &Student { method, slip, ..Student::default() }.answers(&tree));
            let own: Vec<_> = slipped
                .mistakes
                .iter()
                .filter(|mistake| mistake.origin == Origin::New)
                .map(|mistake| &mistake.why)
                .collect();
            assert!(own.len() == 1 && own[0].starts_with("Its value"), "{tree} {method:?} {slip}: {own:?}");
            following += slipped.mistakes.len() - 1;
        }
    }
    assert!(following > 500 && differing > 500, "{following} {differing}");
}

#[test]
fn a_bound_that_is_taken_from_a_wrong_value_follows_from_it() {
    let tree = NumberTree::parse("[[3,5],[2,9]]").unwrap();
    for (beta, follows) in [(5, true), (4, false)] {
        let marks = grade(&tree, Method::default(), &format!("1v5_1a-inf_1b{beta}_2v2_2a5_2b2_2.2x_v5_a5_binf"));
        let following: Vec<bool> = marks.mistakes.iter().map(|mistake| mistake.origin == Origin::Slip).collect();
        assert_eq!(following, [false, follows, true, true, true]);
    }
}

#[test]
fn the_presets_differ_as_their_pseudocode_does() {
    // The second node's first leaf ties with α, and its second is below it.
    for (preset, answers) in [
        ("aima4", "1v3_1a-inf_1b3_2v3_2a3_2b3_2.2x_2.3x_v3_a3_binf"),
        ("aima3", "1v3_1a-inf_1b3_2v3_2a3_2binf_2.2x_2.3x_v3_a3_binf"),
        ("cs188", "1v3_1a-inf_1b3_2v3_2a3_2binf_2.2x_2.3x_v3_a3_binf"),
        ("cs188-project", "1v3_1a-inf_1b3_2v2_2a3_2b3_2.3x_v3_a3_binf"),
    ] {
        let mut harness = Harness::menu(1);
        harness.paste(&format!("#game=tree&convention={preset}&answers={answers}&start=[[3,5],[3,2,9]]&quiz=true&v=1"));
        assert_eq!(harness.status().contains("only otherwise update"), preset != "aima4", "{}", harness.status());
        harness.key('c');
        assert!(harness.status().starts_with("All 1"), "{preset}: {}", harness.status());
    }
}

#[test]
fn only_the_right_sign_is_right_and_it_is_there_when_the_blank_is_opened_again() {
    for (typed, is_right) in [
        ("2", true),
        ("<=2", true),
        ("=<2", true),
        (">=2", false),
        ("=>2", false),
        ("<2", false),
        (">2", false),
        ("=2", false),
    ] {
        let mut harness = tree("[[3,5],[2,9]]");
        harness.key('q');
        fill(&mut harness, "Node 2", &format!("{typed} 3 2"));
        harness.click("Node 2");
        (0..3).for_each(|_| harness.enter());
        harness.key('c');
        assert_eq!(!label(&mut harness, "Node 2").contains("wrong"), is_right, "{typed}");
    }
}

#[test]
fn negamax_marks_the_nodes_below_a_table_hit() {
    let tree = NumberTree::parse("[[[1,2],[3,4]],[[1,2],[3,4]]]").unwrap();
    let problem = Problem::of_tree(&tree).unwrap();
    let method = problem.method(&plytree::Options::new().with("algorithm", "negamax")).unwrap();
    let marks = |last: i32| grade(&tree, method, &format!("1.1v2_1.2v4_1v-2_2v-2_v2_2.1v2_2.2v{last}"));
    assert_eq!([marks(4), marks(5)].map(|grade| (grade.right, grade.asked)), [(7, 7), (6, 7)]);
}

#[test]
fn answers_outlast_esc_the_search_an_option_a_closed_window_and_a_save() {
    let mut harness = tree("[[3,5],[2,9]]");
    harness.key('q');
    harness.key('u');
    let link = harness.app.host.clipboard.clone();
    fill(&mut harness, "Node 2", "<=2 3 2");
    harness.click("Node 1");
    harness.keys("3");
    harness.escape();
    let has_answers = |harness: &mut Harness| {
        assert_eq!(label(harness, "Node 2"), "Node 2, ≤ 2, α = 3, β = 2");
        assert!(label(harness, "Node 1").starts_with("Node 1, 3,"));
    };
    for keys in ["", "qq", "xx", "ll"] {
        harness.keys(keys);
        has_answers(&mut harness);
    }
    let mut next = harness.another_window();
    next.paste(&link);
    has_answers(&mut next);
    harness.ctrl('s');
    let (_, save) = harness.stored().into_iter().find(|(name, _)| name.starts_with("Saves")).unwrap();
    let mut elsewhere = Harness::menu(2);
    elsewhere.paste(&String::from_utf8(save).unwrap());
    has_answers(&mut elsewhere);
}

#[test]
fn tab_takes_the_blanks_in_the_order_of_the_search() {
    for (bounds, typed) in [("return", "3 -inf 3 2 3 2 3 3 inf"), ("entry", "-inf inf -inf inf 3 3 inf 2 3")] {
        let mut harness = Harness::menu(1);
        harness.paste(&format!("#game=tree&ask=values,bounds&bounds={bounds}&start=[[3,5],[2,9]]&quiz=true&v=1"));
        for answer in typed.split(' ') {
            harness.key(Key::Tab);
            harness.keys(answer);
        }
        harness.key(Key::Tab);
        harness.key('c');
        assert_eq!(harness.status(), "All 9 are right.", "{bounds}");
    }
}
