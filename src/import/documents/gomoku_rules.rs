//! The rules of another program's record of Gomoku.

use crate::games::Gomoku;
use crate::{Error, Options, Setup};

/// The rules that a file states, and those that flags add to it.
pub(super) fn read(stated: &Options, flags: &Options) -> Result<Gomoku, Error> {
    let with = |stated: &Options, flags: &Options| {
        flags.iter().fold(stated.clone(), |all, (name, value)| all.with(name, value))
    };
    let game = Gomoku::from_options(&with(flags, stated));
    // A flag may repeat what the file says, in any spelling.
    match (game, Gomoku::from_options(&with(stated, flags))) {
        (Err(error), _) if flags.iter().next().is_none() => Err(Error::file(error.to_string().replace("--", "the "))),
        (Ok(game), Ok(by_flags)) if game != by_flags => {
            Err(Error::rules(format!("the file has its own rules: {stated}")))
        }
        (game, by_flags) => by_flags.and(game),
    }
}
