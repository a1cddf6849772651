//! Files and text dropped on the window under X11. miniquad ignores the `file://` lists that file managers send,
//! so the window names a proxy on our own connection, and that speaks the XDND protocol in its place.

use std::path::PathBuf;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use url::Url;
use x11rb::connection::Connection;
use x11rb::errors::ReplyOrIdError;
use x11rb::protocol::Event as XEvent;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, PropMode, Window, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use crate::platform::desktop::disk;
use crate::ui::Event;

const VERSION: u32 = 5;
/// In words of four bytes. A longer text comes in pieces, and is not taken.
const LONGEST: u32 = 1 << 20;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        XdndAware,
        XdndProxy,
        XdndEnter,
        XdndPosition,
        XdndStatus,
        XdndDrop,
        XdndFinished,
        XdndSelection,
        XdndTypeList,
        XdndActionCopy,
        UTF8_STRING,
        uri_list: b"text/uri-list",
        utf8_text: b"text/plain;charset=utf-8",
        text: b"text/plain",
    }
}

pub struct DropTarget<'a> {
    connection: &'a RustConnection,
    atoms: Atoms,
    window: Window,
    proxy: Window,
    offer: Option<Offer>,
}

#[derive(Clone, Copy)]
struct Offer {
    /// The window that the drag comes from.
    source: Window,
    /// The best of its types.
    kind: Atom,
}

impl<'a> DropTarget<'a> {
    pub fn new(connection: &'a RustConnection, root: Window, window: Window) -> Result<Self, ReplyOrIdError> {
        let atoms = Atoms::new(connection)?.reply()?;
        let proxy = connection.generate_id()?;
        connection.create_window(0, proxy, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &Default::default())?;
        for owner in [proxy, window] {
            connection.change_property32(PropMode::REPLACE, owner, atoms.XdndProxy, AtomEnum::WINDOW, &[proxy])?;
            connection.change_property32(PropMode::REPLACE, owner, atoms.XdndAware, AtomEnum::ATOM, &[VERSION])?;
        }
        Ok(Self { connection, atoms, window, proxy, offer: None })
    }

    /// What was dropped, once the whole exchange is over.
    pub fn take(&mut self, event: &XEvent) -> Result<Option<Event>, ReplyOrIdError> {
        let atoms = self.atoms;
        match event {
            XEvent::ClientMessage(message) => self.answer(message.type_, message.data.as_data32())?,
            XEvent::SelectionNotify(notice) if let Some(Offer { source, kind }) = self.offer.take() => {
                let sent =
                    self.connection.get_property(true, self.proxy, notice.property, AtomEnum::ANY, 0, LONGEST)?.reply();
                self.tell(source, atoms.XdndFinished, [1, atoms.XdndActionCopy, 0, 0])?;
                let text = sent.ok().filter(|sent| sent.format == 8 && sent.bytes_after == 0);
                return Ok(Some(match text {
                    Some(text) => dropped(&String::from_utf8_lossy(&text.value), kind == atoms.uri_list),
                    None => {
                        Event::Failed("What was dropped did not arrive. Paste it, or open it as a file.".to_owned())
                    }
                }));
            }
            _ => {}
        }
        Ok(None)
    }

    fn answer(&mut self, message: Atom, [source, _, rest @ ..]: [u32; 5]) -> Result<(), ReplyOrIdError> {
        let atoms = self.atoms;
        if message == atoms.XdndEnter {
            let listed =
                self.connection.get_property(false, source, atoms.XdndTypeList, AtomEnum::ATOM, 0, 256)?.reply()?;
            let offered: Vec<Atom> = listed.value32().into_iter().flatten().chain(rest).collect();
            let wanted = [atoms.uri_list, atoms.UTF8_STRING, atoms.utf8_text, atoms.text];
            self.offer = wanted.into_iter().find(|kind| offered.contains(kind)).map(|kind| Offer { source, kind });
        } else if message == atoms.XdndPosition {
            let action = self.offer.map_or(0, |_| atoms.XdndActionCopy);
            self.tell(source, atoms.XdndStatus, [self.offer.is_some().into(), 0, 0, action])?;
        } else if let Some(Offer { kind, .. }) = self.offer.filter(|_| message == atoms.XdndDrop) {
            self.connection.convert_selection(self.proxy, atoms.XdndSelection, kind, atoms.XdndSelection, rest[0])?;
        }
        Ok(())
    }

    fn tell(&self, source: Window, message: Atom, [a, b, c, d]: [u32; 4]) -> Result<(), ReplyOrIdError> {
        let event = ClientMessageEvent::new(32, source, message, [self.window, a, b, c, d]);
        self.connection.send_event(false, source, EventMask::NO_EVENT, event)?;
        Ok(())
    }
}

fn file_path(address: &str) -> Option<PathBuf> {
    /// Some programs leave these unescaped in a file's name.
    const LITERAL: &AsciiSet = &CONTROLS.add(b'#').add(b'?').add(b'\\');
    // Some name this machine as the host, which `to_file_path` refuses.
    let (_host, path) = address.strip_prefix("file://")?.split_once('/')?;
    Url::parse(&format!("file:///{}", utf8_percent_encode(path, LITERAL))).ok()?.to_file_path().ok()
}

/// The first file of a list. Anything else, such as a link, is taken as if it had been pasted.
fn dropped(text: &str, is_list: bool) -> Event {
    let first = text.lines().find(|line| !line.starts_with('#')).unwrap_or_default().trim_end_matches('\0');
    match file_path(first) {
        Some(path) => disk::dropped(&path),
        None if first.starts_with('/') => disk::dropped(first.as_ref()),
        None => Event::Pasted(if is_list { first } else { text }.to_owned()),
    }
}

#[test]
fn a_files_address_may_name_a_host_and_be_partly_escaped() {
    for (address, path) in [
        ("file:///a/my%20g%C3%A4me.sgf", Some("/a/my gäme.sgf")),
        ("file://localhost/a/b", Some("/a/b")),
        ("file://my_pc.local/a/b", Some("/a/b")),
        (r"file:///a/gäme #1?\ 100%.sgf", Some(r"/a/gäme #1?\ 100%.sgf")),
        ("https://example.org/a", None),
        ("file: a1", None),
    ] {
        assert_eq!(file_path(address), path.map(PathBuf::from), "{address}");
    }
}
