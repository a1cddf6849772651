//! The words and buttons of a Swap2 opening.

use plytree_core::Player;
use plytree_core::words::capitalised;
use plytree_formats::record::Seat;
use plytree_games::describe::wording::player_name;

use super::play::{Play, PlayAction};
use super::status::Status;
use super::swap2::{Choice, Stage};
use crate::boards::Board;
use crate::scenes::voice::Voice;
use crate::ui::Button;

impl<G: Board> Play<G> {
    /// The first or the second player of the opening, for the middle of a sentence.
    fn person(&self, place: Player) -> &'static str {
        match Voice::new(self.record.game(), self.first_seats()).you {
            Some(you) if you == place => "you",
            Some(_) => "the computer",
            None => ["the first player", "the second player"][place.index()],
        }
    }

    /// `aim` says how to play the point that was tapped.
    pub fn status_of_opening(&self, stage: Stage, aim: Option<String>) -> Status {
        let (actor, other) = (self.person(stage.actor), self.person(stage.actor.other()));
        let next = player_name(self.record.game(), self.mover());
        let chooses = format!("{other} choose{}", if other == "you" { "" } else { "s" });
        let (verb, object, detail) = match (stage.stones, stage.actor) {
            (0, Player::Second) => {
                ("choose", "a side", format!("{next} moves next. With two more stones {chooses} instead."))
            }
            (0, _) => ("choose", "a side", format!("{} added two stones. {next} moves next.", capitalised(other))),
            (_, actor) => {
                let (verb, object) =
                    if actor == Player::First { ("place", "three stones") } else { ("add", "two stones") };
                (verb, object, format!("The next is {next}. Keep the sides level, since {chooses} one."))
            }
        };
        let headline = match self.seat() {
            Some(Seat::Human) if actor == "you" => format!("Swap2: {verb} {object}"),
            Some(Seat::Human) => format!("{} {verb}s {object}", capitalised(actor)),
            _ => return Status::new(format!("{} {verb}s {object}…", capitalised(actor)), "This is the Swap2 opening."),
        };
        Status::new(headline, aim.unwrap_or(detail))
    }

    /// Who took which side and how many moves ago, while that is news.
    pub fn news_of_opening(&self) -> Option<(String, usize)> {
        let Some((Choice::Take(side), chooser, moves_ago @ 0..2)) = self.swap2.latest else { return None };
        Some((
            format!("{} took {}.", capitalised(self.person(chooser)), player_name(self.record.game(), side)),
            moves_ago,
        ))
    }

    /// Empty unless a human is to choose.
    pub fn choice_buttons(&self) -> Vec<Button> {
        let stage = self.swap2.stage.filter(|stage| stage.stones == 0 && self.seat() == Some(Seat::Human));
        let button = |(choice, key): (Choice, char)| {
            let label = match choice {
                Choice::Take(side) => format!("Take {}", player_name(self.record.game(), side)),
                Choice::AddTwo => "Add two".to_owned(),
            };
            Button::new(label, key, PlayAction::Choose(choice))
        };
        let count = stage.map_or(0, |stage| 2 + usize::from(stage.may_add()));
        Choice::ALL.into_iter().zip('1'..).take(count).map(button).collect()
    }

    /// A lone human may leave the first three stones to the computer.
    pub fn may_go_second(&self) -> bool {
        self.swap2.stage.is_some() && self.last_move().is_none() && self.person(Player::First) == "you"
    }
}
