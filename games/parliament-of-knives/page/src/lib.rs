//! Parliament of Knives' page: the Floor for what is happening now, and a section for each of the
//! forum's information rooms.

mod archive;
mod assets;
mod chamber;
mod character;
mod desk;
mod duels;
mod floor;
mod fragments;
mod intrigue;
mod nation;
mod news;
mod party;
mod results;
mod worldbuilding;

use std::sync::Arc;

use camarilla_engine::{AnyGame, erase};
use camarilla_page::{Assets, Chapter, Cover, GamePage, Icon, Part, Seen, Sight};
use maud::{Markup, html};
use parliament_of_knives::{Archetype, Parliament, Stage, View};

use crate::assets::ASSETS;
use crate::fragments::Fragments;

pub struct Page;

/// Each action that somebody is waiting for, the section that holds it, and what to call it. The
/// most pressing come first.
const CALLS: [(&str, &str, &str); 16] = [
    ("close_scene", "floor", "Play your last scene"),
    ("yield", "floor", "Fight your duel"),
    ("fall", "floor", "Fight your duel"),
    ("accept_challenge", "floor", "Answer a challenge"),
    ("stand_second", "floor", "Answer a duellist"),
    ("fight_alone", "floor", "Name a second"),
    ("waive_follow_up", "floor", "Follow up a duel"),
    ("create_character", "floor", "Make a character"),
    ("vote", "floor", "Vote"),
    ("cosign", "floor", "Answer an offer"),
    ("join_plot", "intrigue", "Answer an invitation"),
    ("sign_schism", "chamber", "Answer an invitation"),
    ("admit_member", "chamber", "Answer an applicant"),
    ("release", "desk", "Release the results"),
    ("approve", "desk", "Approve a request"),
    ("answer_complaint", "desk", "Answer a complaint"),
];

fn calls(seen: Seen<'_, View>) -> impl Iterator<Item = (&'static str, &'static str)> {
    let is_open = move |action: &'static str| {
        seen.prompt(action).is_some() && (action != "create_character" || seen.view.petitions.is_empty())
    };
    let in_follow_up = seen.view.me.is_some_and(|me| {
        seen.view.duels.iter().any(|duel| duel.follows.is_some() && duel.waits_for() == Some(me))
    });
    CALLS.into_iter().filter(move |(action, ..)| is_open(action)).map(move |(action, section, words)| {
        match action {
            "yield" | "fall" if in_follow_up => (section, "Fight a follow-up duel"),
            _ => (section, words),
        }
    })
}

fn sections(seen: Seen<'_, View>) -> Markup {
    let sections = [
        ("floor", "Floor", true),
        ("chamber", "Chamber", true),
        ("intrigue", "Intrigue", true),
        ("nation", "Nation", true),
        ("news", "News", true),
        ("desk", "Desk", seen.caller.controller().is_some()),
    ];
    let shown = sections.into_iter().filter(|(.., shown)| *shown);
    camarilla_page::sections(
        shown.map(|(key, label, _)| (key, label, calls(seen).any(|(section, _)| section == key))),
    )
}

fn emblem() -> Markup {
    let seat = |row: u8, place: u8, seats: u8| {
        let (angle, radius) = (
            std::f32::consts::PI * (f32::from(place) + 0.5) / f32::from(seats),
            44.0 + 22.0 * f32::from(row),
        );
        let colour = ["#e6bd6c", "#c9566b", "#7fb3bf"][usize::from(3 * place / seats)];
        html! { circle cx=((130.0 - radius * angle.cos()).round()) cy=((112.0 - radius * angle.sin()).round()) r="8" fill=(colour) {} }
    };
    html! {
        svg.parliament-emblem viewBox="0 0 260 130" aria-hidden="true" {
            @for (row, seats) in [(0, 6), (1, 9), (2, 12)] { @for place in 0..seats { (seat(row, place, seats)) } }
            path d="M130 82l5 9v18h-10V91zM120 109h20v4h-20zM127.5 113h5v12h-5z" fill="#f6ecdc" {}
        }
    }
}

impl GamePage for Page {
    fn game(&self) -> Arc<dyn AnyGame> {
        erase::<Parliament>()
    }

    fn assets(&self) -> &'static Assets {
        &ASSETS
    }

    fn cover(&self) -> Cover {
        Cover {
            emblem: emblem(),
            blurb: "Found a party, pass your laws and steer the nation to your own ideal. Every success earns Prestige, \
                    and Prestige earns votes, challenges to duels, and a secret room with your name on it.",
            length: "an evening, or a week a round for months",
            credit: "By Thomas Manuel, under CC BY-SA 4.0.",
            rules: parliament_of_knives::RULES,
            suggested: Default::default(),
            practice_bots: 14,
            practice_options: [("pace".to_owned(), "evening".into()), ("day_seconds".to_owned(), 600.into())]
                .into_iter()
                .collect(),
        }
    }

    fn primer(&self, _: &Sight) -> Markup {
        html! {
            h2 { "How to play" }
            p {
                "You will play a politician. Each week, members propose laws that raise one of the nation's six stats and lower "
                "another, and vote with their Prestige. " b { "Your party wins when its stat reaches 8." }
                " If any stat stays at 1, everyone loses."
            }
            p.help { "The game opens with a recess, in which you make a character of one of these kinds:" }
            ul.plain { @for archetype in Archetype::ALL { li { b { (archetype.name()) ". " } (archetype.ability()) } } }
        }
    }

    fn stage(&self, sight: &Sight) -> Vec<Part> {
        let Some(house) = Seen::<View>::of(sight) else { return Vec::new() };
        let mut parts = vec![
            Part::card("ending", results::ending(house)),
            Part::new("sections", "sections", sections(house)),
        ];
        let cards = [
            ("floor", floor::cards(house)),
            ("chamber", chamber::cards(house)),
            ("intrigue", intrigue::cards(house)),
            ("nation", nation::cards(house)),
            ("news", news::cards(house)),
            ("desk", desk::cards(house)),
        ];
        for (section, cards) in cards {
            parts.extend(cards.into_iter().map(|(id, content)| Part::in_section(section, id, content)));
        }
        parts
    }

    fn phase_icon(&self, sight: &Sight) -> Icon {
        match Seen::<View>::of(sight).map(|house| house.view.stage) {
            Some(Stage::Proposals) => Icon::Quill,
            Some(Stage::Voting) => Icon::Ballot,
            Some(Stage::Results) => Icon::Scroll,
            _ => Icon::People,
        }
    }

    fn call_to_act(&self, sight: &Sight) -> Option<&'static str> {
        calls(Seen::<View>::of(sight)?).next().map(|(_, words)| words)
    }

    fn before_ready(&self, sight: &Sight) -> Option<&'static str> {
        sight.prompt("vote").map(|_| "You have not cast your ballot. Say that you are ready anyway?")
    }

    fn archive(&self, sight: &Sight) -> Vec<Chapter> {
        Seen::<View>::of(sight).map(archive::weeks).unwrap_or_default()
    }

    fn replay(&self, sight: &Sight) -> Vec<Chapter> {
        Seen::<View>::of(sight).map(archive::replay).unwrap_or_default()
    }
}
