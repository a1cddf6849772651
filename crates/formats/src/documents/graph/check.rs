//! Refuses nodes and edges that make no game, and puts the others in the order of the strict notation.

use plytree_core::error::quoted;
use plytree_core::words::{grouped, plural};
use plytree_core::{Error, Options, Player};
use plytree_games::graph::{Outline, Writer};

use super::ends::cut_short;
use super::exits::{Exit, Exits};
use super::ids::{Ids, one_word};
use super::read::{ListedGraph, is_longer};
use crate::notes::Notes;

const LONGEST_PLAYER: usize = 40;
const MOST_NAMED_IN_CYCLE: usize = 6;
/// These keep their order, whichever of them begins.
const USUAL_PLAYERS: [[&str; 2]; 2] = [["first", "second"], ["X", "O"]];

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

impl ListedGraph<'_> {
    /// The rules of the game that these make.
    pub(super) fn checked(&self, notes: &mut Notes) -> Result<Options, Error> {
        if let Some(depth) = self.depth {
            return Err(cut_short(&format!(
                "\"depth\" says that this graph was cut short after {}, so it is not the whole game",
                plural(depth, "move")
            )));
        }
        let ids = Ids::of(self)?;
        let start = ids.index_of("start", &self.start)?;
        let players = self.players(start)?;
        let exits = Exits::of(self, &ids)?;
        let mover = |node: usize| if self.to_move(node) == players[0] { Player::First } else { Player::Second };

        let count = self.nodes.items.len();
        let last_nodes: Vec<usize> = (0..count).filter(|&node| exits.of_node(node).is_empty()).collect();
        let has_margins = self.has_margins(&last_nodes, notes)?;
        let mut ends = vec![None; count];
        for node in last_nodes {
            ends[node] = Some(self.end(node, mover(node), has_margins)?);
        }

        let order = self.topological_order(start, &exits)?;
        let unreached = count - order.len();
        if unreached > 0 {
            let nodes = plural(grouped(unreached), "node");
            notes.say(format!("Passed over {nodes} that no game from the start reaches."));
        }
        let mut ranks = vec![0; count];
        for (rank, &node) in (0..).zip(&order) {
            ranks[node] = rank;
        }

        let mut writer = Writer::new(players);
        for node in order {
            writer.node(Outline {
                id: &one_word(self.id(node)),
                label: &self.nodes[self.node(node).label],
                mover: mover(node),
                end: ends[node],
                estimate: self.node(node).estimate.as_deref().copied(),
            });
            for exit in exits.of_node(node) {
                writer.edge(exit.name(self), ranks[exit.to as usize] - ranks[node], exits.cells(exit));
            }
        }
        Ok(writer.into_rules())
    }

    fn players(&self, start: usize) -> Result<[&str; 2], Error> {
        let names = || (0..self.nodes.items.len()).map(|node| self.to_move(node));
        let first = self.to_move(start);
        let usual = USUAL_PLAYERS.into_iter().find(|pair| pair.contains(&first));
        let named = names().find(|&name| name != first);
        // One player may make every move, and the other still needs a name.
        let unnamed = usual.map_or("second", |[one, other]| if one == first { other } else { one });
        let second = named.unwrap_or(unnamed);
        for (node, name) in names().enumerate() {
            let cause = if name != first && name != second {
                format!("{} is a third player, beside {} and {}", quoted(name), quoted(first), quoted(second))
            } else if is_longer(name, LONGEST_PLAYER) {
                format!("a player's name has at most {LONGEST_PLAYER} characters")
            } else {
                continue;
            };
            return Err(Error::file(cause).at(self.place_of_node(node)));
        }
        Ok(usual.filter(|pair| pair.contains(&second)).unwrap_or([first, second]))
    }

    /// The nodes that `start` leads to, each before all that it leads to. A cycle is refused wherever it is.
    fn topological_order(&self, start: usize, exits: &Exits) -> Result<Vec<usize>, Error> {
        let mut seen = vec![Seen::Never; self.nodes.items.len()];
        let mut order = self.finish_from(start, exits, &mut seen)?;
        for node in 0..seen.len() {
            if seen[node] == Seen::Never {
                self.finish_from(node, exits, &mut seen)?;
            }
        }
        order.reverse();
        Ok(order)
    }

    /// A depth-first search. Gives the nodes that it finishes, in that order.
    fn finish_from(&self, root: usize, exits: &Exits, seen: &mut [Seen]) -> Result<Vec<usize>, Error> {
        let mut finished = Vec::new();
        let mut path = vec![Step { node: root, exits_tried: 0 }];
        while let Some(step) = path.last_mut() {
            seen[step.node] = Seen::OnPath;
            let Some(exit) = exits.of_node(step.node).get(step.exits_tried) else {
                seen[step.node] = Seen::Finished;
                finished.push(step.node);
                path.pop();
                continue;
            };
            step.exits_tried += 1;
            match seen[exit.to as usize] {
                Seen::Never => path.push(Step { node: exit.to as usize, exits_tried: 0 }),
                Seen::OnPath => return Err(self.cycle(&path, exit)),
                Seen::Finished => {}
            }
        }
        Ok(finished)
    }

    fn cycle(&self, path: &[Step], last: &Exit) -> Error {
        let in_cycle = path.iter().skip_while(|step| step.node != last.to as usize);
        let mut ids: Vec<String> = in_cycle.map(|step| quoted(self.id(step.node))).collect();
        if ids.len() > MOST_NAMED_IN_CYCLE {
            ids.splice(MOST_NAMED_IN_CYCLE / 2..ids.len() - MOST_NAMED_IN_CYCLE / 2, ["…".to_owned()]);
        }
        let cycle = format!("{} → {}", ids.join(" → "), quoted(self.id(last.to as usize)));
        let cause = format!("the move {} closes a cycle, {cycle}, and a game must end", quoted(last.name(self)));
        Error::file(cause).at(self.place_of_edge(last.edge as usize))
    }
}
