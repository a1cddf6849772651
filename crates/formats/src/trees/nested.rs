//! A tree as one literal. A node is `PROBABILITY:LABEL->NAME=ESTIMATE:KIND:` and then a number, a tuple or [`Parts`].

use plytree_core::Cause;
use plytree_core::tree::numbers::{Attributes, Kind, Number, NumberTree};

use super::builder::{Builder, set_name};
use super::number::{self, is_number};
use super::parts::{Parts, has_head, is_leaf, is_object};
use super::probabilities::{self, UNMARKED_CHANCE, add_up};
use crate::literal::{Flaw, Literal};

#[derive(Clone, Copy, Default)]
struct Place {
    depth: usize,
    /// A list here may begin with its own name.
    may_have_head: bool,
    /// A dictionary's keys are in quotes whatever they mean, but elsewhere `"min"` is only a name.
    is_in_braces: bool,
    is_below_chance: bool,
}

pub(super) fn read(tree: Literal, builder: &mut Builder) -> Result<NumberTree, Flaw> {
    node(tree, Attributes::default(), Place { may_have_head: true, ..Place::default() }, builder)
}

/// Takes in the key of a pair, and returns what follows it.
fn take_key<'a>(
    pair: Literal<'a>,
    attributes: &mut Attributes,
    place: Place,
    builder: &mut Builder,
) -> Result<Literal<'a>, String> {
    let Some((key, mut rest)) = pair.pair() else { return Ok(pair) };
    let text = key
        .atom()
        .ok_or("only a name or a probability has a sign after it, and a name of several words is in quotes")?;
    let is_only_name = builder.has_only_names || (key.is_quoted() && !place.is_in_braces);
    if matches!(pair.sign(), Some("->" | "→")) {
        if !attributes.label.is_empty() {
            return Err("an edge has one label".to_owned());
        }
        attributes.label = text.into_owned();
        return Ok(rest);
    }
    // `B=0.5` is a name and an estimate.
    let words = text.split_once('=').filter(|(name, _)| !probabilities::is_name(name)).map_or(&*text, |(name, _)| name);
    let is_share = || is_number(&text) || (!key.is_quoted() && probabilities::is_meant_in(words));
    if place.is_below_chance && !is_only_name && attributes.probability.is_none() && is_share() {
        attributes.probability = Some(probabilities::read(&text)?);
        return Ok(rest);
    }
    let mut name = &*text;
    let mut estimate = None;
    if let Some((before, after)) = text.split_once('=').filter(|(_, after)| !is_only_name && is_number(after)) {
        name = before;
        estimate = Some(after);
    } else if let Some((number, after)) = rest.pair().filter(|(number, _)| pair.sign() == Some("=") && is_leaf(*number))
    {
        rest = after;
        estimate = Some(number.source());
    }
    if let Some(estimate) = estimate
        && attributes.estimate.replace(number::read(estimate)?).is_some()
    {
        return Err("a node has one estimate".to_owned());
    }
    // In `dice:min:[…]` the first word is only a name.
    let has_own_kind = rest.pair().is_some_and(|(next, _)| Kind::named(next.source()).is_some());
    if is_only_name || rest.atom().is_some() || (has_own_kind && Kind::named(name).is_none()) {
        set_name(attributes, name)?;
    } else {
        builder.heed_name(name, pair.span().start, attributes)?;
    }
    Ok(rest)
}

fn read_number(literal: Literal) -> Result<Number, Flaw> {
    number::read(&literal.text()).map_err(|cause| literal.flaw(cause))
}

fn is_tuple(literal: Literal) -> bool {
    literal.bracket() == Some('(') && literal.items().next().is_some() && literal.items().all(is_leaf)
}

/// Most nodes of a big tree are only a number.
fn bare_leaf(word: Literal, depth: usize, builder: &mut Builder) -> Result<NumberTree, Flaw> {
    builder.enter_bare(depth).map_err(|cause| word.flaw(cause))?;
    read_number(word).map(NumberTree::from)
}

fn leaf(literal: Literal, mut attributes: Attributes, depth: usize, builder: &mut Builder) -> Result<NumberTree, Flaw> {
    builder.enter(&attributes, literal.span().start, depth).map_err(|cause| literal.flaw(cause))?;
    let mut number = Number::ZERO;
    if builder.takes_tuples && is_tuple(literal) {
        attributes.values = literal.items().map(read_number).collect::<Result<_, _>>()?;
    } else {
        number = read_number(literal)?;
    }
    if attributes.estimate.is_some() {
        return Err(literal.flaw("only an inner node has an estimate"));
    }
    Ok(NumberTree::leaf(Attributes { kind: None, ..attributes }, number))
}

/// `attributes` are what stood before it.
fn node(
    mut literal: Literal,
    mut attributes: Attributes,
    mut place: Place,
    builder: &mut Builder,
) -> Result<NumberTree, Flaw> {
    // A dictionary with one key, and with none before it, is a node under its name.
    if literal.bracket() == Some('{') && literal.items().nth(1).is_none() && !is_object(literal) {
        literal = literal.items().find(|only| only.pair().is_some()).unwrap_or(literal);
        place.is_in_braces = true;
    }
    while literal.pair().is_some() {
        literal = take_key(literal, &mut attributes, place, builder).map_err(|cause| literal.flaw(cause))?;
    }
    let is_call = literal.call().is_some_and(|(called, _)| !number::is_number_type(called));
    if (literal.bracket().is_none() && !is_call) || (builder.takes_tuples && is_tuple(literal)) {
        return leaf(literal, attributes, place.depth, builder);
    }
    let parts = Parts::read(literal, place.may_have_head, &mut attributes, builder)?;
    if let Some(value) = parts.value {
        return leaf(value, attributes, place.depth, builder);
    }
    builder.enter(&attributes, literal.span().start, place.depth).map_err(|cause| literal.flaw(cause))?;
    let is_chance = attributes.kind == Some(Kind::Chance);
    let mut count = 0;
    let mut has_plain_list = false;
    for child in parts.children() {
        count += 1;
        has_plain_list = has_plain_list || (child.bracket().is_some() && !has_head(child) && !is_object(child));
    }
    let below = Place {
        depth: place.depth + 1,
        // Among plain lists, a word is more likely a mistyped number.
        may_have_head: is_call || !has_plain_list || has_head(literal),
        is_in_braces: parts.bracket() == Some('{'),
        is_below_chance: is_chance,
    };
    let side_of_pairs = match parts.probabilities {
        Some(list) if list.items().count() != count => {
            return Err(list.flaw("there should be one probability for each child"));
        }
        None if !builder.has_only_names && !builder.takes_tuples => {
            side_with_probabilities(&parts, below).map_err(|cause| Flaw { at: literal.span().start, cause })?
        }
        _ => None,
    };
    let mut listed = parts.probabilities.iter().flat_map(|list| list.items());
    let mut children = Vec::with_capacity(count);
    for mut child in parts.children() {
        let mut share = listed.next();
        if let Some(side) = side_of_pairs {
            share = side_of(child, side);
            child = side_of(child, 1 - side).unwrap_or(child);
        }
        if share.is_none() && child.is_word() {
            children.push(bare_leaf(child, below.depth, builder)?);
            continue;
        }
        let probability =
            share.map(|share| probabilities::read(&share.text()).map_err(|cause| share.flaw(cause))).transpose()?;
        children.push(node(child, Attributes { probability, ..Attributes::default() }, below, builder)?);
    }
    builder.branch(attributes, children).map_err(|cause| literal.flaw(cause))
}

/// One of the two items of a list, or of the two arguments of a call.
fn side_of(pair: Literal, side: usize) -> Option<Literal> {
    let mut items = pair.call().map_or(pair, |(_, arguments)| arguments).items();
    let sides = [items.next()?, items.next()?];
    items.next().is_none().then_some(sides[side])
}

/// Whether the numbers on one side of every child add up to 1.
fn side_adds_up(parts: &Parts, side: usize) -> bool {
    add_up(parts.children().map(|child| side_of(child, side).filter(|&item| is_leaf(item)).map_or("", Literal::source)))
}

/// `[[0.9, 10], [0.1, 0]]`, `[0.9, 10, 0.1, 0]`, `[10, 0, 0.9, 0.1]`, `[[10, 0], [0.9, 0.1]]` or `[10, 0, [0.9, 0.1]]`.
fn has_loose_probabilities(parts: &Parts) -> bool {
    let count = parts.children().count();
    let numbers = || parts.children().map(number_source);
    let half_adds_up = |half: usize| {
        add_up(numbers().skip(half).step_by(2)) || add_up(numbers().skip(half * count / 2).take(count / 2))
    };
    let is_list_of_them = |list: Literal| {
        let length = list.items().count();
        length > 1 && (count == 2 || length == count - 1) && add_up(list.items().map(number_source))
    };
    (0..2).any(|side| side_adds_up(parts, side) || (count.is_multiple_of(2) && half_adds_up(side)))
        || parts.children().any(is_list_of_them)
}

/// Of a number, which may be in brackets of its own.
fn number_source(literal: Literal<'_>) -> &str {
    let inside = literal.source().trim_matches(['(', ')']);
    if inside.contains([' ', ',', ':', '>']) { "" } else { inside }
}

/// For `chance:[(0.9, 4), (0.1, 5)]`. Refuses numbers that would be read as leaves, but may be something else.
fn side_with_probabilities(parts: &Parts, below: Place) -> Result<Option<usize>, Cause> {
    if !below.is_below_chance && parts.children().next().is_some_and(|first| first.bracket() != Some('(')) {
        return Ok(None);
    }
    let is_pair = |child: Literal| child.bracket() == Some('(') && !has_head(child) && side_of(child, 0).is_some();
    let are_pairs = parts.children().all(is_pair);
    let side = (0..2).find(|&side| are_pairs && side_adds_up(parts, side));
    if below.is_below_chance && are_pairs {
        // Those that do not add up are refused for their sum.
        return Ok(side.or(Some(0)));
    } else if below.is_below_chance && has_loose_probabilities(parts) {
        let cause = "some of these numbers could be probabilities; write chance:[0.9:10, 0.1:0], \
                     and if they are leaves, give each branch a probability in that way";
        return Err(Cause::Other(cause.to_owned()));
    } else if parts.bracket() == Some('(') {
        return Ok(None);
    } else if side.is_some() {
        return Err(Cause::Other(UNMARKED_CHANCE.to_owned()));
    }
    let width = parts.children().next().filter(|&first| is_tuple(first)).map_or(0, |first| first.items().count());
    if below.depth > 1 && width > 1 && parts.children().all(|child| is_tuple(child) && child.items().count() == width) {
        let before = "these tuples could be a value for each player; if they are nodes, use [ ], and otherwise choose ";
        return Err(Cause::WantsOption { before: before.to_owned(), name: "algorithm", value: super::MAX_N });
    }
    Ok(None)
}
