//! Programs as students write them: from the question's JSON, with MAX and MIN apart.

use plytree_core::Options;
use plytree_core::search::Unlimited;
use serde_json::{Value, json};

use super::{TreeCheck, TreeFirst, TreeReport};
use crate::check::{Fault, FaultKind, Sampling, Submission};

const INF: f64 = f64::INFINITY;

/// Its habits and its bugs, by name.
struct Student {
    traits: &'static str,
    read: Vec<u64>,
    best: usize,
}

impl Student {
    fn has(&self, name: &str) -> bool {
        self.traits.split(' ').any(|word| word == name)
    }

    fn children<'a>(&self, node: &'a Value) -> Vec<&'a Value> {
        let mut children: Vec<&Value> = node["children"].as_array().unwrap().iter().collect();
        if self.has("backwards") {
            children.reverse();
        }
        if self.has("short") {
            children.pop();
        }
        children
    }

    fn search(&mut self, node: &Value, is_max: bool, mut alpha: f64, mut beta: f64, ply: usize) -> f64 {
        if let Some(leaf) = node["leaf"].as_u64() {
            self.read.push(leaf);
            return node["value"].as_f64().unwrap();
        }
        if node["chance"] == true {
            let children = self.children(node);
            let share = |child: &Value| child["probability"].as_f64().unwrap();
            let shares: Vec<f64> = children
                .iter()
                .map(|child| if self.has("mean") { 1.0 } else { share(child) })
                .map(
                    |share| if self.has("mean") || self.has("divides") { share / children.len() as f64 } else { share },
                )
                .collect();
            let is_max = is_max != self.has("chance-turn");
            return children
                .iter()
                .zip(shares)
                .map(|(child, share)| share * self.search(child, is_max, -INF, INF, ply + 1))
                .sum();
        }
        let (low, high) = (alpha, beta);
        let mut best = if self.has("zero") {
            0.0
        } else if is_max {
            -INF
        } else {
            INF
        };
        for (place, child) in self.children(node).into_iter().enumerate() {
            let value = match () {
                _ if self.has("unpassed") || (self.has("root-loop") && ply == 0) => {
                    self.search(child, !is_max, -INF, INF, ply + 1)
                }
                _ if self.has("swapped") => self.search(child, !is_max, beta, alpha, ply + 1),
                _ => self.search(child, !is_max, alpha, beta, ply + 1),
            };
            if (value == best && self.has("ties")) || if is_max { value > best } else { value < best } {
                best = value;
                self.best = if ply == 0 { place } else { self.best };
            }
            let is_strict = self.has("strict") || (self.has("mixed") && is_max);
            let beyond = if is_max { best - beta } else { alpha - best };
            let beyond = if self.has("reversed") { -beyond } else { beyond };
            if !self.has("uncut") && (beyond > 0.0 || (beyond == 0.0 && !is_strict)) {
                break;
            }
            if is_max && !self.has("alpha-stays") {
                alpha = alpha.max(best);
            } else if !is_max && !self.has("beta-stays") {
                beta = beta.min(best);
            }
        }
        match () {
            _ if self.has("hard") => best.clamp(low, high),
            _ if self.has("hard-cut") && is_max => best.min(high),
            _ if self.has("hard-cut") => best.max(low),
            _ => best,
        }
    }

    fn negamax(&mut self, node: &Value, colour: f64, mut alpha: f64, beta: f64) -> f64 {
        if let Some(leaf) = node["leaf"].as_u64() {
            self.read.push(leaf);
            return colour * node["value"].as_f64().unwrap();
        }
        let mut best = -INF;
        for child in self.children(node) {
            let (low, high) = if self.has("unnegated") { (alpha, beta) } else { (-beta, -alpha) };
            best = best.max(-self.negamax(child, -colour, low, high));
            alpha = alpha.max(best);
            if alpha >= beta {
                break;
            }
        }
        best
    }
}

impl Submission for Student {
    fn ask(&mut self, question: &str) -> Result<String, Fault> {
        let question: Value = serde_json::from_str(question).unwrap();
        let is_max = question["to_move"] == "max" || self.has("always-max");
        self.read.clear();
        let value = if self.has("negamax") {
            self.negamax(&question["tree"], if is_max { 1.0 } else { -1.0 }, -INF, INF)
        } else {
            self.search(&question["tree"], is_max, if self.has("alpha-zero") { 0.0 } else { -INF }, INF, 0)
        };
        let best = self.has("move").then_some(self.best + usize::from(!self.has("from-zero")));
        let read = (!self.has("silent")).then_some(&self.read);
        Ok(json!({"value": value.to_string(), "read": read, "move": best}).to_string())
    }
}

fn check(traits: &'static str, option: Option<(&str, &str)>, seed: u64) -> TreeReport {
    let given = option.map_or_else(Options::new, |(name, value)| Options::new().with(name, value));
    let check = TreeCheck::new(&given, Sampling { seed, ..Sampling::USUAL }).unwrap();
    check.run(&mut Student { traits, read: Vec::new(), best: 0 }, &mut Unlimited).unwrap()
}

fn first(traits: &'static str, option: Option<(&str, &str)>, seed: u64) -> TreeFirst {
    let report = check(traits, option, seed);
    report.to_json().first.unwrap_or_else(|| panic!("{traits}: {report}"))
}

#[test]
fn any_one_convention_passes_and_is_named() {
    for (traits, words) in [
        ("", "cuts if α ≥ β, goes from left to right and gives MAX's value"),
        ("hard move", "α ≥ β"),
        ("strict move from-zero", "α > β, is fail-soft"),
        ("strict hard", "α > β, is fail-hard"),
        ("strict hard-cut", "fail-hard on one side"),
        ("backwards", "right to left"),
        ("negamax", "for the player to move"),
    ] {
        let report = check(traits, None, 1);
        assert!(report.to_json().convention.is_some_and(|convention| convention.contains(words)), "{traits}: {report}");
    }
}

#[test]
fn each_usual_bug_is_shrunk_and_named() {
    for seed in 1..=3 {
        for (traits, hint, leaves) in [
            ("uncut", "no cuts", 3),
            ("unpassed", "window is not passed down", 3),
            ("root-loop", "loop at the root", 3),
            ("beta-stays", "never updates β", 3),
            ("alpha-stays strict", "never updates α", 3),
            ("swapped", "α and β are swapped", 2),
            ("negamax unnegated", "not negated", 3),
            ("reversed", "reversed", 2),
            ("zero", "starts at 0", 1),
            ("alpha-zero", "α starts at 0", 2),
            ("move ties", "a bound as the best move", 3),
            ("mixed", "on a tie for one player", 3),
            ("always-max", "always has MAX", 2),
        ] {
            let first = first(traits, None, seed);
            assert!(first.hint.contains(hint) && !first.guess, "{traits}, {seed}: {first:?}");
            let count = first.tree.matches(',').count() + 1;
            assert!(count <= leaves || (traits == "mixed" && count <= 5), "{traits}, {seed}: {first:?}");
        }
    }
}

#[test]
fn a_program_that_never_cuts_is_held_to_the_usual_convention() {
    let first = first("uncut", None, 1);
    assert_eq!(first.tree, "[30,[10,20]]");
    assert_eq!((first.got.unwrap().read, first.want.unwrap().read), (Some(vec![1, 2, 3]), Some(vec![1, 2])));
    assert_eq!(first.link.unwrap(), "#game=tree&compare=30/1,2,3&start=%5B30,%5B10,20%5D%5D&step=7&v=1");
}

#[test]
fn a_convention_can_be_demanded() {
    assert!(check("strict", Some(("convention", "cs188-project")), 1).is_all_right());
    assert!(first("", Some(("convention", "cs188-project")), 1).hint.contains("another convention"));
    assert!(first("strict", Some(("convention", "aima4")), 1).hint.contains("another convention"));
}

#[test]
fn minimax_and_expectiminimax_read_every_leaf() {
    let minimax = Some(("algorithm", "minimax"));
    let chance = Some(("algorithm", "expectiminimax"));
    for (traits, algorithm) in [("uncut", minimax), ("uncut backwards", minimax), ("uncut silent", chance)] {
        assert!(check(traits, algorithm, 1).is_all_right(), "{traits}");
    }
    for (traits, algorithm, hint) in [
        ("", minimax, "minimax reads every leaf"),
        ("uncut zero", minimax, "starts at 0"),
        ("uncut short", minimax, "leaves out the last child"),
        ("uncut mean", chance, "plain mean"),
        ("uncut divides", chance, "divides too"),
        ("uncut chance-turn", chance, "Chance takes no turn"),
    ] {
        let first = first(traits, algorithm, 1);
        assert!(first.hint.contains(hint) && !first.guess, "{traits}: {first:?}");
    }
}

#[test]
fn alpha_beta_must_say_what_it_read() {
    assert_eq!(check("silent", None, 1).fault.unwrap().kind, FaultKind::BadAnswer);
}
