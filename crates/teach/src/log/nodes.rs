//! A log as a tree to step through: its calls, and a blank node for each move that was skipped.

use std::cell::OnceCell;
use std::rc::Rc;

use plytree_core::tree::numbers::Number;

use super::{JudgedLog, short_label};
use crate::{Agent, Root, SearchNode, SearchTree};

#[derive(Clone, Copy, PartialEq)]
enum Place {
    /// What calls the roots, where there are several.
    Above,
    Call(usize),
    Skipped,
}

struct LogNode {
    judged: Rc<JudgedLog>,
    place: Place,
    agent: Agent,
    /// The calls below it.
    children: OnceCell<Vec<usize>>,
}

pub(crate) fn search_tree(judged: &Rc<JudgedLog>) -> SearchTree {
    let root = if judged.log.has_several_roots() { Place::Above } else { Place::Call(0) };
    let agent = match judged.facts(0).agent {
        Agent::Chance if root == Place::Above => Agent::Max,
        agent => agent,
    };
    let whose = if judged.is_negamax() { "Each node's numbers are its own. " } else { "" };
    let windows = if judged.findings.has_windows { "α and β are as the node was given them." } else { "" };
    let legend = format!("{whose}{windows}").trim_end().to_owned();
    let mut tree =
        SearchTree::of_game(&|_| Root { node: LogNode::shared(judged, root, agent), legend: legend.clone() });
    tree.is_countable = false;
    tree.log = Some(judged.clone());
    tree
}

impl LogNode {
    fn shared(judged: &Rc<JudgedLog>, place: Place, agent: Agent) -> Rc<dyn SearchNode> {
        Rc::new(LogNode { judged: judged.clone(), place, agent, children: OnceCell::new() })
    }

    fn children(&self) -> &[usize] {
        self.children.get_or_init(|| match self.place {
            Place::Above => self.judged.log.roots().collect(),
            Place::Call(call) => self.judged.log.children(call).collect(),
            Place::Skipped => Vec::new(),
        })
    }
}

impl SearchNode for LogNode {
    fn agent(&self) -> Agent {
        self.agent
    }

    fn child_count(&self) -> usize {
        self.children().len() + self.logged_call().map_or(0, |call| self.judged.facts(call).skipped as usize)
    }

    fn child(&self, index: usize) -> Rc<dyn SearchNode> {
        let children = self.children();
        match children.get(index) {
            Some(&call) => LogNode::shared(&self.judged, Place::Call(call), self.judged.facts(call).agent),
            // Its row is that of its searched neighbours.
            None => LogNode::shared(&self.judged, Place::Skipped, self.judged.facts(children[0]).agent),
        }
    }

    fn value(&self) -> Number {
        self.logged_call().map_or(Number::ZERO, |call| self.judged.value(call))
    }

    fn key(&self) -> Vec<u8> {
        self.logged_call().map_or_else(Vec::new, |call| call.to_le_bytes().to_vec())
    }

    fn name(&self) -> String {
        self.logged_call().map_or_else(String::new, |call| short_label(&self.judged.log, call))
    }

    fn shown_probability(&self, index: usize) -> Option<Number> {
        let call = *self.children().get(index)?;
        self.judged.log.calls()[call].probability.map(|share| Number::to_places(share, 3))
    }

    fn logged_call(&self) -> Option<usize> {
        if let Place::Call(call) = self.place { Some(call) } else { None }
    }
}
