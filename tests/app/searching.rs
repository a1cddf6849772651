//! The stepped search against plain minimax, published counts and other programs' mistakes.

use plytree::games::{Connect4, Mnk, Nim};
use plytree::lesson::{Algorithm, Event, GameSubject, Method, Number, NumberTree, Playback, Sort, Spot, Trace};
use plytree::{Line, Options};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::cli::{output, run};

/// Uneven, and full of ties.
fn random_text(depth: u32, rng: &mut StdRng) -> String {
    if depth == 0 || (depth < 4 && rng.random_bool(0.15)) {
        return ["-inf", "inf", "-1", "0", "0", "0.5", "1", "1", "2", "3", "3", "4"][rng.random_range(0..12)]
            .to_owned();
    }
    let children: Vec<String> = (0..rng.random_range(1..4)).map(|_| random_text(depth - 1, rng)).collect();
    format!("[{}]", children.join(","))
}

fn minimax(tree: &NumberTree, is_max: bool) -> Number {
    let values = (0..tree.child_count()).map(|place| minimax(tree.at(&[place]).unwrap(), !is_max));
    if is_max { values.max() } else { values.min() }.or(tree.number()).unwrap()
}

fn leaves(tree: &NumberTree, path: &[usize]) -> Vec<Vec<usize>> {
    match tree.at(path).unwrap().child_count() {
        0 => vec![path.to_vec()],
        count => (0..count).flat_map(|place| leaves(tree, &[path, &[place]].concat())).collect(),
    }
}

fn every_method() -> Vec<Method> {
    let turns =
        |method: Method, option: usize| std::iter::successors(Some(method), move |method| Some(method.turned(option)));
    Method::OPTIONS.iter().enumerate().fold(vec![Method::default()], |methods, (option, (_, values))| {
        methods.into_iter().flat_map(|method| turns(method, option).take(values.len())).collect()
    })
}

#[test]
fn every_search_finds_the_value_shows_nothing_false_and_needs_no_leaf_that_it_skipped() {
    let (mut rng, mut skipped, mut bounds) = (StdRng::seed_from_u64(1), 0, 0);
    assert_eq!(every_method().len(), 72);
    for _ in 0..150 {
        let tree = NumberTree::read(&random_text(4, &mut rng)).unwrap();
        for method in every_method() {
            let (mut trace, mut unread) = (Trace::new(&tree.subject(), method, false), leaves(&tree, &[]));
            while trace.step() {
                let ((seen, ply), path) = (trace.current().unwrap(), trace.path());
                if let Some((sign, value)) = seen.claim(method.is_max(ply)) {
                    let truth = minimax(tree.at(&path).unwrap(), method.is_max(ply));
                    assert!(truth == value || truth.cmp(&value) == sign, "{tree} {method:?} {path:?}");
                    bounds += usize::from(truth != value);
                }
                unread.retain(|leaf| *leaf != path);
            }
            let value = minimax(&tree, method.is_max(0));
            assert_eq!(trace.result(), Some(value), "{tree} {method:?}");
            assert!(unread.is_empty() || method.algorithm != Algorithm::Minimax);
            if method.algorithm == Algorithm::AlphaBeta {
                let mut changed = tree.clone();
                unread.iter().for_each(|leaf| changed.set(leaf, rng.random_range(-9..9).into()));
                assert_eq!(minimax(&changed, method.is_max(0)), value, "{tree} {method:?}");
                skipped += unread.len();
            }
        }
    }
    assert!(skipped > 5000 && bounds > 5000, "{skipped} {bounds}");
}

/// Knuth and Moore.
#[test]
fn best_first_reads_the_fewest_leaves_there_can_be() {
    for (branching, depth) in [(2u32, 1u32), (2, 4), (2, 7), (3, 2), (3, 5), (4, 4), (5, 3)] {
        let mut tree = NumberTree::random(depth, branching, 1).unwrap();
        leaves(&tree, &[]).iter().zip(0..).for_each(|(leaf, place)| tree.set(leaf, (place * 7919 % 10_007).into()));
        let trace = Trace::new(&tree.subject(), Method { sort: Sort::Best, ..Method::default() }, false).at(u64::MAX);
        assert_eq!(trace.leaves, u64::from(branching.pow(depth.div_ceil(2)) + branching.pow(depth / 2) - 1));
    }
}

#[test]
fn games_searched_to_the_end_get_their_results() {
    let finished = |subject: &GameSubject, depth, algorithm| {
        Trace::new(&subject.to_depth(depth), Method { algorithm, ..Method::default() }, false).at(u64::MAX)
    };
    let (ttt, nim) = (Mnk::tic_tac_toe(), Line::<Nim>::read(&Options::new(), "12").unwrap());
    let (empty, pile) = (GameSubject::new(&ttt, &ttt.start()), GameSubject::new(&nim.game, &nim.start));
    assert_eq!(finished(&empty, None, Algorithm::Minimax).leaves, 255_168);
    let four = Line::<Connect4>::read(&Options::new(), "4455").unwrap();
    for algorithm in [Algorithm::AlphaBeta, Algorithm::Negamax] {
        assert_eq!(finished(&empty, None, algorithm).result(), Some(0.into()));
        assert_eq!(finished(&pile, None, algorithm).result(), Some((-1).into()));
        assert_eq!(finished(&empty, Some(1), algorithm).result(), Some(4.into()));
        assert_eq!(finished(&GameSubject::new(&four.game, &four.end()), Some(3), algorithm).result(), Some(100.into()));
    }
}

#[test]
fn any_step_of_a_long_search_is_the_same_by_whatever_way_it_is_reached() {
    let (game, mut rng) = (Connect4::standard(), StdRng::seed_from_u64(1));
    let subject = GameSubject::new(&game, &game.start()).to_depth(Some(6));
    let method = Method { algorithm: Algorithm::Negamax, ..Method::default() };
    let mut playback = Playback::new(&subject, method, false);
    while !playback.length().1 {
        playback.look_ahead();
    }
    let (mut straight, mut steps) = (Trace::new(&subject, method, false), Vec::new());
    while straight.step() {
        steps.push((straight.path(), straight.event()));
    }
    assert!(steps.len() > 30_000 && steps.iter().any(|step| step.1 == Event::Hit));
    for step in (0..30).map(|_| rng.random_range(0..steps.len())) {
        playback.go_to(step as u64 + 1);
        assert_eq!((playback.trace.path(), playback.trace.event()), steps[step]);
        assert!(playback.trace.drawing().nodes.len() <= 1 + 7 * 6);
    }
}

fn summary(arguments: &str) -> String {
    output(&format!("trace {arguments} --json")).split(",\"steps\"").next().unwrap().to_owned()
}

#[test]
fn trees_that_other_programs_got_wrong() {
    let cases = [
        ("[[3,12,8],[2,4,6],[14,5,2]]", r#"{"value":3,"read":[1,2,3,4,7,8,9],"pruned":[5,6]"#),
        ("[[3,12,8],[9,4,6],[14,5,2]]", r#"{"value":4,"read":[1,2,3,4,5,6,7,8,9],"pruned":[]"#),
        ("[[0.2,0.5],[0.9,0.7]]", r#"{"value":0.7,"read":[1,2,3,4],"pruned":[]"#),
        ("[[3,5],[3,9]]", r#"{"value":3,"read":[1,2,3],"pruned":[4]"#),
        ("[[3,5],[3,9]] --strict", r#"{"value":3,"read":[1,2,3,4],"pruned":[]"#),
        ("[[3,5],[3,9]] --root min --order right-to-left", r#"{"value":5,"read":[4,3,2,1],"pruned":[]"#),
        ("[[inf,inf],2]", r#"{"value":"inf","read":[1,2],"pruned":[3]"#),
        ("[[1,2],[1,2]] --algorithm negamax", r#"{"value":1,"read":[1,2],"pruned":[3,4]"#),
        ("nim 2 --depth all", r#"{"value":1,"read":[1,2],"pruned":[]"#),
    ];
    cases.into_iter().for_each(|(arguments, expected)| assert_eq!(summary(arguments), expected));
    let step = output("trace [5,[[[2,1],[3,0]],9]] --json");
    assert!(
        step.contains(
            r#""kind":"return","node":[2,1],"player":"max","alpha":5,"beta":"inf","value":3,"bound":"upper""#
        )
    );
    assert!(summary("connect4 --depth 2").contains("an estimate: the lines still open"));
}

#[test]
fn trees_are_read_as_people_type_them_and_refused_with_the_place() {
    let clean = NumberTree::read("[[3,-4],[2.5,inf],7]").unwrap();
    let forms = [
        "((3 −4) (2.5 ∞) 7)",
        "[[3, -4,], [2.5, +Inf], 7,]",
        "\u{feff}Exercise 1 (a)\r\n# by rows\r\n[[3,-4],\r\n [2.5,inf], 7]\r\n",
        "tree = [[3,-4],[2.5,inf],7];",
    ];
    forms.into_iter().for_each(|form| assert_eq!(NumberTree::read(form), Ok(clean.clone()), "{form}"));
    let named = NumberTree::read(r#"A:[b1:3, "<b>&\"\{%_$ #":[1,2]]"#).unwrap();
    assert_eq!(
        (named.at(&[1]).unwrap().name().as_str(), NumberTree::read(&named.to_string())),
        (r#"<b>&"\{%_$ #"#, Ok(named.clone()))
    );
    let refusals = [
        ("[[3,5],[2,9]", "line 1, column 1: this [ is never closed"),
        ("[[3,5],\n[2,x]]", "line 2, column 4: \"x\" is not a number"),
        ("[[3,5),2]", "column 6: expected ], not )"),
        ("[[],2]", "column 2: these brackets are empty"),
        ("[3,,5]", "column 4: expected a number"),
        ("[3,5],[2,9]", "one pair of brackets must go round all"),
        ("[nan]", "not a number"),
        ("[1e999]", "too large"),
        ("[12345678901234567]", "more than 15 digits"),
        (&"[".repeat(100_000), "at most 100 levels"),
    ];
    for (text, cause) in refusals {
        let (status, _, errors) = run("trace --file -", text);
        assert!(status == 1 && errors.contains(cause), "{errors}");
    }
    for arguments in ["", " [1] --root mid", " [1] --step 9", " [1] --depth 1", " [1] --sheet work", " --random 40,2,1"]
    {
        assert_eq!(run(&format!("trace{arguments}"), "").0, 2, "{arguments}");
    }
}
