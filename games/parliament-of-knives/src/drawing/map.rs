//! The nation's map: up to nineteen regions in rings, with wandering borders on land and straight
//! ones among the stars.

use std::f32::consts::PI;

use camarilla_engine::{BotRng, Drawing, Names};
use maud::html;

use super::{WIDTH, clipped, framed, n};
use crate::View;
use crate::nation::{Colour, MOST_REGIONS, Setting};
use crate::view::Map;

const HEIGHT: f32 = 330.0;
/// From a region's middle to its corners.
const SIZE: f32 = 39.0;
const LINE_CHARACTERS: usize = 11;
const INK: &str = "#2a2020";

type Point = (f32, f32);

impl Colour {
    /// Dark letters can be read on each.
    pub fn hex(self) -> &'static str {
        ["#ecd28a", "#e8a79c", "#a5c0e6", "#afcf9c", "#c9b0dd", "#96d0cb", "#f0b880", "#cfcac2"]
            [self as usize]
    }
}

/// Each region's colour. The nation's own is gold, and each other holder has the next that is free.
/// Holders are counted over all the maps, so that a neighbour keeps its colour as regions change hands.
pub fn region_colours(view: &View, map: &Map, names: &dyn Names) -> Vec<Colour> {
    let holder = |region: &crate::view::Region| {
        region.holder.as_ref().map(|holder| holder.spell(names).to_lowercase())
    };
    let mut holders: Vec<String> = Vec::new();
    for name in view.maps.iter().flat_map(|map| &map.regions).filter_map(holder) {
        if !holders.contains(&name) {
            holders.push(name);
        }
    }
    let usual = |name: String| {
        Colour::ALL
            [1 + holders.iter().position(|known| *known == name).unwrap_or(0) % (Colour::ALL.len() - 1)]
    };
    map.regions
        .iter()
        .map(|region| region.colour.unwrap_or_else(|| holder(region).map_or(Colour::Gold, usual)))
        .collect()
}

fn towards((x, y): Point, degrees: f32, distance: f32) -> Point {
    (x + distance * (degrees * PI / 180.0).cos(), y + distance * (degrees * PI / 180.0).sin())
}

/// The middle, then each ring clockwise from the north-west.
fn middles() -> Vec<Point> {
    let (middle, step) = ((WIDTH / 2.0, HEIGHT / 2.0), SIZE * 3_f32.sqrt());
    let mut middles = vec![middle];
    for ring in 1..=2 {
        let mut at = towards(middle, 240.0, step * ring as f32);
        for side in (0..6).flat_map(|side| std::iter::repeat_n(side, ring)) {
            middles.push(at);
            at = towards(at, 60.0 * side as f32, step);
        }
    }
    middles
}

/// Moves a point by an amount that depends only on where it is, so neighbours agree on their border.
fn wander((x, y): Point) -> Point {
    let sway = |a: f32, b: f32| {
        3.4 * (a * 0.071 + b * 0.043).sin()
            + 2.1 * (a * 0.153 - b * 0.187 + 1.0).sin()
            + 1.0 * (a * 0.41 + b * 0.53).sin()
    };
    (x + sway(y, x), y + sway(x + 40.0, y))
}

fn outline(middle: Point, setting: Setting) -> String {
    let (size, steps) = if setting == Setting::Land { (SIZE, 7) } else { (SIZE - 2.0, 1) };
    let corner = |side: usize| towards(middle, 30.0 + 60.0 * side as f32, size);
    let points = (0..6).flat_map(|side| {
        let (from, to) = (corner(side), corner(side + 1));
        (0..steps)
            .map(move |step| step as f32 / steps as f32)
            .map(move |t| (from.0 + (to.0 - from.0) * t, from.1 + (to.1 - from.1) * t))
    });
    let points = points.map(|point| if setting == Setting::Land { wander(point) } else { point });
    points.map(|(x, y)| format!("{},{}", n(x), n(y))).collect::<Vec<_>>().join(" ")
}

fn wrapped(name: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in name.split_whitespace() {
        let full = lines.len() == 3;
        match lines
            .last_mut()
            .filter(|line| full || line.chars().count() + word.chars().count() < LINE_CHARACTERS)
        {
            Some(line) => *line = format!("{line} {word}"),
            None => lines.push(word.to_owned()),
        }
    }
    lines.iter().map(|line| clipped(line, LINE_CHARACTERS + 1)).collect()
}

pub fn map(view: &View, map: &Map, names: &dyn Names) -> Drawing {
    let (setting, colours, middles) = (view.nation.setting, region_colours(view, map, names), middles());
    let regions = || map.regions.iter().zip(&middles).zip(&colours).take(MOST_REGIONS);
    let mut sky = BotRng::with_seed(1);
    let content = html! {
        rect width=(WIDTH) height=(HEIGHT) rx="10" fill=(if setting == Setting::Land { "#5f8ba0" } else { "#141a33" }) {}
        @if setting == Setting::Stars {
            @for _ in 0..70 { circle cx=(sky.u32(4..356)) cy=(sky.u32(4..326)) r=(sky.u32(4..12) as f32 / 10.0) fill="#fff" opacity="0.7" {} }
        } @else {
            @for ((_, &middle), _) in regions() {
                polygon points=(outline(middle, setting)) fill="none" stroke="#84aab9" stroke-width="11" stroke-linejoin="round" {}
            }
        }
        // The nation's own regions come last, so that their heavier border lies on top.
        @for own in [false, true] {
            @for ((_, &middle), colour) in regions().filter(|((region, _), _)| region.holder.is_none() == own) {
                polygon points=(outline(middle, setting)) fill=(colour.hex()) stroke=(INK) stroke-linejoin="round"
                    stroke-width=(if own { 1.8 } else { 0.6 }) {}
            }
        }
        @for (place, ((region, &middle), _)) in regions().enumerate() {
            @let ((x, y), lines) = (if setting == Setting::Land { wander(middle) } else { middle }, wrapped(&region.name.spell(names)));
            @let (x, top) = (n((x + middle.0) / 2.0), (y + middle.1) / 2.0 + 9.0 - 5.5 * lines.len() as f32);
            @if place == 0 { circle cx=(x) cy=(n(top - 16.0)) r="3" fill="#fff" stroke=(INK) stroke-width="2" {} }
            @for (row, line) in lines.iter().enumerate() {
                text x=(x) y=(n(top + 11.0 * row as f32)) text-anchor="middle" font-size="9.5" fill=(INK)
                    font-weight=[region.holder.is_none().then_some(700)] font-style=[region.holder.as_ref().map(|_| "italic")] { (line) }
            }
        }
    };
    let nation = view.nation.name.spell(names);
    let held = |region: &crate::view::Region| {
        format!(
            " {}: {}.",
            region.name.spell(names),
            region.holder.as_ref().map_or(nation.clone(), |holder| holder.spell(names))
        )
    };
    framed(
        format!("map-{}", map.week),
        format!("The map of {nation}.{}", map.regions.iter().map(held).collect::<String>()),
        HEIGHT,
        content,
    )
}
