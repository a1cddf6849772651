//! What a trace says that it has read.

use plytree_core::tree::numbers::{Kind, NumberTree};
use plytree_core::{Error, Options};
use plytree_formats::{InputReport, SearchOptions};

use super::TraceRequest;
use crate::{Agent, options};

impl TraceRequest {
    pub(super) fn input_report(&self) -> Result<InputReport, Error> {
        if let Some(report) = &self.report {
            return Ok(report.clone());
        }
        let mut stated = self.stated_options.clone();
        let report = match (&self.position, self.problem.tree()) {
            (Some(position), _) => position.report()?,
            (None, tree) => {
                let mut tree = tree.expect("what is no game is a tree").clone();
                if let Some(kind) = self.kind_to_state(&tree) {
                    tree.set_kind(&[], Some(kind));
                    stated = stated.without(&[options::ROOT.name]);
                }
                InputReport::new(tree.to_string(), &self.notes)
            }
        };
        Ok(InputReport { options: (stated != Options::new()).then_some(SearchOptions(stated)), ..report })
    }

    /// What the root must say of itself, so that the tree reads back with no option and no doubt.
    fn kind_to_state(&self, tree: &NumberTree) -> Option<Kind> {
        if tree.children().is_empty() || tree.is_chance() || !self.method.uses(&options::ROOT) {
            return None;
        }
        if self.method.root == Agent::Min {
            return Some(Kind::Min);
        }
        let has_max_below = tree.children().iter().any(|child| child.attributes().kind == Some(Kind::Max));
        (has_max_below || self.stated_options.get(options::ROOT.name).is_some()).then_some(Kind::Max)
    }
}
