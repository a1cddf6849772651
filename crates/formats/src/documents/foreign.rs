//! What SGF and psq share: the rule of a record that states none, a forbidden move, and the words that stand round it.

use plytree_core::error::quoted;
use plytree_core::words::plural;
use plytree_core::{Error, Game, Notation, Options, Outcome, Player};
use plytree_games::Gomoku;
use plytree_games::mnk::{Cell, Grid};

use super::gomoku_rules::Rule;
use crate::record::{Annotation, Location, Save};
use crate::text::is_empty_row;

const SIDES: [[&str; 2]; 2] = [["black", "x"], ["white", "o"]];

/// Another program's record, as far as it was understood.
#[derive(Clone, Debug)]
pub struct Foreign {
    pub save: Save,
    /// For the user, in whole sentences.
    pub notes: Vec<String>,
    pub(super) game: Gomoku,
    pub(super) rule: Rule,
    /// The first position, and the last of the main line.
    pub(super) ends: [Grid; 2],
    /// The words round the record name the rule that it was read by.
    is_rule_remarked: bool,
    /// Each line that a forbidden move cuts short: where, and why.
    fouls: Vec<(Location, String)>,
    pub(super) dropped: Dropped,
}

/// What is passed over where lines of play are cut short.
#[derive(Clone, Debug, Default)]
pub(super) struct Dropped {
    /// Each ends a variation.
    pub passes: usize,
    /// After a forbidden move or a pass.
    pub later_moves: usize,
    /// On all of these moves.
    pub comments: usize,
}

impl Dropped {
    fn sentences(&self) -> Vec<String> {
        let passes = (self.passes > 0)
            .then(|| format!("Ended {} before a pass, which Gomoku does not have.", plural(self.passes, "variation")));
        let counts = [(self.later_moves, "later move"), (self.comments, "comment")];
        let lost: Vec<String> =
            counts.iter().filter(|(count, _)| *count > 0).map(|(count, noun)| plural(count, noun)).collect();
        passes.into_iter().chain((!lost.is_empty()).then(|| format!("Passed over {}.", lost.join(" and ")))).collect()
    }
}

impl Foreign {
    /// With no moves yet.
    pub(super) fn new(game: Gomoku, rule: Rule, start: Grid) -> Foreign {
        let save = Save::without_moves(game.name(), game.options(), game.write_position(&start));
        let ends = [start.clone(), start];
        Foreign {
            save,
            notes: Vec::new(),
            game,
            rule,
            ends,
            is_rule_remarked: false,
            fouls: Vec::new(),
            dropped: Dropped::default(),
        }
    }

    /// Notes a forbidden move after `place`, and is true for one. A game that was lost by it ends there.
    pub(super) fn ends_by_foul(&mut self, grid: &Grid, place: Location, cell: Cell) -> bool {
        let rules = self.game.rules();
        let is_due =
            rules.outcome(grid) != Some(Outcome::Win(rules.to_move(grid).other())) && rules.is_empty(grid, cell);
        let Some(foul) = rules.foul_of(grid, rules.to_move(grid), cell).filter(|_| is_due) else { return false };
        self.fouls
            .push((place, format!("X's move {}, {cell}, is forbidden: it makes {}.", place.ply + 1, foul.name())));
        true
    }

    /// Says it in a note, and for later in a comment on the position.
    fn tell_of_fouls(&mut self) {
        let Some((_, first)) = self.fouls.first() else { return };
        let others = match self.fouls.len() - 1 {
            0 => String::new(),
            1 => ", and so does 1 more".to_owned(),
            more => format!(", and so do {more} more"),
        };
        self.notes.insert(0, format!("{first} That line of play ends before it{others}."));
        for (place, why) in std::mem::take(&mut self.fouls) {
            let mut annotation = Annotation::default();
            annotation.add(Annotation::COMMENT, &why);
            self.save.annotate(place, annotation);
        }
    }

    /// `read` takes the flags. Where nothing states the rule, the moves may show it, or else the `preferred` one holds.
    pub(super) fn settle(
        format: &str,
        flags: &Options,
        preferred: Rule,
        read: impl Fn(&Options) -> Result<Foreign, Error>,
    ) -> Result<Foreign, Error> {
        let is_flagged = Rule::among(flags).is_stated();
        let under = |rule: Rule| {
            let other = (!is_flagged && matches!(rule, Rule::Exact | Rule::Renju))
                .then(|| read(&rule.added_to(flags.clone())))?;
            other.ok().filter(|other| other.rule == Rule::Unstated)
        };
        let outcome = |foreign: &Foreign| foreign.game.outcome(&foreign.ends[1]);
        let (mut foreign, why) = match read(flags) {
            Ok(usual) if is_flagged || usual.rule.is_stated() => (usual, ""),
            Ok(usual) => {
                match under(preferred).filter(|other| other.fouls.is_empty() && outcome(other) == outcome(&usual)) {
                    Some(other) => (other, " The record states no rule, so that of the last game holds."),
                    None => (usual, " The record states no rule."),
                }
            }
            Err(_) if let Some(renju) = under(Rule::Renju).filter(|renju| renju.is_rule_remarked) => (renju, ""),
            Err(error) => (under(Rule::Exact).ok_or(error)?, " The record states no rule, and only this one fits."),
        };
        let rules = foreign.game.rules();
        let game = match Rule::of(&rules) {
            Rule::Renju => "Renju".to_owned(),
            Rule::Exact => format!("Gomoku, won by exactly {} in a row", rules.line()),
            _ => format!("Gomoku, won by {} or more in a row", rules.line()),
        };
        foreign.notes.splice(0..0, foreign.dropped.sentences());
        foreign.tell_of_fouls();
        foreign.notes.insert(0, format!("Read as {format} of {game}.{why}"));
        foreign.save.check_counts().map(|()| foreign)
    }

    /// Takes the lines that are no part of the record. One that gives another rule or turn is refused.
    pub(super) fn pass_over<'a>(&mut self, lines: impl Iterator<Item = &'a str>) -> Result<(), Error> {
        let (mut first, mut count) = (None, 0);
        for line in lines.map(str::trim).filter(|line| !is_empty_row(line) && !line.starts_with("```")) {
            self.check_remark(line).map_err(|error| error.in_file(quoted(line)))?;
            (first, count) = (first.or(Some(line)), count + 1);
        }
        let more = if count > 1 { format!(" and {}", plural(count - 1, "more line")) } else { String::new() };
        self.notes.extend(first.map(|line| format!("Passed over {}{more}.", quoted(line))));
        Ok(())
    }

    fn check_remark(&mut self, line: &str) -> Result<(), Error> {
        let line = line.to_lowercase();
        // A full stop inside a word makes it the name of a site or a file.
        let words = line.split(|c: char| !c.is_alphanumeric() && c != '.').map(|word| word.trim_matches('.'));
        let words: Vec<&str> = words.filter(|word| !word.is_empty() && !word.contains('.')).collect();
        let is_about_rules = matches!(words[..], [_] | [_, "gomoku"])
            || words.iter().any(|word| word.starts_with("rule") || ["five", "5"].contains(word));
        let is_everyday = |word: &str| ["standard", "free", "exact"].iter().any(|start| word.contains(start));
        for word in words.iter().filter(|word| is_about_rules || **word == "freestyle" || !is_everyday(word)) {
            let is_number = word.parse::<u32>().is_ok();
            let rule = if is_number && !words[0].starts_with("rule") { Rule::Unstated } else { Rule::named(word)? };
            if rule.is_stated() && rule != Rule::of(&self.game.rules()) {
                return Err(Error::file("the record or a flag gives another rule"));
            }
            self.is_rule_remarked |= rule.is_stated();
        }
        let side = |word: &str| Player::BOTH.into_iter().find(|player| SIDES[player.index()].contains(&word));
        let mover = words.windows(3).find_map(|phrase| match phrase {
            [name, "to", "move" | "play"] | [name, "s", "turn" | "move"] | ["to", "move" | "play", name] => side(name),
            _ => None,
        });
        match mover {
            Some(mover) if self.ends.iter().all(|grid| self.game.to_move(grid) != mover) => {
                Err(Error::file("in the record it is the other side's turn"))
            }
            _ => Ok(()),
        }
    }
}
