//! A game that moves here, in the lobby: the host's forms, and what was understood (P41).

use camarilla_engine::{Field, Names, Sentence, Text};
use camarilla_page::{Ask, Seen, fold};
use maud::{Markup, html};
use parliament_of_knives::character::Standing;
use parliament_of_knives::position::{Origin, PositionKind};
use parliament_of_knives::view::Character;
use parliament_of_knives::{Stat, View};

use crate::floor;
use crate::fragments::{Fragments, open};

/// Within the largest request that the server takes.
const SHEET_LIMIT: usize = 200_000;

pub(crate) fn to_be(seen: Seen<'_, View>) -> Markup {
    let content = html! {
        @if let Some(origin) = &seen.view.origin { (understood(seen, origin)) }
        (open(seen.ask(PositionKind::SetPosition), |set| html! {
            h3 { "Bring a game that is under way" }
            div {
                (fold("position", "Set the week and stats", outset(seen, set)))
                (open(seen.ask(PositionKind::ImportCharacters), |ask| fold("roster", "Import the characters", import(seen, ask))))
            }
        }))
        (open(seen.ask(PositionKind::DiscardPosition), |ask| ask.confirm("Discard the week, stats and characters, with their invitations?").button("quiet")))
    };
    html! { @if !content.0.is_empty() { section.stack #position-to-be { (content) } } }
}

fn understood(seen: Seen<'_, View>, origin: &Origin) -> Markup {
    let view = seen.view;
    let list = |texts: &[Text]| seen.say(Sentence::list(texts.iter().copied()));
    html! {
        p.overline { "A given position" }
        h2 { "Play resumes in week " (origin.week) }
        (floor::stats(seen))
        @if !view.parties.is_empty() {
            ul.plain aria-label="The parties" { @for party in &view.parties { li { (seen.party(party.id)) ", for " (party.objective) } } }
        }
        @if !view.characters.is_empty() {
            ul.members aria-label="The characters" { @for one in &view.characters { (member(seen, one)) } }
        }
        @if seen.caller.controller().is_some() {
            @if !origin.unread.is_empty() { p.report { "Columns that were not read: " (list(&origin.unread)) "." } }
            @if !origin.left_out.is_empty() { p.report { "Left out, as they are gone and name no player: " (list(&origin.left_out)) "." } }
            p.help { "Check all this against your records. Nothing counts until you start the game." }
        }
    }
}

fn member(seen: Seen<'_, View>, one: &Character) -> Markup {
    html! {
        li.member {
            (seen.face(one))
            span.who {
                bdi.name { (seen.text(one.name)) }
                small {
                    (one.archetype.name()) " · "
                    @if let Standing::Gone { how, .. } = one.standing { (how.words()) } @else { (seen.allegiance(one)) }
                }
            }
            span.prestige { b { (one.prestige) } small { "Prestige" } }
        }
    }
}

fn outset(seen: Seen<'_, View>, ask: Ask<'_>) -> Markup {
    let ask = ask.filled("week", seen.view.first_week());
    let ask = Stat::ALL.into_iter().fold(ask, |ask, stat| ask.filled(stat.key(), seen.view.stats[stat]));
    ask.around(html! { div.outset { @for field in &ask.prompt.fields { (ask.control(field)) } } })
}

fn import(seen: Seen<'_, View>, ask: Ask<'_>) -> Markup {
    let ask = match seen.view.characters.is_empty() {
        true => ask,
        false => ask.confirm("Replace the characters? Their invitations stop working, and whoever has one must be given it again."),
    };
    let parties =
        seen.view.parties.iter().map(|party| format!("{}: {}", seen.text(party.name), party.objective));
    let ask = ask.filled("objectives", Vec::from_iter(parties).join("\n"));
    let objectives = Field::text("objectives", "Parties and their objectives", 10_000)
        .help("One to a line, such as: Lock and Key: Industry. A column headed Objective does as well.");
    ask.around(html! {
        div.field {
            label for="roster-file" { "A spreadsheet, saved as CSV" }
            input #roster-file type="file" name="file" accept=".csv,.tsv,.txt,text/*" data-text aria-describedby="roster-file-help";
            p.help #roster-file-help { "It needs columns for Character, Archetype and Prestige, and can have Party, Player and Standing. Another table's characters.csv will do." }
        }
        (ask.control(&Field::text("sheet", "Or paste its cells, with their headings", SHEET_LIMIT).optional()))
        (ask.control(&objectives.optional()))
    })
}
