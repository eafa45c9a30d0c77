//! Royale's page: the map first, and the families around it.

mod atlas;
mod builder;
mod court;
mod families;
mod orders;
mod powers;
mod record;
mod sandbox;
mod writs;

use std::sync::Arc;

use camarilla_diplomacy::{Map, Power, Stage};
use camarilla_engine::{AnyGame, Prompt, Prose, Sentence, erase};
use camarilla_host::Sight;
use maud::{Markup, html};
use royale::realm::Couple;
use royale::{Royale, Step, View};

pub(crate) use self::atlas::outline_files;
use super::{Chapter, Cover, GamePage, Query, Seen};
use crate::markup::{Icon, Part, sections, words};

pub struct RoyalePage;

type Europe<'a> = Seen<'a, View>;

impl<'a> Europe<'a> {
    fn prose(self, prose: &Prose) -> Markup {
        words(self.sight, &Sentence::from(prose))
    }

    /// The prompt of this type whose field offers this value.
    fn prompt_about(self, action: &str, fields: &[(&str, String)]) -> Option<&'a Prompt> {
        let is_about = |prompt: &&Prompt| {
            fields.iter().all(|(name, value)| prompt.field(name).is_some_and(|field| field.offers(value)))
        };
        self.sight.prompts.iter().filter(|prompt| prompt.action == action).find(is_about)
    }

    fn prompt_for(self, action: &str, couple: Couple) -> Option<&'a Prompt> {
        self.prompt_about(action, &[("groom", couple.groom.to_string()), ("bride", couple.bride.to_string())])
    }

    fn owes_orders(self) -> bool {
        self.prompt("orders").is_some()
            && self.view.me.and_then(|me| self.view.standing(me)).is_some_and(|me| !me.filed)
    }

    fn court_call(self) -> Option<&'static str> {
        let undecided =
            self.view.prisoners.iter().any(|prisoner| prisoner.fate.is_none() && prisoner.parole.is_none());
        match () {
            () if self.prompt("accept_with_wait").is_some() => Some("Answer an offer"),
            () if self.prompt("sentence").is_some() && undecided => Some("Judge a prisoner"),
            () if self.prompt("appoint").is_some() && court::own(self, &self.view.lists.must_lead) => {
                Some("Appoint a leader")
            }
            () => None,
        }
    }
}

/// A power's name, after its colour.
fn flag(map: &Map, power: Power) -> Markup {
    html! {
        span.flag {
            svg viewBox="0 0 2 2" aria-hidden="true" { circle cx="1" cy="1" r="1" fill=(map.colour(power)) {} }
            (map.power_name(power))
        }
    }
}

impl GamePage for RoyalePage {
    fn game(&self) -> Arc<dyn AnyGame> {
        erase::<Royale>()
    }

    fn cover(&self) -> Cover {
        Cover {
            emblem: atlas::emblem(),
            blurb: "Diplomacy, where every power is a royal family. Marry your rivals under writs that the program \
                    enforces, give your sons armies, and inherit a crown. Or switch the families off, for the plain game.",
            length: "an evening, or a move a day",
            credit: "John Pitre's variant of Allan B. Calhamer's Diplomacy.",
            rules: royale::RULES,
            practice_bots: 6,
            ..Cover::default()
        }
    }

    fn primer(&self, sight: &Sight) -> Markup {
        let families = sight.table.options.get("families").is_none_or(|families| families != "off");
        html! {
            h2 { "How to play" }
            ol.steps {
                li { "Everyone orders their armies and fleets in secret, and all orders happen at once. The stronger side wins, and equal sides bounce." }
                li { "Take supply centres in the Fall, and build a unit for each. " b { "18 centres win." } }
                @if families {
                    li { "At " b { "Court" } ", marry into other dynasties. A marriage's " b { "writ" } " binds you both while the couple lives: an order against it is refused." }
                    li { "Your men must lead units, for better or worse. Crowns pass down the family, " b { "whoever controls the heir" } "." }
                }
            }
            p { a href="/sandbox/royale" target="_blank" { "Try some orders in the sandbox" } }
        }
    }

    fn stage(&self, sight: &Sight) -> Vec<Part> {
        let Some(europe) = Europe::of(sight) else { return Vec::new() };
        let (view, families) = (europe.view, europe.view.realm.is_some());
        let tabs = [
            (view.step == Step::Court && view.end.is_none()).then_some((
                "court",
                "Court",
                europe.court_call().is_some(),
            )),
            Some(("map", "Map", europe.owes_orders())),
            families.then_some(("families", "Families", false)),
            families.then_some(("writs", "Writs", false)),
            Some(("powers", "Powers", false)),
        ];
        let mut parts = vec![
            Part::card("ending", powers::ending(europe)),
            Part::card("absence", powers::absence(europe)),
            Part::card("favourites", powers::favourites(europe)),
            Part::new("sections", "sections", sections(tabs.into_iter().flatten())),
            Part::new("choices", "unseen", orders::choices(europe)),
        ];
        let cards = [
            ("court", "audience", court::audience(europe)),
            ("court", "suits", writs::suits(europe)),
            ("court", "builder", builder::of(europe)),
            ("court", "leaders", court::leaders(europe)),
            ("court", "titles", court::titles(europe)),
            ("court", "prisoners", court::prisoners(europe)),
            ("map", "atlas", orders::map(europe)),
            ("map", "orders", orders::slips(europe)),
            ("map", "results", record::latest(europe)),
            ("map", "units", record::gazetteer(view.map(), &view.position, view.ground())),
            ("families", "chronicle", families::latest_chronicle(europe)),
            ("families", "trees", families::trees(europe)),
            ("families", "lines", families::lines(europe)),
            ("families", "lists", families::lists(europe)),
            ("writs", "writs", writs::in_force(europe)),
            ("powers", "standings", powers::standings(europe)),
            ("powers", "diplomacy", powers::diplomacy(europe)),
        ];
        parts.extend(cards.map(|(section, id, content)| Part::in_section(section, id, content)));
        parts
    }

    fn phase_icon(&self, sight: &Sight) -> Icon {
        match Europe::of(sight).map(|europe| (europe.view.step, europe.view.position.turn.stage)) {
            Some((Step::Board, Stage::Winter)) => Icon::Moon,
            Some((Step::Board, _)) => Icon::Dagger,
            _ => Icon::Crown,
        }
    }

    fn call_to_act(&self, sight: &Sight) -> Option<&'static str> {
        let europe = Europe::of(sight)?;
        let unpicked = sight.prompt("prefer").is_some() && europe.view.favourites.is_empty();
        europe
            .owes_orders()
            .then_some("Give orders")
            .or(europe.court_call())
            .or(unpicked.then_some("Pick a power"))
    }

    fn before_ready(&self, sight: &Sight) -> Option<&'static str> {
        let europe = Europe::of(sight)?;
        let (view, ordered) = (
            europe.view,
            europe.view.orders.iter().filter(|slip| slip.order.is_some() || slip.locked.is_some()),
        );
        match () {
            () if sight.prompt("accept_with_wait").is_some() => {
                Some("An offer of marriage has no answer yet. Ready anyway?")
            }
            () if view.orders.iter().any(|slip| slip.warning.is_some()) => {
                Some("One of your orders has a warning. Ready anyway?")
            }
            () if view.step == Step::Board
                && ordered.count() < view.position.on(view.map()).quota(view.me?) =>
            {
                Some("You have not given all your orders. Ready anyway?")
            }
            () => None,
        }
    }

    fn archive(&self, sight: &Sight) -> Vec<Chapter> {
        Europe::of(sight).map(record::chapters).unwrap_or_default()
    }

    fn replay(&self, sight: &Sight) -> Vec<Chapter> {
        let secrets = Europe::of(sight).filter(|europe| europe.view.realm.is_some()).map(|europe| Chapter {
            key: "writs".to_owned(),
            title: "The writs".to_owned(),
            content: html! { div.card { (writs::in_force(europe)) } },
        });
        self.archive(sight).into_iter().chain(secrets).collect()
    }

    fn sandbox(&self, query: &Query) -> Option<Markup> {
        Some(sandbox::page(query))
    }
}
