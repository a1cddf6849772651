//! A frame as a screen reader needs it: the messages, and every control by name.

use nanoserde::SerJson;
use plytree_draw::Rect;
use plytree_formats::json::Object;

use crate::boards::BoardAction;
use crate::ui::{Action, Frame, Region, Role, TreeAction};

/// The regions worth naming, each with an id that lasts from frame to frame.
pub fn controls(frame: &Frame) -> Vec<(String, &Region)> {
    let has_button =
        |action: &Action| frame.regions.iter().any(|region| region.role != Role::Aside && region.action == *action);
    let is_named = |region: &&Region| match region.role {
        Role::Aside => is_node_or_spot(&region.action) && !has_button(&region.action),
        _ => true,
    };
    let mut controls: Vec<(String, &Region)> = Vec::new();
    for region in frame.regions.iter().filter(is_named) {
        // Two views may have actions of one name.
        let name = format!("{:?} ", region.action);
        let twins = controls.iter().filter(|(id, _)| id.starts_with(&name)).count();
        controls.push((format!("{name}{twins}"), region));
    }
    controls
}

fn is_node_or_spot(action: &Action) -> bool {
    matches!(action.get(), Some(TreeAction::Node(_))) || matches!(action.get(), Some(BoardAction::Spot(_)))
}

fn pixels(area: Rect) -> [i32; 4] {
    [area.x, area.y, area.w, area.h].map(|length| length.round() as i32)
}

pub fn describe(frame: &Frame, notice: &str, is_busy: bool) -> String {
    let control = |(id, region): (String, &Region)| {
        Object::default()
            .with("id", &id)
            .with("name", &region.label)
            .with("area", &pixels(region.area))
            .with("isSurface", &(region.role == Role::Surface))
            .with("isStop", &(region.role != Role::Aside))
            .with("isFocused", &(frame.focus.as_ref() == Some(&region.action)))
            .with_some("isOn", if let Role::Switch(is_on) = region.role { Some(is_on) } else { None })
    };
    let field = frame.field.as_ref().map(|(area, text, is_selected)| {
        Object::default().with("area", &pixels(*area)).with("text", text).with("isSelected", is_selected)
    });
    Object::default()
        .with("status", &frame.status)
        .with("selection", &frame.selection)
        .with("notice", notice)
        .with("isBusy", &is_busy)
        .with("controls", &controls(frame).into_iter().map(control).collect::<Vec<Object>>())
        .with_some("field", field)
        .serialize_json()
}
