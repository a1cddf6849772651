//! Refuses nodes and edges that make no game, and puts the others in the order of the strict notation.

use plytree_core::error::quoted;
use plytree_core::search::Verdict;
use plytree_core::words::{grouped, plural};
use plytree_core::{Error, Options, Outcome, Player};
use plytree_games::graph::{self, Outline};
use rustc_hash::{FxHashMap, FxHashSet};

use super::read::{Edge, Listed, Node};
use crate::notes::Notes;

const MOST_MOVES: usize = 10_000;
const LONGEST_PLAYER: usize = 40;
const MOST_NAMED_IN_CYCLE: usize = 6;
const WRITE_IT_WHOLE: &str = "tree --merge --depth all writes all of it";
/// These keep their order, whichever of them begins.
const USUAL_PLAYERS: [[&str; 2]; 2] = [["first", "second"], ["X", "O"]];

/// Each node's edges, with the places of the nodes that they lead to.
type Exits<'a> = Vec<Vec<(&'a Edge, usize)>>;

/// As a position has it.
fn one_word(id: &str) -> String {
    id.replace(|c: char| c.is_whitespace() || c.is_control(), "_")
}

impl Listed {
    /// The rules of the game that these make.
    pub(super) fn checked(&self, notes: &mut Notes) -> Result<Options, Error> {
        if let Some(depth) = self.depth {
            return Err(Error::file(format!(
                "\"depth\" says that this graph was cut short after {}, so it is not the whole game; {WRITE_IT_WHOLE}",
                plural(depth, "move")
            )));
        }
        let places = self.places()?;
        let start = places.get(&*self.start).copied();
        let start = start
            .ok_or_else(|| Error::file(format!("\"start\" is {}, and no node has that id", quoted(&self.start))))?;
        let (players, exits) = (self.players(start)?, self.exits(&places)?);
        let mover = |node: &Node| if node.to_move == players[0] { Player::First } else { Player::Second };
        let ending = |(node, exits): (&Node, &Vec<_>)| exits.is_empty().then(|| outcome(node, mover(node))).transpose();
        let outcomes: Vec<Option<Outcome>> = self.nodes.iter().zip(&exits).map(ending).collect::<Result<_, _>>()?;
        let order = self.order(start, &exits)?;
        if let unreached @ 1.. = self.nodes.len() - order.len() {
            notes.say(format!(
                "Passed over {} that no game from the start reaches.",
                plural(grouped(unreached), "node")
            ));
        }
        let mut ranks = vec![0; self.nodes.len()];
        (0..).zip(&order).for_each(|(rank, &place)| ranks[place] = rank);
        let ids: Vec<String> = order.iter().map(|&place| one_word(&self.nodes[place].id)).collect();
        let outline = |(&place, id): (&usize, _)| Outline {
            id,
            label: &self.nodes[place].label,
            mover: mover(&self.nodes[place]),
            outcome: outcomes[place],
            edges: exits[place].iter().map(|&(edge, to)| (&*edge.name, ranks[to] - ranks[place])).collect(),
        };
        Ok(graph::write(players, order.iter().zip(ids.iter().map(String::as_str)).map(outline)))
    }

    fn places(&self) -> Result<FxHashMap<&str, usize>, Error> {
        let (mut places, mut spaced) = (FxHashMap::default(), FxHashMap::default());
        for (place, node) in self.nodes.iter().enumerate() {
            let word = Some(one_word(&node.id)).filter(|word| word.contains('_'));
            let twin = places.insert(&*node.id, place).or(word.and_then(|word| spaced.insert(word, place)));
            if let Some(twin) = twin.map(|twin| &self.nodes[twin]) {
                let how = if twin.id == node.id { "" } else { ", since a space counts as _" };
                return Err(
                    Error::file(format!("{} has the id {} too{how}", twin.place, quoted(&node.id))).at(node.place)
                );
            }
        }
        Ok(places)
    }

    fn players(&self, start: usize) -> Result<[&str; 2], Error> {
        let first = &*self.nodes[start].to_move;
        let usual = USUAL_PLAYERS.into_iter().find(|pair| pair.contains(&first));
        let unseen = usual.into_iter().flatten().chain(["second"]).find(|&name| name != first);
        let second =
            self.nodes.iter().map(|node| &*node.to_move).find(|&name| name != first).or(unseen).unwrap_or_default();
        for node in &self.nodes {
            let cause = match &*node.to_move {
                name if name != first && name != second => {
                    format!("{} is a third player, beside {} and {}", quoted(name), quoted(first), quoted(second))
                }
                name if name.chars().nth(LONGEST_PLAYER).is_some() => {
                    format!("a player's name has at most {LONGEST_PLAYER} characters")
                }
                _ => continue,
            };
            return Err(Error::file(cause).at(node.place));
        }
        Ok(usual.filter(|pair| pair.contains(&second)).unwrap_or([first, second]))
    }

    fn exits(&self, places: &FxHashMap<&str, usize>) -> Result<Exits<'_>, Error> {
        let mut exits: Exits = vec![Vec::new(); self.nodes.len()];
        for edge in &self.edges {
            let find = |field: &str, id: &str| {
                let missing = || Error::file(format!("\"{field}\" is {}, and no node has that id", quoted(id)));
                places.get(id).copied().ok_or_else(|| missing().at(edge.place))
            };
            let (from, to) = (find("from", &edge.from)?, find("to", &edge.to)?);
            if exits[from].len() == MOST_MOVES {
                return Err(Error::file(format!("a node has at most {} moves", grouped(MOST_MOVES))).at(edge.place));
            }
            exits[from].push((edge, to));
        }
        for own in exits.iter().filter(|own| own.len() > 1) {
            // A link cannot tell a comma from a semicolon.
            let mut names = FxHashSet::default();
            if let Some((edge, _)) = own.iter().find(|(edge, _)| !names.insert(edge.name.replace(',', ";"))) {
                let cause = format!("node {} has the move {} already", quoted(&edge.from), quoted(&edge.name));
                return Err(Error::file(cause).at(edge.place));
            }
        }
        Ok(exits)
    }

    /// The nodes that `start` leads to, each before all that it leads to. A cycle is refused wherever it is.
    fn order(&self, start: usize, exits: &Exits) -> Result<Vec<usize>, Error> {
        #[derive(Clone, Copy, PartialEq)]
        enum Seen {
            Never,
            OnPath,
            Finished,
        }
        let (mut seen, mut order) = (vec![Seen::Never; exits.len()], Vec::new());
        for root in [start].into_iter().chain(0..exits.len()) {
            let mut path: Vec<(usize, usize)> = (seen[root] == Seen::Never).then_some((root, 0)).into_iter().collect();
            while let Some((node, tried)) = path.last_mut() {
                seen[*node] = Seen::OnPath;
                let Some(&(edge, to)) = exits[*node].get(*tried) else {
                    seen[*node] = Seen::Finished;
                    order.extend((root == start).then_some(*node));
                    path.pop();
                    continue;
                };
                *tried += 1;
                match seen[to] {
                    Seen::Never => path.push((to, 0)),
                    Seen::OnPath => {
                        return Err(self.cycle(path.iter().map(|&(node, _)| node).skip_while(|&node| node != to), edge));
                    }
                    Seen::Finished => {}
                }
            }
        }
        order.reverse();
        Ok(order)
    }

    fn cycle(&self, nodes: impl Iterator<Item = usize>, last: &Edge) -> Error {
        let mut ids: Vec<String> = nodes.map(|node| quoted(&self.nodes[node].id)).collect();
        if ids.len() > MOST_NAMED_IN_CYCLE {
            ids.splice(MOST_NAMED_IN_CYCLE / 2..ids.len() - MOST_NAMED_IN_CYCLE / 2, ["…".to_owned()]);
        }
        let cycle = format!("{} → {}", ids.join(" → "), quoted(&last.to));
        Error::file(format!("the move {} closes a cycle, {cycle}, and a game must end", quoted(&last.name)))
            .at(last.place)
    }
}

fn outcome(node: &Node, mover: Player) -> Result<Outcome, Error> {
    if node.goes_on {
        let id = quoted(&node.id);
        let cause = format!("{id} has no edges, yet its game goes on, so the graph was cut short; {WRITE_IT_WHOLE}");
        return Err(Error::file(cause).at(node.place));
    }
    match &node.result {
        Ok(Verdict::Win) => Ok(Outcome::Win(mover)),
        Ok(Verdict::Draw) => Ok(Outcome::Draw),
        Ok(Verdict::Loss) => Ok(Outcome::Win(mover.other())),
        Err(given) => {
            let instead = given.as_ref().map_or_else(String::new, |word| format!(", not {}", quoted(word)));
            let (id, player) = (quoted(&node.id), quoted(&node.to_move));
            let cause = format!("{id} has no edges, so it needs a \"result\" for {player}: win, draw or loss{instead}");
            Err(Error::file(cause).at(node.place))
        }
    }
}
