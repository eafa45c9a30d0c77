//! QR codes as SVG.

use std::fmt::Write;

use maud::{Markup, html};
use qrcode::{Color, QrCode};

/// The blank border that scanners need, in modules.
const QUIET: usize = 4;

/// Nothing for text too long to fit in a code.
pub fn qr_code(text: &str) -> Markup {
    let Ok(code) = QrCode::new(text) else { return html! {} };
    let (width, mut path) = (code.width(), String::new());
    for (index, _) in code.to_colors().into_iter().enumerate().filter(|(_, colour)| *colour == Color::Dark) {
        let _ = write!(path, "M{} {}h1v1h-1z", QUIET + index % width, QUIET + index / width);
    }
    let side = width + 2 * QUIET;
    html! {
        svg.qr xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (side) " " (side) } shape-rendering="crispEdges"
            role="img" aria-label="The link as a QR code" {
            rect width=(side) height=(side) fill="#fff" {}
            path d=(path) fill="#000" {}
        }
    }
}
