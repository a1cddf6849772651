//! A tree to begin with for each kind of search.

use plytree_core::tree::numbers::NumberTree;
use plytree_teach::{ALPHA_BETA, Algorithm, DEEPENING, EXPECTIMINIMAX, MAX_N, MONTE_CARLO, Method, Problem};

use crate::scenes::Openable;

pub struct Example {
    pub name: &'static str,
    pub key: char,
    tree: &'static str,
    algorithm: &'static Algorithm,
}

pub static EXAMPLES: [Example; 5] = [
    Example { name: "Alpha-beta", key: '1', tree: "[[3,12,8],[2,4,6],[14,5,2]]", algorithm: &ALPHA_BETA },
    Example {
        name: "Chance",
        key: '2',
        tree: "[A:chance:[0.5:[2,4],0.5:[10,12]],B:chance:[0.9:[6,1],0.1:[12,9]]]",
        algorithm: &EXPECTIMINIMAX,
    },
    Example {
        name: "Three players",
        key: '3',
        tree: "[[[(1,2,6),(4,2,3)],[(6,1,2),(7,4,1)]],[[(5,1,1),(1,5,2)],[(7,7,1),(5,4,5)]]]",
        algorithm: &MAX_N,
    },
    Example {
        name: "Estimates",
        key: '4',
        tree: "[A=2:[=3:[2,3],=4:[1,5]],B=6:[=8:[7,9],=6:[6,8]]]",
        algorithm: &DEEPENING,
    },
    Example { name: "A trap for luck", key: '5', tree: "[A:[5,6],B:[9,9,9,9,9,0]]", algorithm: &MONTE_CARLO },
];

impl Example {
    pub fn opening(&self) -> Option<Openable> {
        let problem = Problem::of_tree(&NumberTree::parse(self.tree).ok()?).ok()?;
        let method = Method { algorithm: self.algorithm, ..problem.usual() };
        Some(Openable::tree(problem, method))
    }
}
