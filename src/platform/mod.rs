//! The window: the only code that knows macroquad and the operating system.

mod atlas;
#[cfg(not(target_arch = "wasm32"))]
pub mod desktop;
pub mod mesh;
mod paint;
#[cfg(target_arch = "wasm32")]
pub mod web;

use paint::Painter;

use macroquad::miniquad::{self, CursorIcon, window};
use plytree_draw::{Point, point};

use crate::app::{App, Host};
use crate::ui::{Frame, Region, Role, TreeAction};

struct Viewport {
    /// In logical pixels.
    size: Point,
    /// The physical pixels in each of those.
    scale: f32,
}

impl Viewport {
    fn at_scale(scale: f32) -> Viewport {
        let (width, height) = window::screen_size();
        Viewport { size: point(width, height) * (1.0 / scale), scale }
    }
}

/// A host that also has a window.
trait Platform: Host + Sized {
    fn viewport(&self) -> Viewport;

    /// Tells the app all that has happened since the last frame, in order.
    fn deliver(app: &mut App<Self>);

    /// Called once the frame is drawn. True if another must follow even though nothing moves.
    fn finish_frame(app: &mut App<Self>) -> bool;
}

fn configuration(miniquad_conf: miniquad::conf::Conf) -> macroquad::conf::Conf {
    // Without a blocking loop an idle window takes most of a core.
    let platform = miniquad::conf::Platform { blocking_event_loop: true, ..miniquad_conf.platform };
    let update_on = macroquad::conf::UpdateTrigger {
        key_down: true,
        mouse_down: true,
        mouse_up: true,
        mouse_motion: true,
        mouse_wheel: true,
        touch: true,
        specific_key: None,
    };
    macroquad::conf::Conf {
        miniquad_conf: miniquad::conf::Conf { window_title: "plytree".to_owned(), platform, ..miniquad_conf },
        update_on: Some(update_on),
        draw_call_vertex_capacity: mesh::MOST_VERTICES + 1,
        draw_call_index_capacity: mesh::MOST_INDICES + 1,
        ..Default::default()
    }
}

fn is_over_control(frame: &Frame) -> bool {
    let is_control = |region: &Region| {
        !matches!(region.role, Role::Surface | Role::Aside) || matches!(region.action.get(), Some(TreeAction::Node(_)))
    };
    frame.regions.iter().any(|region| Some(&region.action) == frame.hover.as_ref() && is_control(region))
}

/// The one frame loop. `clock` gives seconds.
async fn frame_loop<P: Platform>(mut app: App<P>, clock: impl Fn() -> f64) {
    let mut painter = Painter::new();
    let mut shows_hand = false;
    loop {
        let Viewport { size, scale } = app.host.viewport();
        app.tick(clock(), size);
        P::deliver(&mut app);
        let frame = app.frame();
        painter.paint(frame, scale);
        let is_moving = frame.is_moving;
        if shows_hand != is_over_control(frame) {
            shows_hand = !shows_hand;
            window::set_mouse_cursor(if shows_hand { CursorIcon::Pointer } else { CursorIcon::Default });
        }
        if P::finish_frame(&mut app) || is_moving {
            // Only ever from here: called on another thread it wakes nothing, and can panic this one.
            window::schedule_update();
        }
        macroquad::window::next_frame().await;
    }
}
