//! Royale's page: the map first, and the families around it.

mod assets;
mod atlas;
mod builder;
mod court;
mod families;
mod fragments;
mod orders;
mod powers;
mod record;
mod sandbox;
mod terms;
mod writs;

use std::sync::Arc;

use camarilla_diplomacy::{Map, Stage};
use camarilla_engine::{AnyGame, erase};
use camarilla_page::{Assets, Chapter, Cover, GamePage, Icon, Query, Seen, Sight, identity, sections, stamp};
use maud::{Markup, html};
use royale::{ActionType, Royale, Step, View};

use crate::assets::ASSETS;
use crate::fragments::Fragments;

pub struct Page;

impl GamePage for Page {
    fn game(&self) -> Arc<dyn AnyGame> {
        erase::<Royale>()
    }

    fn assets(&self) -> &'static Assets {
        &ASSETS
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
        let named = sight.table.options.get("map").and_then(|name| Map::named(name.as_str()?));
        let map = named.unwrap_or(Map::standard());
        html! {
            h2 { "How to play" }
            ol.steps {
                li { "Everyone orders their armies and fleets in secret, and all orders happen at once. The stronger side wins, and equal sides bounce." }
                li { "Take supply centres in the Fall, and build a unit for each. " b { (map.victory) " centres win." } }
                @if families {
                    li { "At " b { "Court" } ", marry into other dynasties. A marriage's " b { "writ" } " binds you both while the couple lives: an order against it is refused." }
                    li { "Your men must lead units, for better or worse. Crowns pass down the family, " b { "whoever controls the heir" } "." }
                }
            }
            p { a href="/sandbox/royale" target="_blank" { "Try some orders in the sandbox" } }
        }
    }

    fn stage(&self, seen: Seen<'_>) -> Vec<Markup> {
        let Some(seen) = seen.game::<View>() else { return Vec::new() };
        let (view, families) = (seen.view, seen.view.realm.is_some());
        let tabs = [
            (view.step == Step::Court && view.end.is_none()).then_some((
                "court",
                "Court",
                court::call_to_act(seen).is_some(),
            )),
            Some(("map", "Map", seen.owes_orders())),
            families.then_some(("families", "Families", false)),
            families.then_some(("writs", "Writs", false)),
            Some(("powers", "Powers", false)),
        ];
        let seen = seen.given((view.step, view.cycle, identity(&view.annals)));
        let [court, map, house, writs, powers] =
            ["court", "map", "families", "writs", "powers"].map(|key| seen.in_section(key));
        // The board and the families, which nearly everything is drawn from.
        let ground = (identity(&view.position), view.realm.as_ref().map(identity));
        let (own, doors) = ((ground, view.me), Vec::from_iter(seen.rooms.iter().map(|room| &room.id)));
        let matches = stamp((own, &view.suits, &view.betrothals, &view.writs, &view.lists, seen.notes()));
        let (orders, open) = (
            (own, &view.orders),
            Vec::from_iter(view.orders.iter().map(|slip| (slip.province, &slip.locked))),
        );
        vec![
            seen.card("ending", &view.powers, powers::ending),
            seen.edition(&format!(
                "{} {}",
                seen.table.phase,
                view.realm.as_ref().map_or(0, |realm| realm.chronicle.len())
            )),
            seen.card("absence", (), powers::absence),
            seen.card("favourites", &view.favourites, powers::favourites),
            seen.panel("sections", "sections", tabs, |_| sections(tabs.into_iter().flatten())),
            seen.panel("choices", "unseen", (own, open), orders::choices),
            court.card("audience", own, court::audience),
            court.card("suits", matches, writs::suits),
            court.card("builder", matches, builder::of),
            court.card("leaders", own, court::leaders),
            court.card("titles", own, court::titles),
            court.card("prisoners", (own, &view.prisoners), court::prisoners),
            map.card("atlas", orders, orders::map),
            map.card("orders", (orders, seen.owes_orders()), orders::slips),
            map.card("results", own, record::latest),
            map.public_card("units", ground, record::map_in_words),
            house.public_card("chronicle", ground, families::latest_chronicle),
            house.card("trees", own, families::trees),
            house.card("lines", own, families::lines),
            house.public_card("lists", (ground, &view.lists), families::lists),
            writs.card("writs", (own, &view.writs), writs::in_force),
            powers.card("standings", (own, &view.powers, seen.table.ready, doors), powers::standings),
            powers.card(
                "diplomacy",
                (view.me, Vec::from_iter(view.powers.iter().map(|one| (one.vote, one.has_a_vote())))),
                powers::diplomacy,
            ),
        ]
    }

    fn phase_icon(&self, sight: &Sight) -> Icon {
        match Seen::<View>::of(sight).map(|seen| (seen.view.step, seen.view.position.turn.stage)) {
            Some((Step::Board, Stage::Winter)) => Icon::Moon,
            Some((Step::Board, _)) => Icon::Dagger,
            _ => Icon::Crown,
        }
    }

    fn call_to_act(&self, sight: &Sight) -> Option<&'static str> {
        let seen = Seen::<View>::of(sight)?;
        let unpicked = sight.prompt(ActionType::Prefer).is_some() && seen.view.favourites.is_empty();
        seen.owes_orders()
            .then_some("Give orders")
            .or(court::call_to_act(seen))
            .or(unpicked.then_some("Pick a power"))
    }

    fn before_ready(&self, sight: &Sight) -> Option<&'static str> {
        let seen = Seen::<View>::of(sight)?;
        let (view, ordered) =
            (seen.view, seen.view.orders.iter().filter(|slip| slip.order.is_some() || slip.locked.is_some()));
        match () {
            () if sight.prompt(ActionType::AcceptWithWait).is_some() => {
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

    fn archive<'a>(&self, sight: &'a Sight) -> Vec<Chapter<'a>> {
        Seen::<View>::of(sight).map(record::chapters).unwrap_or_default()
    }

    fn replay<'a>(&self, sight: &'a Sight) -> Vec<Chapter<'a>> {
        let secrets = Seen::<View>::of(sight).filter(|seen| seen.view.realm.is_some()).map(|seen| {
            Chapter::new("writs", "The writs", move || html! { div.card { (writs::in_force(seen)) } })
        });
        self.archive(sight).into_iter().chain(secrets).collect()
    }

    fn sandbox(&self, query: &Query) -> Option<Markup> {
        Some(sandbox::page(query))
    }
}
