//! Kingmaker's page: the ledger between Parliaments, and one step at a time during them.

mod assets;
mod chamber;
mod debate;
mod finder;
mod fragments;
mod ledger;
mod minutes;
mod session;

use std::sync::Arc;

use camarilla_engine::{AnyGame, erase};
use camarilla_page::{Assets, Chapter, Cover, GamePage, Icon, Part, Seen, Sight};
use kingmaker::session::Step;
use kingmaker::{ActionType, Realm, View};
use maud::{Markup, html};

use crate::assets::ASSETS;

pub struct Page;

fn rose(class: &str) -> Markup {
    html! {
        svg class={ "rose " (class) } viewBox="-50 -50 100 100" aria-hidden="true" {
            @for (reach, size, turn) in [(-26, 21, 0), (-14, 12, 36)] {
                @for petal in 0..5 { circle cy=(reach) r=(size) transform={ "rotate(" (turn + 72 * petal) ")" } {} }
            }
            circle.heart r="9" {}
        }
    }
}

impl GamePage for Page {
    fn game(&self) -> Arc<dyn AnyGame> {
        erase::<Realm>()
    }

    fn assets(&self) -> &'static Assets {
        &ASSETS
    }

    fn cover(&self) -> Cover {
        Cover {
            emblem: html! { div.roses { (rose("lancaster")) (rose("york")) } },
            blurb: "For the board game of the Wars of the Roses. Keep each faction's nobles, offices and heirs in a ledger, and \
                    hold a whole Parliament in two minutes, with the votes counted and the minutes written.",
            length: "two minutes a Parliament",
            credit: "Don Hessong's one-house Parliament, for Andrew McNeil's board game.",
            rules: kingmaker::RULES,
            practice_bots: 4,
            practice_options: [("position".to_owned(), "random".into())].into_iter().collect(),
            ..Cover::default()
        }
    }

    fn primer(&self, _: &Sight) -> Markup {
        html! {
            h2 { "How it works" }
            ol.steps {
                li { "Play on your board. Each seat here is a faction, unless one device plays them all." }
                li { "Record nobles, cards and heirs in the " b { "ledger" } " as they change hands, or just before a Parliament." }
                li { "The sole king, or else the Chancellor, " b { "summons Parliament" } ". Say who attends, and the votes are counted." }
                li { "Hand out the cards from Chancery. A proposal needs " b { "more than half of all the votes" } "." }
            }
        }
    }

    fn stage(&self, sight: &Sight) -> Vec<Part> {
        let Some(seen) = Seen::<View>::of(sight) else { return Vec::new() };
        let (chamber, holdings) =
            (Part::card("chamber", chamber::of(seen)), Part::card("holdings", ledger::holdings(seen)));
        match seen.view.sitting() {
            _ if seen.view.ending.is_some() => vec![
                Part::card("result", minutes::result(seen)),
                Part::card("minutes", minutes::latest(seen)),
                chamber,
                holdings,
            ],
            Some(session) => vec![
                Part::card("step", session::step(seen, session)),
                Part::card("suggestions", debate::suggestions(seen, session)),
                chamber,
                Part::card("minutes", minutes::latest(seen)),
                holdings,
            ],
            None => vec![
                Part::card("claim", ledger::claim(seen)),
                Part::card("summons", session::summons(seen)),
                Part::card("minutes", minutes::latest(seen)),
                Part::card("finder", finder::of(seen)),
                Part::card("entries", ledger::entries(seen)),
                holdings,
                chamber,
                Part::card("errands", ledger::errands(seen)),
            ],
        }
    }

    fn phase_icon(&self, sight: &Sight) -> Icon {
        if Seen::<View>::of(sight).is_some_and(|seen| seen.view.sitting().is_some()) {
            Icon::Ballot
        } else {
            Icon::Crown
        }
    }

    fn call_to_act(&self, sight: &Sight) -> Option<&'static str> {
        let view = Seen::<View>::of(sight)?.view;
        let Some(session) = view.sitting() else {
            return sight.prompt(ActionType::ConfirmVictory).map(|_| "Answer the claim");
        };
        let call = match session.step {
            Step::Attendance { .. } => "Answer the summons",
            Step::Debate | Step::Dissolved => "Put a proposal",
            Step::Vote(_) => "Vote",
            Step::Placing { .. } => "Place your cards",
        };
        (!session.awaited().is_disjoint(&view.plays)).then_some(call)
    }

    fn archive(&self, sight: &Sight) -> Vec<Chapter> {
        Seen::<View>::of(sight).map(minutes::chapters).unwrap_or_default()
    }

    fn replay(&self, sight: &Sight) -> Vec<Chapter> {
        self.archive(sight)
    }
}
