//! Puts a tree together for any dialect, and takes in the prose round it.

use std::ops::Range;

use plytree_core::error::quoted;
use plytree_core::tree::limits::check_size;
use plytree_core::tree::numbers::{Attributes, Kind, Number, NumberTree, check_name};

use super::probabilities::{self, UNMARKED_CHANCE};
use super::question::{self, Question};
use super::{offset, titles};
use crate::literal::Flaw;
use crate::notes::Notes;
use crate::prose::table::trees::{self as tree_words, Side, TreeWord};

pub(super) const INNER_VALUES: &str = "Passed over the values of inner nodes.";
pub(super) const FOUND_CHANCE: &str = "Read a node whose children have probabilities as a chance node.";
/// In bytes: the most that a kind, a call's name or a setting has.
pub(super) const LONGEST_PHRASE: usize = 200;

#[derive(Default)]
pub(super) struct Builder<'a> {
    pub text: &'a str,
    /// `max` and `chance` are names like any other, as in version 1 of links and saves.
    pub has_only_names: bool,
    /// Round brackets hold a value for each player.
    pub takes_tuples: bool,
    /// The list is a program's, so a flat one could be the leaves of a deeper tree.
    pub may_be_leaves: bool,
    pub nodes: usize,
    pub question: Question,
    pub notes: Notes,
}

/// The one kind of node that words name, as `MIN 2`, `ChanceNode` and `isMax: false` do.
pub(super) fn kind_in(words: &str) -> Option<Kind> {
    if words.len() > LONGEST_PHRASE {
        return None;
    }
    let mut found = None;
    for claim in tree_words::claims(words) {
        let kind = match (claim.meaning, Side::of(&claim)) {
            (TreeWord::Negation, _) => return None,
            (TreeWord::Chance | TreeWord::ChanceName, _) => Kind::Chance,
            (_, Some(Side::Max)) => Kind::Max,
            (_, Some(Side::Min)) => Kind::Min,
            _ => continue,
        };
        if found.replace(kind).is_some_and(|known| known != kind) {
            return None;
        }
    }
    found
}

pub(super) fn set_kind(attributes: &mut Attributes, kind: Kind) -> Result<(), String> {
    match attributes.kind.replace(kind) {
        Some(known) if known != kind => Err(format!("one node cannot be both {} and {}", known.word(), kind.word())),
        _ => Ok(()),
    }
}

pub(super) fn set_name(attributes: &mut Attributes, name: &str) -> Result<(), String> {
    if attributes.name.is_empty() {
        attributes.name = name.to_owned();
    } else if !name.is_empty() && name != attributes.name {
        return Err(format!("{} is a second name for one node", quoted(name)));
    }
    Ok(())
}

/// Whether a title is nothing but one phrase that has its effect, such as `MIN moves first`.
fn is_honoured(title: &str) -> bool {
    let words = title.trim_matches(|c: char| c.is_whitespace() || c.is_ascii_punctuation());
    let has_effect = |meaning| matches!(meaning, TreeWord::Root | TreeWord::Turn | TreeWord::RightToLeft);
    words.len() <= LONGEST_PHRASE
        && tree_words::claims(words).iter().any(|claim| has_effect(claim.meaning) && claim.span.len() == words.len())
}

/// The label of the edge into a node, or else its name.
fn edge_words(node: &NumberTree) -> &str {
    let Attributes { label, name, .. } = node.attributes();
    if label.is_empty() { name } else { label }
}

impl Builder<'_> {
    /// Words of the text that stand beside the tree, such as the name of its variable.
    pub fn heed(&mut self, words: &str) {
        self.question.heed(words, offset(self.text, words), false);
    }

    pub fn heed_title(&mut self, title: &str) -> Result<(), Flaw> {
        if titles::has_run_of_numbers(title) {
            let cause = format!("{} has numbers that are in no branch of the tree", quoted(title.trim()));
            return Err(Flaw::new(offset(self.text, title), cause));
        }
        self.heed(title);
        if !is_honoured(title) {
            self.notes.pass_over(title);
        }
        Ok(())
    }

    /// `tree` is where the tree stands in the text.
    pub fn heed_comments(&mut self, comments: &[&str], tree: Range<usize>) -> Result<(), Flaw> {
        // A comment is about the root if the tree has one line, or if nothing but the root's opening is before it.
        let source = &self.text[tree.clone()];
        let start = tree.start + source.find(|c: char| c == '\n' || c.is_ascii_digit()).unwrap_or(0);
        let end = self.text[tree.end..].find('\n').map_or(self.text.len(), |length| tree.end + length);
        let inside = if source.contains('\n') { start..end } else { 0..0 };
        for comment in comments {
            let at = offset(self.text, comment);
            if titles::is_like_a_branch(comment) {
                let cause = "this comment has the shape of a branch; remove it, or begin it with a word";
                return Err(Flaw::new(at, cause));
            }
            self.question.heed(comment, at, inside.contains(&at));
        }
        Ok(())
    }

    /// Words about an inner node, which may give its kind. Call it before [`Builder::enter`].
    pub fn heed_kind(&mut self, words: &str, at: usize, attributes: &mut Attributes) -> Result<(), String> {
        if self.has_only_names || words.len() < "max".len() {
            return Ok(());
        } else if let Some(kind) = Kind::named(words) {
            return set_kind(attributes, kind);
        }
        // The root's name may be the title too.
        if self.nodes == 0 || words.contains("xpecti") {
            self.question.heed(words, at, false);
        }
        let Some(kind) = kind_in(words) else { return Ok(()) };
        if kind == Kind::Chance
            && let Some(claim) = tree_words::claims(words).iter().find(|claim| claim.meaning == TreeWord::ChanceName)
        {
            self.notes.say(format!("Read {} as a chance node.", quoted(&words[claim.span.clone()])));
        }
        set_kind(attributes, kind)
    }

    /// The same for words that are its name too, unless they are just a kind's word.
    pub fn heed_name(&mut self, words: &str, at: usize, attributes: &mut Attributes) -> Result<(), String> {
        check_name(words)?;
        self.heed_kind(words, at, attributes)?;
        if Kind::named(words).is_some() && !self.has_only_names { Ok(()) } else { set_name(attributes, words) }
    }

    /// [`Builder::enter`], for a node with no attributes.
    pub fn enter_bare(&mut self, depth: usize) -> Result<(), String> {
        self.nodes += 1;
        check_size(depth, self.nodes)
    }

    /// Call it for each node before its children, so that a tree past the limits is refused early.
    pub fn enter(&mut self, attributes: &Attributes, at: usize, depth: usize) -> Result<(), String> {
        self.enter_bare(depth)?;
        check_name(&attributes.name)?;
        check_name(&attributes.label)?;
        match attributes.kind {
            _ if depth > 0 => {}
            _ if !attributes.label.is_empty() => return Err("the root has no edge into it to label".to_owned()),
            _ if attributes.probability.is_some() => return Err("the root has no probability".to_owned()),
            Some(Kind::Max) => self.question.add(question::root_is(Side::Max), "max", at),
            Some(Kind::Min) => self.question.add(question::root_is(Side::Min), "min", at),
            Some(Kind::Chance) | None => {}
        }
        Ok(())
    }

    pub fn branch(&mut self, mut attributes: Attributes, mut children: Vec<NumberTree>) -> Result<NumberTree, String> {
        if children.is_empty() {
            return Err("these brackets are empty; every branch must end in a number".to_owned());
        }
        let has_probabilities = children.iter().any(|child| child.attributes().probability.is_some());
        match attributes.kind {
            Some(Kind::Chance) if has_probabilities => {}
            Some(Kind::Chance) => take_words_for_probabilities(&mut children, probabilities::is_meant_in)?,
            Some(_) if has_probabilities => {
                return Err("only the children of a chance node have probabilities".to_owned());
            }
            None if has_probabilities => {
                self.notes.say(FOUND_CHANCE);
                attributes.kind = Some(Kind::Chance);
            }
            _ if !self.has_only_names && probabilities::sum_in(children.iter().map(edge_words)).is_some() => {
                return Err(UNMARKED_CHANCE.to_owned());
            }
            _ => {}
        }
        let given: Option<Vec<Number>> = children.iter().map(|child| child.attributes().probability).collect();
        let unrounded = given.and_then(|given| probabilities::unrounded(&given, &mut self.notes));
        for (child, share) in children.iter_mut().zip(unrounded.unwrap_or_default()) {
            child.change_attributes(&[], |attributes| attributes.probability = Some(share));
        }
        Ok(NumberTree::branch(attributes, children))
    }
}

/// For `chance:[0.9->10, 0.1->0]` and `chance:["heads 0.9":10, "tails 0.1":0]`. If one child's words are meant so, all are.
pub(super) fn take_words_for_probabilities(
    children: &mut [NumberTree],
    is_meant: fn(&str) -> bool,
) -> Result<(), String> {
    if !children.iter().map(edge_words).any(is_meant) {
        return Ok(());
    }
    for child in children {
        if edge_words(child).is_empty() {
            return Err("give all of a chance node's children a probability, or none".to_owned());
        }
        let (share, rest) = probabilities::read_among(edge_words(child))?;
        child.change_attributes(&[], |attributes| {
            attributes.probability = Some(share);
            if !attributes.label.is_empty() {
                attributes.label = rest;
            } else {
                attributes.name = if Kind::named(&rest).is_some() { String::new() } else { rest };
            }
        });
    }
    Ok(())
}
