//! `plytree.tree`, and its picture.

use plytree::boards::listed_portrait;
use plytree_core::Error;
use plytree_core::search::Budget;
use plytree_core::words::grouped;
use plytree_draw::diagram::Diagram;
use plytree_games::catalog::{GameVisitor, Listed};
use plytree_tasks::graph::{
    Cutoff, GraphEdge, GraphNode, GraphRequest, GraphResult, GraphSolve, MOST_POSITIONS, Sameness, solver_resources,
};
use plytree_tasks::picture::{Picture, PictureRequest};
use plytree_tasks::tree::{Depth, TreeNode, TreeRequest, TreeWalk};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};

use crate::call::{Call, clock, interrupted};
use crate::keywords::Limits;
use crate::objects::{Fields, Object, each};
use crate::picture::Page;
use crate::subject::{Position, Subject};

/// A `Tree`, or with `merge` the fields of a graph's file.
#[pyfunction]
pub fn tree(py: Python<'_>, subject: Subject) -> PyResult<Object<'_>> {
    let found = Call::run(py, |call| {
        let arguments = Arguments::read(subject, call)?;
        arguments.position.game.visit(RunTree { arguments: &arguments, call })
    })?;
    match found {
        Found::Tree(nodes) => tree_object(py, nodes),
        Found::Graph(graph) => graph_fields(py, graph),
    }
}

#[pyfunction]
pub fn tree_svg(py: Python, subject: Subject) -> PyResult<String> {
    Call::run(py, |call| {
        let arguments = Arguments::read(subject, call)?;
        let diagram = arguments.position.game.visit(DrawTree { arguments: &arguments, call })?;
        arguments.page.svg(diagram, call)
    })
}

struct Arguments {
    position: Position,
    depth: Option<usize>,
    sameness: Sameness,
    limits: Limits,
    page: Page,
}

impl Arguments {
    fn read(mut subject: Subject, call: &Call) -> Result<Arguments, Error> {
        let keywords = &mut subject.keywords;
        Ok(Arguments {
            depth: keywords.take_depth()?,
            sameness: Sameness { merges: keywords.take_switch("merge")?, folds: keywords.take_switch("fold")? },
            limits: keywords.take_search_limits()?,
            page: Page::take_from(keywords)?,
            position: subject.into_position("tree", call)?,
        })
    }

    fn root<G: Listed>(&self, game: &G) -> G::State {
        game.own_state(&self.position.state).clone()
    }

    fn depth_of_data(&self) -> Depth {
        self.depth.map_or(Depth::ForData, Depth::Moves)
    }
}

enum Found {
    /// Each node comes before its children. A long game is too deep to be nested here.
    Tree(Vec<VisitedNode>),
    Graph(GraphResult),
}

struct VisitedNode {
    node: TreeNode,
    depth: usize,
    /// Otherwise it lies at the depth limit.
    is_open: bool,
}

struct RunTree<'a> {
    arguments: &'a Arguments,
    call: &'a Call,
}

impl GameVisitor for RunTree<'_> {
    type Output = Result<Found, Error>;

    fn visit<G: Listed>(self, game: &G) -> Self::Output {
        if self.arguments.sameness.merges {
            solve_graph(game, self.arguments, self.call).map(Found::Graph)
        } else {
            walk_tree(game, self.arguments, self.call).map(Found::Tree)
        }
    }
}

fn walk_tree<G: Listed>(game: &G, arguments: &Arguments, call: &Call) -> Result<Vec<VisitedNode>, Error> {
    let request = TreeRequest {
        root: arguments.root(game),
        depth: arguments.depth_of_data(),
        folds: arguments.sameness.folds,
        seconds: arguments.limits.seconds_for(game),
    };
    let mut walk = TreeWalk::new(game, request);
    let mut solver = game.solver(&arguments.limits.resources);
    let mut budget = call.until_interrupted();
    let mut nodes = Vec::new();
    // A node whose value is known does not ask the budget.
    while !budget.is_spent()
        && let Some(visit) = walk.next_node(&mut *solver, &mut budget, &clock).map_err(interrupted)?
    {
        nodes.push(VisitedNode { node: visit.result(game), depth: visit.depth(), is_open: visit.is_open });
    }
    Ok(nodes)
}

fn solve_graph<G: Listed>(game: &G, arguments: &Arguments, call: &Call) -> Result<GraphResult, Error> {
    let resources = &arguments.limits.resources;
    let request = GraphRequest {
        root: arguments.root(game),
        depth: arguments.depth_of_data(),
        folds: arguments.sameness.folds,
        memory: resources.memory(),
        seconds: arguments.limits.seconds_for(game),
    };
    let mut graph = GraphSolve::new(game, request);
    let depth = graph.positions().depth;
    match graph.cutoff() {
        Some(Cutoff::TooBig) => call.note(format!(
            "a graph has at most {} positions and must fit memory=, so this one stops at depth {depth}",
            grouped(MOST_POSITIONS)
        )),
        Some(Cutoff::UsualDepth) => call.note(format!(
            "this graph stops at depth {depth}, so it cannot be played or solved; depth=\"all\" gives more"
        )),
        Some(Cutoff::AsAsked) | None => {}
    }
    let mut solver = game.solver(&solver_resources(resources));
    graph.run(&mut *solver, &mut call.until_interrupted(), &clock).map_err(interrupted)?;
    Ok(graph.result(game))
}

struct DrawTree<'a> {
    arguments: &'a Arguments,
    call: &'a Call,
}

impl GameVisitor for DrawTree<'_> {
    type Output = Result<Diagram, Error>;

    fn visit<G: Listed>(self, game: &G) -> Self::Output {
        let DrawTree { arguments, call } = self;
        let request = PictureRequest {
            root: arguments.root(game),
            depth: arguments.depth,
            sameness: arguments.sameness,
            seconds: arguments.limits.seconds_for(game),
            painter: listed_portrait,
        };
        let mut picture = Picture::new(game, request)?;
        let mut solver = game.solver(&arguments.limits.resources);
        picture.run(&mut *solver, &mut call.until_interrupted(), &clock).map_err(interrupted)?;
        Ok(picture.result(game))
    }
}

fn tree_object(py: Python<'_>, nodes: Vec<VisitedNode>) -> PyResult<Object<'_>> {
    // The lists of children on the way to the latest node. The first holds only the root.
    let mut lists = vec![PyList::empty(py)];
    for VisitedNode { node, depth, is_open } in nodes {
        let children = is_open.then(|| PyList::empty(py));
        let object = Fields::new(py)
            .with("move", node.mv)?
            .with("result", node.result.name())?
            .with("plies", node.plies)?
            .with("within", node.within)?
            .with("margin", node.margin)?
            .with("children", &children)?
            .make("Tree")?;
        lists.truncate(depth + 1);
        lists[depth].append(object)?;
        if let Some(children) = children {
            lists.push(children);
        }
    }
    lists[0].get_item(0)
}

fn graph_fields(py: Python<'_>, graph: GraphResult) -> PyResult<Object<'_>> {
    let fields = Fields::new(py)
        .with("start", graph.start)?
        .with("nodes", each(graph.nodes, |node| node_fields(py, node))?)?
        .with("edges", each(graph.edges, |edge| edge_fields(py, edge))?)?
        .with_some("depth", graph.depth)?;
    Ok(fields.dict.into_any())
}

fn node_fields(py: Python<'_>, node: GraphNode) -> PyResult<Bound<'_, PyDict>> {
    py.check_signals()?;
    let fields = Fields::new(py)
        .with("id", node.id)?
        .with("to_move", node.to_move)?
        .with("result", node.result.name())?
        .with("plies", node.plies)?
        .with_some("within", node.within)?
        .with_some("margin", node.margin)?
        .with("position", node.position)?;
    Ok(fields.dict)
}

fn edge_fields(py: Python<'_>, edge: GraphEdge) -> PyResult<Bound<'_, PyDict>> {
    py.check_signals()?;
    Ok(Fields::new(py).with("from", edge.from)?.with("to", edge.to)?.with("move", edge.mv)?.dict)
}
