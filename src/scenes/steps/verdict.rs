//! What stands beside a log in the place of pseudocode: its first wrong step, and what could not be judged.

use plytree_draw::theme::{ALERT, HINT, INK, MUTED};
use plytree_draw::{Align, Rect, Style};
use plytree_teach::log::JudgedLog;

use super::{Steps, StepsAction, tally};
use crate::ui::widgets::GAP;
use crate::ui::{Button, Frame};

/// The bars give way to the words below this height.
const LOWEST_WITH_BARS: f32 = 340.0;

pub(super) fn wrong_step_button() -> Button {
    Button::new("Go to that step", 'w', StepsAction::ToVerdict)
}

pub(super) fn draw(steps: &Steps, judged: &JudgedLog, mut area: Rect, frame: &mut Frame) {
    if area.h >= LOWEST_WITH_BARS {
        tally::draw(steps, &mut area, 0.0, frame);
    }
    let mut area = area.inset(6.0, 0.0);
    let button = judged.first().map(|first| wrong_step_button().enabled(first.step != steps.playback.goal()));
    let button_height = if button.is_some() { frame.screen.control_height() + GAP } else { 0.0 };

    let paragraphs = |size: f32| {
        let color = if judged.first().is_some() { ALERT } else { HINT };
        let mut paragraphs = vec![(Style::bold(size + 3.0, color), judged.verdict())];
        if let Some(first) = judged.first() {
            paragraphs.push((Style::bold(size, INK), judged.path_in_words(first.call)));
            paragraphs.push((Style::regular(size, INK), first.text.clone()));
            paragraphs.push((Style::regular(size, INK), format!("Hint: {}", first.hint)));
        } else if judged.not_judged().is_empty() {
            let all_right = "Each value is what its children give, each window is right, and so is each cut.";
            paragraphs.push((Style::regular(size, INK), all_right.to_owned()));
        }
        paragraphs
    };
    let height =
        |(style, text): &(Style, String)| style.wrap(text, area.w, usize::MAX).len() as f32 * style.line_height() + GAP;
    let fits = |paragraphs: &Vec<(Style, String)>| paragraphs.iter().map(height).sum::<f32>() + button_height <= area.h;
    let chosen = [14.0, 13.0].into_iter().map(paragraphs).find(fits).unwrap_or_else(|| paragraphs(12.0));
    let mut words = area.cut_top(chosen.iter().map(height).sum::<f32>().min(area.h - button_height));
    for (style, text) in &chosen {
        frame.paragraph(&mut words, Align::Left, *style, text);
        words.cut_top(GAP);
    }
    if let Some(button) = button {
        button.draw(area.cut_top(button_height).cut_top(frame.screen.control_height()), frame);
    }
    let small = Style::regular(12.0, MUTED);
    for sentence in judged.not_judged() {
        if small.wrap(&sentence, area.w, usize::MAX).len() as f32 * small.line_height() <= area.h {
            frame.paragraph(&mut area, Align::Left, small, &sentence);
            area.cut_top(4.0);
        }
    }
}
