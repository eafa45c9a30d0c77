//! The chamber as a hemicycle: a wedge for each party, with its most prestigious members in front.

use std::f32::consts::PI;

use camarilla_engine::{Drawing, Names, counted};
use maud::html;

use super::{WIDTH, colour_of, framed, n};
use crate::view::Character;
use crate::{PartyId, View};

const FLOOR: f32 = 180.0;
const INNER: f32 = 56.0;
const OUTER: f32 = 156.0;
const BAND: f32 = 168.0;

#[derive(Clone, Copy)]
struct Place {
    /// From 0 on the left to π on the right.
    angle: f32,
    radius: f32,
}

fn point(angle: f32, radius: f32) -> (f32, f32) {
    (n(WIDTH / 2.0 - radius * angle.cos()), n(FLOOR - radius * angle.sin()))
}

/// Places from left to right, and how much room each has.
fn benches(count: usize) -> (Vec<Place>, f32) {
    let radii =
        |rows: usize| (0..rows).map(move |row| INNER + (OUTER - INNER) * (row as f32 + 0.5) / rows as f32);
    let length = |rows| radii(rows).map(|radius| PI * radius).sum::<f32>();
    let room = |rows: usize| ((OUTER - INNER) / rows as f32).min(length(rows) / count.max(1) as f32);
    let rows = (1..=8).max_by(|&a, &b| room(a).total_cmp(&room(b))).unwrap_or(1);
    let (mut places, mut so_far) = (Vec::new(), 0.0);
    for radius in radii(rows) {
        so_far += PI * radius;
        let seats = ((count as f32 * so_far / length(rows)).round() as usize).saturating_sub(places.len());
        places
            .extend((0..seats).map(|seat| Place { angle: PI * (seat as f32 + 0.5) / seats as f32, radius }));
    }
    places.sort_by(|a, b| a.angle.total_cmp(&b.angle));
    (places, room(rows).min(44.0))
}

pub fn chamber(view: &View, names: &dyn Names) -> Drawing {
    let ranking = view.ranking();
    let of = |party| ranking.iter().copied().filter(|one| one.party() == party).collect::<Vec<_>>();
    let parties = view.standing_parties().map(|party| Some(party.id)).chain([None]);
    let blocs: Vec<(Option<PartyId>, Vec<&Character>)> =
        parties.map(|party| (party, of(party))).filter(|(_, members)| !members.is_empty()).collect();
    let votes = |members: &[&Character]| members.iter().map(|member| member.prestige.points()).sum::<u32>();
    let (mut places, room) = benches(ranking.len());
    let greatest = ranking.first().map_or(1.0, |first| first.prestige.as_f32()).max(6.0);

    let mut seated = 0;
    let wedges: Vec<_> = blocs
        .iter()
        .map(|(party, members)| {
            let wedge = seated..seated + members.len();
            places[wedge.clone()].sort_by(|a, b| a.radius.total_cmp(&b.radius));
            seated = wedge.end;
            (party, members, wedge)
        })
        .collect();
    let content = html! {
        @for (party, members, wedge) in wedges {
            @let share = |count: usize| PI * count as f32 / ranking.len() as f32;
            @let (from, to) = (share(wedge.start), share(wedge.end));
            @let ((x1, y1), (x2, y2), (x, y)) = (point(from + 0.012, BAND), point(to - 0.012, BAND), point((from + to) / 2.0, BAND));
            path d={ "M" (x1) " " (y1) "A" (BAND) " " (BAND) " 0 0 1 " (x2) " " (y2) } fill="none" stroke=(colour_of(*party)) stroke-width="5" {}
            @if let Some(party) = party {
                rect x=(n(x - 9.0)) y=(n(y - 9.0)) width="18" height="18" rx="4" fill=(colour_of(Some(*party))) {}
                text x=(x) y=(n(y + 4.0)) text-anchor="middle" fill="#fff" font-weight="700" { (party.letter()) }
            }
            @for (member, place) in members.iter().zip(&places[wedge]) {
                @let (x, y) = point(place.angle, place.radius);
                @let size = room * (0.24 + 0.23 * (member.prestige.as_f32() / greatest));
                @let mine = view.me == Some(member.id);
                g {
                    title { (names.text(member.name)) ": " (member.prestige) }
                    circle cx=(x) cy=(y) r=(n(size)) fill=(colour_of(*party)) stroke="currentColor"
                        stroke-width=(if mine { 2.5 } else { 0.5 }) stroke-opacity=(if mine { 1.0 } else { 0.4 }) {}
                    text x=(x) y=(n(y + size * 0.36)) text-anchor="middle" fill="#fff" font-size=(n(size)) font-weight="600" { (member.prestige) }
                }
            }
        }
        text x=(WIDTH / 2.0) y=(FLOOR - 16.0) text-anchor="middle" font-size="24" font-weight="700" { (votes(&ranking)) }
        text x=(WIDTH / 2.0) y=(FLOOR - 2.0) text-anchor="middle" { "votes" }
    };
    let bloc = |(party, members): &(Option<PartyId>, Vec<&Character>)| {
        let name = party.map_or("Independents", |party| names.text(view.party(party).name));
        format!(" {name}: {}, {}.", counted(members.len(), "seat"), counted(votes(members), "vote"))
    };
    framed(
        "chamber",
        format!("The chamber, by party and Prestige.{}", blocs.iter().map(bloc).collect::<String>()),
        FLOOR + 4.0,
        content,
    )
}
