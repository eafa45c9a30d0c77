//! The campaign between Parliaments: what each faction holds, and the entries that brought it there.

use camarilla_engine::{Prompt, Sentence};
use kingmaker::position::Place;
use kingmaker::view::Line;
use kingmaker::{Faction, POSITION_FILE};
use maud::{Markup, html};

use super::hall::Hall;
use crate::markup::{Fields, Form, api_url, count, words};

const LATEST_ENTRIES: usize = 3;

fn towns(hall: Hall<'_>, faction: Faction) -> Markup {
    let (position, held) = (&hall.view.position, hall.view.position.towns[faction.index()]);
    let step = |by: i8, sign: &str, verb: &str, possible: bool| {
        let Some((_, form)) = hall.ask("towns", &[("of", faction.to_string())]) else { return html! {} };
        form.id(format!("{verb}-town-{faction}")).with("by", by).repeatable().around(html! {
            button.small disabled[!possible] { span aria-hidden="true" { (sign) } span.unseen { (hall.faction(faction)) " " (verb) " a town" } }
        })
    };
    html! { div.row.towns { (step(-1, "−", "loses", held > 0)) span { (count(held.into(), "town")) } (step(1, "+", "gains", position.free_towns() > 0)) } }
}

pub(super) fn holdings(hall: Hall<'_>) -> Markup {
    let position = &hall.view.position;
    let chancery = Vec::from_iter(position.at(Place::Chancery));
    html! {
        h2 { "The factions" }
        div.holdings {
            @for faction in position.factions() {
                section id={ "faction-" (faction) } class={ "hue-" (faction.number()) } {
                    div.row.spread { h3 { (hall.faction(faction)) } (towns(hall, faction)) }
                    ul { @for person in position.people(faction) { li { b { (hall.card(person)) } " " small { (hall.notes(person)) } } } }
                }
            }
        }
        p { b { "Chancery: " } @if chancery.is_empty() { "empty." } @else { (hall.cards(chancery)) "." } }
    }
}

fn entry(hall: Hall<'_>, line: &Line) -> Markup {
    let by = |author| words(hall.sight, &Sentence::from(author));
    html! {
        li id={ "entry-" (line.entry) } {
            span.who {
                span { @if line.undone_by.is_some() { s { (hall.prose(&line.text)) } } @else { (hall.prose(&line.text)) } }
                small { "Entry " (line.entry) ", by " (by(line.by)) @if let Some(undoer) = line.undone_by { ", undone by " (by(undoer)) } }
            }
            @if let Some(prompt) = hall.prompt("undo").filter(|_| line.undone_by.is_none()) {
                (Form::answering(hall.sight, prompt).id(format!("undo-{}", line.entry)).with("entry", line.entry).around(html! {
                    button.small { "Undo" span.unseen { " entry " (line.entry) } }
                }))
            }
        }
    }
}

pub(super) fn entries(hall: Hall<'_>) -> Markup {
    let (earlier, latest) = hall.view.ledger.split_at(hall.view.ledger.len().saturating_sub(LATEST_ENTRIES));
    let list =
        |lines: &[Line]| html! { ol.entries { @for line in lines.iter().rev() { (entry(hall, line)) } } };
    html! {
        @if !latest.is_empty() { h2 { "The ledger" } (list(latest)) }
        @if !earlier.is_empty() { details.fold #fold-entries { summary { "Earlier entries" } (list(earlier)) } }
    }
}

pub(super) fn claim(hall: Hall<'_>) -> Markup {
    let Some(claimant) = hall.view.claim else { return html! {} };
    let first = |action| {
        hall.view.own.iter().chain(&hall.view.plays).find_map(|&faction| hall.ask_as(faction, action))
    };
    html! {
        h2 { (hall.faction(claimant)) " claims victory" }
        p { "The campaign ends when a second faction confirms it." }
        div.row {
            @if let Some((prompt, form)) = first("confirm_victory") { (form.confirm("End the campaign? This cannot be undone.").around(html! { button.primary { (prompt.label) } })) }
            @if let Some((prompt, form)) = first("dispute_victory") { (form.around(html! { button { (prompt.label) } })) }
        }
    }
}

fn import(hall: Hall<'_>, prompt: &Prompt) -> Markup {
    Form::answering(hall.sight, prompt).id("import").class("stack").around(html! {
        div.field {
            label for="position-file" { "Import a position and its roster" }
            input #position-file type="file" name="file" accept=".json,application/json" required data-text;
            p.help { "Its factions replace these, in order. The import can be undone." }
        }
        p.error role="alert" data-error {}
        div { button { (prompt.label) } }
    })
}

pub(super) fn errands(hall: Hall<'_>) -> Markup {
    let plays = || hall.view.plays.iter().copied();
    html! {
        details.fold #fold-files {
            summary { "Export or import" }
            p { a.button href=(api_url(hall.id, &format!("exports/{POSITION_FILE}"))) download { "Export the position and roster" } }
            @if let Some(prompt) = hall.prompt("import_position") { (import(hall, prompt)) }
        }
        @for (action, title) in [("add_card", "Add a card to the roster"), ("drop_card", "Drop a card from the roster")] {
            @if let Some(prompt) = hall.prompt(action) { details.fold id={ "fold-" (action) } { summary { (title) } (Form::plain(hall.sight, prompt)) } }
        }
        @if hall.prompt("name_faction").is_some() {
            details.fold #fold-names {
                summary { "Name a faction" }
                @for (faction, (prompt, form)) in plays().filter_map(|faction| Some((faction, hall.ask_as(faction, "name_faction")?))) {
                    h3 { (hall.faction(faction)) }
                    (form.class("inline").around(html! { (Fields::new(&format!("name-{faction}"), hall.sight).all(&prompt.fields[1..])) button { (prompt.label) } }))
                }
            }
        }
        @if hall.prompt("claim_victory").is_some() {
            details.fold #fold-victory {
                summary { "Claim victory" }
                @for (faction, (_, form)) in plays().filter_map(|faction| Some((faction, hall.ask_as(faction, "claim_victory")?))) {
                    (form.around(html! { button { (hall.faction(faction)) " has won" } }))
                }
            }
        }
    }
}
