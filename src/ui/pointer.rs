//! Turns presses, moves and touches into clicks, drags and pinches.

use super::{Action, Event, Frame, Input, PageTurn, Point, Rect, Region, Role, TouchPhase, widgets};

const ZOOM_PER_NOTCH: f32 = 1.15;
/// Two clicks within this time and distance are one double click.
const DOUBLE_SECONDS: f64 = 0.4;
const DOUBLE_DISTANCE: f32 = 16.0;
/// How far a click and a tap may slip before they are drags.
const MOUSE_SLACK: f32 = 5.0;
const FINGER_SLACK: f32 = 10.0;

#[derive(Debug)]
struct Press {
    at: Point,
    region: Option<Region>,
    on_surface: bool,
    slider: Option<Rect>,
    is_drag: bool,
}

#[derive(Debug)]
struct Click {
    at: Point,
    time: f64,
    region: Region,
}

impl Click {
    /// Whether the second half of a double click has landed on something that the first half put there.
    fn falls_through_to(&self, next: &Click) -> bool {
        let before = &self.region;
        let now = &next.region;
        let is_double = next.time - self.time < DOUBLE_SECONDS && (next.at - self.at).length() < DOUBLE_DISTANCE;
        // A point that was aimed at is played by a second tap.
        let is_same = before.action == now.action || (before.role == Role::Move && before.area == now.area);
        is_double && !is_same && before.contains(next.at)
    }
}

#[derive(Debug)]
struct Finger {
    id: u64,
    at: Point,
}

/// Of two fingers.
struct Pinch {
    middle: Point,
    distance: f32,
}

#[derive(Debug, Default)]
pub struct Pointer {
    last_click: Option<Click>,
    /// Where the mouse is, while it is in the window.
    mouse: Option<Point>,
    press: Option<Press>,
    fingers: Vec<Finger>,
    /// Wheel movement that has not yet turned a page.
    wheel: f32,
}

impl Pointer {
    pub fn is_down(&self) -> bool {
        self.press.is_some() || !self.fingers.is_empty()
    }

    /// The mouse has come to where it is since its last click.
    pub fn wants_tip(&self) -> bool {
        self.mouse
            .is_some_and(|at| self.last_click.as_ref().is_none_or(|click| (at - click.at).length() > DOUBLE_DISTANCE))
    }

    pub fn is_over(&self, area: Rect) -> bool {
        self.mouse.is_some_and(|at| area.contains(at))
    }

    pub fn hover(&self, frame: &Frame) -> Option<Action> {
        let is_dragging = self.press.as_ref().is_some_and(|press| press.is_drag);
        frame.hit(self.mouse.filter(|_| !is_dragging)?).map(|region| region.action.clone())
    }

    /// What `event` means in the frame on screen.
    pub fn interpret(&mut self, event: &Event, frame: &Frame) -> Vec<Input> {
        let input = match *event {
            Event::Moved(at) => {
                self.mouse = Some(at);
                self.drag(at, MOUSE_SLACK)
            }
            Event::Pressed(at) => {
                self.mouse = Some(at);
                self.press(at, frame)
            }
            Event::Released(at) => self.release(at, frame),
            Event::Wheel(notches) => self.turn_wheel(notches, frame),
            Event::Touch(finger, phase, at) => return self.touch(finger, phase, at, frame),
            Event::PointerLeft => {
                self.mouse = None;
                // A release outside the window may never be reported, so the press ends here.
                let was_pressed = self.press.take().is_some();
                if was_pressed { None } else { Some(Input::PointerLeft) }
            }
            Event::PointerEntered => Some(Input::PointerEntered),
            _ => None,
        };
        Vec::from_iter(input)
    }

    fn press(&mut self, at: Point, frame: &Frame) -> Option<Input> {
        let region = frame.hit(at).filter(|region| region.role != Role::Surface).cloned();
        let slider = frame.hit(at).filter(|region| region.role == Role::Slider).map(|region| region.area);
        self.press = Some(Press { at, region, on_surface: frame.is_surface(at), slider, is_drag: slider.is_some() });
        slider.map(|area| Input::Action(widgets::slide(area, at)))
    }

    fn drag(&mut self, to: Point, slack: f32) -> Option<Input> {
        if let Some(area) = self.press.as_ref()?.slider {
            return Some(Input::Action(widgets::slide(area, to)));
        }
        let press = self.press.as_mut().filter(|press| press.on_surface)?;
        press.is_drag |= (to - press.at).length() > slack;
        if !press.is_drag {
            return None;
        }
        let by = to - press.at;
        press.at = to;
        Some(Input::Drag(by))
    }

    fn release(&mut self, at: Point, frame: &Frame) -> Option<Input> {
        let press = self.press.take().filter(|press| !press.is_drag)?;
        let click = Click { at, time: frame.now, region: press.region? };
        let action = click.region.action.clone();
        // What was pressed may have glided away since.
        let is_on_it = click.region.contains(at) || frame.hit(at).is_some_and(|region| region.action == action);
        let is_there = frame.regions.iter().any(|region| region.action == action);
        if !is_on_it || !is_there || self.last_click.as_ref().is_some_and(|last| last.falls_through_to(&click)) {
            return None;
        }
        self.last_click = Some(click);
        Some(Input::Action(action))
    }

    fn turn_wheel(&mut self, notches: f32, frame: &Frame) -> Option<Input> {
        if let Some(about) = self.mouse.filter(|&at| frame.is_surface(at)) {
            return Some(Input::Zoom { about, factor: ZOOM_PER_NOTCH.powf(notches) });
        }
        self.wheel += notches;
        if self.wheel.abs() < 1.0 {
            return None;
        }
        let page = if self.wheel > 0.0 { PageTurn::Previous } else { PageTurn::Next };
        self.wheel = 0.0;
        Some(Input::Action(page.into()))
    }

    fn touch(&mut self, finger: u64, phase: TouchPhase, at: Point, frame: &Frame) -> Vec<Input> {
        self.mouse = None;
        let before = self.pinch();
        self.fingers.retain(|known| known.id != finger);
        if matches!(phase, TouchPhase::Began | TouchPhase::Moved) {
            self.fingers.push(Finger { id: finger, at });
        }
        if phase == TouchPhase::Moved
            && let Some(before) = before
            && let Some(now) = self.pinch()
            && frame.is_surface(now.middle)
        {
            let zoom = Input::Zoom { about: now.middle, factor: now.distance / before.distance };
            return vec![Input::Drag(now.middle - before.middle), zoom];
        }
        let input = match phase {
            TouchPhase::Began if self.fingers.len() == 1 => self.press(at, frame),
            TouchPhase::Moved => self.drag(at, FINGER_SLACK),
            TouchPhase::Ended => self.release(at, frame),
            TouchPhase::Began | TouchPhase::Cancelled => {
                self.press = None;
                None
            }
        };
        Vec::from_iter(input)
    }

    fn pinch(&self) -> Option<Pinch> {
        let [one, other] = &self.fingers[..] else { return None };
        Some(Pinch { middle: one.at.towards(other.at, 0.5), distance: (one.at - other.at).length().max(1.0) })
    }
}
