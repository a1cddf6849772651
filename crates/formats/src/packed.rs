//! A class's tree in a character for each number, so that its link stays short enough for a mail merge.
//!
//! `3x3-f14…` is the depth, the branching, and the numbers in the order in which the tree is written. Before the dash,
//! `c` puts chance nodes with tenths on every second level, `e` an estimate on each inner node below the root, and `p`
//! three values on each leaf.

/// From 0 to 61.
const DIGITS: &str = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const PLAYERS: usize = 3;
const MOST_BRANCHING: usize = 20;
const DEEPEST: usize = 10;

struct Unpacker<'a> {
    depth: usize,
    branching: usize,
    has_chance: bool,
    has_estimates: bool,
    has_players: bool,
    digits: std::str::Chars<'a>,
}

impl Unpacker<'_> {
    fn number(&mut self) -> Option<String> {
        DIGITS.find(self.digits.next()?).map(|number| number.to_string())
    }

    fn node(&mut self, ply: usize) -> Option<String> {
        if ply == self.depth && self.has_players {
            let values: Vec<String> = (0..PLAYERS).map(|_| self.number()).collect::<Option<_>>()?;
            return Some(format!("({})", values.join(",")));
        } else if ply == self.depth {
            return self.number();
        }
        let estimate = if self.has_estimates && ply > 0 { format!("={}:", self.number()?) } else { String::new() };
        let is_chance = self.has_chance && ply % 2 == 1;
        let mut children = Vec::new();
        for _ in 0..self.branching {
            let probability = if is_chance { format!("0.{}:", self.number()?) } else { String::new() };
            children.push(probability + &self.node(ply + 1)?);
        }
        Some(format!("{estimate}{}[{}]", if is_chance { "chance:" } else { "" }, children.join(",")))
    }
}

/// The tree in the strict notation, unless this is no packed one.
pub(super) fn unpack(packed: &str) -> Option<String> {
    let (head, digits) = packed.split_once('-')?;
    let size = head.trim_end_matches(['c', 'e', 'p']);
    let (depth, branching) = size.split_once('x')?;
    let mut unpacker = Unpacker {
        depth: depth.parse().ok().filter(|depth| (1..=DEEPEST).contains(depth))?,
        branching: branching.parse().ok().filter(|branching| (2..=MOST_BRANCHING).contains(branching))?,
        has_chance: head.contains('c'),
        has_estimates: head.contains('e'),
        has_players: head.contains('p'),
        digits: digits.chars(),
    };
    unpacker.node(0).filter(|_| unpacker.digits.next().is_none())
}

/// `None` for a tree of another shape, or with other numbers.
pub(super) fn pack(tree: &str) -> Option<String> {
    let numbers = tree.split(|c: char| !c.is_ascii_digit() && c != '.').filter(|number| !number.is_empty());
    let digit = |number: &str| DIGITS.chars().nth(number.trim_start_matches("0.").parse().ok()?);
    let digits: String = numbers.map(digit).collect::<Option<_>>()?;
    let depth = tree.split(']').next()?.matches('[').count();
    let mut kinds = String::new();
    for (letter, sign) in [('c', "chance"), ('e', "="), ('p', "(")] {
        if tree.contains(sign) {
            kinds.push(letter);
        }
    }
    let mut tries = (2..=MOST_BRANCHING).map(|branching| format!("{depth}x{branching}{kinds}-{digits}"));
    tries.find(|packed| unpack(packed).as_deref() == Some(tree))
}

#[test]
fn a_tree_is_packed_only_if_it_comes_back() {
    for (tree, packed) in [
        ("[[3,12],[0,61]]", Some("2x2-3c0Z")),
        ("[chance:[0.1:3,0.9:4],chance:[0.5:5,0.5:6]]", Some("2x2c-13945556")),
        ("[=7:[1,2],=8:[3,4]]", Some("2x2e-712834")),
        ("[(1,2,3),(4,5,6)]", Some("1x2p-123456")),
        ("[[3,12],[0,62]]", None),
        ("[[3,-1],[0,1]]", None),
        ("[[3,0.5],[0,1]]", None),
        ("[[3,1],4]", None),
    ] {
        assert_eq!(pack(tree).as_deref(), packed, "{tree}");
    }
    assert_eq!(["2x2-3c0", "2x2-3c0Z1", "2x2-3c0!", "9x0-"].map(unpack), [None, None, None, None]);
}
