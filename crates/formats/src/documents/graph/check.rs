//! Refuses nodes and edges that make no game, and puts the others in the order of the strict notation.

use plytree_core::error::quoted;
use plytree_core::words::{grouped, plural};
use plytree_core::{Error, Limit, Options, Player};
use plytree_games::graph::{self, Outline};
use rustc_hash::{FxHashMap, FxHashSet};

use super::cells;
use super::ends::{self, cut_short};
use super::read::{ListedEdge, ListedGraph, ListedNode};
use crate::notes::Notes;

const MOST_MOVES: usize = 10_000;
const LONGEST_PLAYER: usize = 40;
const MOST_NAMED_IN_CYCLE: usize = 6;
/// These keep their order, whichever of them begins.
const USUAL_PLAYERS: [[&str; 2]; 2] = [["first", "second"], ["X", "O"]];

/// An edge, with the index of the node that it leads to.
#[derive(Clone)]
struct Exit<'a> {
    edge: &'a ListedEdge<'a>,
    to: usize,
    cells: Box<[u32]>,
}

impl<'a> Exit<'a> {
    fn written(&self, step: u32) -> graph::Exit<'a> {
        graph::Exit { name: &self.edge.name, step, cells: self.cells.to_vec() }
    }
}

/// A node on the path of the depth-first search.
struct Step {
    node: usize,
    exits_tried: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Seen {
    Never,
    OnPath,
    Finished,
}

/// As a position has it.
fn one_word(id: &str) -> String {
    id.replace(|c: char| c.is_whitespace() || c.is_control(), "_")
}

fn index_of(indices: &FxHashMap<&str, usize>, field: &str, id: &str) -> Result<usize, Error> {
    let missing = || Error::file(format!("\"{field}\" is {}, and no node has that id", quoted(id)));
    indices.get(id).copied().ok_or_else(missing)
}

impl ListedGraph<'_> {
    /// The rules of the game that these make.
    pub(super) fn checked(&self, notes: &mut Notes) -> Result<Options, Error> {
        if let Some(depth) = self.depth {
            return Err(cut_short(&format!(
                "\"depth\" says that this graph was cut short after {}, so it is not the whole game",
                plural(depth, "move")
            )));
        }
        let indices = self.indices_by_id()?;
        let start = index_of(&indices, "start", &self.start)?;
        let players = self.players(start)?;
        let exits = self.exits(&indices)?;
        let mover = |node: &ListedNode| if node.to_move == players[0] { Player::First } else { Player::Second };

        let last_nodes = self.nodes.iter().zip(&exits).filter(|(_, exits)| exits.is_empty()).map(|(node, _)| node);
        let has_margins = ends::have_margins(&last_nodes.collect::<Vec<&ListedNode>>(), notes)?;
        let mut ends = Vec::with_capacity(self.nodes.len());
        for (node, exits) in self.nodes.iter().zip(&exits) {
            ends.push(exits.is_empty().then(|| ends::end(node, mover(node), has_margins)).transpose()?);
        }

        let order = self.topological_order(start, &exits)?;
        let unreached = self.nodes.len() - order.len();
        if unreached > 0 {
            let nodes = plural(grouped(unreached), "node");
            notes.say(format!("Passed over {nodes} that no game from the start reaches."));
        }
        let mut ranks = vec![0; self.nodes.len()];
        for (rank, &index) in (0..).zip(&order) {
            ranks[index] = rank;
        }

        let ids: Vec<String> = order.iter().map(|&index| one_word(&self.nodes[index].id)).collect();
        let outlines = order.iter().zip(&ids).map(|(&index, id)| Outline {
            id,
            label: &self.nodes[index].label,
            mover: mover(&self.nodes[index]),
            end: ends[index],
            estimate: self.nodes[index].estimate,
            edges: exits[index].iter().map(|exit| exit.written(ranks[exit.to] - ranks[index])).collect(),
        });
        Ok(graph::write(players, outlines))
    }

    fn indices_by_id(&self) -> Result<FxHashMap<&str, usize>, Error> {
        let mut by_id = FxHashMap::default();
        let mut by_word = FxHashMap::default();
        for (index, node) in self.nodes.iter().enumerate() {
            let mut twin = by_id.insert(&*node.id, index);
            let word = one_word(&node.id);
            if twin.is_none() && word.contains('_') {
                twin = by_word.insert(word, index);
            }
            if let Some(twin) = twin {
                let twin = &self.nodes[twin];
                let how = if twin.id == node.id { "" } else { ", since a space counts as _" };
                let cause = format!("{} has the id {} too{how}", twin.place, quoted(&node.id));
                return Err(Error::file(cause).at(node.place.clone()));
            }
        }
        Ok(by_id)
    }

    fn players(&self, start: usize) -> Result<[&str; 2], Error> {
        let first = &*self.nodes[start].to_move;
        let usual = USUAL_PLAYERS.into_iter().find(|pair| pair.contains(&first));
        let named = self.nodes.iter().map(|node| &*node.to_move).find(|&name| name != first);
        // One player may make every move, and the other still needs a name.
        let unnamed = usual.map_or("second", |[one, other]| if one == first { other } else { one });
        let second = named.unwrap_or(unnamed);
        for node in &self.nodes {
            let name = &*node.to_move;
            let cause = if name != first && name != second {
                format!("{} is a third player, beside {} and {}", quoted(name), quoted(first), quoted(second))
            } else if name.chars().count() > LONGEST_PLAYER {
                format!("a player's name has at most {LONGEST_PLAYER} characters")
            } else {
                continue;
            };
            return Err(Error::file(cause).at(node.place.clone()));
        }
        Ok(usual.filter(|pair| pair.contains(&second)).unwrap_or([first, second]))
    }

    /// The edges that leave each node.
    fn exits(&self, indices: &FxHashMap<&str, usize>) -> Result<Vec<Vec<Exit<'_>>>, Error> {
        let mut exits = vec![Vec::new(); self.nodes.len()];
        let mut sizes = FxHashMap::default();
        for edge in &self.edges {
            let in_edge = |error: Error| error.at(edge.place.clone());
            let from = index_of(indices, "from", &edge.from).map_err(in_edge)?;
            let to = index_of(indices, "to", &edge.to).map_err(in_edge)?;
            if exits[from].len() == MOST_MOVES {
                return Err(in_edge(Limit::MovesOfNode(MOST_MOVES).into()));
            }
            let size = || cells::Size::of(&self.nodes[from].label);
            let cells = edge.cells.map(|list| cells::read(list, *sizes.entry(from).or_insert_with(size)));
            exits[from].push(Exit { edge, to, cells: cells.transpose().map_err(in_edge)?.unwrap_or_default().into() });
        }
        for of_one_node in exits.iter().filter(|of_one_node| of_one_node.len() > 1) {
            let mut names = FxHashSet::default();
            for Exit { edge, .. } in of_one_node {
                // A link cannot tell a comma from a semicolon.
                if !names.insert(edge.name.replace(',', ";")) {
                    let cause = format!("node {} has the move {} already", quoted(&edge.from), quoted(&edge.name));
                    return Err(Error::file(cause).at(edge.place.clone()));
                }
            }
        }
        Ok(exits)
    }

    /// The nodes that `start` leads to, each before all that it leads to. A cycle is refused wherever it is.
    fn topological_order(&self, start: usize, exits: &[Vec<Exit>]) -> Result<Vec<usize>, Error> {
        let mut seen = vec![Seen::Never; exits.len()];
        let mut order = self.finish_from(start, exits, &mut seen)?;
        for node in 0..exits.len() {
            if seen[node] == Seen::Never {
                self.finish_from(node, exits, &mut seen)?;
            }
        }
        order.reverse();
        Ok(order)
    }

    /// A depth-first search. Gives the nodes that it finishes, in that order.
    fn finish_from(&self, root: usize, exits: &[Vec<Exit>], seen: &mut [Seen]) -> Result<Vec<usize>, Error> {
        let mut finished = Vec::new();
        let mut path = vec![Step { node: root, exits_tried: 0 }];
        while let Some(step) = path.last_mut() {
            seen[step.node] = Seen::OnPath;
            let Some(exit) = exits[step.node].get(step.exits_tried) else {
                seen[step.node] = Seen::Finished;
                finished.push(step.node);
                path.pop();
                continue;
            };
            step.exits_tried += 1;
            match seen[exit.to] {
                Seen::Never => path.push(Step { node: exit.to, exits_tried: 0 }),
                Seen::OnPath => return Err(self.cycle(&path, exit)),
                Seen::Finished => {}
            }
        }
        Ok(finished)
    }

    fn cycle(&self, path: &[Step], last: &Exit) -> Error {
        let in_cycle = path.iter().skip_while(|step| step.node != last.to);
        let mut ids: Vec<String> = in_cycle.map(|step| quoted(&self.nodes[step.node].id)).collect();
        if ids.len() > MOST_NAMED_IN_CYCLE {
            ids.splice(MOST_NAMED_IN_CYCLE / 2..ids.len() - MOST_NAMED_IN_CYCLE / 2, ["…".to_owned()]);
        }
        let cycle = format!("{} → {}", ids.join(" → "), quoted(&last.edge.to));
        let cause = format!("the move {} closes a cycle, {cycle}, and a game must end", quoted(&last.edge.name));
        Error::file(cause).at(last.edge.place.clone())
    }
}
