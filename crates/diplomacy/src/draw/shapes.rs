//! A map's geometry, as `tools/map` writes it.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::OnceLock;

use maud::{Markup, html};
use serde::Deserialize;

use super::palette;
use crate::{Coast, Map, Place, Province, Terrain};

pub type Point = [i32; 2];

/// x, y, x, y and so on.
pub type Ring = Vec<i32>;

#[derive(Deserialize)]
pub struct Shapes {
    pub width: u32,
    pub height: u32,
    pub credit: String,
    pub provinces: BTreeMap<Province, Shape>,
    pub impassable: Vec<Ring>,
    pub lakes: Vec<Ring>,
    pub canals: Vec<Ring>,
    #[serde(skip)]
    definitions: OnceLock<Markup>,
}

#[derive(Deserialize)]
pub struct Shape {
    /// Its outline, then any holes.
    pub rings: Vec<Ring>,
    pub unit: Point,
    pub label: Point,
    pub centre: Option<Point>,
    #[serde(default)]
    pub coasts: BTreeMap<Coast, Point>,
}

impl Shapes {
    /// Where a unit stands.
    pub fn point(&self, place: Place) -> Point {
        let on_coast = |shape: &Shape| {
            place.coast.and_then(|coast| shape.coasts.get(&coast).copied()).unwrap_or(shape.unit)
        };
        self.provinces.get(&place.province).map_or([0, 0], on_coast)
    }
}

fn path<'a>(rings: impl IntoIterator<Item = &'a Ring>, end: &str) -> String {
    let mut path = String::new();
    for ring in rings {
        let mut last = None;
        for &[x, y] in ring.as_chunks().0 {
            _ = match last.replace((x, y)) {
                None => write!(path, "M{x} {y}l"),
                Some((from_x, from_y)) => write!(path, "{} {} ", x - from_x, y - from_y),
            };
        }
        path = path.trim_end().to_owned() + end;
    }
    path.replace(" -", "-")
}

/// Everything about a map that never changes, each piece with an id to be used by.
pub(super) fn definitions(map: &Map) -> &Markup {
    map.shapes().definitions.get_or_init(|| define(map))
}

fn define(map: &Map) -> Markup {
    let shapes = map.shapes();
    let is_sea = |province| map.region(province).terrain == Terrain::Sea;
    html! {
        defs {
            @for (province, shape) in &shapes.provinces {
                path id={ "shape-" (province) } fill-rule="evenodd" d=(path(&shape.rings, "z")) {}
            }
            g #scenery pointer-events="none" {
                path d=(path(&shapes.impassable, "z")) fill=(palette::IMPASSABLE) stroke=(palette::BORDER) stroke-width="2" {}
                path d=(path(&shapes.lakes, "z")) fill=(palette::SEA) stroke=(palette::BORDER) stroke-width="2" {}
                path d=(path(&shapes.canals, "")) fill="none" stroke=(palette::SEA) stroke-width="7" stroke-linecap="round" {}
                g font-family=(palette::FONT) font-size="22" text-anchor="middle" {
                    @for (&province, Shape { label: [x, y], .. }) in &shapes.provinces {
                        @if is_sea(province) {
                            text x=(x) y=(y + 8) fill=(palette::SEA_INK) font-style="italic" { (province) }
                        } @else {
                            text x=(x) y=(y + 8) fill=(palette::INK) font-weight="600" { (province) }
                        }
                    }
                }
            }
        }
    }
}

/// The file that [`Outlines::Linked`](super::Outlines::Linked) points to.
pub fn outline_file(map: &Map) -> String {
    html! { svg xmlns="http://www.w3.org/2000/svg" { desc { (map.shapes().credit) } (definitions(map)) } }.0
}
