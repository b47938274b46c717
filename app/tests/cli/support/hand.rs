//! What xdotool cannot do to a window.

use std::path::Path;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{self, ConnectionExt, EventMask, Window};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use super::{Rgb, Server, eventually};

pub(crate) struct Hand {
    connection: RustConnection,
    target: Window,
}

impl Hand {
    pub(crate) fn over(server: &Server, title: &str) -> Self {
        Self { connection: x11rb::connect(Some(&server.display)).unwrap().0, target: server.window(title).unwrap() }
    }

    /// Paints on the window from outside. That lasts until it draws again.
    pub(crate) fn scribble(&self, [r, g, b]: Rgb) {
        let (x11, pen) = (&self.connection, self.connection.generate_id().unwrap());
        x11.create_gc(pen, self.target, &xproto::CreateGCAux::new().foreground(u32::from_be_bytes([0, r, g, b])))
            .unwrap();
        x11.poly_fill_rectangle(self.target, pen, &[xproto::Rectangle { x: 0, y: 0, width: 40, height: 40 }]).unwrap();
        x11.sync().unwrap();
    }

    /// Plays the source's part in the XDND protocol.
    pub(crate) fn drop_file(&self, file: &Path) {
        let (x11, source) = (&self.connection, self.connection.generate_id().unwrap());
        let atom = |name: &str| x11.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
        let send = |name, [a, b]: [u32; 2]| {
            let message = xproto::ClientMessageEvent::new(32, self.target, atom(name), [source, a, b, 0, 0]);
            x11.send_event(false, self.target, EventMask::NO_EVENT, message).unwrap().check().unwrap();
        };
        let (root, class) = (x11.setup().roots[0].root, xproto::WindowClass::INPUT_ONLY);
        x11.create_window(0, source, root, 0, 0, 1, 1, 0, class, 0, &xproto::CreateWindowAux::new()).unwrap();
        x11.set_selection_owner(source, atom("XdndSelection"), x11rb::CURRENT_TIME).unwrap();
        send("XdndEnter", [5 << 24, atom("text/uri-list")]);
        send("XdndPosition", [0, 0]);

        eventually("the window asks for the file", || {
            let Some(Event::SelectionRequest(request)) = x11.poll_for_event().unwrap() else { return false };
            let xproto::SelectionRequestEvent { time, requestor, selection, target, property, .. } = request;
            let list = format!("file://{}\r\n", file.display());
            x11.change_property8(xproto::PropMode::REPLACE, requestor, property, target, list.as_bytes()).unwrap();
            let (response_type, sequence) = (xproto::SELECTION_NOTIFY_EVENT, 0);
            let answer =
                xproto::SelectionNotifyEvent { response_type, sequence, time, requestor, selection, target, property };
            x11.send_event(false, requestor, EventMask::NO_EVENT, answer).unwrap();
            true
        });
        send("XdndDrop", [0, 0]);
    }
}
