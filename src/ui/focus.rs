//! The keyboard's way round a frame: Tab and the arrows move, Enter and Space press.

use super::{Action, Chord, Frame, Input, Key, Paint, Region, Role, Side, theme};

#[derive(Debug, Default)]
pub struct Focus {
    on: Option<Stop>,
}

#[derive(Debug)]
struct Stop {
    action: Action,
    /// Among the stops, for when that action is gone.
    index: usize,
}

/// The regions that Tab reaches, in order.
fn stops(frame: &Frame) -> Vec<&Region> {
    frame.regions.iter().filter(|region| region.role != Role::Aside).collect()
}

impl Focus {
    pub fn clear(&mut self) {
        self.on = None;
    }

    pub fn region<'a>(&self, frame: &'a Frame) -> Option<&'a Region> {
        let Stop { action, index } = self.on.as_ref()?;
        let stops = stops(frame);
        let nearby = stops.get(*index).or(stops.last()).copied();
        stops.into_iter().find(|region| region.action == *action).or(nearby)
    }

    /// What a key means in the frame on screen. `None` if it only moved the focus.
    pub fn interpret(&mut self, key: Chord, frame: &Frame) -> Option<Input> {
        let focused = self.region(frame).filter(|region| !matches!(region.role, Role::Surface | Role::Slider));
        let is_plain = !key.ctrl && !key.shift;
        let lowered = match key.key {
            Key::Char(c) => Chord { key: Key::Char(c.to_ascii_lowercase()), ..key },
            _ => key,
        };
        match (key.key, focused, frame.bound(lowered)) {
            // A view may have its own way round, which the focus joins once it is anywhere else.
            (Key::Tab, _, Some(action)) if self.on.is_none() || frame.is_typing() => {
                self.clear();
                return Some(Input::Action(action));
            }
            (Key::Tab, ..) => self.step(frame, key.shift),
            (Key::Char(_) | Key::Arrow(Side::Left | Side::Right), ..) if frame.is_typing() && !key.ctrl => {
                self.clear();
                return Some(Input::Key(key));
            }
            (Key::Enter | Key::Char(' '), Some(region), _) if is_plain => {
                return Some(Input::Action(region.action.clone()));
            }
            (Key::Arrow(side), Some(_), _) | (Key::Arrow(side), _, None) if is_plain => self.go(frame, side),
            (_, _, Some(action)) => return Some(Input::Action(action)),
            _ => return Some(Input::Key(key)),
        }
        None
    }

    pub fn move_to(&mut self, action: &Action, frame: &Frame) {
        self.set(frame, stops(frame).into_iter().find(|region| region.action == *action));
    }

    fn set(&mut self, frame: &Frame, region: Option<&Region>) {
        if let Some(region) = region
            && let Some(index) = stops(frame).iter().position(|&stop| stop == region)
        {
            self.on = Some(Stop { action: region.action.clone(), index });
        }
    }

    fn step(&mut self, frame: &Frame, backwards: bool) {
        let mut stops = stops(frame);
        if backwards {
            stops.reverse();
        }
        let focused = self.region(frame);
        let next = stops.iter().skip_while(|&&stop| Some(stop) != focused).nth(1);
        self.set(frame, next.or(stops.first()).copied());
    }

    /// Moves to the nearest stop on one side, preferring those straight ahead.
    fn go(&mut self, frame: &Frame, side: Side) {
        let Some(from) = self.region(frame).map(|region| region.area) else { return self.step(frame, false) };
        let direction = side.direction();
        let distance = |region: &Region| {
            let to = region.area;
            let offset = region.area.centre() - from.centre();
            let ahead = offset.x * direction.x + offset.y * direction.y;
            let is_vertical = direction.x == 0.0;
            let aside = if is_vertical { offset.x } else { offset.y };
            let reach = if is_vertical { from.w + to.w } else { from.h + to.h };
            let clear_of_line = (aside.abs() - reach / 2.0 + 1.0).max(0.0);
            (ahead > 1.0).then_some(ahead + 0.2 * aside.abs() + 20.0 * clear_of_line)
        };
        let candidates = stops(frame).into_iter().filter_map(|region| Some((region, distance(region)?)));
        let nearest = candidates.min_by(|(_, one), (_, other)| one.total_cmp(other));
        self.set(frame, nearest.map(|(region, _)| region));
    }

    pub fn draw(&self, frame: &mut Frame) {
        let paint = Paint::rim(2.0, theme::INK);
        let region = self.region(frame).cloned();
        frame.focus = region.as_ref().map(|region| region.action.clone());
        let Some(Region { area, is_round, role, .. }) = region else { return };
        if is_round {
            frame.ellipse(area.inset(-3.0, -3.0), paint);
        } else if matches!(role, Role::Surface | Role::Move) {
            frame.rect(area.inset(3.0, 3.0), 8.0, paint);
        } else {
            frame.rect(area.inset(-3.0, -3.0), 10.0, paint);
        }
    }
}
