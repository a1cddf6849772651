//! `plytree trace --json`. The search runs twice, because its summary comes before its steps.

use std::cmp::Ordering;
use std::io::Write;

use nanoserde::SerJson;
use plytree_core::tree::numbers::Number;
use plytree_core::tree::{NodeId, Tree};
use plytree_core::words::grouped;
use plytree_formats::json::Object;
use plytree_teach::{Event, Mover, Subject, Trace};

use super::Failure;
use super::output::is_interrupted;

/// JSON numbers every leaf, also those that the search never comes to.
pub(super) const MOST_NUMBERED_NODES: usize = 4_000_000;

/// The tree's shape with the number of each leaf, and how many leaves there are.
pub(super) fn numbered(subject: &Subject) -> (Tree<u32>, u32) {
    let mut tree = Tree::new(0);
    let (mut path, mut leaves): (Vec<NodeId>, u32) = (Vec::new(), 0);
    subject.visit_all(&mut |node, ply| {
        leaves += u32::from(subject.child_count(node, ply) == 0);
        path.truncate(ply);
        let id = path.last().map_or(tree.root(), |&parent| tree.add(parent, 0));
        tree[id] = leaves;
        path.push(id);
        true
    });
    (tree, leaves)
}

/// The number of the leaf that the latest step read. An estimate above the deepest level has none.
fn leaf_read(trace: &Trace, numbers: Option<&Tree<u32>>) -> Option<u32> {
    let (numbers, rest) = (numbers?, trace.stepper().way_to_leaf(trace.current()?)?);
    let id = trace.path().iter().chain(rest).fold(numbers.root(), |id, &index| numbers.children(id)[index]);
    numbers.children(id).is_empty().then(|| numbers[id])
}

fn from_one(indices: &[usize]) -> Vec<usize> {
    indices.iter().map(|index| index + 1).collect()
}

pub(super) fn write(
    start: Trace,
    only: Option<u64>,
    exact: Option<Number>,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let is_sampling = start.method().algorithm.is_sampling;
    // Random games reach leaves that are past counting.
    let is_numbered = !(is_sampling && start.subject().is_game);
    if is_numbered && !start.subject().has_at_most(MOST_NUMBERED_NODES) {
        let most = grouped(MOST_NUMBERED_NODES);
        return Err(Failure::Usage(format!("JSON is for trees of up to {most} nodes; give less --depth")));
    }
    let (numbers, leaves) = is_numbered.then(|| numbered(start.subject())).unzip();
    let (mut trace, mut read, mut is_read) = (start.clone(), Vec::new(), vec![false; leaves.unwrap_or(0) as usize + 1]);
    while !is_interrupted() && trace.step() {
        // Of several rounds, only the last counts.
        if trace.event() == Some(Event::Enter) && trace.path().is_empty() {
            read.drain(..).for_each(|leaf: u32| is_read[leaf as usize] = false);
        }
        read.extend(
            leaf_read(&trace, numbers.as_ref()).filter(|&leaf| !std::mem::replace(&mut is_read[leaf as usize], true)),
        );
    }
    let pruned = leaves.map(|leaves| (1..=leaves).filter(|&leaf| !is_read[leaf as usize]).collect::<Vec<u32>>());
    let fraction = trace.result().filter(|value| !value.is_decimal() && !value.is_rounded() && !is_sampling);
    let head = (trace.stepper().add_json_summary(trace.findings(), Object::default()))
        .with_unless_given("value", &trace.result())
        .with_some("read", is_numbered.then_some(read))
        .with_some("pruned", pruned)
        .with_some("estimate", (start.subject().is_game && start.subject().depth.is_some()).then(|| start.legend()))
        .with("best", &from_one(trace.best_line()).first().copied())
        .with("line", &from_one(trace.best_line()))
        .with_some("fraction", fraction.map(Number::plain))
        .with_some("exact", is_sampling.then_some(exact));
    let head = head.serialize_json();
    write!(out, "{},\"steps\":[", &head[..head.len() - 1])?;
    let mut trace = start;
    while Some(trace.steps()) != only && trace.step() {
        if is_interrupted() {
            return Ok(writeln!(out, "],\"complete\":false}}")?);
        } else if only.is_none_or(|step| step == trace.steps()) {
            let comma = if only.is_none() && trace.steps() > 1 { "," } else { "" };
            write!(out, "{comma}{}", step(&trace, leaf_read(&trace, numbers.as_ref())).serialize_json())?;
        }
    }
    Ok(writeln!(out, "]}}")?)
}

fn step(trace: &Trace, leaf: Option<u32>) -> Object {
    let Some(visit) = trace.current() else { return Object::default() };
    let kind = match visit.event {
        Event::Enter => "enter",
        Event::Leaf => "leaf",
        Event::Hit => "hit",
        Event::Update(_) => "update",
        Event::Cut => "cut",
        Event::Return => "return",
        Event::Select => "select",
        Event::Expand => "expand",
        Event::Rollout => "rollout",
        Event::Backup => "backup",
    };
    let claim = visit.claim();
    let bound = claim.map(|claim| match claim.sign {
        Ordering::Less => "upper".to_owned(),
        Ordering::Equal => "exact".to_owned(),
        Ordering::Greater => "lower".to_owned(),
    });
    let player = if let Mover::Player(index) = visit.mover {
        (index + 1).to_string()
    } else {
        visit.mover.to_string().to_lowercase()
    };
    let fields = Object::default()
        .with("step", &trace.steps())
        .with("kind", kind)
        .with("node", &from_one(&trace.path()))
        .with("player", &player)
        .with_some("leaf", leaf);
    let fields = trace.stepper().add_json_fields(visit, fields);
    fields
        .with_unless_given("value", &claim.map(|claim| claim.value))
        .with_unless_given("bound", &bound)
        .with("text", &trace.sentence())
}
