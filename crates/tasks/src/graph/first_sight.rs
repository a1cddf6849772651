//! Chooses what a graph shows before it is opened further: lines that meet, as many as fit.
//!
//! Whole levels would not do. In tic-tac-toe lines first meet in the third, which has 252 positions.

use plytree_core::Game;
use plytree_core::tree::NodeId;

use super::open::{Identities, graph_of};
use super::positions::Candidate;
use super::{Extent, OpenGraph, PositionGraph, Sameness};

/// A graph within this may be shown as it is.
const SMALL: Extent = Extent { most_nodes: 300, widest_level: 64, ..Extent::WHOLE };
/// How far lines that meet are looked for.
const SEARCHED: Extent = Extent { depth: 8, most_nodes: 3_000, ..Extent::WHOLE };
const MOVES_SEARCHED: usize = 9;
/// With more, their edges are hard to tell apart.
const MOST_MEETINGS: usize = 6;
const MOST_TRIES: usize = 24;

/// Says whether a graph can be read in the room that there is.
type Fits<'a, G> = &'a dyn Fn(&PositionGraph<G>) -> bool;

impl<G: Game> OpenGraph<G> {
    /// It has one position where two lines meet even if that does not fit, unless none is near.
    pub fn new(game: &G, root: &G::State, folds: bool, fits: Fits<G>) -> Self {
        let sameness = Sameness { merges: true, folds };
        let small = PositionGraph::new(game, root, sameness, SMALL);
        if !meetings(&small).is_empty() && fits(&small) {
            return OpenGraph::showing(game, root, sameness, small.identities(game, small.tree.ids()));
        }

        let is_early = |candidate: &Candidate<G>| candidate.place < MOVES_SEARCHED;
        let near = PositionGraph::filtered(game, root, sameness, SEARCHED, &is_early);
        let would_fit = |shown: &Identities<G>| fits(&graph_of(game, root, sameness, shown));
        let mut shown = near.identities(game, meetings_that_fit(&near, &|ids| would_fit(&near.identities(game, ids))));

        // The root's other moves come last, since they show nothing of merging.
        let mut with_first_moves = shown.clone();
        with_first_moves.extend(small.identities(game, small.tree.children(small.tree.root()).iter().copied()));
        if shown.is_empty() || would_fit(&with_first_moves) {
            shown = with_first_moves;
        }
        OpenGraph::showing(game, root, sameness, shown)
    }
}

/// For each position that two others lead to, in the first level that has any: it, and the two lines above it.
fn meetings<G: Game>(graph: &PositionGraph<G>) -> Vec<Vec<NodeId>> {
    let tree = &graph.tree;
    let mut meetings = Vec::new();
    let mut first_level = None;
    for edge in graph.edges.iter().filter(|edge| tree.parent(edge.to) != Some(edge.from)) {
        let second_line = tree.path(edge.from);
        if *first_level.get_or_insert(second_line.len()) < second_line.len() {
            break;
        }
        meetings.push([tree.path(edge.to), second_line].concat());
    }
    meetings
}

/// Their positions, without the root.
fn meetings_that_fit<G: Game>(graph: &PositionGraph<G>, fits: &dyn Fn(Vec<NodeId>) -> bool) -> Vec<NodeId> {
    let mut waiting = meetings(graph);
    if waiting.is_empty() {
        return Vec::new();
    }
    // The middle of the list has the moves in the middle of a board.
    let mut chosen = waiting.remove(waiting.len() / 2);
    let mut count = 1;
    for _ in 0..MOST_TRIES {
        // One that shares its lines with those so far takes the least room.
        let new_positions = |&place: &usize| waiting[place].iter().filter(|id| !chosen.contains(id)).count();
        let Some(next) = (0..waiting.len()).min_by_key(new_positions) else { break };
        let more = [chosen.clone(), waiting.remove(next)].concat();
        if fits(more.clone()) {
            chosen = more;
            count += 1;
        }
        if count == MOST_MEETINGS {
            break;
        }
    }
    chosen
}
