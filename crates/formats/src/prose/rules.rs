//! Words that state a rule. One that is not in force is refused, because the answer would be to another question.

use std::ops::Range;

use plytree_core::error::quoted;
use plytree_core::{Error, ErrorKind, Options, Setup};
use plytree_games::grid::GridRules;
use plytree_games::grid::rules::{EXACT, LINE, RENJU, SIZE};
use plytree_games::nim::rules::{MISERE, TAKE, Takes};
use plytree_games::{Gomoku, Nim};

use super::table::games::{DENIALS, OF_OTHER_SIDES, OF_RULES, Rule};
use super::{Claim, turn, words};
use crate::positions::grid_rules;

const LONGEST_WHOLE: usize = 30;
/// In bytes, between a remark and the count that it is about.
const WIDEST_GAP: usize = 7;

/// What one piece of prose says about the rules, and about how its position is written.
pub(crate) struct Stated<'a> {
    text: &'a str,
    claims: Vec<Claim<Rule>>,
}

enum Advice<'a> {
    Write(&'a str),
    LeaveOut(&'a str),
    /// No option would help.
    Unplayable,
}

impl<'a> Stated<'a> {
    pub fn in_text(text: &'a str) -> Stated<'a> {
        let mut claims = OF_RULES.claims(text);
        // `The answer: take 2` is a move, and `Take 1 to 3, and find the answer` a rule.
        claims.dedup_by(|claim, before| {
            let is_count = matches!(claim.meaning, Rule::Take | Rule::Line) && claim.numbers.len() == 1;
            is_count && before.meaning == Rule::Remark && claim.span.start - before.span.end <= WIDEST_GAP
        });
        Stated { text, claims }
    }

    /// Where its phrases with numbers are.
    pub fn spans(&self) -> impl Iterator<Item = Range<usize>> {
        let has_digits = |span: &Range<usize>| self.text[span.clone()].contains(char::is_numeric);
        self.claims.iter().map(|claim| claim.span.clone()).filter(has_digits)
    }

    /// Whether it says anything that could matter.
    pub fn has_claims(&self) -> bool {
        self.claims.iter().any(|claim| claim.meaning != Rule::Remark) || self.renames_sides()
    }

    pub fn is_remark(&self) -> bool {
        self.has(Rule::Remark)
    }

    pub fn counts_from_zero(&self) -> bool {
        let has_zero = || words(self.text).iter().any(|word| ["0", "zero"].contains(&word.text.as_str()));
        self.has(Rule::FromZero) || ((self.has(Rule::Column) || self.has(Rule::Side)) && has_zero())
    }

    pub fn counts_from_one(&self) -> bool {
        self.has(Rule::FromOne) && !self.is_denied()
    }

    pub fn speaks_of_actions(&self) -> bool {
        self.has(Rule::Actions)
    }

    pub fn speaks_of_nim(&self) -> bool {
        [Rule::Piles, Rule::Misere, Rule::NormalPlay, Rule::Take, Rule::TakeAny].into_iter().any(|rule| self.has(rule))
    }

    pub fn turns_grid(&self) -> bool {
        self.has(Rule::Orientation)
    }

    pub fn renames_moves(&self) -> bool {
        self.has(Rule::OtherNames)
    }

    /// In `1 = X, 2 = O` the X and the 2 are no pair.
    pub fn renames_sides(&self) -> bool {
        let mut clauses = self.text.split([',', ';']).flat_map(|part| part.split(" and "));
        clauses.any(|clause| !OF_OTHER_SIDES.claims(clause).is_empty() && !turn::names_side(clause))
    }

    /// `game` is the game's name, and `switches` its [`Setup::SWITCHES`].
    pub fn check(&self, game: &str, switches: &[&str], options: &Options) -> Result<(), Error> {
        let advice = match grid_rules(game, options) {
            Some(rules) => self.claims.iter().find_map(|claim| self.unmet_in_grid(claim, game, rules, options)),
            None if game == Nim::NAME => self.unmet_in_nim(options),
            None => {
                let is_unmet = |name: &&str| self.text.to_lowercase().contains(name) && options.get(name).is_none();
                let is_reversed = self.has(Rule::Misere) && !self.is_denied();
                switches.iter().copied().find(is_unmet).map(Advice::Write).or(is_reversed.then_some(Advice::Unplayable))
            }
        };
        let Some(advice) = advice else { return Ok(()) };
        // A long text is quoted from where it begins to matter.
        let start = self.claims.first().filter(|_| self.text.len() > LONGEST_WHOLE).map_or(0, |claim| claim.span.start);
        let doubt = format!("{} speaks of a rule that is not in force", quoted(self.text[start..].trim()));
        let about = |verb: &str, rule: &str| {
            Error::about_option(
                ErrorKind::Position,
                format!("{doubt}; {verb} "),
                rule,
                " for the rule, or take those words out",
            )
        };
        match advice {
            Advice::Write(rule) => Err(about("write", rule)),
            Advice::LeaveOut(rule) => Err(about("leave out", rule)),
            Advice::Unplayable => Err(Error::position(format!(
                "{doubt}; plytree does not play by that rule in {game}, so take those words out"
            ))),
        }
    }

    fn has(&self, rule: Rule) -> bool {
        self.claims.iter().any(|claim| claim.meaning == rule)
    }

    fn is_denied(&self) -> bool {
        words(self.text).iter().any(|word| DENIALS.contains(&word.text.as_str()))
    }

    fn unmet_in_nim(&self, options: &Options) -> Option<Advice<'static>> {
        let is_stuck = self.has(Rule::Stuck);
        let is_of_ending = is_stuck || self.has(Rule::Last);
        let is_misere = if self.has(Rule::AvoidLast) {
            Some(true)
        } else if self.has(Rule::Misere) {
            Some(!self.is_denied())
        } else if is_of_ending && (self.has(Rule::Loses) || self.has(Rule::Wins)) {
            // Whoever cannot move has not taken the last stone.
            Some((self.has(Rule::Loses) != is_stuck) != (!is_stuck && self.is_denied()))
        } else {
            self.has(Rule::NormalPlay).then(|| self.is_denied())
        };
        let takes = TAKE.read(options).unwrap_or_default();
        let unmet_take = |claim: &Claim<Rule>| match (claim.meaning, &takes) {
            (Rule::OtherGame, _) => Some(Advice::Unplayable),
            (Rule::Take | Rule::K, Some(Takes::OneOf(counts))) => {
                let most = counts.last().map(|&most| usize::from(most));
                (most.as_ref() != claim.numbers.last()).then_some(Advice::Write(TAKE.name()))
            }
            // With no piles yet, the usual counts are not known.
            (Rule::TakeAny, Some(Takes::Any)) | (_, None) => None,
            (Rule::Take | Rule::K | Rule::TakeAny, _) => Some(Advice::Write(TAKE.name())),
            _ => None,
        };
        let unmet_ending = is_misere.and_then(|wanted| unmet_switch(MISERE.name(), wanted, options));
        unmet_ending.or_else(|| self.claims.iter().find_map(unmet_take))
    }

    fn unmet_in_grid(
        &self,
        claim: &Claim<Rule>,
        game: &str,
        rules: GridRules,
        options: &Options,
    ) -> Option<Advice<'static>> {
        let sides = [rules.columns, rules.rows].map(usize::from);
        let is_gomoku = game == Gomoku::NAME;
        let is_renju = RENJU.is_on(options) == Ok(true);
        match (claim.meaning, &claim.numbers[..]) {
            (Rule::Misere, _) => (!self.is_denied()).then_some(Advice::Unplayable),
            (Rule::Fouls, _) if is_gomoku => unmet_switch(RENJU.name(), true, options),
            (Rule::Renju, _) if is_gomoku => unmet_switch(RENJU.name(), !self.is_denied(), options),
            (Rule::Renju | Rule::OtherGame, _) => Some(Advice::Unplayable),
            (Rule::Size, &[one, other]) if one + other > 4 && sides != [one, other] && sides != [other, one] => {
                Some(Advice::Write(SIZE.name()))
            }
            (Rule::Side, &[.., side]) if side > 0 && !sides.contains(&side) && side != sides[0] * sides[1] => {
                Some(Advice::Write(SIZE.name()))
            }
            (Rule::Line | Rule::K, &[line]) if line != usize::from(rules.line) => Some(Advice::Write(LINE.name())),
            // No line on a small board is longer than it need be, so only Gomoku cares.
            (Rule::Exact, _) if is_gomoku && !is_renju && !self.has(Rule::Freestyle) => {
                unmet_switch(EXACT.name(), !self.text.to_lowercase().contains("false"), options)
            }
            (Rule::Freestyle, _) if is_gomoku && !self.has(Rule::Exact) => {
                [RENJU.name(), EXACT.name()].into_iter().find_map(|name| unmet_switch(name, false, options))
            }
            _ => None,
        }
    }
}

fn unmet_switch(name: &'static str, is_wanted: bool, options: &Options) -> Option<Advice<'static>> {
    let is_on = options.switch(name) == Ok(true);
    (is_on != is_wanted).then_some(if is_wanted { Advice::Write(name) } else { Advice::LeaveOut(name) })
}
