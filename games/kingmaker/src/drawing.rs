//! The chamber: an arch of votes, with the majority at its crown.

use std::f64::consts::PI;

use camarilla_engine::{Drawing, Names};

use crate::View;

/// By faction. They match the portraits' hues.
const COLOURS: [&str; 7] = ["#96394b", "#2f6b78", "#8a5d1c", "#456e3c", "#7d4382", "#3a5c96", "#9a4a2a"];
const RADIUS: f64 = 118.0;
/// The gap between two factions, and the least arc that has room for a number, as parts of the arch.
const GAP: f64 = 0.004;
const LEAST_LABELLED: f64 = 0.045;

fn point(part: f64, radius: f64) -> (f64, f64) {
    (160.0 - radius * (PI * part).cos(), 156.0 - radius * (PI * part).sin())
}

/// `None` while nobody has a vote. The picture holds numbers only, and the names are in its description.
pub fn chamber(view: &View, names: &dyn Names) -> Option<Drawing> {
    let total = Some(view.count.total()).filter(|&total| total > 0)?;
    let (mut from, mut arcs, mut said) = (0.0, String::new(), Vec::new());
    for faction in view.factions.iter().filter(|faction| faction.votes > 0) {
        let width = f64::from(faction.votes) / f64::from(total);
        let gap = GAP.min(width / 4.0);
        let ((x0, y0), (x1, y1), (x, y)) =
            (point(from + gap, RADIUS), point(from + width - gap, RADIUS), point(from + width / 2.0, RADIUS));
        let colour = COLOURS[faction.faction.index()];
        arcs += &format!(
            r#"<path d="M{x0:.1} {y0:.1}A{RADIUS} {RADIUS} 0 0 1 {x1:.1} {y1:.1}" fill="none" stroke="{colour}" stroke-width="52"/>"#
        );
        if width >= LEAST_LABELLED {
            arcs += &format!(
                r##"<text x="{x:.1}" y="{:.1}" fill="#fff" font-size="15" font-weight="700">{}</text>"##,
                y + 5.0,
                faction.votes
            );
        }
        said.push(format!("{} {}", faction.name.spell(names), faction.votes));
        from += width;
    }
    let majority = view.majority;
    let svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 320 160" text-anchor="middle" font-family="sans-serif" fill="currentColor">{arcs}<path d="M155 2h10l-5 8z"/><text x="160" y="128" font-size="36" font-weight="700">{majority}</text><text x="160" y="150" font-size="13">of {total} to pass</text></svg>"#
    );
    Some(Drawing {
        key: "chamber".to_owned(),
        description: format!(
            "It takes {majority} of {total} votes to pass. From the left: {}.",
            said.join(", ")
        ),
        svg,
    })
}
