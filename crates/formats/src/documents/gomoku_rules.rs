//! The rules of another program's record of Gomoku.

use plytree_core::notation::Rule;
use plytree_core::{Error, Options, Setup};
use plytree_games::grid::rules::{EXACT, RENJU};
use plytree_games::{Gomoku, Mnk};

/// Renju goes by the names of its opening rules too.
const RENJU_NAMES: &[&str] =
    &["renju", "rif", "yamaguchi", "soosyrv", "taraguchi", "tarannikov", "sakata", "連珠", "连珠", "有禁", "рэндзю"];
const OTHER_GAMES: &[&str] = &["caro", "omok", "pente", "ninuki", "connect6", "continuous", "misere"];
const GO_NAMES: &[&str] = &["japanese", "chinese", "korean", "aga", "nz", "goe", "ing", "tromp"];
const EXACT_NAMES: &[&str] = &["standard", "exact", "exactly"];
const FREESTYLE_NAMES: &[&str] = &["freestyle", "free", "fastgame", "无禁", "無禁", "自由"];
/// These say only that it is Gomoku, or how the first moves were chosen.
const NO_MATTER: &[&str] = &["gomoku", "five", "swap", "pro", "long", "longpro", "line", "rule", "rules", "default"];

/// What a record says of how a game is won.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum WinRule {
    #[default]
    Unstated,
    Unknown,
    /// Five or more in a row.
    Freestyle,
    Exact,
    Renju,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}

/// A short name must be a word of its own. A long one may be run together with others, as in `basicRuleRENJU`.
fn names(text: &str, known: &[&str]) -> bool {
    known.iter().any(|name| if name.len() > 4 { text.contains(name) } else { words(text).any(|word| word == *name) })
}

pub(super) fn is_of_go(rule: &str) -> bool {
    names(&rule.to_lowercase(), GO_NAMES)
}

fn unsupported(what: &str) -> Error {
    Error::file(format!("{what} not supported"))
}

impl WinRule {
    /// By its name, or by its number in Gomocup's protocol. Refuses those that plytree does not play.
    pub fn named(text: &str) -> Result<WinRule, Error> {
        let text = text.trim().to_lowercase();
        if let Ok(number) = text.parse() {
            return WinRule::numbered(number);
        }
        if let Some(game) = OTHER_GAMES.iter().find(|game| names(&text, &[game])) {
            return Err(unsupported(&format!("the rules of {game} are")));
        }
        let is_exact = names(&text, EXACT_NAMES);
        let is_freestyle = names(&text, FREESTYLE_NAMES);
        Ok(if names(&text, RENJU_NAMES) {
            WinRule::Renju
        } else if is_exact && is_freestyle {
            WinRule::Unknown
        } else if is_exact {
            WinRule::Exact
        } else if is_freestyle {
            WinRule::Freestyle
        } else if words(&text).all(|word| NO_MATTER.contains(&word)) {
            WinRule::Unstated
        } else {
            WinRule::Unknown
        })
    }

    fn numbered(number: u32) -> Result<WinRule, Error> {
        match number {
            0 => Ok(WinRule::Freestyle),
            1 => Ok(WinRule::Exact),
            2 => Err(unsupported("2, which is Renju to some programs and the continuous game to others, is")),
            3 | 6 | 7 => Err(unsupported("the continuous game is")),
            4 | 5 => Ok(WinRule::Renju),
            8..16 => Err(unsupported("the rules of caro are")),
            _ => Ok(WinRule::Unknown),
        }
    }

    pub fn is_stated(self) -> bool {
        matches!(self, WinRule::Freestyle | WinRule::Exact | WinRule::Renju)
    }

    pub fn of(rules: &Mnk) -> WinRule {
        let is_it = |rule: &WinRule| rule.switch().map(|switch| switch.name()) == rules.switch();
        [WinRule::Exact, WinRule::Renju].into_iter().find(is_it).unwrap_or(WinRule::Freestyle)
    }

    /// What options or flags say, even by turning a switch off.
    pub fn among(options: &Options) -> WinRule {
        if RENJU.is_on(options) == Ok(true) {
            WinRule::Renju
        } else if EXACT.is_on(options) == Ok(true) {
            WinRule::Exact
        } else if EXACT.is_given(options) {
            WinRule::Freestyle
        } else {
            WinRule::Unstated
        }
    }

    fn switch(self) -> Option<Rule<bool>> {
        match self {
            WinRule::Exact => Some(EXACT),
            WinRule::Renju => Some(RENJU),
            _ => None,
        }
    }

    /// Whether it is on only by a switch.
    pub fn has_switch(self) -> bool {
        self.switch().is_some()
    }

    pub fn added_to(self, options: Options) -> Options {
        match self.switch() {
            Some(switch) => switch.set(options, &true),
            None => options,
        }
    }
}

/// The rules that a file states, and those that flags add to it.
pub(super) fn read(stated: Options, rule: WinRule, flags: &Options) -> Result<Gomoku, Error> {
    let stated = rule.added_to(stated);
    if flags.iter().next().is_none() {
        return Gomoku::from_options(&stated).map_err(|error| error.in_file("the record's rules"));
    }
    let has_own_rules = || Error::rules(format!("the file has its own rules: {stated}"));
    let flagged = WinRule::among(flags);
    if rule.has_switch() && flagged.has_switch() && rule != flagged {
        return Err(has_own_rules());
    }
    // A flag may repeat what the file says, in any spelling.
    let by_flags = Gomoku::from_options(&overridden(&stated, flags))?;
    let by_file = Gomoku::from_options(&overridden(flags, &stated))?;
    if by_file == by_flags { Ok(by_file) } else { Err(has_own_rules()) }
}

fn overridden(options: &Options, by: &Options) -> Options {
    by.iter().fold(options.clone(), |all, (name, value)| all.with(name, value))
}
