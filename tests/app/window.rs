//! The real program in a real window, under Xvfb. `.ci/run` runs it; by hand, add `-- --ignored`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use plytree::catalog::Kind;
use plytree::ui::{Event, Point, point};
use x11rb::connection::Connection;
use x11rb::protocol::Event as XEvent;
use x11rb::protocol::xproto::*;
use x11rb::wrapper::ConnectionExt as _;

use crate::harness::{DESKTOP, Harness};

const OUTSIDE: Point = point(1350.0, 850.0);
const INSIDE: Point = point(640.0, 28.0);

/// A process that ends with the test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// The window, and a twin without one that gets the same input and so knows where things are.
struct Desk {
    twin: Harness,
    display: String,
    data: tempfile::TempDir,
    program: Option<Running>,
    _server: Running,
}

fn wait_for(what: &str, mut is_done: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(30);
    while !is_done() {
        assert!(Instant::now() < deadline, "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

impl Desk {
    fn new(twin: Harness) -> Desk {
        let arguments = ["-displayfd", "1", "-screen", "0", "1400x900x24", "-noreset", "-nolisten", "tcp"];
        let mut server =
            Running(Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).spawn().expect("Xvfb is installed"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Desk { twin, display: format!(":{number}"), data: tempfile::tempdir().unwrap(), program: None, _server: server }
    }

    /// Kills the program if it runs, and starts it again.
    fn start(&mut self, arguments: &[&str]) {
        self.program = None;
        wait_for("the window to close", || self.white_pixels() == 0);
        self.point_at(INSIDE);
        let mut command = Command::new(env!("CARGO_BIN_EXE_plytree"));
        command
            .args(arguments)
            .env("DISPLAY", &self.display)
            .env("XDG_DATA_HOME", self.data.path())
            .env("GTK_THEME", "Adwaita");
        self.program = Some(Running(command.spawn().unwrap()));
        wait_for("the window", || self.white_pixels() > 50_000);
    }

    fn xdotool(&self, arguments: &[&str]) {
        assert!(
            Command::new("xdotool")
                .args(arguments)
                .env("DISPLAY", &self.display)
                .status()
                .expect("xdotool is installed")
                .success()
        );
    }

    fn point_at(&self, at: Point) {
        self.xdotool(&["mousemove", &at.x.round().to_string(), &at.y.round().to_string()]);
    }

    fn pixels(&self) -> Vec<u8> {
        let (connection, screen) = x11rb::connect(Some(&self.display)).unwrap();
        let root = connection.setup().roots[screen].root;
        connection
            .get_image(ImageFormat::Z_PIXMAP, root, 0, 0, DESKTOP.x as u16, DESKTOP.y as u16, !0)
            .unwrap()
            .reply()
            .unwrap()
            .data
    }

    /// Cards are white, and neither the page behind them nor the bare screen is.
    fn white_pixels(&self) -> usize {
        self.pixels().chunks(4).filter(|pixel| pixel[..3] == [255; 3]).count()
    }

    /// The twin knows what should be on disk, and the window gets there too.
    fn wait_for_the_same_files(&self) {
        for (name, content) in self.twin.stored() {
            let path = self.data.path().join("plytree").join(name.to_lowercase().replace("saves/", "") + ".json");
            wait_for(&name, || std::fs::read(&path).is_ok_and(|real| real == content));
        }
    }

    fn click(&mut self, label: &str) {
        let at = self.twin.region(label).area.centre();
        self.point_at(at);
        // Some clicks leave no file to wait for, so all come at a person's pace.
        self.xdotool(&["sleep", "0.15", "click", "1", "sleep", "0.25"]);
        self.twin.click(label);
        self.wait_for_the_same_files();
    }

    fn ctrl(&mut self, letter: char) {
        self.xdotool(&["key", &format!("ctrl+{letter}")]);
        self.twin.ctrl(letter);
        self.wait_for_the_same_files();
    }

    /// Drags and drops as a file manager does, by the XDND protocol.
    fn drop_on_window(&self, kind: &str, content: &str) {
        let (connection, screen) = x11rb::connect(Some(&self.display)).unwrap();
        let (root, source) = (connection.setup().roots[screen].root, connection.generate_id().unwrap());
        let atom = |name: &str| connection.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let window = connection.query_pointer(root).unwrap().reply().unwrap().child;
        let mut proxy = None;
        wait_for("the window to take drops", || {
            let named = connection
                .get_property(false, window, atom("XdndProxy"), AtomEnum::WINDOW, 0, 1)
                .unwrap()
                .reply()
                .unwrap();
            proxy = named.value32().and_then(|mut windows| windows.next());
            proxy.is_some()
        });
        connection
            .create_window(0, source, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &Default::default())
            .unwrap();
        connection.set_selection_owner(source, atom("XdndSelection"), 0u32).unwrap();
        let ask = |messages: &[(&str, [u32; 5])]| {
            for &(name, data) in messages {
                let message = ClientMessageEvent::new(32, window, atom(name), data);
                connection.send_event(false, proxy.unwrap(), EventMask::NO_EVENT, message).unwrap();
            }
            connection.flush().unwrap();
            let mut event = None;
            wait_for("the window's answer", || {
                event = connection.poll_for_event().unwrap();
                event.is_some()
            });
            event.unwrap()
        };
        let status = ask(&[
            ("XdndEnter", [source, 5 << 24, atom(kind), 0, 0]),
            ("XdndPosition", [source, 0, 0, 0, atom("XdndActionCopy")]),
        ]);
        assert!(matches!(status, XEvent::ClientMessage(status) if status.data.as_data32()[..2] == [window, 1]));
        let XEvent::SelectionRequest(request) = ask(&[("XdndDrop", [source, 0, 0, 0, 0])]) else {
            panic!("no request")
        };
        let SelectionRequestEvent { requestor, selection, target, property, time, .. } = request;
        connection.change_property8(PropMode::REPLACE, requestor, property, target, content.as_bytes()).unwrap();
        let notice = SelectionNotifyEvent {
            response_type: SELECTION_NOTIFY_EVENT,
            sequence: 0,
            time,
            requestor,
            selection,
            target,
            property,
        };
        connection.send_event(false, requestor, EventMask::NO_EVENT, notice).unwrap();
        assert!(matches!(ask(&[]), XEvent::ClientMessage(end) if end.type_ == atom("XdndFinished")));
    }

    fn play_to_the_end(&mut self) {
        while let Some(label) = self.twin.labels(|region| region.role == plytree::ui::Role::Move).pop() {
            self.click(&label);
        }
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn play_save_restart_and_load_in_a_real_window() {
    let mut desk = Desk::new(Harness::dealt(Kind::Nim, 5));
    desk.start(&["play", "nim", "--seed", "5"]);
    desk.click("take 1");

    desk.point_at(OUTSIDE);
    wait_for("the canvas to clear", || desk.white_pixels() == 0);
    desk.point_at(INSIDE);
    wait_for("a new game", || desk.white_pixels() > 50_000);
    [Event::PointerLeft, Event::PointerEntered].into_iter().for_each(|event| desk.twin.send(event));
    desk.play_to_the_end();
    desk.ctrl('s');
    assert_eq!(desk.twin.stored().len(), 3, "two recent games and a save");

    desk.click("Menu");
    desk.click("Play Tic-tac-toe");
    desk.play_to_the_end();
    desk.ctrl('s');
    let played = desk.twin.game();

    desk.start(&[]);
    desk.twin = desk.twin.another_window();
    desk.ctrl('o');
    desk.click("Open");
    assert_eq!(desk.twin.game(), played);
    // Playing from a node leaves a trace on disk, which shows that the tree answered the clicks.
    ["O: human", "Go to the start", "X b2", "O a1", "Play from here"].into_iter().for_each(|label| desk.click(label));
    desk.ctrl('s');
    let file = desk.data.path().join("plytree/tictactoe-1.json");
    assert_eq!(crate::cli::output(&format!("solve --file {}", file.display())), crate::cli::output("solve ttt b2 a1"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_file_and_a_text_are_dropped_on_a_real_window() {
    let mut desk = Desk::new(Harness::menu(1));
    desk.start(&[]);
    let (file, sgf) = (desk.data.path().join("my game.sgf"), "(;SZ[9];B[ee];W[ff])");
    std::fs::write(&file, sgf).unwrap();
    let address = format!("file://{}\r\n", file.display()).replace(' ', "%20");
    for (kind, content, text) in
        [("text/uri-list", address.as_str(), sgf), ("UTF8_STRING", "XO.\n.X.\n..O", "XO./.X./..O")]
    {
        desk.drop_on_window(kind, content);
        desk.twin.paste(text);
        desk.wait_for_the_same_files();
    }
    assert_eq!(desk.twin.stored().len(), 2);
}
