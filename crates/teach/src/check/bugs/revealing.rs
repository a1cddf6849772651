//! Finds positions that reveal the known bugs. A bug in a table may show in one random ending of a thousand.

use std::cmp::Reverse;

use crate::check::Checked;
use plytree_core::search::Budget;
use rustc_hash::FxHashSet;

use super::flawed_search::{FlawedSearch, Style};
use super::graph::PositionGraph;
use super::wrong_rules::WrongRules;
use crate::check::board::Grid;
use crate::check::criteria::sign;
use crate::check::move_order::Order;
use crate::check::positions::{self, PositionKey, key_of, wins_at_once};

/// The positions that are tried below each ending.
const TRIED_IN_EACH: usize = 40;
/// A bug that has shown so often is no longer looked for. One in the rules shows alike in every program that has it.
const ENOUGH_FOR_A_SEARCH: usize = 40;
const ENOUGH_FOR_RULES: usize = 4;

/// A program may give only moves or only values, so each bug has two symptoms, and both are wanted.
const SYMPTOMS_OF_A_BUG: usize = 2;

/// The number of a symptom. The bugs are numbered with the searches first, and then the rules.
fn wrong_value(bug: usize) -> usize {
    SYMPTOMS_OF_A_BUG * bug
}

fn wrong_move(bug: usize) -> usize {
    SYMPTOMS_OF_A_BUG * bug + 1
}

struct RevealingPosition<G: Checked> {
    state: G::State,
    symptoms: Vec<usize>,
}

struct Finder<G: Checked> {
    game: G,
    styles: Vec<Style>,
    rules: Vec<WrongRules>,
    /// How many of `found` show each symptom.
    counts: Vec<usize>,
    tried: FxHashSet<PositionKey<G::Key>>,
    found: Vec<RevealingPosition<G>>,
}

/// Up to `most` positions at or below these endings.
pub fn find<G: Checked>(game: &G, endings: &[G::State], most: usize, budget: &mut dyn Budget) -> Vec<G::State> {
    let grid = endings.first().and_then(|state| Grid::of_lines(game, state));
    let styles = Style::all();
    let rules = grid.as_ref().map(WrongRules::all).unwrap_or_default();
    let counts = vec![0; SYMPTOMS_OF_A_BUG * (styles.len() + rules.len())];
    let mut finder =
        Finder { game: game.clone(), styles, rules, counts, tried: FxHashSet::default(), found: Vec::new() };
    for ending in endings {
        if budget.is_spent() {
            break;
        }
        finder.look_below(ending);
    }
    finder.choose(most)
}

impl<G: Checked> Finder<G> {
    fn look_below(&mut self, ending: &G::State) {
        let mut states = positions::below(&self.game, ending, u32::MAX, TRIED_IN_EACH);
        states.retain(|state| self.tried.insert(key_of(&self.game, state)));
        let mut graph = PositionGraph::new(&self.game, ending, None);
        let mut vertices = Vec::new();
        for state in &states {
            let Some(vertex) = graph.add(state, &mut |_, _, _| None) else { return };
            vertices.push(vertex);
        }

        let mut search = FlawedSearch::new(&graph);
        for (state, vertex) in states.into_iter().zip(vertices) {
            let mut symptoms = self.symptoms_of_searches(&graph, &mut search, vertex);
            symptoms.extend(self.symptoms_of_rules(&graph, &state, vertex));
            for &symptom in &symptoms {
                self.counts[symptom] += 1;
            }
            if !symptoms.is_empty() {
                self.found.push(RevealingPosition { state, symptoms });
            }
        }
    }

    fn is_wanted(&self, bug: usize, enough: usize) -> bool {
        self.counts[wrong_value(bug)] < enough || self.counts[wrong_move(bug)] < enough
    }

    fn symptoms_of_searches(
        &self,
        graph: &PositionGraph<G>,
        search: &mut FlawedSearch<G>,
        vertex: usize,
    ) -> Vec<usize> {
        let mover = graph.vertices[vertex].mover;
        let right_value = graph.vertices[vertex].value;
        let mut symptoms = Vec::new();
        for (bug, &style) in self.styles.iter().enumerate() {
            if !self.is_wanted(bug, ENOUGH_FOR_A_SEARCH) {
                continue;
            }
            search.clear_table();
            let Some(choice) = search.choose(style, vertex) else { continue };
            if sign(choice.value) != right_value {
                symptoms.push(wrong_value(bug));
            }
            if graph.value_for(mover, choice.child) != right_value {
                symptoms.push(wrong_move(bug));
            }
        }
        symptoms
    }

    /// Wrong rules are tried only where they miss a win at once, since to solve under them is slow.
    fn symptoms_of_rules(&mut self, graph: &PositionGraph<G>, state: &G::State, vertex: usize) -> Vec<usize> {
        let game = &self.game;
        let mover = game.to_move(state);
        let mut wins = game.last_moves(state);
        wins.retain(|&mv| wins_at_once(game, state, mv));
        if wins.is_empty() {
            return Vec::new();
        }
        let Some(grid) = Grid::of(game, state) else { return Vec::new() };
        let winning_cells: Vec<usize> = wins.iter().filter_map(|&mv| grid.index_of(&game.write_move(mv))).collect();

        let mut symptoms = Vec::new();
        for index in 0..self.rules.len() {
            let bug = self.styles.len() + index;
            if !self.is_wanted(bug, ENOUGH_FOR_RULES) || self.rules[index].sees_a_win(&grid, mover, &winning_cells) {
                continue;
            }
            let Some(believed) = self.rules[index].values(game, state, mover) else { continue };
            if believed.best() <= 0.0 {
                symptoms.push(wrong_value(bug));
            }
            let seems_best = |mv: G::Move| believed.of(mv).map(sign) == Some(sign(believed.best()));
            let liked: Vec<_> = graph.edges(vertex, Order::Legal).filter(|edge| seems_best(edge.mv)).collect();
            let winning = liked.iter().filter(|edge| graph.value_for(mover, edge.child) > 0.0).count();
            if 2 * winning < liked.len() {
                symptoms.push(wrong_move(bug));
            }
        }
        symptoms
    }

    /// In turn for the symptom that the chosen show least, the position that shows it with the most others. Such a one
    /// is the likeliest to show the bug in a program that is written in yet another way.
    fn choose(mut self, most: usize) -> Vec<G::State> {
        self.found.sort_by_key(|position| Reverse(position.symptoms.len()));
        let mut shown = vec![0; self.counts.len()];
        let mut chosen = Vec::new();
        while chosen.len() < most {
            let available = (0..shown.len()).filter(|&symptom| self.counts[symptom] > 0);
            let Some(rarest) = available.min_by_key(|&symptom| shown[symptom]) else { break };
            let index = self.found.iter().position(|position| position.symptoms.contains(&rarest));
            let position = self.found.remove(index.expect("its count is that of the positions that are left"));
            for &symptom in &position.symptoms {
                shown[symptom] += 1;
                self.counts[symptom] -= 1;
            }
            chosen.push(position.state);
        }
        chosen
    }
}
