//! A board to try orders on. Its whole state is in its address, so it can be shared and keeps nothing.

use camarilla_diplomacy::draw::{Arrow, Scene};
use camarilla_diplomacy::typed::Misread;
use camarilla_diplomacy::{Board, Map, Order, Outcome, Position, Power, Report};
use camarilla_engine::full_stop;
use camarilla_page::Query;
use maud::{Markup, html};

use crate::fragments::{SANDBOX, sandbox_url};
use crate::{atlas, record};

const TEXT_LIMIT: usize = 4000;

/// The orders that could be read, and what is wrong with the rest.
fn read(board: &Board<'_>, text: &str) -> (Vec<(Power, Order)>, Vec<String>) {
    if text.chars().count() > TEXT_LIMIT {
        return (Vec::new(), vec![format!("Orders are at most {TEXT_LIMIT} characters.")]);
    }
    let typed = match board.read(text, &board.map.powers().collect::<Vec<_>>()) {
        Ok(typed) => typed,
        Err(faults) => {
            return (Vec::new(), vec![format!("In the orders, {}", full_stop(&Misread::join(&faults)))]);
        }
    };
    let legal: Vec<Order> = typed.iter().filter_map(|one| board.check(one.power, one.order).ok()).collect();
    let faults = typed.iter().filter_map(|one| {
        let fault = match board.check(one.power, one.order) {
            Ok(order) => board.warning(order, &legal, |_| true)?,
            Err(why) => format!("It is ignored: {}.", why.words(board.map, one.order)),
        };
        Some(format!("Line {}, {}. {fault}", one.line, one.order))
    });
    (typed.iter().map(|one| (one.power, one.order)).collect(), faults.collect())
}

pub(crate) fn page(query: &Query) -> Markup {
    let given = |name: &str| query.get(name).map_or("", String::as_str);
    let map = Map::named(given("map")).unwrap_or(Map::standard());
    let opening = Position::opening(map);
    let text = if given("position").trim().is_empty() { &opening.to_text(map) } else { given("position") };
    let (position, bad_position) = match Position::from_text(map, text) {
        Ok(position) => (position, None),
        Err(fault) => (
            Position::empty(opening.turn),
            Some(format!("In the position, {}", full_stop(&fault.to_string()))),
        ),
    };
    let board = position.on(map);
    let (orders, faults) =
        if bad_position.is_some() { Default::default() } else { read(&board, given("orders")) };
    let report = board.resolve(&orders);
    let mut next = position.clone();
    next.advance(map, &report);

    let mut scene = Scene::of(map, &position).with_results(&report);
    scene
        .arrows
        .retain(|arrow: &Arrow| orders.iter().any(|(_, order)| order.province() == arrow.order.province()));
    let choices = map.powers().flat_map(|power| board.orderable(power)).map(|province| {
        let title = board
            .addressee(province)
            .map_or_else(|| map.name(province).to_owned(), |unit| unit.piece.words(map));
        (province, atlas::Choices { title, orders: board.legal_orders(province), locked: None })
    });
    // The script replaces one of these lines when a unit is given a new order.
    let exact: Vec<String> = orders.iter().map(|(_, order)| order.to_string()).collect();
    let shown = Report {
        lines: report
            .lines
            .iter()
            .filter(|line| line.outcome != Outcome::Unordered || line.failed())
            .cloned()
            .collect(),
        ..Default::default()
    };
    html! {
        div.stack #sandbox data-exact=[(faults.is_empty() || !orders.is_empty()).then(|| exact.join("\n"))] {
            h1 { "Sandbox: " (position.turn) }
            p.help { "Order any power's units, and see the result at once. No table is affected. The address holds everything, so you can share it." }
            div.card {
                (atlas::choices(&choices.collect(), None, &position.turn.to_string()))
                (atlas::frame("map", "The map", [], html! { div data-view="now" { (atlas::picture(&scene)) } }))
                (atlas::bar("Tap any unit, then where it should go."))
                @for fault in bad_position.iter().chain(&faults) { p.error { (fault) } }
                (record::results(map, &shown, None))
                @if let Some(victor) = position.victor(map) { p.report { (map.power_name(victor)) " has won." } }
                div.row {
                    @if bad_position.is_none() { a.button.primary href=(sandbox_url(map, &next)) { "Go on to " (next.turn) } }
                    a.button href=(SANDBOX) { "Start again" }
                }
                (record::gazetteer(map, &position, None))
            }
            form.card #sandbox-form action=(SANDBOX) {
                input type="hidden" name="map" value=(map.id);
                div.field {
                    label for="sandbox-orders" { "Orders" }
                    textarea #sandbox-orders name="orders" rows="5" spellcheck="false" { "\n" (given("orders")) }
                }
                details.fold #fold-position open[bad_position.is_some()] {
                    summary { "Change the position" }
                    div.field {
                        label for="sandbox-position" { "Position" }
                        textarea #sandbox-position name="position" rows="12" spellcheck="false" { "\n" (text) }
                        p.help { "A + after a unit makes it elite, and a - weak. In retreats, “A BUR > PAR GAS” is a dislodged army and where it may go." }
                    }
                }
                div { button { "Update the map" } }
            }
        }
    }
}
