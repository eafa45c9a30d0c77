//! Orders on the map: solid for a move, dashed for a support, dotted for a convoy, and a cross for a failure.

use maud::{Markup, html};

use super::palette;
use super::shapes::Point;
use crate::{Command, Map, Order, Power};

/// How far from a unit's middle a line starts and stops.
const CLEARANCE: f64 = 26.0;
const HEAD: f64 = 24.0;

#[derive(Clone, Copy)]
pub struct Arrow {
    pub power: Power,
    pub order: Order,
    pub failed: bool,
}

#[derive(Clone, Copy)]
struct Spot(f64, f64);

impl From<Point> for Spot {
    fn from([x, y]: Point) -> Self {
        Self(x.into(), y.into())
    }
}

impl std::fmt::Display for Spot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:.0} {:.0}", self.0, self.1)
    }
}

impl Spot {
    fn distance(self, other: Self) -> f64 {
        (other.0 - self.0).hypot(other.1 - self.1).max(1.0)
    }

    /// So far toward another spot, and so far to the side.
    fn toward(self, other: Self, along: f64, aside: f64) -> Self {
        let (x, y) = ((other.0 - self.0) / self.distance(other), (other.1 - self.1) / self.distance(other));
        Self(self.0 + x * along - y * aside, self.1 + y * along + x * aside)
    }

    /// Every line bends the same way, so that two moves which meet head on do not hide each other.
    fn bend(self, other: Self) -> Self {
        self.toward(other, self.distance(other) / 2.0, 6.0 + self.distance(other) / 12.0)
    }

    /// A point on the curve from here to there.
    fn along(self, other: Self, t: f64) -> Self {
        let (bend, u) = (self.bend(other), 1.0 - t);
        let mix = |from: f64, via: f64, to: f64| u * u * from + 2.0 * u * t * via + t * t * to;
        Self(mix(self.0, bend.0, other.0), mix(self.1, bend.1, other.1))
    }
}

/// A white casing keeps a line clear over any province.
fn line(path: &str, colour: &str, width: u8, dashes: Option<&str>) -> Markup {
    html! {
        path d=(path) stroke="#fff" stroke-width=(width + 4) stroke-dasharray=[dashes] opacity=".85" {}
        path d=(path) stroke=(colour) stroke-width=(width) stroke-dasharray=[dashes] {}
    }
}

fn cross(at: Spot, size: i8) -> Markup {
    let (half, back) = (size / 2, -size);
    line(&format!("M{at}m-{half}-{half}l{size} {size}m0 {back}l{back} {size}"), palette::FAILURE, 6, None)
}

pub(super) fn standoff(at: Point) -> Markup {
    html! { circle cx=(at[0]) cy=(at[1]) r="15" fill="#fff" stroke=(palette::FAILURE) stroke-width="4" {} (cross(at.into(), 12)) }
}

impl Arrow {
    /// `from` is where the unit is drawn, and `stands` says where any other unit is.
    pub(super) fn draw(self, map: &Map, from: Point, stands: impl Fn(crate::Province) -> Point) -> Markup {
        let (from, colour) = (Spot::from(from), map.colour(self.power));
        let point = |place| Spot::from(map.shapes().point(place));
        let link = |to: Spot, gap: f64, dashes| {
            let (bend, end) = (from.bend(to), to.toward(from.bend(to), gap, 0.0));
            html! {
                (line(&format!("M{}Q{bend} {end}", from.toward(bend, CLEARANCE, 0.0)), colour, 5, Some(dashes)))
                circle cx={ (end.0.round()) } cy={ (end.1.round()) } r="8" fill="#fff" stroke=(colour) stroke-width="5" {}
                @if self.failed { (cross(from.along(to, 0.55), 18)) }
            }
        };
        match self.order.command {
            Command::Move { to, .. } | Command::Retreat { to } => {
                let (to, bend) = (point(to), from.bend(point(to)));
                let tip = to.toward(bend, if self.failed { CLEARANCE } else { 14.0 }, 0.0);
                let shaft = format!(
                    "M{}Q{bend} {}",
                    from.toward(bend, CLEARANCE, 0.0),
                    tip.toward(bend, HEAD - 4.0, 0.0)
                );
                let head =
                    format!("M{tip}L{} {}z", tip.toward(bend, HEAD, 13.0), tip.toward(bend, HEAD, -13.0));
                html! {
                    (line(&shaft, colour, 8, None))
                    path d=(head) fill=(colour) stroke="#fff" stroke-width="2" {}
                    @if self.failed { (cross(from.along(to, 0.5), 18)) }
                }
            }
            Command::Support { of, to: None } => link(stands(of.province()).into(), CLEARANCE + 6.0, "12 12"),
            Command::Support { of, to: Some(to) } => {
                link(Spot::from(stands(of.province())).along(point(to), 0.6), 0.0, "12 12")
            }
            Command::Convoy { from: shore, to } => {
                link(point(shore.into()).along(point(to.into()), 0.5), 0.0, "1 11")
            }
            Command::Hold => {
                line(&format!("M{from}m-35 0a35 35 0 1 0 70 0a35 35 0 1 0-70 0"), colour, 4, None)
            }
            Command::Disband => cross(from, 44),
            Command::Build => Markup::default(),
        }
    }
}
