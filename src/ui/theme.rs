//! The colours. One of them says who wins, the same at every depth.

use crate::Player;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub [u8; 4]);

const fn rgb(hex: u32) -> Color {
    Color((hex << 8 | 0xff).to_be_bytes())
}

impl Color {
    pub fn faded(self, opacity: f32) -> Color {
        let [red, green, blue, alpha] = self.0;
        Color([red, green, blue, (f32::from(alpha) * opacity) as u8])
    }
}

pub const PAPER: Color = rgb(0xf7f6f2);
pub const CARD: Color = rgb(0xffffff);
pub const INK: Color = rgb(0x1f2430);
pub const MUTED: Color = rgb(0x667085);
pub const FAINT: Color = rgb(0xb4b7bf);
pub const BORDER: Color = rgb(0xd9d7cc);
pub const GRID: Color = rgb(0xc4c1b4);
pub const HOVER: Color = rgb(0xf1f0ea);
pub const STONE: Color = rgb(0xeceae2);
pub const STONE_RIM: Color = rgb(0x8a877c);
pub const ALERT: Color = rgb(0xb3261e);
/// What a sentence points at.
pub const LIT: Color = rgb(0xf5c518);
pub const HINT: Color = rgb(0x15803d);

/// What a colour says about a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    Of(Player),
    Draw,
    /// Nothing: the value is hidden or not known.
    #[default]
    Plain,
}

impl Tone {
    pub fn strong(self) -> Color {
        match self {
            Tone::Of(Player::First) => rgb(0x1f6fd0),
            Tone::Of(Player::Second) => rgb(0xc8560c),
            Tone::Draw => rgb(0x7a8291),
            Tone::Plain => GRID,
        }
    }

    pub fn pale(self) -> Color {
        match self {
            Tone::Of(Player::First) => rgb(0xe4eefb),
            Tone::Of(Player::Second) => rgb(0xfdeee2),
            Tone::Draw => rgb(0xeff0f2),
            Tone::Plain => CARD,
        }
    }

    /// The colour for words, which need more contrast than grey shapes do.
    pub fn text(self) -> Color {
        if let Tone::Of(_) = self { self.strong() } else { MUTED }
    }
}
