//! The campaign between Parliaments: what each faction holds, and the entries that brought it there.

use camarilla_engine::{Prompt, Sentence, counted};
use camarilla_page::{Fields, Form, Seen, api_url, fold, words};
use kingmaker::position::Place;
use kingmaker::view::Line;
use kingmaker::{ActionType, Faction, POSITION_FILE, View};
use maud::{Markup, html};

use crate::fragments::Fragments;

const LATEST_ENTRIES: usize = 3;
const ENTRIES_TO_A_PAGE: usize = 50;

fn towns(seen: Seen<'_, View>, faction: Faction) -> Markup {
    let (position, held) = (&seen.view.position, seen.view.position.towns[faction.index()]);
    let step = |by: i8, sign: &str, verb: &str, possible: bool| {
        let Some((_, form)) = seen.ask(ActionType::Towns, &[("of", faction.to_string())]) else {
            return html! {};
        };
        form.id(format!("{verb}-town-{faction}")).with("by", by).repeatable().around(html! {
            button.small disabled[!possible] { span aria-hidden="true" { (sign) } span.unseen { (seen.faction(faction)) " " (verb) " a town" } }
        })
    };
    html! { div.row.towns { (step(-1, "−", "loses", held > 0)) span { (counted(held, "town")) } (step(1, "+", "gains", position.free_towns() > 0)) } }
}

pub(crate) fn holdings(seen: Seen<'_, View>) -> Markup {
    let position = &seen.view.position;
    let chancery = Vec::from_iter(position.at(Place::Chancery));
    html! {
        h2 { "The factions" }
        div.holdings {
            @for faction in position.factions() {
                @let votes = seen.view.count.of([faction]);
                (seen.part(format_args!("faction-{faction}"), (position, votes), || html! {
                    section class={ "hue-" (faction.number()) } {
                        div.row.spread { h3 { (seen.faction(faction)) " " (seen.part(format_args!("votes-{faction}"), votes, || html! { small { (counted(votes, "vote")) } })) } (towns(seen, faction)) }
                        (seen.public(format_args!("people-{faction}"), (faction, position), |seen, (faction, position)| html! {
                            ul { @for person in position.people(faction) { li { b { (seen.name_of(person)) } " " small { (seen.remarks(person)) } } } }
                        }))
                    }
                }))
            }
        }
        (seen.part("chancery", &chancery, || html! {
            p { b { "Chancery: " } @if chancery.is_empty() { "empty." } @else { (seen.cards(chancery.iter().copied())) "." } }
        }))
    }
}

fn entry(seen: Seen<'_, View>, line: &Line) -> Markup {
    let by = |author| words(seen.sight, &Sentence::from(author));
    html! {
        li id={ "entry-" (line.entry) } {
            span.who {
                span { @if line.undone_by.is_some() { s { (seen.prose(&line.text)) } } @else { (seen.prose(&line.text)) } }
                small { "Entry " (line.entry) ", by " (by(line.by)) @if let Some(undoer) = line.undone_by { ", undone by " (by(undoer)) } }
            }
            @if let Some(prompt) = seen.prompt(ActionType::Undo).filter(|_| line.undone_by.is_none()) {
                (Form::answering(seen.sight, prompt).id(format!("undo-{}", line.entry)).with("entry", line.entry).around(html! {
                    button.small { "Undo" span.unseen { " entry " (line.entry) } }
                }))
            }
        }
    }
}

pub(crate) fn entries(seen: Seen<'_, View>) -> Markup {
    let ledger = &seen.view.ledger;
    let earlier = ledger.len().saturating_sub(LATEST_ENTRIES);
    let list = |seen: Seen<'_, View>, first: usize, last: usize| {
        html! {
            ol.entries {
                @for line in (first..=last).rev().filter_map(|number| ledger.line(number)) {
                    (seen.part(format_args!("entry-{}", line.entry), (line.undone_by, seen.can(ActionType::Undo)), || entry(seen, &line)))
                }
            }
        }
    };
    // The latest page is shown at once, and each before it in a fold of its own.
    let pages = |seen: Seen<'_, View>| {
        html! {
            @for (place, first) in (1..earlier + 1).step_by(ENTRIES_TO_A_PAGE).rev().enumerate() {
                @let last = earlier.min(first + ENTRIES_TO_A_PAGE - 1);
                @if place == 0 { (list(seen, first, last)) } @else {
                    @let page = seen.when_opened(format_args!("entries.{first}"), "", |seen| list(seen, first, last));
                    (fold(&format!("entries-{first}"), &format!("Entries {first} to {last}"), page))
                }
            }
        }
    };
    html! {
        @if !ledger.is_empty() { h2 { "The ledger" } (list(seen, earlier + 1, ledger.len())) }
        @if earlier > 0 { (fold("entries", "Earlier entries", seen.when_opened("entries", "", pages))) }
    }
}

pub(crate) fn claim(seen: Seen<'_, View>) -> Markup {
    let Some(claimant) = seen.view.claim else { return html! {} };
    let first = |action| {
        seen.view.own.iter().chain(&seen.view.plays).find_map(|&faction| seen.ask_as(faction, action))
    };
    html! {
        h2 data-reveal={ "claim-" (claimant) } { (seen.faction(claimant)) " claims victory" }
        p { "The campaign ends when a second faction confirms it." }
        div.row {
            @if let Some((prompt, form)) = first(ActionType::ConfirmVictory) { (form.confirm(format!("End the campaign, with {} as its winner? This cannot be undone.", seen.view.factions[claimant.index()].name.spell(seen.sight))).around(html! { button.primary { (prompt.label) } })) }
            @if let Some((prompt, form)) = first(ActionType::DisputeVictory) { (form.around(html! { button { (prompt.label) } })) }
        }
    }
}

fn import(seen: Seen<'_, View>, prompt: &Prompt) -> Markup {
    Form::answering(seen.sight, prompt).id("import").class("stack").around(html! {
        div.field {
            label for="position-file" { "Import a position and its roster" }
            input #position-file type="file" name="file" accept=".json,application/json" required data-text;
            p.help { "Its factions replace these, in order. The import can be undone." }
        }
        p.error role="alert" data-error {}
        div { button { (prompt.label) } }
    })
}

pub(crate) fn errands(seen: Seen<'_, View>) -> Markup {
    let plays = || seen.view.plays.iter().copied();
    html! {
        details.fold #fold-files {
            summary { "Export or import" }
            p { a.button href=(api_url(seen.id, &format!("exports/{POSITION_FILE}"))) download { "Export the position and roster" } }
            @if let Some(prompt) = seen.prompt(ActionType::ImportPosition) { (import(seen, prompt)) }
        }
        @for (action, title) in [(ActionType::AddCard, "Add a card to the roster"), (ActionType::DropCard, "Drop a card from the roster")] {
            @if let Some(prompt) = seen.prompt(action) { (seen.part(format_args!("fold-{}", prompt.action), prompt, || html! { details.fold { summary { (title) } (Form::plain(seen.sight, prompt)) } })) }
        }
        @if seen.prompt(ActionType::NameFaction).is_some() {
            details.fold #fold-names {
                summary { "Name a faction" }
                @for (faction, (prompt, form)) in plays().filter_map(|faction| Some((faction, seen.ask_as(faction, ActionType::NameFaction)?))) {
                    h3 { (seen.faction(faction)) }
                    (form.class("inline").around(html! { (Fields::new(&format!("name-{faction}"), seen.sight).all(&prompt.fields[1..])) button { (prompt.label) } }))
                }
            }
        }
        @if seen.prompt(ActionType::ClaimVictory).is_some() {
            details.fold #fold-victory {
                summary { "Claim victory" }
                @for (faction, (_, form)) in plays().filter_map(|faction| Some((faction, seen.ask_as(faction, ActionType::ClaimVictory)?))) {
                    (form.around(html! { button { (seen.faction(faction)) " has won" } }))
                }
            }
        }
    }
}
