use std::collections::{BTreeMap, BTreeSet};

use camarilla_diplomacy::draw::{Outlines, Point, Scene, Shape};
use camarilla_diplomacy::{Kind, Map, Position, Province, Terrain};
use serde_json::{Value, json};

use crate::map;

#[test]
fn r1_the_map_agrees_with_the_published_borders_edge_for_edge() {
    let Some(file) = camarilla_harness::outside("the borders", "cases/diplomacy/borders.json") else {
        return;
    };
    let published: Value = serde_json::from_str(&file).unwrap();
    let regions = || map().regions().iter();
    let moves = regions()
        .flat_map(|region| region.pieces())
        .map(|piece| (piece.to_string(), BTreeSet::from_iter(map().exits(piece))));
    assert_eq!(json!(moves.collect::<BTreeMap<_, _>>()), published["moves"]);
    let those = |keep: &dyn Fn(&camarilla_diplomacy::Region) -> bool| {
        json!(regions().filter(|region| keep(region)).map(|region| region.province).collect::<Vec<_>>())
    };
    assert_eq!(those(&|region| region.terrain == Terrain::Sea), published["seas"]);
    assert_eq!(those(&|region| region.centre), published["centers"]);
    for country in &map().countries {
        assert_eq!(
            those(&|region| region.home() == Some(country.power)),
            published["homes"][country.name.to_uppercase()]
        );
    }
}

fn sides(shape: &Shape) -> impl Iterator<Item = (Point, Point)> {
    shape.rings.iter().flat_map(|ring| {
        let points: &[Point] = ring.as_chunks().0;
        points.iter().zip(points.iter().cycle().skip(1)).map(|(&a, &b)| (a.min(b), a.max(b)))
    })
}

#[test]
fn provinces_touch_exactly_where_the_rules_say() {
    for map in Map::all() {
        let shapes = &map.shapes().provinces;
        assert!(shapes.keys().eq(map.regions().iter().map(|region| &region.province)));
        let outlines: Vec<(Province, BTreeSet<_>, BTreeSet<Point>)> = (shapes.iter())
            .map(|(&at, shape)| {
                (at, sides(shape).collect(), sides(shape).flat_map(|(a, b)| [a, b]).collect())
            })
            .collect();
        for (index, (a, a_sides, a_corners)) in outlines.iter().enumerate() {
            for (b, b_sides, b_corners) in &outlines[..index] {
                if !map.neighbours(*a).any(|other| other == *b) {
                    assert!(a_corners.is_disjoint(b_corners), "{a} touches {b}");
                    continue;
                }
                let length =
                    |([x, y], [to_x, to_y]): &(Point, Point)| f64::from(to_x - x).hypot(f64::from(to_y - y));
                assert!(
                    a_sides.intersection(b_sides).map(length).sum::<f64>() >= 20.0,
                    "{a} hardly touches {b}"
                );

                let by_fleet =
                    map.region(*a).pieces().any(|piece| piece.kind == Kind::Fleet && map.reaches(piece, *b));
                let seas = outlines.iter().filter(|(at, ..)| map.region(*at).terrain == Terrain::Sea);
                let meets_sea = seas
                    .flat_map(|(.., corners)| corners)
                    .any(|at| a_corners.contains(at) && b_corners.contains(at));
                assert_eq!(
                    meets_sea, by_fleet,
                    "the border of {a} and {b} must end at a sea only if fleets cross it"
                );
            }
        }
    }
}

#[test]
fn every_mark_is_inside_its_province() {
    for map in Map::all() {
        for (&province, shape) in &map.shapes().provinces {
            let region = map.region(province);
            assert_eq!(shape.centre.is_some(), region.centre);
            assert!(shape.coasts.keys().copied().eq(region.coasts()));
            for [x, y] in [shape.unit, shape.label]
                .into_iter()
                .chain(shape.centre)
                .chain(shape.coasts.values().copied())
            {
                let crossed = sides(shape).filter(|&([ax, ay], [bx, by])| {
                    (ay > y) != (by > y)
                        && f64::from(x) < f64::from(ax) + f64::from((y - ay) * (bx - ax)) / f64::from(by - ay)
                });
                assert_eq!(crossed.count() % 2, 1, "{x}, {y} is outside {province}");
            }
        }
    }
}

const ISLES: &str = r##"{"name": "Isles", "first_year": 1200, "victory": 2,
    "powers": [{"code": "RED", "name": "Redland", "adjective": "Red", "colour": "#aa0000", "units": ["A ONE", "F SEA"]}],
    "provinces": [
        {"code": "ONE", "name": "First Isle", "centre": true, "country": "RED", "army": [], "fleet": ["SEA"]},
        {"code": "SEA", "name": "The Strait", "fleet": ["ONE", "TWO"]},
        {"code": "TWO", "name": "Second Isle", "centre": true, "army": [], "fleet": ["SEA"]}]}"##;

#[test]
fn r2_another_map_is_only_data() {
    let isles = Map::read("isles", ISLES, "").unwrap();
    let (mut position, red) = (Position::opening(&isles), isles.find_power("redland").unwrap());
    for text in ["", "first isle - second\nsea c one - two"] {
        let board = position.on(&isles);
        let orders: Vec<_> =
            board.read(text, &[red]).unwrap().iter().map(|typed| (red, typed.order)).collect();
        position.advance(&isles, &board.resolve(&orders));
    }
    assert_eq!(position.victor(&isles), Some(red));
}

#[test]
fn r2_a_map_that_contradicts_itself_is_refused() {
    let fault = |from, to| Map::read("isles", &ISLES.replace(from, to), "").err().unwrap();
    assert_eq!(fault(r#"["ONE", "TWO"]"#, r#"["ONE"]"#), "F TWO can move to SEA, but not back");
    assert_eq!(fault("F SEA", "A SEA"), "A SEA cannot stand there");
    assert_eq!(fault(r#""code": "TWO""#, r#""code": "ONE""#), "ONE is listed twice");
}

#[test]
fn a_linked_picture_leaves_the_outlines_out() {
    let position = Position::opening(map());
    let [inline, linked] =
        [Outlines::Inline, Outlines::Linked("/map.svg")].map(|how| Scene::of(map(), &position).svg(how));
    assert!(inline.contains("id=\"shape-PAR\"") && inline.contains("Natural Earth"));
    assert!(linked.contains("/map.svg#shape-PAR") && linked.len() * 3 < inline.len());
    assert_eq!(linked.matches("class=\"unit\"").count(), 22);
}
