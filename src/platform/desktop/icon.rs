//! The window's icon: a root and two children.

use macroquad::miniquad::conf::Icon;
use plytree_core::Player;
use plytree_draw::{Point, Tone, point, theme};

pub fn draw() -> Icon {
    Icon { small: pixels(), medium: pixels(), big: pixels() }
}

fn pixels<const BYTES: usize>() -> [u8; BYTES] {
    let side = (BYTES / 4).isqrt();
    let root = point(0.5, 0.22);
    let left = point(0.2, 0.78);
    let right = point(0.8, 0.78);
    let nodes = [(root, Tone::Draw), (left, Tone::Of(Player::First)), (right, Tone::Of(Player::Second))];
    std::array::from_fn(|index| {
        let at = point((index / 4 % side) as f32 + 0.5, (index / 4 / side) as f32 + 0.5) * (1.0 / side as f32);
        let covered =
            |centre: Point, radius: f32| ((radius - (at - centre).length()) * side as f32 + 0.5).clamp(0.0, 1.0);
        let along = ((at.y - root.y) / (left.y - root.y)).clamp(0.0, 1.0);
        let edge = covered(root.towards(left, along), 0.05).max(covered(root.towards(right, along), 0.05));
        let node = nodes
            .into_iter()
            .map(|(centre, tone)| (tone.strong(), covered(centre, 0.19)))
            .find(|&(_, part)| part > 0.0);
        let (color, part) = node.unwrap_or((theme::GRID, 0.0));
        color.faded(part.max(edge)).0[index % 4]
    })
}
