//! The window: the only code that knows macroquad and the operating system.

mod atlas;
#[cfg(not(target_arch = "wasm32"))]
pub mod desktop;
pub mod mesh;
mod paint;
#[cfg(target_arch = "wasm32")]
pub mod web;

use macroquad::miniquad::{self, window};
use paint::Painter;
use plytree_draw::Point;

use crate::app::{App, Host};
use crate::ui::{Role, TreeAction};

/// A host that also has a window.
trait Platform: Host + Sized {
    /// The window's size in logical pixels, and the physical pixels in each.
    fn viewport(&self) -> (Point, f32);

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

/// The one frame loop. `clock` gives seconds.
async fn frame_loop<P: Platform>(mut app: App<P>, clock: impl Fn() -> f64) {
    let mut painter = Painter::new();
    let mut shows_hand = false;
    loop {
        let (size, scale) = app.host.viewport();
        app.tick(clock(), size);
        P::deliver(&mut app);
        let frame = app.frame();
        painter.paint(frame, scale);
        let is_moving = frame.is_moving;
        let is_clickable =
            frame.regions.iter().filter(|region| Some(&region.action) == frame.hover.as_ref()).any(|region| {
                !matches!(region.role, Role::Surface | Role::Aside)
                    || matches!(region.action.get(), Some(TreeAction::Node(_)))
            });
        if std::mem::replace(&mut shows_hand, is_clickable) != is_clickable {
            window::set_mouse_cursor(if is_clickable {
                miniquad::CursorIcon::Pointer
            } else {
                miniquad::CursorIcon::Default
            });
        }
        if P::finish_frame(&mut app) || is_moving {
            // Only ever from here: called on another thread it wakes nothing, and can panic this one.
            window::schedule_update();
        }
        macroquad::window::next_frame().await;
    }
}
