//! The message above the board.

use plytree_core::Outcome;
use plytree_core::game::author;
use plytree_draw::theme::{ALERT, BORDER, HINT, HOVER, INK, MUTED};
use plytree_draw::{Align, Color, Paint, Rect, Style, Tone};
use plytree_games::describe::{side_name, wording};
use plytree_tasks::review::spoken;

use super::play::Play;
use super::{TableAction, comments};
use crate::boards::Board;
use crate::jobs::Oracle;
use crate::scenes::voice::Voice;
use crate::ui::{Frame, Role, widgets};

pub(super) struct Status {
    pub headline: String,
    pub detail: String,
    pub headline_color: Color,
    pub detail_color: Color,
    /// The detail is from a record, and a click shows all of it.
    pub is_comment: bool,
    /// While values are being proven: how many moves have theirs, and how many there are.
    pub progress: Option<(usize, usize)>,
}

impl Status {
    pub fn new(headline: impl Into<String>, detail: impl Into<String>) -> Status {
        Status {
            headline: headline.into(),
            detail: detail.into(),
            headline_color: INK,
            detail_color: MUTED,
            is_comment: false,
            progress: None,
        }
    }

    pub fn of<G: Board>(play: &Play<G>, oracle: &Oracle<G>) -> Status {
        let status = Status::of_turn(play);
        match &play.refusal {
            Some(refusal) => Status { detail: refusal.clone(), detail_color: ALERT, ..status },
            None if play.wants_hint => Status { detail: hint(play, oracle), detail_color: HINT, ..status },
            None if play.aim.is_some() => status,
            None => match comments::brief(&play.record, if play.last_move().is_some() { &status.detail } else { "" }) {
                Some(detail) => Status { detail, is_comment: true, ..status },
                None => status,
            },
        }
    }

    fn of_turn<G: Board>(play: &Play<G>) -> Status {
        let (game, state) = (play.record.game(), play.record.state());
        let mover = play.mover();
        let voice = Voice::new(game, play.record.seats());
        let last = play.last_move().map(|mv| {
            let author = author(game, mv, state);
            let name = if play.was_own_move { voice.subject(author) } else { side_name(game, author) };
            format!("{name} {}.", game.describe_move(state, mv))
        });
        let last = match play.news_of_opening() {
            Some((news, 0)) => Some(news),
            Some((news, _)) => last.map(|last| format!("{news} {last}")),
            None => last,
        };
        let aimed = play.aim.and_then(|spot| game.pick(state, spot).ok());
        let again = aimed.map(|mv| format!("Tap {} again to play it.", game.write_move(mv)));
        let mark = |player| {
            if game.info().is_personal || voice.you.is_none() {
                String::new()
            } else {
                format!(" ({})", wording::player_name(game, player))
            }
        };
        let is_yours = voice.you == Some(mover);
        match (game.outcome(state), game.features(play.record.start()).prompt) {
            (Some(Outcome::Win(winner)), _) => {
                let verb = if voice.you == Some(winner) { "win" } else { "wins" };
                let headline = format!("{}{} {verb}!", voice.subject(winner), mark(winner));
                Status { headline_color: Tone::Of(winner).strong(), ..Status::new(headline, last.unwrap_or_default()) }
            }
            (Some(Outcome::Draw), _) => Status::new("A draw.", last.unwrap_or_default()),
            _ if play.is_computers_turn() && play.is_paused => {
                Status::new("Paused", format!("{} waits: Go on, or move for it.", voice.subject(play.actor())))
            }
            _ if let Some(stage) = play.swap2.stage => play.status_of_opening(stage, again),
            _ if play.is_computers_turn() => {
                Status::new(format!("{} is thinking…", voice.subject(mover)), last.unwrap_or_default())
            }
            (None, Some(prompt)) => {
                let call = if is_yours {
                    "Your move!".to_owned()
                } else {
                    format!("{} player's move!", wording::player_name(game, mover))
                };
                match last {
                    Some(last) => Status::new(last, format!("{call} {prompt}")),
                    None => Status::new(call, prompt),
                }
            }
            (None, None) => {
                let call = if is_yours {
                    format!("Your move{}", mark(mover))
                } else {
                    format!("{} to move", side_name(game, mover))
                };
                let advice = if game.info().has_cells { "Click where you want to play." } else { "Click a move." };
                Status::new(call, again.or(last).unwrap_or_else(|| advice.to_owned()))
            }
        }
    }

    pub fn height(is_compact: bool) -> f32 {
        if is_compact { 62.0 } else { 72.0 }
    }

    pub fn draw(&self, mut area: Rect, frame: &mut Frame) {
        frame.status = format!("{} {}", self.headline, self.detail).trim_end().to_owned();
        let is_compact = frame.screen.is_compact();
        let whole = area;
        if let Some((proven, all)) = self.progress.filter(|_| !self.is_comment) {
            let mut line = Rect { y: area.bottom() - 18.0, h: 16.0, ..area };
            if Style::regular(14.0, MUTED).width(&self.detail) <= area.w {
                frame.text(
                    line.cut_right(104.0),
                    Align::Right,
                    Style::regular(12.0, MUTED),
                    &format!("{proven} of {all} proven"),
                );
                widgets::progress_bar(line, proven as f32 / all as f32, frame);
            }
        }
        let sizes = if is_compact { &[17.0, 15.0, 13.0][..] } else { &[21.0, 17.0, 15.0] };
        let mut styles = sizes.iter().map(|&size| Style::bold(size, self.headline_color));
        let headline = styles
            .find(|style| style.width(&self.headline) <= area.w)
            .unwrap_or(Style::bold(13.0, self.headline_color));
        frame.text(area.cut_top(if is_compact { 23.0 } else { 31.0 }), Align::Left, headline, &self.headline);
        if self.is_comment {
            frame.region(whole, Role::Button, "Comments", TableAction::ShowComments);
            return self.draw_comment(area, frame);
        }
        let tap = self.detail.strip_prefix("Click").filter(|_| frame.screen.is_touch).map(|rest| format!("Tap{rest}"));
        frame.fitted_paragraph(
            &mut area,
            Style::regular(14.0, self.detail_color),
            tap.as_ref().unwrap_or(&self.detail),
        );
    }

    fn draw_comment(&self, mut area: Rect, frame: &mut Frame) {
        let (style, card) = (Style::regular(13.0, INK), area.cut_top(38.0));
        let rim = if frame.is_hovered(TableAction::ShowComments) { MUTED } else { BORDER };
        frame.rect(card, 6.0, Paint::fill(HOVER).with_rim(1.0, rim));
        let mut words = card.inset(8.0, 0.0);
        frame.text(words.cut_right(20.0), Align::Right, Style::regular(14.0, MUTED), "→");
        let lines = style.wrap(&self.detail, words.w, 2);
        let mut block = words.at_most(words.w, 16.0 * lines.len() as f32);
        lines.iter().for_each(|line| _ = frame.text(block.cut_top(16.0), Align::Left, style, line));
    }
}

fn hint<G: Board>(play: &Play<G>, oracle: &Oracle<G>) -> String {
    const MOST_NAMED: usize = 4;
    let (game, state) = (play.record.game(), play.record.state());
    match oracle.best_moves(state) {
        _ if let Some(guess) = oracle.guess(state) => {
            let chance = oracle.chance(state).map(|chance| format!(" The estimate gives you {chance}%."));
            let guess = spoken(game, state, &[guess], "");
            format!("Hint: {guess}. That is a guess; nothing is proven.{}", chance.unwrap_or_default())
        }
        None => "Hint: searching…".to_owned(),
        Some([]) => "No hint: this position is too big to solve in the time allowed.".to_owned(),
        Some(best) if best.len() > 1 && best.len() == game.moves(state).len() => {
            "Hint: every move is as good as the others.".to_owned()
        }
        Some(best) if best.len() > MOST_NAMED => format!("Hint: any of the {} marked moves.", best.len()),
        Some(best) => format!("Hint: {}.", spoken(game, state, best, "or")),
    }
}
