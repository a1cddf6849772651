//! The colours. One of them says who wins, the same at every depth.

use nanoserde::{DeJson, SerJson};
use plytree_core::Player;

/// Red, green, blue and alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq, SerJson, DeJson)]
pub struct Color(pub [u8; 4]);

const fn rgb(hex: u32) -> Color {
    Color((hex << 8 | 0xff).to_be_bytes())
}

impl Color {
    pub fn in_theme(self, is_dark: bool) -> Color {
        if !is_dark {
            return self;
        }
        let [red, green, blue, alpha] = self.0;
        let opaque = Color([red, green, blue, 0xff]);
        let Some(twins) = TWINS.iter().find(|twins| twins.light == opaque) else { return self };
        let [red, green, blue, _] = twins.dark.0;
        Color([red, green, blue, alpha])
    }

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
/// The frame that holds Connect Four's discs.
pub const RACK: Color = rgb(0x273049);
pub const ALERT: Color = rgb(0xb3261e);
/// A cell of a board whose pieces lie in a frame.
pub const FELT: Color = rgb(0xe3ecdf);
/// What a sentence points at.
pub const LIT: Color = rgb(0xf5c518);
pub const HINT: Color = rgb(0x15803d);

/// What dims a scene under a dialog.
pub const SHADE: Color = rgb(0x1f2431);

struct Twins {
    light: Color,
    dark: Color,
}

/// Scenes draw in the light theme, and the window paints each colour's twin when it is dark. Exports stay light.
const TWINS: [Twins; 22] = [
    Twins { light: PAPER, dark: rgb(0x14161b) },
    Twins { light: CARD, dark: rgb(0x1e2128) },
    Twins { light: INK, dark: rgb(0xe8eaee) },
    Twins { light: MUTED, dark: rgb(0xa0a7b5) },
    Twins { light: FAINT, dark: rgb(0x666d7a) },
    Twins { light: BORDER, dark: rgb(0x3a3f4a) },
    Twins { light: GRID, dark: rgb(0x565c69) },
    Twins { light: HOVER, dark: rgb(0x2a2e37) },
    Twins { light: STONE, dark: rgb(0x343944) },
    Twins { light: STONE_RIM, dark: rgb(0x8b919d) },
    Twins { light: RACK, dark: rgb(0x3a4666) },
    Twins { light: FELT, dark: rgb(0x1f2a26) },
    Twins { light: ALERT, dark: rgb(0xff8a80) },
    Twins { light: LIT, dark: rgb(0xa8861a) },
    Twins { light: HINT, dark: rgb(0x4ade80) },
    Twins { light: SHADE, dark: rgb(0x000000) },
    Twins { light: Tone::Of(Player::First).strong(), dark: rgb(0x6cb0ff) },
    Twins { light: Tone::Of(Player::Second).strong(), dark: rgb(0xff9a52) },
    Twins { light: Tone::Draw.strong(), dark: rgb(0x8f97a6) },
    Twins { light: Tone::Of(Player::First).pale(), dark: rgb(0x1b2f4a) },
    Twins { light: Tone::Of(Player::Second).pale(), dark: rgb(0x3f2817) },
    Twins { light: Tone::Draw.pale(), dark: rgb(0x2e323b) },
];

/// What the system or the user asks of every screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Appearance {
    pub is_dark: bool,
    pub reduces_motion: bool,
}

/// What a colour says about a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, SerJson, DeJson)]
pub enum Tone {
    Of(Player),
    Draw,
    /// Nothing: the value is hidden or not known.
    #[default]
    Plain,
}

impl Tone {
    pub const fn strong(self) -> Color {
        match self {
            Tone::Of(Player::First) => rgb(0x1f6fd0),
            Tone::Of(Player::Second) => rgb(0xc8560c),
            Tone::Draw => rgb(0x7a8291),
            Tone::Plain => GRID,
        }
    }

    pub const fn pale(self) -> Color {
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
