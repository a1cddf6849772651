//! Solving, counting, trees, outlines and pictures: each can pause anywhere, and keeps to its time.

use std::rc::Rc;

use nanoserde::SerJson;
use plytree_core::search::nodes_budget;
use plytree_core::search::{Budget, DEFAULT_MEMORY, Negamax, Resources, Solvable, Solver, Stop, Unlimited, Value};
use plytree_core::{Game, Notation, Options};
use plytree_draw::diagram::Portrait;
use plytree_formats::Line;
use plytree_games::{Gomoku, Mnk, Nim};
use plytree_tasks::count::{Count, CountRequest};
use plytree_tasks::graph::{Cutoff, GraphRequest, GraphSolve, Sameness};
use plytree_tasks::outline::{Outline, OutlineNode, OutlineRequest};
use plytree_tasks::picture::{Picture, PictureRequest};
use plytree_tasks::solve::{Solve, SolveRequest};
use plytree_tasks::tree::{Depth, TreeNode, TreeRequest, TreeWalk};
use plytree_tasks::value::GameResult;

/// No time limit above zero is ever reached.
fn stopped_clock() -> f64 {
    0.0
}

/// Runs work to its end in small pieces.
fn in_pieces(mut run: impl FnMut(&mut dyn Budget) -> Result<(), Stop>) {
    let mut pauses = 0;
    while run(&mut nodes_budget(20)) == Err(Stop::Budget) {
        pauses += 1;
        assert!(pauses < 100_000, "it gets nowhere");
    }
    assert!(pauses > 0, "it never paused");
}

fn blank<G: Game>(game: &G, state: &G::State) -> Portrait {
    Portrait { picture: Rc::new(|_, _| {}), text: String::new(), mover: game.to_move(state) }
}

fn all_nodes<G: Notation>(mut walk: TreeWalk<G>, solver: &mut dyn Solver<G>, budget: &mut dyn Budget) -> Vec<TreeNode> {
    let game = solver.game().clone();
    let mut nodes = Vec::new();
    while !walk.is_complete() {
        if let Ok(Some(visit)) = walk.next_node(solver, budget, &stopped_clock) {
            nodes.push(visit.result(&game));
        }
    }
    nodes
}

#[test]
fn a_solution_states_its_json() {
    let game = Nim::classic();
    let mut solver = Negamax::new(game.clone());
    let state = game.start(&[3]).unwrap();
    let mut solve = Solve::new(&game, SolveRequest { state, is_value_only: false, is_weak: true });
    solve.run(&mut solver, &mut Unlimited).unwrap();
    let mut result = solve.result(&mut solver);
    result.nodes = 0;
    let moves = r#"[{"move":"1-1","result":"loss","plies":null,"margin":null},{"move":"1-2","result":"loss","plies":null,"margin":null}]"#;
    let head = r#""to_move":"first","result":"loss","plies":null,"margin":null,"best":["1-1","1-2"],"nodes":0"#;
    assert_eq!(result.serialize_json(), format!(r#"{{{head},"moves":{moves}}}"#));
}

#[test]
fn a_solve_and_a_count_go_on_after_a_pause() {
    let game = Mnk::tic_tac_toe();
    for is_value_only in [false, true] {
        let mut solver = Negamax::new(game);
        let mut solve = Solve::new(&game, SolveRequest { state: game.start(), is_value_only, is_weak: false });
        assert_eq!(solve.result(&mut solver).result, GameResult::Unknown);
        in_pieces(|budget| solve.run(&mut solver, budget));
        let result = solve.result(&mut solver);
        assert_eq!(result.result, GameResult::Draw);
        assert_eq!(result.best.map(|best| best.len()), if is_value_only { None } else { Some(9) });
    }

    let mut count = Count::new(&game, CountRequest { root: game.start(), depth: None, memory: DEFAULT_MEMORY });
    in_pieces(|budget| count.run(budget));
    assert_eq!(count.result().games, "255168");
}

#[test]
fn a_tree_is_the_same_however_often_it_pauses() {
    let game = Mnk::tic_tac_toe();
    let walk =
        || TreeWalk::new(&game, TreeRequest { root: game.start(), depth: Depth::ForData, folds: true, seconds: 1.0 });
    let mut nodes = 0;
    let mut now_and_then = || {
        nodes += 1;
        nodes % 20 == 0
    };
    let paused = all_nodes(walk(), &mut Negamax::new(game), &mut now_and_then);
    assert_eq!(paused, all_nodes(walk(), &mut Negamax::new(game), &mut Unlimited));
    assert_eq!(paused.len(), 1 + 3 + 12);
}

#[test]
fn a_graph_goes_on_after_a_pause_and_says_why_it_is_cut_short() {
    let game = Mnk::tic_tac_toe();
    let graph = |depth: Depth, memory: usize| {
        GraphSolve::new(&game, GraphRequest { root: game.start(), depth, folds: true, memory, seconds: 1.0 })
    };
    let mut whole = graph(Depth::ForData, DEFAULT_MEMORY);
    let mut solver = Negamax::new(game);
    in_pieces(|budget| whole.run(&mut solver, budget, &stopped_clock));
    let result = whole.result(&game);
    assert_eq!(result.nodes.len(), 765);
    assert!(result.nodes.iter().all(|node| node.result != GameResult::Unknown));

    assert_eq!(whole.cutoff(), None);
    assert_eq!(graph(Depth::Moves(2), DEFAULT_MEMORY).cutoff(), Some(Cutoff::AsAsked));
    assert_eq!(graph(Depth::ForReading, DEFAULT_MEMORY).cutoff(), Some(Cutoff::UsualDepth));
    assert_eq!(graph(Depth::Moves(9), 10_000).cutoff(), Some(Cutoff::TooBig));
}

#[test]
fn an_outline_goes_on_after_a_pause_and_shows_one_win_in_a_proof() {
    let game = Nim::taking_any();
    let mut solver = Negamax::new(game.clone());
    let root = game.start(&[15, 15]).unwrap();
    let mut outline = Outline::new(OutlineRequest { root, most_nodes: 20, seconds: 1.0 });
    in_pieces(|budget| outline.run(&mut solver, budget, &stopped_clock));
    let tree = outline.result();
    let defence = tree.children(tree.root())[0];
    let [win, rest] = *tree.children(defence) else { panic!("one win is enough") };
    assert!(matches!(&tree[win], OutlineNode::Position(position) if position.value != Value::Unknown));
    assert!(matches!(tree[rest], OutlineNode::More(_)));
}

#[test]
fn a_picture_goes_on_after_a_pause_and_too_big_a_one_is_refused() {
    let game = Mnk::tic_tac_toe();
    let picture = |depth: usize| {
        let sameness = Sameness::NONE;
        Picture::new(
            &game,
            PictureRequest { root: game.start(), depth: Some(depth), sameness, seconds: 1.0, painter: blank },
        )
    };
    assert!(picture(6).is_err());
    let mut picture = picture(1).unwrap();
    let mut solver = Negamax::new(game);
    in_pieces(|budget| picture.run(&mut solver, budget, &stopped_clock));
    let figures = picture.result(&game).tree;
    assert_eq!(figures.node_count(), 10);
    assert!(figures.ids().all(|id| figures[id].value == "Draw"));
}

#[test]
fn with_no_time_a_tree_is_hardly_searched() {
    let line = Line::<Gomoku>::read(&Options::new(), "h8 i9 h9 g7 i7 g9").unwrap();
    let mut solver = line.game.solver(&Resources::default());
    let mut outline = Outline::new(OutlineRequest { root: line.end(), most_nodes: 50, seconds: 0.0 });
    outline.run(&mut *solver, &mut Unlimited, &stopped_clock).unwrap();
    let shown = outline.result().node_count() as u64;
    let for_outline = solver.nodes();
    assert!(shown > 5 && for_outline < 1000 * shown, "{for_outline} for {shown}");

    let request = TreeRequest { root: line.end(), depth: Depth::Moves(1), folds: false, seconds: 0.0 };
    let lines = all_nodes(TreeWalk::new(&line.game, request), &mut *solver, &mut Unlimited).len() as u64;
    let for_tree = solver.nodes() - for_outline;
    assert!(for_tree < 6 * lines, "{for_tree} for {lines}");
}
