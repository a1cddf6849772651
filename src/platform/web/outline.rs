//! A frame as a screen reader needs it: the messages, and every control by name.

use nanoserde::SerJson;
use plytree_draw::Rect;

use crate::boards::BoardAction;
use crate::ui::{Action, Frame, Region, Role, TreeAction};

#[derive(SerJson)]
struct Outline {
    status: String,
    selection: String,
    notice: String,
    #[nserde(rename = "isBusy")]
    is_busy: bool,
    controls: Vec<ControlOutline>,
    field: Option<FieldOutline>,
}

#[derive(SerJson)]
struct ControlOutline {
    id: String,
    name: String,
    area: [i32; 4],
    #[nserde(rename = "isSurface")]
    is_surface: bool,
    #[nserde(rename = "isStop")]
    is_stop: bool,
    #[nserde(rename = "isFocused")]
    is_focused: bool,
    #[nserde(rename = "isOn")]
    is_on: Option<bool>,
}

#[derive(SerJson)]
struct FieldOutline {
    area: [i32; 4],
    text: String,
    #[nserde(rename = "isSelected")]
    is_selected: bool,
}

/// A region that is worth naming.
pub struct Control<'a> {
    /// It lasts from frame to frame.
    pub id: String,
    pub region: &'a Region,
}

pub fn controls(frame: &Frame) -> Vec<Control<'_>> {
    let has_button =
        |action: &Action| frame.regions.iter().any(|region| region.role != Role::Aside && region.action == *action);
    let is_named = |region: &&Region| match region.role {
        Role::Aside => is_node_or_spot(&region.action) && !has_button(&region.action),
        _ => true,
    };
    let mut controls: Vec<Control> = Vec::new();
    for region in frame.regions.iter().filter(is_named) {
        // Two views may have actions of one name.
        let name = format!("{:?} ", region.action);
        let twins = controls.iter().filter(|control| control.id.starts_with(&name)).count();
        controls.push(Control { id: format!("{name}{twins}"), region });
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
    let describe_control = |Control { id, region }: Control| ControlOutline {
        id,
        name: region.label.clone(),
        area: pixels(region.area),
        is_surface: region.role == Role::Surface,
        is_stop: region.role != Role::Aside,
        is_focused: frame.focus.as_ref() == Some(&region.action),
        is_on: if let Role::Switch(is_on) = region.role { Some(is_on) } else { None },
    };
    let outline = Outline {
        status: frame.status.clone(),
        selection: frame.selection.clone(),
        notice: notice.to_owned(),
        is_busy,
        controls: controls(frame).into_iter().map(describe_control).collect(),
        field: frame.field.clone().map(|(area, text, is_selected)| FieldOutline {
            area: pixels(area),
            text,
            is_selected,
        }),
    };
    outline.serialize_json()
}
