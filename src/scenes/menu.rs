//! The first screen: a picture for each game, and the way back into the last one.

use std::rc::Rc;

use plytree_core::{Options, Player};
use plytree_draw::theme::{BORDER, CARD, INK, MUTED};
use plytree_draw::{Align, Appearance, Canvas, Paint, Rect, Style, Tone};
use plytree_formats::Open;
use plytree_formats::link::Link;
use plytree_formats::record::Record;
use plytree_games::catalog::{AnyGame, Kind};
use plytree_games::describe::{Described, NumbersChoice};

use super::bar::{self, Bar};
use super::dialogs::{More, NumbersDialog};
use super::puzzles::{PuzzleDialog, PuzzleSource};
use super::{Command, Context, Openable, Preview, Scene, Settings, game};
use crate::boards::Board;
use crate::ui::{Button, Chord, Frame, Input, Role, Screen, ViewAction, widgets};

const TAGLINE: &str = "Play against a perfect computer or a friend, and see the game tree that explains every move.";
const SPACING: f32 = 12.0;
const TIGHT_SPACING: f32 = 4.0;
/// The lessons name the first of these, so the games have the other digits.
const STEPS_KEY: char = '5';
const PUZZLES_KEY: char = '6';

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
    entries: Vec<Entry>,
    last_game: Option<Preview>,
}

struct Entry {
    preview: Preview,
    key: char,
    action: MenuAction,
}

/// A game's picture, with its rules in a few words.
fn card(record: &Record<AnyGame>) -> Preview {
    Preview { caption: record.game().summary(), ..game::preview(record) }
}

/// The games of the menu, each with its sample.
fn samples() -> impl Iterator<Item = (Kind, Record<AnyGame>)> {
    Kind::ALL.iter().filter_map(|&kind| {
        let sample = kind.info().sample.as_ref()?;
        let link = Link { start: sample.start.to_owned(), moves: sample.moves.to_owned(), ..Link::default() };
        Some((kind, kind.linked(&link).expect("each game's sample is legal")))
    })
}

fn rules_dialog(kind: Kind) -> Option<NumbersDialog> {
    let form = kind.info().rules_form.as_ref()?;
    let describe = move |choice: NumbersChoice| {
        let options = form.options(choice)?;
        let start = kind.set_up(options.clone()).ok()?;
        Some((card(&start), Openable::deal(kind, options)))
    };
    Some(NumbersDialog::new(form.numbers, "Play", Rc::new(describe)))
}

fn puzzles_dialog() -> More {
    let mut buttons = Vec::new();
    for ((kind, _), key) in samples().zip('1'..) {
        buttons.push(Button::new(kind.info().title, key, MenuAction::Puzzles(kind)));
    }
    buttons.push(Button::new("Practise my mistakes", 'm', Command::Practise));
    More::new("Puzzles", buttons)
}

fn draw_puzzle_sign(area: Rect, frame: &mut Canvas) {
    let radius = area.w.min(area.h) * 0.42;
    let tone = Tone::Of(Player::First);
    frame.ellipse(Rect::square(area.centre(), radius), Paint::fill(tone.pale()).with_rim(2.0, tone.strong()));
    frame.text(area, Align::Centre, Style::bold(radius.clamp(12.0, 48.0).round(), tone.strong()), "?");
}

impl Menu {
    pub fn new(last_game: Option<Preview>) -> Menu {
        let mut entries = Vec::new();
        for ((kind, sample), key) in samples().zip(('1'..).filter(|key| ![STEPS_KEY, PUZZLES_KEY].contains(key))) {
            entries.push(Entry { preview: card(&sample), key, action: MenuAction::Play(kind) });
        }
        if let Ok(mut preview) = Openable::example_tree().preview() {
            preview.caption = "alpha-beta, chance, Monte Carlo".to_owned();
            entries.push(Entry { preview, key: STEPS_KEY, action: MenuAction::StudyTree });
        }
        let preview = Preview {
            title: "Puzzles".to_owned(),
            caption: "find the win, or mend your mistakes".to_owned(),
            picture: Rc::new(draw_puzzle_sign),
        };
        entries.push(Entry { preview, key: PUZZLES_KEY, action: MenuAction::ChoosePuzzles });
        Menu { entries, last_game }
    }

    fn area(&self, screen: Screen) -> Rect {
        let height = if screen.size.x < 740.0 {
            760.0
        } else if self.last_game.is_some() {
            690.0
        } else {
            590.0
        };
        bar::body(screen).inset(6.0, 4.0).at_most(1180.0, height)
    }

    /// Each game's title and rules.
    pub fn explanations() -> Vec<(String, Vec<String>)> {
        samples().map(|(kind, sample)| (kind.info().title.to_owned(), sample.game().explanation())).collect()
    }
}

impl Entry {
    /// Play, and then the rules if the game has a choice of them.
    fn buttons(&self) -> Vec<Button> {
        let title = &self.preview.title;
        let mut buttons = vec![Button::new("Play", self.key, self.action).named(format!("Play {title}"))];
        if let MenuAction::Play(kind) = self.action
            && let Some(form) = &kind.info().rules_form
        {
            let (label, key) = form.button;
            buttons.push(Button::new(label, key, MenuAction::ChooseRules(kind)).named(format!("{label} of {title}")));
        }
        buttons
    }
}

impl Scene for Menu {
    fn update(&mut self, input: &Input, context: &mut Context) {
        let Some(action) = input.action() else { return };
        let appearance = context.settings.appearance();
        match action {
            MenuAction::Play(kind) => context.open(Openable::deal(kind, Options::new())),
            MenuAction::ChooseRules(kind) => {
                if let Some(dialog) = rules_dialog(kind) {
                    context.show(dialog.remembered_as(kind.name(), context));
                }
            }
            MenuAction::StudyTree => context.open(Openable::example_tree()),
            MenuAction::ChoosePuzzles => context.show(puzzles_dialog()),
            MenuAction::Puzzles(kind) => {
                let finder = PuzzleDialog::new(PuzzleSource::Generated { kind, rules: Options::new() }, context);
                context.show(finder);
            }
            MenuAction::ToggleDark => {
                context.settings.choose(Appearance { is_dark: !appearance.is_dark, ..appearance })
            }
            MenuAction::ToggleMotion => {
                context.settings.choose(Appearance { reduces_motion: !appearance.reduces_motion, ..appearance });
            }
        }
    }

    fn view(&self, settings: &Settings, frame: &mut Frame) {
        draw_bar(settings.appearance(), frame);
        frame.status = "Choose a game.".to_owned();
        let mut area = self.area(frame.screen);
        let mut last_games_card = Rect::default();
        if self.last_game.is_some() {
            last_games_card = area.cut_bottom((area.h * 0.25).clamp(80.0, 96.0) + SPACING);
            last_games_card.cut_top(SPACING);
        }

        let columns = if area.w >= 940.0 {
            3
        } else if area.w >= 600.0 {
            2
        } else {
            1
        };
        let rows = self.entries.len().div_ceil(columns);
        // The buttons keep their height: the heading gives way first, and then the gaps.
        let spare = area.h - rows as f32 * (frame.screen.control_height() + 2.0 * TIGHT_SPACING + SPACING);
        if area.h > 320.0 && spare > 30.0 {
            draw_heading(&mut area, frame);
        }
        let gap = if spare < 0.0 { TIGHT_SPACING } else { SPACING };
        let cards = area.rows(rows, gap).flat_map(|row| row.columns(columns, SPACING));
        for (entry, card) in self.entries.iter().zip(cards) {
            draw_card(&entry.preview, &entry.preview.title, &entry.buttons(), card, frame);
        }
        if let Some(last) = &self.last_game {
            let resume = Button::new("Resume", 'r', Command::Resume).primary().named(format!("Resume {}", last.title));
            draw_card(last, &format!("Last game: {}", last.title), &[resume], last_games_card, frame);
        }
    }
}

fn draw_bar(appearance: Appearance, frame: &mut Frame) {
    let optional = vec![
        Button::new("Paste", Chord::ctrl('v'), Command::Paste),
        Button::new("Dark", 'd', MenuAction::ToggleDark).switch(appearance.is_dark),
        Button::new("Less motion", 'm', MenuAction::ToggleMotion).switch(appearance.reduces_motion),
    ];
    widgets::bind_all(&optional, frame);
    let fixed = vec![Button::new("Open", Chord::ctrl('o'), Command::Open), bar::help_button()];
    Bar { back: None, title: "plytree", subtitle: "", optional, fixed }.draw(frame);
}

/// Takes its room off the top of `area`.
fn draw_heading(area: &mut Rect, frame: &mut Frame) {
    let size = if frame.screen.is_compact() { 22.0 } else { 30.0 };
    frame.text(area.cut_top(size * 1.6), Align::Centre, Style::bold(size, INK), "Choose a game");
    if area.w >= 940.0 || area.h > 660.0 {
        frame.paragraph(area, Align::Centre, Style::regular(15.0, MUTED), TAGLINE);
        area.cut_top(size * 0.5);
    }
    area.cut_top(size * 0.3);
}

/// How a card is laid out, which depends on its height.
#[derive(Clone, Copy, PartialEq)]
enum CardShape {
    /// The picture, the words and the buttons in one row.
    Strip,
    /// The picture beside the words, which have the buttons below them.
    Wide,
    /// The picture on top.
    Upright,
}

/// The whole card does what its first button does.
fn draw_card(game: &Preview, title: &str, buttons: &[Button], card: Rect, frame: &mut Frame) {
    let action = &buttons[0].action;
    let fill = Paint::fill(CARD);
    let is_hovered = frame.hover.as_ref() == Some(action);
    frame.rect(card, 12.0, if is_hovered { fill.with_rim(2.0, INK) } else { fill.with_rim(1.0, BORDER) });
    frame.region(card, Role::Aside, title, action.clone());

    let shape = if card.h < 118.0 {
        CardShape::Strip
    } else if card.h <= 260.0 {
        CardShape::Wide
    } else {
        CardShape::Upright
    };
    let buttons_height = frame.screen.control_height();
    let buttons_width = widgets::row_width(buttons, frame.screen);
    let mut area = if card.h < 150.0 {
        card.inset(12.0, ((card.h - buttons_height) / 2.0).clamp(0.0, 10.0))
    } else {
        card.inset(16.0, 16.0)
    };

    let picture = match shape {
        CardShape::Strip => {
            // The name comes before the picture.
            let room = area.w - buttons_width - Style::bold(15.0, INK).width(&game.title) - 19.0;
            area.cut_left(area.h.min(room.clamp(0.0, area.w * 0.2)))
        }
        CardShape::Wide => area.cut_left(area.h.min(area.w * 0.38)),
        CardShape::Upright => area.cut_top(area.h - 124.0).inset(10.0, 14.0),
    };
    if picture.w >= 16.0 {
        (game.picture)(picture.at_most(picture.h, picture.w), frame);
    }
    if shape != CardShape::Upright {
        area.cut_left(12.0);
    }

    area = area.at_most(area.w, 116.0);
    let button_row = match shape {
        CardShape::Strip => {
            area.cut_right(buttons_width + 6.0).cut_right(buttons_width).at_most(buttons_width, buttons_height)
        }
        CardShape::Wide => area.cut_bottom(buttons_height).cut_left(buttons_width.max(96.0)),
        CardShape::Upright => {
            area.cut_bottom(buttons_height).at_most(30.0 + 100.0 * buttons.len() as f32, buttons_height)
        }
    };
    widgets::fill_row(buttons, button_row, frame);
    draw_card_words(game, title, shape, area, frame);
}

fn draw_card_words(game: &Preview, title: &str, shape: CardShape, mut area: Rect, frame: &mut Frame) {
    let is_strip = shape == CardShape::Strip;
    let title_style = Style::bold(if is_strip { 15.0 } else { 21.0 }, INK);
    let title_height = title_style.size * 1.35;
    let caption_style = Style::regular(if is_strip { 13.0 } else { 14.0 }, MUTED);
    let caption_lines = caption_style.wrap(&game.caption, area.w, usize::MAX).len();
    let caption_height = caption_lines as f32 * caption_style.line_height();

    let room = if is_strip { area.h.min(58.0) } else { area.h };
    let has_caption = title_height + caption_height <= room;
    if is_strip {
        let height = if has_caption { title_height + caption_height + 0.5 } else { title_height };
        area = area.at_most(area.w, height.min(room));
    }
    let align = if shape == CardShape::Upright { Align::Centre } else { Align::Left };
    frame.fitting_text(area.cut_top(title_height), align, title_style, &[title.to_owned(), game.title.clone()]);
    if has_caption {
        frame.paragraph(&mut area, align, caption_style, &game.caption);
    }
}
