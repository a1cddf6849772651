//! Positions, numbers and a program's own text, as a report shows them.

use std::fmt;

use plytree_core::words::without_codes;
use plytree_games::describe::wording;

use super::Checked;

/// A terminal's line that is any longer is of no use to a reader.
const LONGEST_PRINTED_LINK: usize = 4000;

/// A position in a report. It prints as its board, and the command that opens it.
#[derive(Clone, Debug)]
pub struct ShownPosition {
    /// In the strict notation.
    pub notation: String,
    /// Very long rules have none.
    pub link: Option<String>,
    /// With who is to move.
    diagram: String,
    /// Its game's name, if a file defines that game.
    game_of_file: Option<&'static str>,
    command: Option<String>,
}

impl ShownPosition {
    pub(super) fn new<G: Checked>(game: &G, state: &G::State) -> ShownPosition {
        let link = game.link_to(state).map(|link| link.write());
        let turn = match game.outcome(state) {
            Some(_) => "The game is over".to_owned(),
            None => format!("{} to move", wording::player_name(game, game.to_move(state))),
        };
        ShownPosition {
            notation: game.write_position(state),
            command: link.as_deref().and_then(play_command),
            link,
            diagram: format!("{}\n{turn}", game.diagram(state).trim_end()),
            game_of_file: game.info().rules_come_from_file.then(|| game.name()),
        }
    }

    /// It is shown as the line that the program was given.
    pub(super) fn of_tree(notation: String, link: String, question: String) -> ShownPosition {
        ShownPosition {
            notation,
            command: play_command(&link),
            link: Some(link),
            diagram: question,
            game_of_file: None,
        }
    }

    /// Names the file that defines its game, in the place of a link that is as long as that file.
    pub fn name_file(&mut self, path: &str) {
        if let Some(game) = self.game_of_file {
            self.command =
                Some(format!("plytree play {game} --file {} {}", shell_word(path), shell_word(&self.notation)));
        }
    }
}

impl fmt::Display for ShownPosition {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(formatter, "{}", self.diagram)?;
        self.command.iter().try_for_each(|command| writeln!(formatter, "\nOpen it: {command}"))
    }
}

/// A link has no sign that a shell obeys between double quotes.
pub(super) fn play_command(link: &str) -> Option<String> {
    (link.len() <= LONGEST_PRINTED_LINK).then(|| format!("plytree play \"{link}\""))
}

/// A user's text in a command that is printed for them to run.
pub fn shell_word(text: &str) -> String {
    shlex::try_quote(&without_codes(text)).unwrap_or_default().into_owned()
}

/// The start of a program's text, safe to print.
pub(super) fn excerpt(text: &str, longest: usize) -> String {
    let start: String = text.chars().take(longest).collect();
    let ellipsis = if start.len() < text.len() { "…" } else { "" };
    without_codes(&start.replace('\t', "    ")) + ellipsis
}
