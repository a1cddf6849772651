//! Puts a tree together for any dialect, and keeps track of what its nodes say about who moves.

use plytree_core::error::quoted;
use plytree_core::tree::limits::check_size;
use plytree_core::tree::numbers::{Attributes, Kind, Number, NumberTree, check_name};
use plytree_core::{Error, ErrorKind, Options};

use super::number;
use super::probabilities::{self, proper_share};
use super::statements::{self, Statement};
use crate::notes::Notes;
use crate::text::words;

pub(super) const UNMARKED_CHANCE: &str =
    "the children seem to have probabilities; if this is a chance node, write chance: before its list";
/// Probabilities may have been rounded.
const MOST_ROUNDING: f64 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Side {
    Max,
    Min,
}

impl Side {
    /// Of a word in lower case.
    pub fn named(word: &str) -> Option<Side> {
        let endings = ["", "imizer", "imiser", "imizing", "imising", "imize", "imise", "imizes", "node"];
        let side = [("max", Side::Max), ("min", Side::Min)].into_iter().find(|(stem, _)| word.starts_with(stem));
        side.filter(|(stem, _)| endings.contains(&&word[stem.len()..])).map(|(_, side)| side)
    }

    pub fn other(self) -> Side {
        if self == Side::Max { Side::Min } else { Side::Max }
    }

    pub fn kind(self) -> Kind {
        if self == Side::Max { Kind::Max } else { Kind::Min }
    }

    fn word(self) -> &'static str {
        if self == Side::Max { "MAX" } else { "MIN" }
    }
}

pub(super) fn names_chance(word: &str) -> bool {
    ["chance", "expect", "expectation", "expected", "exp", "avg", "average", "nature", "dice"].contains(&word)
        || word.starts_with("expecti")
        || word.starts_with("probab")
}

/// Whether the labels of a node's children all are, and add up to about 1.
pub(super) fn look_like_probabilities(mut labels: impl Iterator<Item = impl AsRef<str>>) -> bool {
    let sum = labels.try_fold(0.0, |sum, label| Some(sum + proper_share(label.as_ref())?.to_f64()));
    sum.is_some_and(|sum| (sum - 1.0).abs() <= MOST_ROUNDING)
}

/// The label of the edge into a node, or else its name.
fn edge_words(node: &NumberTree) -> &str {
    Some(node.attributes().label).filter(|label| !label.is_empty()).unwrap_or(node.name())
}

#[derive(Default)]
pub(super) struct Builder {
    /// Otherwise `max` and `chance` are names like any other.
    pub heeds_kinds: bool,
    /// Round brackets hold a value for each player.
    pub takes_tuples: bool,
    nodes: usize,
    /// Who must move at the root, by what has been said so far.
    root: Option<Side>,
    /// A title that speaks of chance.
    chance_title: Option<String>,
    /// A field that was passed over, and could hold probabilities.
    odds_field: Option<String>,
    /// Some chance node has no probabilities.
    has_equal_odds: bool,
    is_right_to_left: bool,
    pub notes: Notes,
}

impl Builder {
    pub fn new(heeds_kinds: bool, takes_tuples: bool) -> Builder {
        Builder { heeds_kinds, takes_tuples, ..Builder::default() }
    }

    /// Call it for each node before its children, so that a tree past the limits is refused early.
    pub fn enter(&mut self, attributes: &Attributes, depth: usize) -> Result<(), String> {
        self.nodes += 1;
        check_size(depth, self.nodes)?;
        check_name(&attributes.name).and_then(|()| check_name(&attributes.label))?;
        match attributes.kind {
            _ if depth == 0 && !attributes.label.is_empty() => Err("the root has no edge into it to label".to_owned()),
            _ if depth == 0 && attributes.probability.is_some() => Err("the root has no probability".to_owned()),
            Some(Kind::Max) if depth == 0 => self.heed_root(Side::Max),
            Some(Kind::Min) if depth == 0 => self.heed_root(Side::Min),
            _ => Ok(()),
        }
    }

    pub fn leaf(&mut self, attributes: Attributes, text: &str) -> Result<NumberTree, String> {
        if attributes.estimate.is_some() {
            return Err("only an inner node has an estimate".to_owned());
        }
        Ok(NumberTree::leaf(Attributes { kind: None, ..attributes }, number::read(text)?))
    }

    /// Heeds words about an inner node, such as its name. Returns whether they say who moves there.
    pub fn heed_kind(&mut self, text: &str, attributes: &mut Attributes) -> Result<bool, String> {
        if !self.heeds_kinds || text.len() < "max".len() {
            return Ok(false);
        }
        let words = words(text);
        let mut sides = words.iter().filter_map(|word| Side::named(word));
        let kind = match (sides.next(), sides.next()) {
            _ if words.iter().any(|word| names_chance(word)) => Kind::Chance,
            (Some(side), None) => side.kind(),
            _ => return Ok(false),
        };
        if kind == Kind::Chance && !words.iter().any(|word| word == kind.word()) {
            self.notes.say(format!("Read {} as a chance node.", quoted(text)));
        }
        match attributes.kind.replace(kind) {
            Some(known) if known != kind => {
                Err(format!("one node cannot be both {} and {}", known.word(), kind.word()))
            }
            _ => Ok(true),
        }
    }

    /// The same for words that are also its name, unless it has one or they are just a kind's word.
    pub fn heed_name(&mut self, text: &str, attributes: &mut Attributes) -> Result<bool, String> {
        let is_kind = self.heed_kind(text, attributes)?;
        if attributes.name.is_empty() && !(is_kind && Kind::named(text).is_some()) {
            attributes.name = text.to_owned();
        }
        Ok(is_kind)
    }

    fn heed_root(&mut self, side: Side) -> Result<(), String> {
        match self.root.replace(side) {
            Some(known) if known != side => Err("both MAX and MIN are said to move at the root".to_owned()),
            _ => Ok(()),
        }
    }

    pub fn branch(&mut self, mut attributes: Attributes, mut children: Vec<NumberTree>) -> Result<NumberTree, String> {
        if children.is_empty() {
            return Err("these brackets are empty; every branch must end in a number".to_owned());
        }
        let has_probabilities = children.iter().any(|child| child.attributes().probability.is_some());
        if has_probabilities && attributes.kind.is_none() {
            self.notes.say("Read a node whose children have probabilities as a chance node.");
            attributes.kind = Some(Kind::Chance);
        }
        if attributes.kind == Some(Kind::Chance) && !has_probabilities {
            self.take_words_for_probabilities(&mut children)?;
        } else if attributes.kind != Some(Kind::Chance) && self.heeds_kinds {
            if has_probabilities {
                return Err("only the children of a chance node have probabilities".to_owned());
            } else if look_like_probabilities(children.iter().map(edge_words)) {
                return Err(UNMARKED_CHANCE.to_owned());
            }
        }
        let given: Option<Vec<Number>> = children.iter().map(|child| child.attributes().probability).collect();
        let unrounded = given.and_then(|given| probabilities::unrounded(&given, &mut self.notes));
        for (child, share) in children.iter_mut().zip(unrounded.unwrap_or_default()) {
            child.change_attributes(&[], |attributes| attributes.probability = Some(share));
        }
        Ok(NumberTree::branch(attributes, children))
    }

    /// For `chance:[0.9->10, 0.1->0]` and `chance:["heads 0.9":10, "tails 0.1":0]`. The faces of a die stay labels.
    fn take_words_for_probabilities(&mut self, children: &mut [NumberTree]) -> Result<(), String> {
        let is_meant = |words: &str| {
            proper_share(words).is_some()
                || probabilities::looks_like_one(words)
                || probabilities::beside_name(words).is_some()
        };
        if !children.iter().map(edge_words).any(is_meant) {
            if let Some(words) = children.iter().map(edge_words).find(|words| probabilities::hides_one(words)) {
                return Err(format!("{} may be a probability; write it as 0.9, 9/10 or 90%", quoted(words)));
            }
            self.has_equal_odds = true;
            return Ok(());
        }
        for child in children {
            let words = edge_words(child);
            if words.is_empty() {
                return Err("give all of a chance node's children a probability, or none".to_owned());
            }
            let read = |words: &str| Number::read_share(probabilities::meant_in(words).unwrap_or(words));
            let (share, rest) = match (read(words), probabilities::beside_name(words)) {
                (Err(_), Some((share, rest))) => (read(&share)?, rest),
                (share, _) => (share?, String::new()),
            };
            self.notes.say("Read the numbers on a chance node's branches as probabilities.");
            child.change_attributes(&[], |attributes| {
                attributes.probability = Some(share);
                *if attributes.label.is_empty() { &mut attributes.name } else { &mut attributes.label } = rest;
            });
        }
        Ok(())
    }

    /// One that means nothing here, unless it holds the odds of a chance node.
    pub fn pass_over_field(&mut self, name: &str, value: &str) {
        let is_named_so = ["weight", "odds", "chance", "likel"].iter().any(|word| name.to_lowercase().contains(word));
        if is_named_so || probabilities::beside_name(&value.replace(',', " ")).is_some() {
            self.odds_field.get_or_insert_with(|| quoted(name));
        }
        self.notes.say(format!("Passed over the field {}.", quoted(name)));
    }

    /// A title, or a variable beside the tree: it is heeded, refused or reported.
    pub fn heed_margin(&mut self, text: &str) -> Result<(), String> {
        let is_comment = text.trim_start().starts_with(['#', '/']);
        let statement = statements::read(text).filter(|_| self.heeds_kinds);
        self.is_right_to_left |= self.heeds_kinds && statements::is_right_to_left(text);
        match statement {
            Some(Statement::Root(side)) => return self.heed_root(side),
            Some(Statement::Chance) if !is_comment => {
                self.chance_title = Some(quoted(text.trim()));
                self.notes.pass_over(text);
            }
            Some(Statement::Unclear) if !is_comment => {
                let title = quoted(text.trim());
                return Err(format!(
                    "{title} may say who moves first; write MIN: or MAX: before the tree, and begin a title with #"
                ));
            }
            None if is_comment || text.trim_start().starts_with("```") => {}
            _ => self.notes.pass_over(text),
        }
        Ok(())
    }

    /// The search's options, with what the text says of them.
    pub fn finish(mut self, tree: &NumberTree, mut options: Options) -> Result<(Options, Notes), Error> {
        if !tree.validate()?.has_chance
            && let Some(title) = &self.chance_title
        {
            return Err(Error::position(format!(
                "{title} speaks of chance, but the tree has no chance node; write chance: before each, or begin a title with #"
            )));
        }
        if let Some(field) = self.odds_field.as_ref().filter(|_| self.has_equal_odds) {
            return Err(Error::position(format!(
                "the field {field} may hold a chance node's odds; give each of its children a \"probability\""
            )));
        }
        let unmarked_root = tree.attributes().kind.is_none() && self.root.is_none() && options.get("root").is_none();
        if unmarked_root && tree.children().iter().any(|child| child.attributes().kind == Some(Kind::Max)) {
            self.notes.say("MAX moves at the root, and again below it. If MIN begins, write min: before the tree.");
        }
        if self.is_right_to_left {
            self.notes.say("Searching from right to left, as the text says.");
            options = options.merge("order", "right-to-left")?;
        }
        let Some(root) = self.root else { return Ok((options, self.notes)) };
        let word = root.word();
        let value = root.word().to_lowercase();
        match options.get("root") {
            Some(given) if given.eq_ignore_ascii_case(&value) => {}
            Some(given) => {
                let before = format!("the tree has {word} at its root, but ");
                return Err(Error::about_option(
                    ErrorKind::Position,
                    before,
                    "root",
                    format!(" says {}", quoted(given)),
                ));
            }
            None if root == Side::Max => options = options.with("root", value),
            None => {
                self.notes.say("MIN moves at the root, as the text says.");
                options = options.with("root", value);
            }
        }
        Ok((options, self.notes))
    }
}
