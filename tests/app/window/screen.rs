//! An X server of the test's own, and what a user does at it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::Event as XEvent;
use x11rb::protocol::xproto::*;
use x11rb::wrapper::ConnectionExt as _;

/// A process that ends with the test.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub fn wait_for(what: &str, mut is_done: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !is_done() {
        assert!(Instant::now() < deadline, "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}

pub struct Screen {
    pub display: String,
    size: (u16, u16),
    _server: Running,
}

impl Screen {
    pub fn new(width: u16, height: u16) -> Screen {
        let shape = format!("{width}x{height}x24");
        let arguments = ["-displayfd", "1", "-screen", "0", &shape, "-noreset", "-nolisten", "tcp"];
        let mut server =
            Running(Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).spawn().expect("Xvfb is installed"));
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Screen { display: format!(":{number}"), size: (width, height), _server: server }
    }

    pub fn run(&self, program: &str, arguments: &[&str]) -> String {
        let output = Command::new(program).args(arguments).env("DISPLAY", &self.display).output();
        let output = output.unwrap_or_else(|error| panic!("{program}: {error}"));
        assert!(output.status.success(), "{program}: {output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn xdotool(&self, arguments: &[&str]) {
        self.run("xdotool", arguments);
    }

    /// Cards are white, and neither the page behind them nor the bare screen is.
    pub fn white_pixels(&self) -> usize {
        let (connection, screen) = x11rb::connect(Some(&self.display)).unwrap();
        let root = connection.setup().roots[screen].root;
        let (width, height) = self.size;
        let image = connection.get_image(ImageFormat::Z_PIXMAP, root, 0, 0, width, height, !0).unwrap();
        image.reply().unwrap().data.chunks(4).filter(|pixel| pixel[..3] == [255; 3]).count()
    }

    /// Drags and drops as a file manager does, by the XDND protocol.
    pub fn drop_on_window(&self, kind: &str, content: &str) {
        let (connection, screen) = x11rb::connect(Some(&self.display)).unwrap();
        let root = connection.setup().roots[screen].root;
        let source = connection.generate_id().unwrap();
        let atom = |name: &str| connection.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let pointer = connection.query_pointer(root).unwrap().reply().unwrap();
        let window = pointer.child;
        let place = (pointer.root_x as u32) << 16 | pointer.root_y as u32;
        let property = |name: &str| {
            let reply =
                connection.get_property(false, window, atom(name), AtomEnum::ANY, 0, 1).unwrap().reply().unwrap();
            reply.value32().and_then(|mut values| values.next())
        };
        wait_for("the window to take drops", || property("XdndAware").is_some());
        let receiver = property("XdndProxy").unwrap_or(window);
        connection
            .create_window(0, source, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &Default::default())
            .unwrap();
        connection.set_selection_owner(source, atom("XdndSelection"), 0u32).unwrap();
        // Wine asks for the content at once, and plytree after the drop.
        let hand_over = |SelectionRequestEvent { requestor, selection, target, property, time, .. }| {
            connection.change_property8(PropMode::REPLACE, requestor, property, target, content.as_bytes()).unwrap();
            let response_type = SELECTION_NOTIFY_EVENT;
            let notice =
                SelectionNotifyEvent { response_type, sequence: 0, time, requestor, selection, target, property };
            connection.send_event(false, requestor, EventMask::NO_EVENT, notice).unwrap();
        };
        let ask = |messages: &[(&str, [u32; 5])]| {
            for &(name, data) in messages {
                let message = ClientMessageEvent::new(32, window, atom(name), data);
                connection.send_event(false, receiver, EventMask::NO_EVENT, message).unwrap();
            }
            let mut answer = None;
            wait_for("the window's answer", || {
                connection.flush().unwrap();
                match connection.poll_for_event().unwrap() {
                    Some(XEvent::SelectionRequest(request)) => hand_over(request),
                    Some(XEvent::ClientMessage(message)) => answer = Some(message),
                    _ => {}
                }
                answer.is_some()
            });
            answer.unwrap()
        };
        let status = ask(&[
            ("XdndEnter", [source, 5 << 24, atom(kind), 0, 0]),
            ("XdndPosition", [source, 0, place, 0, atom("XdndActionCopy")]),
        ]);
        assert_eq!(status.data.as_data32()[1] & 1, 1, "the window refuses the drop");
        assert_eq!(ask(&[("XdndDrop", [source, 0, 0, 0, 0])]).type_, atom("XdndFinished"));
    }
}
