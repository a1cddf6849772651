//! The rules of another program's record of Gomoku.

use plytree_core::{Error, Options, Setup};
use plytree_games::{Gomoku, Mnk};

/// Renju goes by the names of its opening rules too.
const RENJU: &[&str] =
    &["renju", "rif", "yamaguchi", "soosyrv", "taraguchi", "tarannikov", "sakata", "連珠", "连珠", "有禁", "рэндзю"];
const OTHER_GAMES: &[&str] = &["caro", "omok", "pente", "ninuki", "connect6", "continuous", "misere"];
const GO: &[&str] = &["japanese", "chinese", "korean", "aga", "nz", "goe", "ing", "tromp"];
const EXACT: &[&str] = &["standard", "exact", "exactly"];
const FREESTYLE: &[&str] = &["freestyle", "free", "fastgame", "无禁", "無禁", "自由"];
/// These say only that it is Gomoku, or how the first moves were chosen.
const NO_MATTER: &[&str] = &["gomoku", "five", "swap", "pro", "long", "longpro", "line", "rule", "rules", "default"];

/// What a record says of how a game is won.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Rule {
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
    names(&rule.to_lowercase(), GO)
}

fn unsupported(what: &str) -> Error {
    Error::file(format!("{what} not supported"))
}

impl Rule {
    /// By its name, or by its number in Gomocup's protocol. Refuses those that plytree does not play.
    pub fn named(text: &str) -> Result<Rule, Error> {
        let text = text.trim().to_lowercase();
        match (text.parse::<u32>(), names(&text, EXACT), names(&text, FREESTYLE)) {
            (Ok(0), ..) => Ok(Rule::Freestyle),
            (Ok(1), ..) => Ok(Rule::Exact),
            (Ok(2), ..) => Err(unsupported("2, which is Renju to some programs and the continuous game to others, is")),
            (Ok(3 | 6 | 7), ..) => Err(unsupported("the continuous game is")),
            (Ok(8..16), ..) => Err(unsupported("the rules of caro are")),
            _ if let Some(game) = OTHER_GAMES.iter().find(|game| names(&text, &[game])) => {
                Err(unsupported(&format!("the rules of {game} are")))
            }
            (number, ..) if matches!(number, Ok(4 | 5)) || names(&text, RENJU) => Ok(Rule::Renju),
            (Err(_), true, false) => Ok(Rule::Exact),
            (Err(_), false, true) => Ok(Rule::Freestyle),
            (Err(_), false, false) if words(&text).all(|word| NO_MATTER.contains(&word)) => Ok(Rule::Unstated),
            _ => Ok(Rule::Unknown),
        }
    }

    pub fn is_stated(self) -> bool {
        matches!(self, Rule::Freestyle | Rule::Exact | Rule::Renju)
    }

    pub fn of(rules: &Mnk) -> Rule {
        let is_it = |rule: &Rule| rule.switch() == rules.switch();
        [Rule::Exact, Rule::Renju].into_iter().find(is_it).unwrap_or(Rule::Freestyle)
    }

    /// What options or flags say, even by turning a switch off.
    pub fn among(options: &Options) -> Rule {
        let is_on = |rule: &Rule| rule.switch().is_some_and(|name| options.get(name) == Some("true"));
        let is_off = options.get("exact").is_some();
        [Rule::Renju, Rule::Exact].into_iter().find(is_on).unwrap_or(if is_off {
            Rule::Freestyle
        } else {
            Rule::Unstated
        })
    }

    fn switch(self) -> Option<&'static str> {
        match self {
            Rule::Exact => Some("exact"),
            Rule::Renju => Some("renju"),
            _ => None,
        }
    }

    pub fn added_to(self, options: Options) -> Options {
        self.switch().into_iter().fold(options, |options, name| options.with(name, true))
    }
}

/// The rules that a file states, and those that flags add to it.
pub(super) fn read(stated: Options, rule: Rule, flags: &Options) -> Result<Gomoku, Error> {
    let stated = &rule.added_to(stated);
    let has_own_rules = || Error::rules(format!("the file has its own rules: {stated}"));
    if rule.switch().zip(Rule::among(flags).switch()).is_some_and(|(own, flagged)| own != flagged) {
        return Err(has_own_rules());
    }
    let with = |stated: &Options, flags: &Options| {
        flags.iter().fold(stated.clone(), |all, (name, value)| all.with(name, value))
    };
    let game = Gomoku::from_options(&with(flags, stated));
    // A flag may repeat what the file says, in any spelling.
    match (game, Gomoku::from_options(&with(stated, flags))) {
        (Err(error), _) if flags.iter().next().is_none() => Err(Error::file(error.to_string().replace("--", "the "))),
        (Ok(game), Ok(by_flags)) if game != by_flags => Err(has_own_rules()),
        (game, by_flags) => by_flags.and(game),
    }
}
