//! Trees of numbers as programs and exercise sheets write them.

use plytree::Options;
use plytree_core::tree::numbers::NumberTree;
use plytree_formats as import;
use plytree_formats::{Expected, Imported, ImportedTree};

use crate::cli::run;
use crate::harness::Harness;

pub fn read(text: &str) -> Result<ImportedTree, String> {
    read_with(text, Options::new())
}

pub fn read_with(text: &str, search: Options) -> Result<ImportedTree, String> {
    match import::read(text, &Options::new(), &Expected::TreeOrNamedGame(search), plytree_teach::check_search) {
        Ok(Imported::Tree(source)) => Ok(source),
        Ok(Imported::Game(_) | Imported::Log(_)) => panic!("{text} was read as a game"),
        Err(error) => Err(error.to_string()),
    }
}

/// Without its names.
fn bare(tree: &NumberTree) -> String {
    let children = || tree.children().iter().map(bare).collect::<Vec<_>>().join(",");
    tree.number().map_or_else(|| format!("[{}]", children()), |number| number.plain())
}

type Printer = fn(&NumberTree, &str) -> String;

/// Each child printed under a name that no other node has.
fn children(tree: &NumberTree, name: &str, print: impl Fn(&NumberTree, &str) -> String) -> Vec<String> {
    tree.children().iter().zip('a'..).map(|(child, letter)| print(child, &format!("{name}{letter}"))).collect()
}

fn or_leaf(tree: &NumberTree, leaf: impl Fn(String) -> String, branch: impl Fn() -> String) -> String {
    tree.number().map_or_else(branch, |number| leaf(number.plain()))
}

fn dictionary(tree: &NumberTree, name: &str) -> String {
    let inside = || format!("{{{}}}", children(tree, name, dictionary).join(", "));
    format!("\"{name}\": {}", or_leaf(tree, |number| number, inside))
}

fn object(tree: &NumberTree, name: &str) -> String {
    let inside = || format!("children: [{}]", children(tree, name, object).join(",\n"));
    format!("{{name: '{name}', {}}}", or_leaf(tree, |number| format!("value: {number}"), inside))
}

fn headed(tree: &NumberTree, name: &str) -> String {
    let branch = || format!("['{name}', {}]", children(tree, name, headed).join(", "));
    or_leaf(tree, |number| format!("('{name}', {number})"), branch)
}

fn calls(tree: &NumberTree, name: &str) -> String {
    let branch = || format!("Node('{name}', [{}])", children(tree, name, calls).join(", "));
    or_leaf(tree, |number| format!("Node('{name}', value={number})"), branch)
}

fn definitions(tree: &NumberTree, name: &str) -> String {
    let names = children(tree, name, |_, name| name.to_owned()).join(", ");
    let branch = || format!("{name}: [{names}]\n{}", children(tree, name, definitions).concat());
    or_leaf(tree, |number| format!("{name} = {number}\n"), branch)
}

fn outline(tree: &NumberTree, name: &str) -> String {
    let indent = "  ".repeat(name.len() - 1);
    let branch = || format!("{indent}- {name}\n{}", children(tree, name, outline).concat());
    or_leaf(tree, |number| format!("{indent}- {name}: {number}\n"), branch)
}

fn edges(tree: &NumberTree, name: &str) -> String {
    let branch = || children(tree, name, |child, id| format!("{name} -> {id};\n{}", edges(child, id))).concat();
    or_leaf(tree, |number| format!("{name} [label=\"{number}\", shape=box];\n"), branch)
}

#[test]
fn any_tree_in_any_dialect_is_read_back() {
    let printers: [Printer; 11] = [
        |tree, _| format!("tree = {}", bare(tree)),
        |tree, _| format!("int[][] t = {};", bare(tree).replace('[', "{").replace(']', "}")),
        |tree, _| format!("(define t '{})", bare(tree).replace('[', "(").replace(']', ")").replace(',', " ")),
        |tree, _| format!("{{\"tree\": {}}}", bare(tree)),
        |tree, name| format!("{{{}}}", dictionary(tree, name)),
        |tree, name| format!("const root = {};", object(tree, name)),
        headed,
        calls,
        definitions,
        outline,
        |tree, name| format!("digraph G {{\n{}}}", edges(tree, name)),
    ];
    for seed in 0..60 {
        let mut tree = NumberTree::random(2 + seed % 3, 2 + seed % 2, seed.into()).unwrap();
        // Uneven, in a different place each time.
        tree.add(&[1, seed as usize % 2]);
        for text in printers.map(|print| print(&tree, "R")) {
            for text in [format!("Exercise 2\n\n{text}\n").replace('\n', "\r\n"), format!("```\n{text}\n```"), text] {
                assert_eq!(read(&text).map(|source| bare(&source.tree)), Ok(bare(&tree)), "{text}");
            }
        }
    }
}

#[test]
fn a_title_is_no_part_of_the_tree() {
    for text in ["Exercise one: [[3,12],[2,4]]", "Sheet\n\n- R\n  - S\n    - 3\n    - 12\n  - T\n    - 2\n    - 4"] {
        assert_eq!(read(text).map(|source| bare(&source.tree)).as_deref(), Ok("[[3,12],[2,4]]"), "{text}");
    }
}

#[test]
fn leaves_are_read_as_programs_write_numbers() {
    let text = "[[+1, 1/2, float('inf')], [-math.inf, -Infinity, Double.POSITIVE_INFINITY], [∞, '7']]";
    assert_eq!(bare(&read(text).unwrap().tree), "[[1,0.5,inf],[-inf,-inf,inf],[inf,7]]");
    assert_eq!(read("[2/6, 1]").unwrap().tree.to_string(), "[1/3,1]");
}

#[test]
fn min_at_the_root_is_honoured_however_it_is_said() {
    for text in [
        "MIN:[[6,9],[4,8]]",
        "min:[max:[6,9], max:[4,8]]",
        "min(max(6,9), max(4,8))",
        "MIN moves first\n[[6,9],[4,8]]",
        "[[6,9],[4,8]]\nThe root is a MIN node",
        "tree = [[6,9],[4,8]]\nis_max = False",
        "{\"type\": \"min\", \"children\": [[6,9],[4,8]]}",
        "MIN\n  MAX\n    6\n    9\n  MAX\n    4\n    8",
        "digraph { R [shape=invtriangle]; R -> {S T}; S -> {6 9}; T -> {4 8} }",
    ] {
        let (status, out, errors) = run("trace --json --file -", text);
        assert!(status == 0 && out.starts_with("{\"value\":8,") && errors.contains("MIN moves"), "{text}: {errors}");
        assert!(run("trace --root max --file -", text).2.contains("--root says"), "{text}");
    }
    assert!(run("trace --json --file -", "\"min\":[[6,9],[4,8]]").1.starts_with("{\"value\":6,"));
}

#[test]
fn the_names_of_kinds_stay_names_in_a_link_of_version_1() {
    let source = read("#game=tree&start=min:[chance:[6,9],4]&v=1").unwrap();
    assert_eq!((source.tree.to_string().as_str(), source.options), ("\"min\":[\"chance\":[6,9],4]", Options::new()));
}

#[test]
fn kinds_probabilities_estimates_and_labels_are_read_in_every_dialect() {
    for (text, strict) in [
        ("MAX: [ Chance: [25%: 2, 75%: 10], 4 ]", "max:[chance:[0.25:2,0.75:10],4]"),
        ("Expectimax tree\nB:chance:[\n p=1/3: C:min:[1,2],\n p=2/3: 7]", "B:chance:[1/3:C:min:[1,2],2/3:7]"),
        ("chance:[0.9->10, 0.1->B:0]", "chance:[0.9:10,0.1:B:0]"),
        ("chance:[\"0.9\":10, \"0.1\":0]", "chance:[0.9:10,0.1:0]"),
        ("chance:[1→10, 2→0.5]", "chance:[1->10,2->0.5]"),
        ("chance:[(0.5, 2), (0.5, [1, 10])]", "chance:[0.5:2,0.5:[1,10]]"),
        ("{\"chance\": {\"0.9\": 4, \"0.1\": 5}}", "chance:[0.9:4,0.1:5]"),
        ("{\"children\": [{\"prob\": 0.5, \"value\": 2}, {\"prob\": 0.5, \"value\": 3}]}", "chance:[0.5:2,0.5:3]"),
        ("{\"type\": \"chance\", \"probs\": [0.2, 0.8], \"children\": [1, 2]}", "chance:[0.2:1,0.8:2]"),
        ("{\"estimate\": 4, \"children\": [1, 2]}", "=4:[1,2]"),
        ("digraph { a -> 3 [label=\"1/4\"]; a -> 5 [label=\"3/4\"] }", "a:chance:[0.25:3,0.75:5]"),
        ("digraph { a -> 3 [label=left]; a -> 5 [label=8] }", "a:[left->3,8->5]"),
        ("R\n  chance\n    0.25: 4\n    0.75: 8\n  3", "R:[chance:[0.25:4,0.75:8],3]"),
        ("A = 5: [B=-1.5:[1], =3:[4], \"a b\" = 2: min:[7]]", "A=5:[B=-1.5:[1],=3:[4],\"a b\"=2:min:[7]]"),
        ("[left -> 1, \"go right\"->B:[2,3]]", "[left->1,\"go right\"->B:[2,3]]"),
        ("[dice:min:[1,2], \"max\":[3]]", "[dice:min:[1,2],\"max\":[3]]"),
    ] {
        assert_eq!(read(text).map(|source| source.tree.to_string()).as_deref(), Ok(strict), "{text}");
        assert_eq!(read(strict).map(|source| source.tree), Ok(NumberTree::parse(strict).unwrap()), "{strict}");
    }
}

#[test]
fn the_dot_of_a_tree_with_chance_reads_back() {
    let (_, dot, _) = run("trace [chance:[1/3:[1,2],2/3:7],max:[4,5]] --format dot --step 0", "");
    assert_eq!(read(&dot).unwrap().tree.to_string(), "max:[chance:[1/3:min:[1,2],2/3:7],max:[4,5]]");
}

#[test]
fn what_is_no_good_tree_is_refused_with_its_cause() {
    for (text, cause) in [
        ("[[0.5:2, 0.5:10], [0.9:4, 0.1:5]]", "write chance: before its list"),
        ("[[(0.5, 2), (0.5, 10)], [(0.9, 4), (0.1, 5)]]", "write chance: before its list"),
        ("Expectimax tree\n[[1,2],[3,4]]", "has no chance node"),
        ("[1, B:chance:[0.5:1, 0.6:2]]", "node 2 (\"B\"): its probabilities add up to 1.1"),
        ("[chance:[0.33:1, 0.33:2, 0.33:3]]", "node 1: its probabilities add up to 0.99"),
        ("[chance:[0.5:1, 2]]", "node 1: give all of its children a probability"),
        ("[[chance:[1.5:1, -0.5:2]]]", "node 1.1: a probability is from 0 to 1"),
        ("chance:[[inf], -inf]", "the root: a chance node cannot average"),
        ("[chance:[[0.9,10],[0.1,0]],6]", "could be probabilities"),
        ("[chance:[10 (0.9), 0 (0.1)],6]", "could be probabilities"),
        ("[chance:[0.9 10, 0.1 0],6]", "could be probabilities"),
        ("[[0.9->10, 0.1->0],6]", "write chance: before its list"),
        ("chance:[0.9->10, 0.2->0]", "add up to 1.1"),
        ("max:min:[1,2]", "cannot be both"),
        ("[A=5:3]", "only an inner node has an estimate"),
        ("[[(1,2,6),(4,2,3)],[(6,1,2),(7,4,1)]]", "a value for each player"),
        ("edges = [(0,1),(0,2),(1,3),(1,4)]", "list of edges"),
        ("a: [b, c]\nb: [a, 3]\nc = 4", "root"),
        ("a: [b, c]\nb: [3, 4]", "\"c\" has neither children nor a number"),
        ("R\n    S\n      6\n  T\n      4", "line 4"),
        ("digraph { a -> 3; b -> 4 }", "one root"),
        ("[[1,2],[3,4]] [5]", "more follows the tree"),
        ("[\"a\tb\":1]", "tab"),
    ] {
        let refusal = read(text).map(|source| source.tree.to_string()).expect_err(text);
        assert!(refusal.contains(cause), "{text}: {refusal}");
    }
}

#[test]
fn numbers_that_are_no_leaves_are_reported() {
    for (text, note) in [
        ("answer = 3\ntree = [[1,2],[3,4]]", "answer = 3"),
        ("tree = [1,2,3,4]", "a flat list"),
        ("{\"value\": 7, \"children\": [{\"value\": 1}, {\"value\": 2}]}", "values of inner nodes"),
        ("[dice:[1,2],3]", "Read \"dice\" as a chance node"),
        ("[max:[1,2],3]", "again below it"),
    ] {
        assert!(read(text).unwrap().notes.sentences().concat().contains(note), "{text}");
    }
}

#[test]
fn the_dot_that_plytree_draws_reads_back() {
    let (_, dot, _) = run("trace MIN:[[3,12],[2,4],-1.5] --format dot --step 0", "");
    let source = read(&dot).unwrap();
    assert_eq!((bare(&source.tree).as_str(), source.options.get("root")), ("[[3,12],[2,4],-1.5]", Some("min")));
}

pub fn assert_read(cases: &[(&str, &str)]) {
    for (text, strict) in cases {
        assert_eq!(read(text).map(|source| source.tree.to_string()).as_deref(), Ok(*strict), "{text}");
    }
}

pub fn assert_refused(cases: &[(&str, &str)]) {
    for (text, cause) in cases {
        let refusal = read(text).map(|source| source.tree.to_string()).expect_err(text);
        assert!(refusal.contains(cause), "{text}: {refusal}");
    }
}

#[test]
fn a_nodes_arguments_and_fields_each_have_their_place() {
    assert_read(&[
        ("MaxNode([ChanceNode([3, 9], [0.25, 0.75]), 4])", "max:[chance:[0.25:3,0.75:9],4]"),
        ("Node('chance', [Node('leaf', value=3), 9], prob=[0.25, 0.75])", "chance:[0.25:3,0.75:9]"),
        ("Node('A', 'min', [Leaf(3), Node(5, None, None)])", "A:min:[3,5]"),
        ("('A', None, ('B', None, ('D', 3), ('E', 5)), ('C', 2))", "A:[B:[D:3,E:5],C:2]"),
        ("(None, [(None, [(3, []), (5, [])]), (2, [])])", "[[3,5],2]"),
        ("{value: null, right: 3, left: {id: 7, move: 'up', value: 5}, isMax: false}", "min:[up->7:5,3]"),
        (r#"{"\u00e9\ud83d\ude00": [3, 5], "B": 2}"#, "[\"é😀\":[3,5],B:2]"),
        (r#"{"A": [{"B": [3, 5]}, {"C": {"D": 2}}]}"#, "A:[B:[3,5],C:[D:2]]"),
        ("Homework: 3\n[[3,5],[2,9]]", "[[3,5],[2,9]]"),
        ("import math\nt = [[3,5],[2,9]]\nalpha = -math.inf\nprint(alpha_beta(t))", "[[3,5],[2,9]]"),
        ("> A:\n>   B: [3, 5]\n>   C: [2, 9]\n> What is its value?", "A:[B:[3,5],C:[2,9]]"),
    ]);
}

#[test]
fn what_nobody_used_is_refused_with_its_place() {
    assert_refused(&[
        ("minimax([[6,8],[1,20]], 2)", "column 25: the argument \"2\" is not used"),
        ("np.array([[6,8],[1,20]], foo)", "column 26: the argument \"foo\" is not used"),
        ("Node([3, 9], [0.5, 0.5])", "column 14: the argument"),
        ("np.transpose([[6,8],[1,20]])", "does not run functions"),
        ("ChanceNode([3, 9], [0.5, 0.25, 0.25])", "one probability for each child"),
        ("ChanceNode(3, 9, [0.5, 0.5])", "could be probabilities"),
        ("ChanceNode(3, 9, 0.5, 0.5)", "could be probabilities"),
        ("ChanceNode([3, 9], [1, 3])", "a probability is from 0 to 1"),
        ("('A', 0, ('B', 3), ('C', 4))", "a leaf or the node's own value"),
        ("{\"children\": [{\"value\": 3, \"bonus\": 1}, 5]}", "column 28: \"bonus: 1\" is no part"),
        ("a: [b, c]\nb = 3\nc = 4\nd = 5", "line 4"),
        ("{'A': [('B', 0.5), ('C', 0.5)], 'B': 3, 'C': 5}", "a child should be a name or a number"),
        ("bonus = 4\nA\n  B: 3, 5\n  C: 2", "line 1, column 1: \"bonus = 4\" is no part"),
        ("t = [[3,5],[2,9]]\nalpha = 4", "line 2, column 1: \"alpha = 4\" sets a bound"),
        ("[[3,5],[2,9]]\n7", "line 2, column 1: \"7\" is outside the tree"),
        ("Leaves 3 5 2 9\n[[3,5],[2,9]]", "in no branch"),
        ("[[3,5],\n# [1,2],\n[2,9]]", "line 2, column 1: this comment has the shape of a branch"),
        ("digraph { a -> 3; a -> b; b [utility=4] }", "\"utility\" is not used"),
        ("digraph { a -> 3; a -> 4; 7 }", "\"7\" is not below the root"),
    ]);
}

#[test]
fn a_stored_depth_beyond_the_tree_opens_and_does_not_refuse_the_next_tree() {
    let link = "#game=tree&depth=5&start=[[3,5],[2,9]]&v=1";
    assert!(run(&format!("trace {link} --json"), "").1.starts_with("{\"value\":3,"));
    let mut harness = Harness::given(link);
    harness.paste("[4,7,8]");
    assert_eq!(harness.game(), "[4,7,8]");
}

/// A root, two ghosts and the root's player again. The first round ends at `d` and `e`.
fn cs188(agent: &str, depth: u32) -> String {
    format!(
        "class: \"GraphGameTreeTest\"\nalg: \"{agent}\"\ndepth: \"{depth}\"\n\n# A remark\ndiagram: \"\"\"\n  a\n / \\\n\"\"\"\n\
         num_agents: \"3\"\nstart_state: \"a\"\nwin_states: \"f g\"\nlose_states: \"h\"\n\
         successors: \"\"\"\na Go b\nb Go c\nc Left d\nc Right e\nd Left f\nd Right g\ne Go h\n\"\"\"\n\
         evaluation: \"\"\"\nd 1.0\ne 2.0\nf 10.0\ng 20.0\nh 40.0\n\"\"\"\n"
    )
}

#[test]
fn a_test_of_cs188_gives_its_agent_its_ghosts_and_its_depth_in_rounds() {
    for (agent, depth, value) in [
        ("MinimaxAgent", 1, "1"),
        ("AlphaBetaAgent", 2, "20"),
        ("ExpectimaxAgent", 1, "1.5"),
        ("ExpectimaxAgent", 2, "30"),
    ] {
        let (_, out, errors) = run("trace --json --file -", cs188(agent, depth));
        assert!(out.starts_with(&format!("{{\"value\":{value},")), "{agent} {depth}: {out}{errors}");
    }
    assert_eq!(read(&cs188("AlphaBetaAgent", 2)).unwrap().options.get("convention"), Some("cs188-project"));
    let with_spare_state = read(&cs188("MinimaxAgent", 1).replace("f g", "f g old")).unwrap();
    assert_eq!(with_spare_state.notes.passed_over(), ["old"]);
    assert_refused(&[
        (&cs188("ReflexAgent", 1), "not \"ReflexAgent\""),
        (&cs188("MinimaxAgent", 1).replace("Graph", "Pacman"), "PacmanGameTreeTest"),
        (&cs188("MinimaxAgent", 1).replace("\"h\"", "\"e\""), "\"e\" ends the game"),
    ]);
}

#[test]
fn a_format_that_is_not_read_is_refused_by_its_name() {
    assert_refused(&[
        ("EFG 2 R \"t\" { \"A\" \"B\" }\nt \"\" 1 \"\" { 6 -6 }", "Gambit"),
        ("graph TD\n  A --> B\n  A --> 3", "Mermaid"),
        ("((D:3,E:5)B,(F:2,G:9)C)A;", "Newick"),
        ("\\begin{forest}\n[A [3] [5]]\n\\end{forest}", "forest"),
        ("[('A','B'),('A',4),('B',3),('B',5)]", "list of edges"),
        ("A -> B\nA -> 4\nB -> 3", "list of edges"),
        ("name: A\nchildren:\n  - value: 3\n  - value: 5", "YAML"),
        ("  A\n / \\\n3   5", "a drawing"),
    ]);
}

#[test]
fn the_strict_notation_needs_no_assumption() {
    for text in [
        "7",
        "[3,5,2,9]",
        "chance:[up=0.5:[1],=2:[3]]",
        "A:[B:[3,5],\"go right\":2]",
        "min:[max:[1,2],go->B=4:chance:[1/3:3,2/3:5]]",
    ] {
        assert_eq!(read(text).unwrap().notes.assumptions().count(), 0, "{text}");
    }
}
