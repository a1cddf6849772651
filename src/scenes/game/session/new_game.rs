//! Replaces the game with a new one under the same rules.

use plytree_core::Player;
use plytree_formats::record::{Record, Seat};

use super::{Session, seats_for_mover};
use crate::boards::Board;
use crate::scenes::{Context, Effect, Progress, Settings};
use crate::ui::Screen;

/// What New keeps of a game.
pub struct NextGame<State> {
    /// Otherwise the remembered ones.
    pub seats: Option<[Seat; 2]>,
    /// A start that the user chose, where a new one would be dealt.
    pub start: Option<State>,
}

impl<G: Board> Session<G> {
    pub fn set_next_game(&mut self, next_game: NextGame<G::State>) {
        self.is_pinned |= next_game.start.is_some();
        self.next_game = next_game;
    }

    pub fn deal(&mut self, context: &mut Context) {
        let start = match &self.next_game.start {
            Some(start) => start.clone(),
            None => self.game().restart(self.record.start(), &mut context.rng),
        };
        self.replace_game(start, Progress::Fresh, context);
    }

    /// Begins at a position that the user has set up.
    pub fn start_at(&mut self, start: G::State, context: &mut Context) {
        self.replace_game(start, Progress::SetUp, context);
    }

    fn replace_game(&mut self, start: G::State, progress: Progress, context: &mut Context) {
        let usual_seats = self.next_game.seats.unwrap_or_else(|| context.settings.seats_for(self.game().name()));
        let mut seats = usual_seats;
        if progress == Progress::SetUp {
            seats = seats_for_mover(seats, self.game().to_move(&start));
        }
        let mut record = Record::new(self.game().clone(), start);
        for player in Player::BOTH {
            record.set_seat(player, seats[player.index()]);
        }

        self.stop_searches(context);
        context.effects.push(Effect::SetAside { save: Box::new(self.save()), progress: self.progress });
        context.effects.push(Effect::Changed);

        let next_game = NextGame { seats: Some(usual_seats), start: self.next_game.start.take() };
        *self = Session::new(record, progress, context);
        self.set_next_game(next_game);
        self.close_draft(&mut context.settings);
    }

    /// Keeps this game when the pointer leaves.
    pub fn pin(&mut self) {
        self.is_pinned = true;
    }

    /// Whether a new game is dealt when the pointer leaves the window and comes back.
    pub fn follows_pointer(&self, settings: &Settings, screen: Screen) -> bool {
        let stays = self.is_pinned || !self.tries.is_empty();
        self.features().follows_pointer && settings.follows_pointer && !stays && !screen.is_touch
    }

    pub fn toggle_following_pointer(&mut self, context: &mut Context) {
        context.settings.follows_pointer = !self.follows_pointer(&context.settings, context.screen);
        self.is_pinned = false;
        self.next_game.start = None;
    }
}
