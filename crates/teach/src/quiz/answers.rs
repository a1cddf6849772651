//! What a student has written, by the way to each node, so that it outlasts any change of the search.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use plytree_core::error::quoted;
use plytree_core::tree::numbers::Number;

use super::form::written;

/// What there is to fill in at a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Blank {
    Value,
    Alpha,
    Beta,
    /// The edge into it is cut.
    Cut,
    /// It is the root's best move.
    Best,
}

impl Blank {
    const ALL: [Blank; 5] = [Blank::Value, Blank::Alpha, Blank::Beta, Blank::Cut, Blank::Best];
    /// In saves and links.
    fn letter(self) -> char {
        match self {
            Blank::Value => 'v',
            Blank::Alpha => 'a',
            Blank::Beta => 'b',
            Blank::Cut => 'x',
            Blank::Best => 'm',
        }
    }
}

#[derive(Debug, PartialEq)]
pub struct Sign {
    pub shown: &'static str,
    /// The first is how it is typed back.
    typed: &'static [&'static str],
    /// In saves and links.
    letter: char,
    /// `None` for one that a search never proves, as a bound may be met.
    pub claim: Option<Ordering>,
}

impl Sign {
    /// The rest of a text that begins with it.
    fn strip_from<'a>(&self, text: &'a str) -> Option<&'a str> {
        text.strip_prefix(self.shown).or_else(|| self.typed.iter().find_map(|spelling| text.strip_prefix(spelling)))
    }
}

static SIGNS: [Sign; 5] = [
    Sign { shown: "≤", typed: &["<=", "=<"], letter: 'l', claim: Some(Ordering::Less) },
    Sign { shown: "≥", typed: &[">=", "=>"], letter: 'g', claim: Some(Ordering::Greater) },
    Sign { shown: "=", typed: &["="], letter: 'q', claim: Some(Ordering::Equal) },
    Sign { shown: "<", typed: &["<"], letter: 'L', claim: None },
    Sign { shown: ">", typed: &[">"], letter: 'G', claim: None },
];

/// A cut and the best move are only marks, with no numbers.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answer {
    pub sign: Option<&'static Sign>,
    /// One, or one for each player.
    pub numbers: Vec<Number>,
}

impl Answer {
    pub fn read(text: &str, can_have_sign: bool, has_several: bool) -> Result<Answer, String> {
        let signed =
            if can_have_sign { SIGNS.iter().find_map(|sign| Some((sign, sign.strip_from(text)?))) } else { None };
        let sign = signed.map(|(sign, _)| sign);
        let rest = signed.map_or(text, |(_, rest)| rest);
        let numbers = if has_several { Number::read_several(rest)? } else { vec![Number::read(rest)?] };
        if numbers.is_empty() { Err(format!("{} has no number", quoted(text))) } else { Ok(Answer { sign, numbers }) }
    }

    fn plain_numbers(&self) -> String {
        self.numbers.iter().map(|number| number.plain()).collect::<Vec<String>>().join(",")
    }

    pub fn typed(&self) -> String {
        self.sign.map_or("", |sign| sign.typed[0]).to_owned() + &self.plain_numbers()
    }

    pub fn shown(&self) -> String {
        self.sign.map_or_else(String::new, |sign| format!("{} ", sign.shown)) + &written(&self.numbers)
    }
}

/// Where an answer is written.
struct Slot {
    /// The indices among children that lead to its node.
    path: Vec<usize>,
    blank: Blank,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answers {
    /// By the path to each node that has any.
    by_node: BTreeMap<Vec<usize>, BTreeMap<Blank, Answer>>,
}

impl Answers {
    /// More than any quiz has.
    const MOST: usize = 4000;

    pub fn is_empty(&self) -> bool {
        self.by_node.is_empty()
    }

    pub fn get(&self, path: &[usize], blank: Blank) -> Option<&Answer> {
        self.by_node.get(path)?.get(&blank)
    }

    pub(super) fn different_numbers(&self) -> usize {
        let answers = self.by_node.values().flat_map(BTreeMap::values);
        answers.flat_map(|answer| &answer.numbers).collect::<BTreeSet<&Number>>().len()
    }

    /// There is only one best move.
    pub fn set(&mut self, path: &[usize], blank: Blank, answer: Option<Answer>) {
        while blank == Blank::Best
            && let Some(chosen) = self.best_move().cloned()
        {
            self.put(&chosen, blank, None);
        }
        self.put(path, blank, answer);
    }

    fn put(&mut self, path: &[usize], blank: Blank, answer: Option<Answer>) {
        if let Some(answer) = answer {
            self.by_node.entry(path.to_vec()).or_default().insert(blank, answer);
        } else if let Some(blanks) = self.by_node.get_mut(path) {
            blanks.remove(&blank);
            if blanks.is_empty() {
                self.by_node.remove(path);
            }
        }
    }

    /// Takes in what was changed elsewhere since both were `common`. Where both changed a blank, its own answer stands.
    pub fn take_in(&mut self, common: &Answers, elsewhere: &Answers) {
        let paths: BTreeSet<&Vec<usize>> = common.by_node.keys().chain(elsewhere.by_node.keys()).collect();
        let has_own_best = self.best_move() != common.best_move();
        for path in paths {
            for blank in Blank::ALL {
                let before = common.get(path, blank);
                let theirs = elsewhere.get(path, blank);
                let is_own = if blank == Blank::Best { has_own_best } else { self.get(path, blank) != before };
                if theirs != before && !is_own {
                    self.put(path, blank, theirs.cloned());
                }
            }
        }
    }

    fn best_move(&self) -> Option<&Vec<usize>> {
        self.by_node.keys().find(|path| self.get(path, Blank::Best).is_some())
    }

    /// `2vl2_2a3_2.2x`: for each a node's places, the blank's letter, a sign's letter and the numbers.
    pub fn write(&self) -> String {
        let mut entries = Vec::new();
        for (path, blanks) in &self.by_node {
            let places: Vec<String> = path.iter().map(|index| (index + 1).to_string()).collect();
            for (blank, answer) in blanks {
                let letter = blank.letter();
                let sign = answer.sign.map_or_else(String::new, |sign| sign.letter.to_string());
                entries.push(format!("{}{letter}{sign}{}", places.join("."), answer.plain_numbers()));
            }
        }
        entries.join("_")
    }

    pub fn parse(text: &str) -> Result<Answers, String> {
        let mut answers = Answers::default();
        for (count, entry) in text.split_terminator('_').enumerate() {
            let Some((Slot { path, blank }, answer)) = parse_entry(entry).filter(|_| count < Answers::MOST) else {
                return Err(format!("{} is no answer", quoted(entry)));
            };
            answers.by_node.entry(path).or_default().entry(blank).or_insert(answer);
        }
        Ok(answers)
    }
}

fn parse_entry(entry: &str) -> Option<(Slot, Answer)> {
    let (places, rest) = entry.split_at(entry.find(char::is_alphabetic)?);
    let index = |place: &str| place.parse::<usize>().ok()?.checked_sub(1);
    let path = places.split_terminator('.').map(index).collect::<Option<Vec<usize>>>()?;
    let blank = Blank::ALL.into_iter().find(|blank| rest.starts_with(blank.letter()))?;
    let rest = &rest[1..];
    let sign = SIGNS.iter().find(|sign| rest.starts_with(sign.letter));
    let numbers = Number::read_several(if sign.is_some() { &rest[1..] } else { rest }).ok()?;
    let takes_numbers = !matches!(blank, Blank::Cut | Blank::Best);
    if numbers.is_empty() == takes_numbers {
        return None;
    }
    Some((Slot { path, blank }, Answer { sign, numbers }))
}
