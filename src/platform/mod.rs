//! The window: the only code that knows macroquad and the operating system.

mod atlas;
#[cfg(not(target_arch = "wasm32"))]
pub mod desktop;
pub mod mesh;
mod paint;

use macroquad::miniquad::{self, window};

use crate::app::{App, Host};
use crate::ui::{Event, Point, Role, point};
use paint::Painter;

/// A host that also has a window's events to report.
trait Platform: Host + Sized {
    /// Everything that has happened since the last frame, in order.
    fn events(&mut self) -> Vec<Event>;

    /// Answers that are ready. It may wait a moment for them, so that quick ones show in this frame.
    fn answers(&mut self) -> Vec<Event>;

    /// Whether it must be asked again without being woken.
    fn needs_polling(&self) -> bool;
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
        miniquad_conf: miniquad::conf::Conf {
            window_title: "plytree".to_owned(),
            high_dpi: true,
            platform,
            ..miniquad_conf
        },
        update_on: Some(update_on),
        draw_call_vertex_capacity: mesh::MOST_VERTICES + 1,
        draw_call_index_capacity: mesh::MOST_INDICES + 1,
        ..Default::default()
    }
}

fn window_size() -> Point {
    let (width, height) = window::screen_size();
    point(width, height) * (1.0 / window::dpi_scale())
}

/// The one frame loop. `clock` gives seconds.
async fn frame_loop<P: Platform>(mut app: App<P>, clock: impl Fn() -> f64) {
    /// An answer can lead to a new question, as it does down a best line.
    const ROUNDS_OF_ANSWERS: usize = 12;
    let mut painter = Painter::new();
    let mut shows_hand = false;
    loop {
        app.tick(clock(), window_size());
        app.host.events().into_iter().for_each(|event| app.handle(event));
        for _ in 0..ROUNDS_OF_ANSWERS {
            let answers = app.host.answers();
            if answers.is_empty() {
                break;
            }
            answers.into_iter().for_each(|answer| app.handle(answer));
        }
        let frame = app.frame();
        painter.paint(frame, window::dpi_scale());
        let is_moving = frame.is_moving;
        let is_clickable = frame.regions.iter().any(|region| {
            Some(region.action) == frame.hover
                && (region.role != Role::Surface && region.role != Role::Aside
                    || matches!(region.action, crate::ui::Action::Node(_)))
        });
        if std::mem::replace(&mut shows_hand, is_clickable) != is_clickable {
            window::set_mouse_cursor(if is_clickable {
                miniquad::CursorIcon::Pointer
            } else {
                miniquad::CursorIcon::Default
            });
        }
        if is_moving || app.host.needs_polling() {
            // Only ever from here: called on another thread it wakes nothing, and can panic this one.
            window::schedule_update();
        }
        macroquad::window::next_frame().await;
    }
}
