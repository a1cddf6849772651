//! The first screen: a picture for each game, and the way back into the last one.

use std::rc::Rc;

use plytree_core::{Options, Player};
use plytree_draw::theme::{BORDER, CARD, INK, MUTED};
use plytree_draw::{Align, Canvas, Paint, Rect, Style, Tone};
use plytree_formats::Open;
use plytree_formats::link::Link;
use plytree_formats::record::Record;
use plytree_games::catalog::{AnyGame, Kind};
use plytree_games::describe::{Described, DialChoice};

use super::bar::{self, Bar};
use super::dialogs::{Dials, More};
use super::puzzles::{Series, Setter};
use super::{Command, Context, Opening, Preview, Scene, Settings, table};
use crate::boards::Board;
use crate::ui::{Button, Chord, Frame, Input, Role, ViewAction, widgets};

const TAGLINE: &str = "Play against a perfect computer or a friend, and see the game tree that explains every move.";
const SPACING: f32 = 12.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum MenuAction {
    Play(Kind),
    ChooseRules(Kind),
    StudyTree,
    ChoosePuzzles,
    Puzzles(Kind),
    ToggleDark,
    ToggleMotion,
}

impl ViewAction for MenuAction {}

pub struct Menu {
    /// Each game, then the tree of numbers and the puzzles.
    games: Vec<(Preview, MenuAction)>,
    last_game: Option<Preview>,
}

/// A game's picture, with its rules in a few words.
fn card(record: &Record<AnyGame>) -> Preview {
    Preview { caption: record.game().summary(), ..table::preview(record) }
}

/// The games of the menu, each with its sample.
fn samples() -> impl Iterator<Item = (Kind, Record<AnyGame>)> {
    Kind::ALL.iter().filter_map(|&kind| {
        let sample = kind.info().sample.as_ref()?;
        let link = Link { start: sample.start.to_owned(), moves: sample.moves.to_owned(), ..Link::default() };
        Some((kind, kind.linked(&link).expect("each game's sample is legal")))
    })
}

fn rules_dialog(kind: Kind) -> Option<Dials> {
    let form = kind.info().rules_form.as_ref()?;
    let describe = move |choice: DialChoice| {
        let options = form.options(choice)?;
        let start = kind.set_up(options.clone()).ok()?;
        Some((card(&start), Opening::deal(kind, options)))
    };
    Some(Dials::new(form.dials, "Play", Rc::new(describe)))
}

fn puzzles_dialog() -> More {
    let game = |((kind, _), key): ((Kind, _), char)| Button::new(kind.info().title, key, MenuAction::Puzzles(kind));
    let own = Button::new("Practise my mistakes", 'm', Command::Practise);
    More::new("Puzzles", samples().zip('1'..).map(game).chain([own]).collect())
}

fn draw_puzzle_sign(area: Rect, frame: &mut Canvas) {
    let (radius, tone) = (area.w.min(area.h) * 0.42, Tone::Of(Player::First));
    frame.ellipse(Rect::square(area.centre(), radius), Paint::fill(tone.pale()).with_rim(2.0, tone.strong()));
    frame.text(area, Align::Centre, Style::bold(radius.clamp(12.0, 48.0).round(), tone.strong()), "?");
}

impl Menu {
    pub fn new(last_game: Option<Preview>) -> Menu {
        let games = samples().map(|(kind, sample)| (card(&sample), MenuAction::Play(kind)));
        let caption = "alpha-beta, chance, Monte Carlo".to_owned();
        let tree =
            Opening::example_tree().preview().map(|preview| (Preview { caption, ..preview }, MenuAction::StudyTree));
        let (title, caption) = ("Puzzles".to_owned(), "find the win, or mend your mistakes".to_owned());
        let puzzles = (Preview { title, caption, picture: Rc::new(draw_puzzle_sign) }, MenuAction::ChoosePuzzles);
        Menu { games: games.chain(tree).chain([puzzles]).collect(), last_game }
    }

    /// Each game's title and rules.
    pub fn explanations() -> Vec<(String, Vec<String>)> {
        samples().map(|(kind, sample)| (kind.info().title.to_owned(), sample.game().explanation())).collect()
    }
}

impl Scene for Menu {
    fn update(&mut self, input: &Input, context: &mut Context) {
        let mut appearance = context.settings.appearance();
        match input.action() {
            None => return,
            Some(MenuAction::Play(kind)) => return context.open(Opening::deal(kind, Options::new())),
            Some(MenuAction::ChooseRules(kind)) => {
                return rules_dialog(kind)
                    .into_iter()
                    .for_each(|dials| context.show(dials.remembered_as(kind.name(), context)));
            }
            Some(MenuAction::StudyTree) => return context.open(Opening::example_tree()),
            Some(MenuAction::ChoosePuzzles) => return context.show(puzzles_dialog()),
            Some(MenuAction::Puzzles(kind)) => {
                let setter = Setter::new(Series::Generated(kind, Options::new()), context);
                return context.show(setter);
            }
            Some(MenuAction::ToggleDark) => appearance.is_dark ^= true,
            Some(MenuAction::ToggleMotion) => appearance.reduces_motion ^= true,
        }
        context.settings.choose(appearance);
    }

    fn view(&self, settings: &Settings, frame: &mut Frame) {
        let screen = frame.screen;
        let fixed = vec![Button::new("Open", Chord::ctrl('o'), Command::Open), bar::help_button()];
        let paste = Button::new("Paste", Chord::ctrl('v'), Command::Paste);
        let optional = vec![
            paste,
            Button::new("Dark", 'd', MenuAction::ToggleDark).switch(settings.appearance().is_dark),
            Button::new("Less motion", 'm', MenuAction::ToggleMotion).switch(settings.appearance().reduces_motion),
        ];
        optional.iter().for_each(|button| button.bind(frame));
        Bar { back: None, title: "plytree", subtitle: "", optional, fixed }.draw(frame);
        frame.status = "Choose a game.".to_owned();

        let mut area = bar::body(screen).inset(6.0, 4.0).at_most(
            1180.0,
            if screen.size.x < 740.0 {
                760.0
            } else if self.last_game.is_some() {
                690.0
            } else {
                590.0
            },
        );
        if area.h > 400.0 {
            let size = if screen.is_compact() { 22.0 } else { 30.0 };
            frame.text(area.cut_top(size * 1.6), Align::Centre, Style::bold(size, INK), "Choose a game");
            if area.w >= 940.0 || area.h > 660.0 {
                frame.paragraph(&mut area, Align::Centre, Style::regular(15.0, MUTED), TAGLINE);
                area.cut_top(size * 0.5);
            }
            area.cut_top(size * 0.3);
        }
        let resume =
            self.last_game.as_ref().map(|last| (last, area.cut_bottom((area.h * 0.25).clamp(80.0, 96.0) + SPACING)));

        let columns = if area.w >= 940.0 {
            3
        } else if area.w >= 600.0 {
            2
        } else {
            1
        };
        let rows = area.rows(self.games.len().div_ceil(columns), SPACING);
        let cards = rows.flat_map(|row| row.columns(columns, SPACING));
        for ((index, (game, action)), card) in self.games.iter().enumerate().zip(cards) {
            let key = char::from_digit(index as u32 + 1, 10).unwrap_or('0');
            let play = Button::new("Play", key, *action);
            let kind = if let MenuAction::Play(kind) = *action { Some(kind) } else { None };
            let rules = kind.and_then(|kind| {
                let (label, key) = kind.info().rules_form.as_ref()?.button;
                Some(Button::new(label, key, MenuAction::ChooseRules(kind)).named(format!("{label} of {}", game.title)))
            });
            let buttons: Vec<Button> = [play.named(format!("Play {}", game.title))].into_iter().chain(rules).collect();
            draw_card(game, &game.title, &buttons, card, frame);
        }
        if let Some((last, mut card)) = resume {
            card.cut_top(SPACING);
            draw_card(
                last,
                &format!("Last game: {}", last.title),
                &[Button::new("Resume", 'r', Command::Resume).primary().named(format!("Resume {}", last.title))],
                card,
                frame,
            );
        }
    }
}

/// The whole card does what its first button does.
fn draw_card(game: &Preview, title: &str, buttons: &[Button], card: Rect, frame: &mut Frame) {
    let (screen, button) = (frame.screen, &buttons[0]);
    let is_hovered = frame.hover.as_ref() == Some(&button.action);
    frame.rect(
        card,
        12.0,
        Paint::fill(CARD).with_rim(if is_hovered { 2.0 } else { 1.0 }, if is_hovered { INK } else { BORDER }),
    );
    frame.region(card, Role::Aside, title, button.action.clone());
    let is_strip = card.h < 118.0;
    let mut area = if card.h < 150.0 {
        card.inset(12.0, ((card.h - screen.control_height()) / 2.0).clamp(0.0, 10.0))
    } else {
        card.inset(16.0, 16.0)
    };
    let is_upright = card.h > 260.0;
    let picture = if is_upright {
        area.cut_top(area.h - 124.0).inset(10.0, 14.0)
    } else {
        // On a narrow strip the name comes before the picture.
        let room = area.w - widgets::row_width(buttons, screen) - Style::bold(15.0, INK).width(&game.title) - 19.0;
        area.cut_left(area.h.min(if is_strip { room.clamp(0.0, area.w * 0.2) } else { area.w * 0.38 }))
    };
    if picture.w >= 16.0 {
        (game.picture)(picture.at_most(picture.h, picture.w), frame);
    }
    area.cut_left(if is_upright { 0.0 } else { 12.0 });

    let (align, width) = (if is_upright { Align::Centre } else { Align::Left }, widgets::row_width(buttons, screen));
    let place = if is_strip {
        area.cut_right(width + 6.0).cut_right(width).at_most(width, screen.control_height())
    } else {
        area = area.at_most(area.w, 116.0);
        let mut row = area.cut_bottom(screen.control_height());
        if is_upright { row.at_most(30.0 + 100.0 * buttons.len() as f32, row.h) } else { row.cut_left(width.max(96.0)) }
    };
    widgets::fill_row(buttons, place, frame);
    let (mut words, size) = if is_strip { (area.at_most(area.w, 58.0), 15.0) } else { (area, 21.0) };
    let caption = Style::regular(if is_strip { 13.0 } else { 14.0 }, MUTED);
    let caption_height = caption.wrap(&game.caption, words.w, usize::MAX).len() as f32 * caption.line_height();
    let has_caption = size * 1.35 + caption_height <= words.h;
    if is_strip {
        words = words.at_most(words.w, size * 1.35 + if has_caption { caption_height + 0.5 } else { 0.0 });
    }
    frame.fitting_text(
        words.cut_top(size * 1.35),
        align,
        Style::bold(size, INK),
        &[title.to_owned(), game.title.clone()],
    );
    if has_caption {
        frame.paragraph(&mut words, align, caption, &game.caption);
    }
}
