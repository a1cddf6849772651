//! Minimax, and with chance nodes expectiminimax: they read every leaf.

use super::depth_first::{DepthFirst, Shortcuts};
use super::{Algorithm, Stepper, phrases};
use crate::findings::Findings;
use crate::{Event, Material, Method, Mover, Subject, Visit};

pub static MINIMAX: Algorithm = Algorithm::PLAIN;

pub static EXPECTIMINIMAX: Algorithm = Algorithm {
    name: "Expectiminimax",
    option_value: "expectiminimax",
    check: Material::need_two_players,
    is_for_chance: true,
    ..Algorithm::PLAIN
};

pub(super) fn start(findings: &Findings) -> Box<dyn Stepper> {
    Box::new(Minimax { search: DepthFirst::new(findings) })
}

pub(super) fn pseudocode(_method: Method, subject: &Subject) -> Vec<&'static str> {
    let mut lines = vec![
        "search(node):",
        phrases::leaf_line(subject),
        "  for child in children:",
        "    v = search(child)",
        "    if MAX: best = max(best, v)",
        "    if MIN: best = min(best, v)",
    ];
    if subject.has_chance {
        lines.extend(["    if chance: sum = sum + p × v", "  return best, or sum"]);
    } else {
        lines.push("  return best");
    }
    lines
}

pub(super) fn current_line(findings: &Findings, visit: &Visit) -> usize {
    match (visit.event, visit.mover) {
        (Event::Enter, _) if visit.ply == 0 => 0,
        (Event::Leaf, _) => 1,
        (Event::Enter, _) => 3,
        (Event::Update(_), Mover::Max) => 4,
        (Event::Update(_), Mover::Min) => 5,
        (Event::Update(_), _) => 6,
        _ => 6 + usize::from(findings.subject.has_chance),
    }
}

#[derive(Clone)]
struct Minimax {
    search: DepthFirst,
}

impl Stepper for Minimax {
    fn step(&mut self, findings: &mut Findings) {
        self.search.step(findings, Shortcuts::NONE);
    }

    fn current_line(&self, findings: &Findings, visit: &Visit) -> usize {
        current_line(findings, visit)
    }

    fn sentence(&self, findings: &Findings, visit: &Visit) -> String {
        match visit.event {
            Event::Enter => format!("{}.", phrases::arrival(visit)),
            Event::Leaf => phrases::leaf(findings, visit, Mover::Max),
            Event::Update(update) if visit.mover == Mover::Chance => phrases::weighing(visit, update),
            Event::Update(update) => {
                let comparison = phrases::comparison(visit, update, Mover::Max);
                format!("{} gets {}, {comparison}.", visit.mover, update.child_value)
            }
            _ => phrases::returns(findings, visit),
        }
    }
}
