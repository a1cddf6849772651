//! A diagram as SVG.

use plytree_core::Error;
use plytree_draw::diagram::Diagram;
use plytree_draw::export::{Export, Fitting, Format};

use crate::call::Call;
use crate::keywords::Keywords;

const NARROWEST_PAGE: u32 = 200;

/// The keywords that change only a result's picture.
pub struct Page {
    title: Option<String>,
    fitting: Fitting,
}

impl Page {
    pub fn take_from(keywords: &mut Keywords) -> Result<Page, Error> {
        let title = keywords.take("title", "a text")?;
        let width = keywords.take_at_least("width", NARROWEST_PAGE)?;
        let is_sideways = keywords.take_switch("sideways")?;
        Ok(Page { title, fitting: Fitting { width: width.map(|pixels| pixels as f32), is_sideways } })
    }

    pub fn svg(&self, mut diagram: Diagram, call: &Call) -> Result<String, Error> {
        if let Some(title) = &self.title {
            diagram.retitle(title);
        }
        let Export { file, warnings } = Format::Svg.write(&diagram, self.fitting)?;
        call.note_all(&warnings);
        Ok(String::from_utf8_lossy(&file).into_owned())
    }
}
