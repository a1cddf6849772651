//! Links for other people: to share, to embed, to hand in, and for a class.

use plytree_core::words::{capitalised, plural};
use plytree_formats::link::{LONGEST_POSITION, Link, site_address};

use super::{App, Host, class_sets};
use crate::scenes::dialogs::Question;
use crate::scenes::exercise::ClassForm;
use crate::scenes::{Command, Effect};

const SITE_ADVICE: &str = "Links open on a plytree site, and this is asked once. Use the one that your course has, or put the \
                           folder that scripts/web.sh builds on any static host, such as GitHub Pages.";

/// An `iframe` that shows what a link leads to.
fn embedding(site: &str, mut link: Link) -> String {
    link.view.is_embedded = true;
    let address = format!("{site}{}", link.write()).replace('&', "&amp;").replace('"', "&quot;");
    format!("<iframe src=\"{address}\" width=\"100%\" height=\"520\" title=\"plytree\"></iframe>")
}

impl<H: Host> App<H> {
    pub(super) fn ask_for_site(&mut self, then: Option<Command>) {
        let is_for_class = then == Some(Command::ClassSet);
        let paper = if is_for_class { " For paper only, leave it empty." } else { "" };
        let answer = move |text: &str| match site_address(text) {
            Ok(site) => Ok(Effect::SetSite { site, then }),
            Err(_) if is_for_class && text.trim().is_empty() => Ok(Effect::MakeSetForPaper),
            Err(error) => Err(format!("{}.", capitalised(&error.to_string()))),
        };
        let known = self.context.settings.site.clone().unwrap_or_default();
        self.show_dialog(Question::new(
            "The site's address".to_owned(),
            format!("{SITE_ADVICE}{paper}"),
            &known,
            Box::new(answer),
        ));
    }

    /// With no `site` its sheets are for paper only.
    pub(super) fn open_class_form(&mut self, site: String) {
        let Some(search) = self.game.as_ref().and_then(|game| game.scene.class_search()) else { return };
        let form = ClassForm::new(search, site, class_sets::known(self.host.store()), &mut self.context);
        self.show_dialog(form);
    }

    pub(super) fn share(&mut self, command: Command) {
        if command == Command::HandIn {
            // Another window may have answered more.
            _ = self.keep_game();
        }
        let Some(game) = &mut self.game else { return };
        // Sending a link means leaving the window.
        game.scene.pin();
        let hand_in = if command == Command::HandIn { game.scene.hand_in(self.host.time()) } else { None };
        let (link, empty_blanks) = hand_in.unwrap_or_else(|| (game.scene.link(), 0));
        // A teacher's program reads only what follows the address.
        let unneeded = (command == Command::HandIn).then(String::new);
        let Some(site) = self.context.settings.site.clone().or_else(|| self.host.site()).or(unneeded) else {
            return self.ask_for_site(Some(command));
        };
        let text = if command == Command::Embed { embedding(&site, link) } else { site.clone() + &link.write() };
        match command {
            Command::ClassSet => self.open_class_form(site),
            _ if text.len() > LONGEST_POSITION => {
                self.alert("This is too big for a link. Save it, and send the file.".to_owned())
            }
            Command::HandIn => self.copy(&text, hand_in_message(empty_blanks)),
            _ => self.copy(&text, format!("Copied: {text}")),
        }
    }
}

fn hand_in_message(empty_blanks: usize) -> String {
    if empty_blanks == 0 {
        return "Copied a link with your name and answers. Paste it where your teacher asked for it.".to_owned();
    }
    let blanks = plural(empty_blanks, "blank");
    format!("Copied a link, but with {blanks} still empty. Fill in the rest, and hand in again.")
}
