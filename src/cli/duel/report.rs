//! A match in words.

use std::io::{self, Write};

use plytree_core::Notation;
use plytree_tasks::matches::{FinishedGame, GameEnd, Ladder, MatchResult, Sprt, SprtResult, SprtVerdict, Standing};

/// The interval rests on the normal curve, which fewer games do not follow.
const FEWEST_GAMES_FOR_INTERVAL: usize = 20;

pub(super) fn write_game<G: Notation>(
    game: &FinishedGame<G>,
    so_far: &MatchResult,
    out: &mut dyn Write,
) -> io::Result<()> {
    let end = match game.end {
        GameEnd::Win => "win",
        GameEnd::Draw => "draw",
        GameEnd::Loss => "loss",
    };
    let colour = game.line.game.players()[game.colour.index()];
    let percent = 100.0 * so_far.score;
    writeln!(out, "{:>3}  {end:<4} as {colour}  {percent:>5.1}%  {}", so_far.games, game.line.as_arguments())
}

/// `75.0% ± 5.1%: 60 won, 30 drawn, 10 lost`.
pub(super) fn score(result: &MatchResult) -> String {
    let error = match result.error {
        // Equal results say nothing of their spread.
        Some(error) if error > 0.0 && result.games >= FEWEST_GAMES_FOR_INTERVAL => format!(" ± {:.1}%", 100.0 * error),
        _ => String::new(),
    };
    let MatchResult { wins, draws, losses, .. } = result;
    format!("{:.1}%{error}: {wins} won, {draws} drawn, {losses} lost", 100.0 * result.score)
}

pub(super) fn write_match(result: &MatchResult, sprt: Option<Sprt>, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "\nScore {}.", score(result))?;
    writeln!(out, "A move took {:.3} s on average, and the peer's {:.3} s.", result.seconds, result.peer_seconds)?;
    if let Some((sprt, tested)) = sprt.zip(result.sprt) {
        write_sprt(sprt, tested, out)?;
    }
    Ok(())
}

fn write_sprt(sprt: Sprt, result: SprtResult, out: &mut dyn Write) -> io::Result<()> {
    let lower = sprt.lower();
    let upper = sprt.upper();
    let verdict = match result.verdict {
        SprtVerdict::Keep => format!("Keep it: a difference of {upper} Elo fits the games better than one of {lower}"),
        SprtVerdict::Drop => format!("Drop it: a difference of {lower} Elo fits the games better than one of {upper}"),
        SprtVerdict::Undecided => "Undecided; raise --games to play more".to_owned(),
    };
    writeln!(out, "{verdict}. The log-likelihood ratio is {:.2}, and ±{:.2} decides.", result.llr, result.limit)
}

pub(super) fn write_ladder(ladder: &Ladder, out: &mut dyn Write) -> io::Result<()> {
    let level = ladder.result().level;
    match ladder.standing() {
        Standing::AtOrAbove => writeln!(out, "\nIt plays at {level} or above."),
        Standing::About => writeln!(out, "\nIt plays at about {level}."),
        Standing::NoBetter => writeln!(out, "\nIt plays no better than {level}."),
    }
}
