//! Finds positions in which the known bugs show. A bug in a table may show in one random ending of a thousand.

use std::cmp::Reverse;

use plytree_core::Outcome;
use plytree_games::catalog::Listed;
use rustc_hash::FxHashSet;

use super::flawed_search::{FlawedSearch, Style};
use super::layout::Layout;
use super::move_order::Order;
use super::positions::{self, Identity, identity};
use super::standard::sign;
use super::unfolded::Unfolded;
use super::variant::{self, WrongRules};
use crate::cli::output::is_interrupted;

/// The positions that are tried below each ending.
const TRIED_IN_EACH: usize = 40;
/// A bug that has shown so often is no longer looked for. One in the rules shows alike in every program that has it.
const ENOUGH_FOR_A_SEARCH: usize = 40;
const ENOUGH_FOR_RULES: usize = 4;

/// A program may give only moves or only values, so each bug is wanted in both.
const SIGNS_OF_A_BUG: usize = 2;

struct Witness<G: Listed> {
    state: G::State,
    /// The signs of bugs that show in it. Bug `n` has a wrong value as sign `2n`, and a wrong move as `2n + 1`.
    signs: Vec<usize>,
}

struct Hunt<G: Listed> {
    game: G,
    styles: Vec<Style>,
    rules: Vec<WrongRules>,
    /// How often each sign has shown.
    counts: Vec<usize>,
    tried: FxHashSet<Identity<G>>,
    found: Vec<Witness<G>>,
}

/// Up to `most` positions at or below these endings.
pub(super) fn find<G: Listed>(game: &G, endings: &[G::State], most: usize) -> Vec<G::State> {
    let grid = endings.first().and_then(|state| Layout::of(game, state).grid());
    let (styles, rules) = (Style::all(), grid.as_ref().map(variant::all).unwrap_or_default());
    let counts = vec![0; SIGNS_OF_A_BUG * (styles.len() + rules.len())];
    let mut hunt = Hunt { game: game.clone(), styles, rules, counts, tried: FxHashSet::default(), found: Vec::new() };
    for ending in endings.iter().take_while(|_| !is_interrupted()) {
        hunt.look_below(ending);
    }
    hunt.choose(most)
}

impl<G: Listed> Hunt<G> {
    fn look_below(&mut self, ending: &G::State) -> Option<()> {
        let mut states = positions::from(&self.game, ending, u32::MAX, TRIED_IN_EACH);
        states.retain(|state| self.tried.insert(identity(&self.game, state)));
        let mut tree = Unfolded::new(&self.game, ending, None);
        let nodes: Vec<usize> =
            states.iter().map(|state| tree.add(state, &mut |_, _, _| None)).collect::<Option<_>>()?;
        let mut search = FlawedSearch::new(&tree);
        for (state, node) in states.into_iter().zip(nodes) {
            let mut signs = self.signs_of_searches(&tree, &mut search, node);
            signs.extend(self.signs_of_rules(&tree, &state, node).unwrap_or_default());
            signs.iter().for_each(|&sign| self.counts[sign] += 1);
            self.found.extend((!signs.is_empty()).then_some(Witness { state, signs }));
        }
        Some(())
    }

    fn is_wanted(&self, bug: usize, enough: usize) -> bool {
        self.counts[SIGNS_OF_A_BUG * bug..][..SIGNS_OF_A_BUG].iter().any(|&count| count < enough)
    }

    fn signs_of_searches(&self, tree: &Unfolded<G>, search: &mut FlawedSearch<G>, node: usize) -> Vec<usize> {
        let mut signs = Vec::new();
        for (bug, &style) in self.styles.iter().enumerate().filter(|&(bug, _)| self.is_wanted(bug, ENOUGH_FOR_A_SEARCH))
        {
            search.forget();
            let Some(choice) = search.choose(style, node) else { continue };
            let right = tree.nodes[node].value;
            signs.extend(signs_of(bug, sign(choice.value) != right, tree.worth(node, choice.child) != right));
        }
        signs
    }

    /// Wrong rules are tried only where they miss a win at once, since to solve under them is slow.
    fn signs_of_rules(&mut self, tree: &Unfolded<G>, state: &G::State, node: usize) -> Option<Vec<usize>> {
        let (game, mover) = (self.game.clone(), self.game.to_move(state));
        let mut wins = game.last_moves(state);
        wins.retain(|&mv| game.outcome(&game.play(state, mv)) == Some(Outcome::Win(mover)));
        let grid = Layout::of(&game, Some(state).filter(|_| !wins.is_empty())?).grid()?;
        let cells: Vec<usize> = wins.iter().filter_map(|&mv| grid.cell_of(&game.write_move(mv))).collect();
        let mut signs = Vec::new();
        for place in 0..self.rules.len() {
            let bug = self.styles.len() + place;
            if !self.is_wanted(bug, ENOUGH_FOR_RULES) || self.rules[place].sees_a_win(&grid, mover, &cells) {
                continue;
            }
            let Some(believed) = self.rules[place].worths(&game, state, mover) else { continue };
            let is_liked = |mv: G::Move| believed.of(mv).map(sign) == Some(sign(believed.best()));
            let liked = tree.moves(node, Order::Legal).filter(|&(mv, _)| is_liked(mv));
            let (right, wrong): (Vec<_>, Vec<_>) = liked.partition(|&(_, child)| tree.worth(node, child) > 0.0);
            signs.extend(signs_of(bug, believed.best() <= 0.0, wrong.len() > right.len()));
        }
        Some(signs)
    }

    /// In turn for the sign that the chosen show least, the position that shows it with the most others. Such a one is
    /// the likeliest to show the bug in a program that is written in yet another way.
    fn choose(mut self, most: usize) -> Vec<G::State> {
        self.found.sort_by_key(|witness| Reverse(witness.signs.len()));
        let mut shown = vec![0; self.counts.len()];
        let mut chosen = Vec::new();
        while chosen.len() < most {
            let Some(rarest) = (0..shown.len()).filter(|&sign| self.counts[sign] > 0).min_by_key(|&sign| shown[sign])
            else {
                break;
            };
            let place = self.found.iter().position(|witness| witness.signs.contains(&rarest));
            let witness = self.found.remove(place.expect("its count is that of the positions that are left"));
            for &sign in &witness.signs {
                shown[sign] += 1;
                self.counts[sign] -= 1;
            }
            chosen.push(witness.state);
        }
        chosen
    }
}

fn signs_of(bug: usize, has_wrong_value: bool, has_wrong_move: bool) -> impl Iterator<Item = usize> {
    let first = SIGNS_OF_A_BUG * bug;
    has_wrong_value.then_some(first).into_iter().chain(has_wrong_move.then_some(first + 1))
}
