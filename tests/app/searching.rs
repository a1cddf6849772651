//! The stepped search against plain minimax, published counts and other programs' mistakes.

use std::rc::Rc;

use plytree::games::{Connect4, Mnk, Nim};
use plytree::{Line, Options};
use plytree_core::tree::numbers::{Number, NumberTree};
use plytree_formats::trees;
use plytree_teach::{
    ALGORITHMS, ALPHA_BETA, Agent, Algorithm, Event, GamePosition, Keep, MINIMAX, Method, Playback, Problem, Root,
    SearchNode, SearchTree, Sort, Trace, options,
};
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

/// By plain recursion.
fn minimax(node: &dyn SearchNode) -> Number {
    let values = (0..node.child_count()).map(|index| minimax(&*node.child(index)));
    if node.agent() == Agent::Max { values.max() } else { values.min() }.unwrap_or_else(|| node.value())
}

pub fn subject_of(tree: &NumberTree) -> SearchTree {
    Problem::of_tree(tree).unwrap().search_tree(Method::default())
}

fn value_of(tree: &NumberTree, root: Agent) -> Number {
    minimax(&*subject_of(tree).root(root).node)
}

fn negamax() -> &'static Algorithm {
    ALGORITHMS.iter().find(|algorithm| algorithm.option_value == "negamax").unwrap()
}

fn leaves(tree: &NumberTree, path: &[usize]) -> Vec<Vec<usize>> {
    match tree.at(path).unwrap().children().len() {
        0 => vec![path.to_vec()],
        count => (0..count).flat_map(|place| leaves(tree, &[path, &[place]].concat())).collect(),
    }
}

/// Those that read a plain tree's leaves and prove its value.
fn every_method() -> Vec<Method> {
    let problem = Problem::of_tree(&NumberTree::parse("[[1]]").unwrap()).unwrap();
    let varied =
        |methods: Vec<Method>, option| methods.into_iter().flat_map(|method| problem.offered(method, option)).collect();
    let options = [&options::ALGORITHM, &options::SORT, &options::ORDER, &options::ROOT, &options::STRICT];
    let all: Vec<Method> = options.into_iter().fold(vec![Method::default()], varied);
    all.into_iter().filter(|method| !method.algorithm.is_sampling).collect()
}

#[test]
fn every_search_finds_the_value_shows_nothing_false_and_needs_no_leaf_that_it_skipped() {
    let mut rng = StdRng::seed_from_u64(1);
    let (mut skipped, mut bounds) = (0, 0);
    assert_eq!(every_method().len(), 24 * 3);
    for _ in 0..150 {
        let tree = trees::read_stored(&random_text(4, &mut rng), 1).unwrap();
        for method in every_method() {
            let (mut trace, mut unread) =
                (Trace::new(&subject_of(&tree), method, Keep::CurrentLine), leaves(&tree, &[]));
            while trace.step() {
                let path = trace.path();
                if let Some(claim) = trace.current().unwrap().claim() {
                    let agent = path.iter().fold(method.root, |agent, _| agent.other());
                    let truth = value_of(tree.at(&path).unwrap(), agent);
                    assert!(
                        truth == claim.value || truth.cmp(&claim.value) == claim.sign,
                        "{tree} {method:?} {path:?}"
                    );
                    bounds += usize::from(truth != claim.value);
                }
                unread.retain(|leaf| *leaf != path);
            }
            let value = value_of(&tree, method.root);
            assert_eq!(trace.result(), Some(value), "{tree} {method:?}");
            assert!(unread.is_empty() || method.algorithm != &MINIMAX);
            if method.algorithm == &ALPHA_BETA {
                let mut changed = tree.clone();
                unread.iter().for_each(|leaf| changed.set(leaf, rng.random_range(-9..9).into()));
                assert_eq!(value_of(&changed, method.root), value, "{tree} {method:?}");
                skipped += unread.len();
            }
        }
    }
    assert!(skipped > 5000 && bounds > 5000, "{skipped} {bounds}");
}

/// A tree in which either player may move at any node.
#[derive(Clone, Debug)]
struct FreeTurns {
    agent: Agent,
    value: Number,
    children: Vec<Rc<FreeTurns>>,
}

impl FreeTurns {
    /// Few values, so that there are ties and equal subtrees.
    fn random(agent: Agent, depth: u32, rng: &mut StdRng) -> FreeTurns {
        let count = if depth == 0 || rng.random_bool(0.1) { 0 } else { rng.random_range(1..4) };
        let mut child = || {
            let agent = if rng.random_bool(0.5) { Agent::Max } else { Agent::Min };
            Rc::new(FreeTurns::random(agent, depth - 1, rng))
        };
        let children = (0..count).map(|_| child()).collect();
        FreeTurns { agent, value: if count == 0 { rng.random_range(-2..3) } else { 0 }.into(), children }
    }

    fn search_tree(&self) -> SearchTree {
        SearchTree::new(&|agent| Root { node: Rc::new(FreeTurns { agent, ..self.clone() }), legend: String::new() })
    }
}

impl SearchNode for FreeTurns {
    fn agent(&self) -> Agent {
        self.agent
    }

    fn child_count(&self) -> usize {
        self.children.len()
    }

    fn child(&self, index: usize) -> Rc<dyn SearchNode> {
        self.children[index].clone()
    }

    fn value(&self) -> Number {
        self.value
    }

    fn key(&self) -> Vec<u8> {
        format!("{self:?}").into_bytes()
    }

    fn name(&self) -> String {
        String::new()
    }
}

/// By plain recursion, counting the leaves that it reads.
fn alpha_beta(node: &dyn SearchNode, mut alpha: Number, mut beta: Number, leaves: &mut u64) -> Number {
    if node.child_count() == 0 {
        *leaves += 1;
        return node.value();
    }
    for index in 0..node.child_count() {
        let value = alpha_beta(&*node.child(index), alpha, beta, leaves);
        if node.agent() == Agent::Max {
            alpha = alpha.max(value)
        } else {
            beta = beta.min(value)
        }
        if alpha >= beta {
            break;
        }
    }
    if node.agent() == Agent::Max { alpha } else { beta }
}

#[test]
fn every_search_is_right_when_a_player_may_move_twice_running() {
    let mut rng = StdRng::seed_from_u64(2);
    let (mut cuts, mut hits) = (0, 0);
    for _ in 0..100 {
        let search_tree = FreeTurns::random(Agent::Max, 4, &mut rng).search_tree();
        for method in every_method() {
            let mut trace = Trace::new(&search_tree, method, Keep::CurrentLine);
            while trace.step() {
                let visit = trace.current().unwrap();
                let truth = minimax(&*visit.node);
                assert!(
                    visit.claim().is_none_or(|claim| truth == claim.value || truth.cmp(&claim.value) == claim.sign)
                );
                assert!(visit.event != Event::Enter || trace.sentence().contains(&visit.node.agent().to_string()));
                cuts += usize::from(visit.event == Event::Cut);
                hits += usize::from(visit.event == Event::Hit);
            }
            let value = minimax(&*search_tree.root(method.root).node);
            assert_eq!(trace.result(), Some(value), "{method:?}");
            assert_eq!(value_of(&search_tree.to_number_tree(method.root, false), method.root), value);
        }
        let mut leaves = 0;
        alpha_beta(&*search_tree.root(Agent::Max).node, Number::NEG_INFINITY, Number::INFINITY, &mut leaves);
        assert_eq!(Trace::new(&search_tree, Method::default(), Keep::CurrentLine).at(u64::MAX).leaves_read(), leaves);
    }
    assert!(cuts > 1000 && hits > 100, "{cuts} {hits}");
}

#[test]
fn rows_and_signs_follow_the_movers_not_the_depth() {
    let leaf = |agent| Rc::new(FreeTurns { agent, value: 3.into(), children: Vec::new() });
    let branch = |agent, children| Rc::new(FreeTurns { agent, value: 0.into(), children });
    let mixed_row = vec![branch(Agent::Max, vec![leaf(Agent::Max)]), branch(Agent::Min, vec![leaf(Agent::Max)])];
    let search_tree = branch(Agent::Max, vec![branch(Agent::Max, mixed_row)]).search_tree();
    let trace = Trace::new(&search_tree, Method { algorithm: negamax(), ..Method::default() }, Keep::WholeTree).at(5);
    assert_eq!(trace.drawing().diagram.rows, ["MAX", "MAX", ""]);
    assert_eq!(trace.sentence(), "The child's 3 for MAX keeps its sign, its best so far.");
}

/// Knuth and Moore.
#[test]
fn best_first_reads_the_fewest_leaves_there_can_be() {
    for (branching, depth) in [(2u32, 1u32), (2, 4), (2, 7), (3, 2), (3, 5), (4, 4), (5, 3)] {
        let mut tree = NumberTree::random(depth, branching, 1).unwrap();
        leaves(&tree, &[]).iter().zip(0..).for_each(|(leaf, place)| tree.set(leaf, (place * 7919 % 10_007).into()));
        let trace = Trace::new(&subject_of(&tree), Method { sort: Sort::Best, ..Method::default() }, Keep::CurrentLine)
            .at(u64::MAX);
        assert_eq!(trace.leaves_read(), u64::from(branching.pow(depth.div_ceil(2)) + branching.pow(depth / 2) - 1));
    }
}

#[test]
fn games_searched_to_the_end_get_their_results() {
    let finished = |problem: &Problem, depth, algorithm| {
        let method = Method { algorithm, depth, ..Method::default() };
        Trace::new(&problem.search_tree(method), method, Keep::CurrentLine).at(u64::MAX)
    };
    let (ttt, nim) = (Mnk::tic_tac_toe(), Line::<Nim>::read(&Options::new(), "12").unwrap());
    let (empty, pile) = (
        Problem::of_game(GamePosition::new(&ttt, &ttt.start(), plytree::boards::portrait)),
        Problem::of_game(GamePosition::new(&nim.game, &nim.start, plytree::boards::portrait)),
    );
    assert_eq!(finished(&empty, None, &MINIMAX).leaves_read(), 255_168);
    let four = Line::<Connect4>::read(&Options::new(), "4455").unwrap();
    for algorithm in [&ALPHA_BETA, negamax()] {
        assert_eq!(finished(&empty, None, algorithm).result(), Some(0.into()));
        assert_eq!(finished(&pile, None, algorithm).result(), Some((-1).into()));
        assert_eq!(finished(&empty, Some(1), algorithm).result(), Some(4.into()));
        assert_eq!(
            finished(
                &Problem::of_game(GamePosition::new(&four.game, &four.end(), plytree::boards::portrait)),
                Some(3),
                algorithm
            )
            .result(),
            Some(100.into())
        );
    }
}

#[test]
fn any_step_of_a_long_search_is_the_same_by_whatever_way_it_is_reached() {
    let (game, mut rng) = (Connect4::standard(), StdRng::seed_from_u64(1));
    let method = Method { algorithm: negamax(), depth: Some(6), ..Method::default() };
    let search_tree =
        Problem::of_game(GamePosition::new(&game, &game.start(), plytree::boards::portrait)).search_tree(method);
    let mut playback = Playback::new(&search_tree, method, Keep::CurrentLine);
    while !playback.length().is_final {
        playback.look_ahead();
    }
    let (mut straight, mut steps) = (Trace::new(&search_tree, method, Keep::CurrentLine), Vec::new());
    while straight.step() {
        steps.push((straight.path(), straight.event()));
    }
    assert!(steps.len() > 30_000 && steps.iter().any(|step| step.1 == Some(Event::Hit)));
    for step in (0..30).map(|_| rng.random_range(0..steps.len())) {
        playback.go_to(step as u64 + 1);
        assert_eq!((playback.trace.path(), playback.trace.event()), steps[step]);
        assert!(playback.trace.drawing().nodes.len() <= 1 + 7 * 6);
    }
}

fn summary(arguments: &str) -> String {
    output(&format!("trace {arguments} --json")).split(",\"best\"").next().unwrap().to_owned()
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
    let clean = trees::read_stored("[[3,-4],[2.5,inf],7]", 1).unwrap();
    let forms = [
        "((3 −4) (2.5 ∞) 7)",
        "[[3, -4,], [2.5, +Inf], 7,]",
        "Exercise 1 (a)\r\n# by rows\r\n[[3,-4],\r\n [2.5,inf], 7]\r\n",
        "tree = [[3,-4],[2.5,inf],7];",
    ];
    forms.into_iter().for_each(|form| assert_eq!(trees::read_stored(form, 1), Ok(clean.clone()), "{form}"));
    let named = trees::read_stored(r#"A:[b1:3, "<b>&\"\{%_$ #":[1,2]]"#, 1).unwrap();
    assert_eq!(
        (named.at(&[1]).unwrap().name(), trees::read_stored(&named.to_string(), 1)),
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
        ("[12345678901234567]", "more digits than a float holds"),
        (&"[".repeat(100_000), "at most 100 levels"),
    ];
    for (text, cause) in refusals {
        let (status, _, errors) = run("trace --file -", text);
        assert!(status == 1 && errors.contains(cause), "{errors}");
    }
    for arguments in ["", " [1] --root mid", " [1] --step 9", " [1] --range 2", " [1] --sheet work", " --random 40,2,1"]
    {
        assert_eq!(run(&format!("trace{arguments}"), "").0, 2, "{arguments}");
    }
}

#[test]
fn the_line_through_a_wide_node_is_drawn_as_the_whole_tree_has_it() {
    let mut rng = StdRng::seed_from_u64(3);
    let children: Vec<String> = (0..400).map(|_| random_text(rng.random_range(0..3), &mut rng)).collect();
    // Nothing at the root is infinite, or the search would end early.
    let text = format!("[{}]", children.join(",")).replace("inf", "9");
    let (search_tree, mut finished) = (subject_of(&NumberTree::parse(&text).unwrap()), 0);
    for method in every_method().into_iter().filter(|method| !method.is_strict && method.root == Agent::Max) {
        let mut playback = Playback::new(&search_tree, method, Keep::CurrentLine);
        for step in (0..6).map(|_| rng.random_range(0..1500)) {
            playback.go_to(step);
            let (line, whole) =
                (playback.trace.drawing(), Trace::new(&search_tree, method, Keep::WholeTree).at(step).drawing());
            for id in line.diagram.tree.walk(line.diagram.tree.root()) {
                let (figure, info) = (&line.diagram.tree[id], &line.nodes[id.index()]);
                if !figure.value.starts_with('+') {
                    let tree = &whole.diagram.tree;
                    let twin = tree.walk(tree.root()).find(|id| whole.nodes[id.index()].path == info.path).unwrap();
                    assert_eq!((&figure.value, &info.remark), (&tree[twin].value, &whole.nodes[twin.index()].remark));
                    finished += usize::from(info.remark.contains("returns"));
                }
            }
        }
    }
    assert!(finished > 200, "{finished}");
}
