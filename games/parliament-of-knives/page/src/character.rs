//! The reader's own character: making one, and their standing.

use camarilla_engine::{Input, Names, Text};
use camarilla_page::{Fields, Form, Icon, Seen, api_url, fold};
use maud::{Markup, html};
use parliament_of_knives::biography::{Question, Secrets};
use parliament_of_knives::character::CharacterKind;
use parliament_of_knives::view::{Character, Plea};
use parliament_of_knives::{Archetype, CharacterId, View, drawing};

use serde_json::json;

use crate::fragments::{Fragments, open};

/// One form serves all four archetypes, so that changing one's mind loses no typing.
pub(crate) fn creation(seen: Seen<'_, View>) -> Markup {
    let Some(prompt) = seen.prompt(CharacterKind::CreateCharacter) else { return html! {} };
    let waiting = seen.view.petitions.iter().find_map(|petition| match petition.plea {
        Plea::Character(sheet) => Some(sheet),
        _ => None,
    });
    let sheet = waiting.or(seen.view.returned);
    let name = sheet.iter().map(|sheet| ("name".to_owned(), seen.text(sheet.name).into())).collect();
    let secrets = sheet.map_or(Archetype::Noble.usual_secrets(), |sheet| sheet.answers.secret);
    let fields = Fields::new("new-character", seen.sight).filled_with(&name);
    let form = Form::post(api_url(seen.id, "actions"))
        .called("Your character")
        .with("type", prompt.action)
        .id("new-character")
        .class("stack");
    let form = form.around(html! {
        fieldset.choices {
            legend { "Archetype" }
            @for archetype in Archetype::ALL {
                label.choice {
                    input type="radio" name="archetype" value=(archetype.key()) data-usual-secrets=(json!(archetype.usual_secrets())) checked[archetype == sheet.map_or(Archetype::Noble, |sheet| sheet.archetype)];
                    span { b { (archetype.name()) " · " (archetype.starting_prestige()) " Prestige" } small { (archetype.ability()) } }
                }
            }
        }
        @if let Some(name) = prompt.field("name") { (fields.one(name)) }
        @for (place, (question, field)) in Question::ALL.into_iter().filter_map(|question| Some((question, prompt.field(question.key())?))).enumerate() {
            div.field {
                label for={ "new-character." (field.name) } {
                    @for archetype in Archetype::ALL { span data-asked-of=(archetype.key()) { (archetype.questions()[place]) } }
                }
                textarea id={ "new-character." (field.name) } name=(field.name) rows="2" required dir="auto"
                    maxlength=[if let Input::Text { max_length } = field.input { Some(max_length) } else { None }] {
                    @if let Some(sheet) = sheet { (seen.text(sheet.answers.all()[place])) }
                }
                label.keep-secret {
                    input type="checkbox" name="secret" value=(field.name) checked[secrets.covers(question)] aria-describedby="new-character.secret";
                    "Keep the " (field.name) " answer secret"
                }
            }
        }
        @if let Some(help) = prompt.field("secret").and_then(|field| field.help) { p.help id="new-character.secret" { (help) } }
        @if let Some(portrait) = prompt.field("portrait") { (fields.one(portrait)) }
        p.error role="alert" data-error {}
        div { button.primary { "Enter Parliament" } }
    });
    html! {
        @if let Some(petition) = seen.view.petitions.first() {
            h2 { "Waiting for approval" }
            p { "The facilitator has yet to approve " (seen.say(petition.plea.words())) "." }
            (fold("another-character", "Submit another instead", form))
        } @else {
            h2 { "Make your character" }
            p.help { "The Parliament of " (seen.say(&seen.view.nation.name)) " has a seat for you. Read about the nation under Nation." }
            @if seen.view.returned.is_some() { p.report { "The facilitator sent this back. Your answers are as you left them, but a portrait must be chosen again." } }
            (form)
        }
    }
}

pub(crate) fn own(seen: Seen<'_, View>) -> Markup {
    let Some(me) = seen.view.own_character() else { return html! {} };
    let (answers, secrets) = known_of(seen, me).unwrap_or_default();
    let answers = Question::ALL
        .into_iter()
        .zip(answers)
        .filter_map(|(question, answer)| Some((question.key(), answer?)));
    html! {
        details #own-character {
            summary.member {
                (seen.face(me))
                span.who { bdi.name { (seen.text(me.name)) } small { (me.archetype.name()) " · " (seen.allegiance(me)) } }
                span.prestige { b { (me.prestige) } small { "Prestige" } }
            }
            div.stack {
                p.help { (me.archetype.ability()) }
                h3 { "Your Prestige history" }
                p.help { "Others see your Prestige, but not the reasons." }
                @let lines = seen.view.ledgers.get(&me.id).map_or(0, |lines| lines.len());
                (seen.when_opened("ledger", lines, |seen| ledger(seen, me.id)))
                (open(seen.ask(CharacterKind::EditCharacter), |ask| {
                    answers.fold(ask.filled("secret", json!(secrets)), |ask, (field, answer)| ask.filled(field, seen.text(answer))).folded("Edit your biography or portrait", "")
                }))
            }
        }
        @if me.biography.is_none() && seen.view.origin.is_some() && seen.view.ending.is_none() {
            p.help { "Your character has no biography yet. Open their name above to write one." }
        }
        @if me.acts_from > seen.view.week { p.report { "You can talk at once, and act from week " (me.acts_from) "." } }
    }
}

pub(crate) fn ledger(seen: Seen<'_, View>, id: CharacterId) -> Markup {
    let (Some(lines), Some(chart)) = (seen.view.ledgers.get(&id), drawing::ledger(seen.view, id)) else {
        return html! {};
    };
    html! {
        @if lines.len() > 1 { (seen.figure(&chart)) }
        ol.ledger {
            @for line in lines.iter().rev() {
                li { small { @if line.week == 0 { "Recess" } @else { "Week " (line.week) } } span { (seen.say(&line.why)) } b { (line.by.signed()) } }
            }
        }
    }
}

/// The answers that the reader may know, and which of those are secret from others.
fn known_of(seen: Seen<'_, View>, character: &Character) -> Option<([Option<Text>; 3], Secrets)> {
    let whole =
        seen.view.secret_biographies.get(&character.id).map(|whole| (whole.all().map(Some), whole.secret));
    whole.or(character.biography.map(|public| (public.all(), public.secret)))
}

pub(crate) fn biography(
    seen: Seen<'_, View>,
    archetype: Archetype,
    answers: [Option<Text>; 3],
    secrets: Secrets,
) -> Markup {
    html! {
        dl.biography {
            @for (question, answer) in Question::ALL.into_iter().zip(answers) {
                dt { (archetype.questions()[question as usize]) }
                dd dir="auto" {
                    @if secrets.covers(question) { span.secrecy { (Icon::Lock) "Secret" } " " }
                    @if let Some(answer) = answer { (seen.text(answer)) }
                }
            }
        }
    }
}

pub(crate) fn dossier(seen: Seen<'_, View>, character: &Character) -> Markup {
    html! {
        div.dossier {
            @if character.portrait.is_some() { (seen.face(character)) }
            div.stack {
                p.help { (character.archetype.name()) ", played by " bdi { (seen.sight.seat(character.seat)) } "." }
                @if let Some((answers, secrets)) = known_of(seen, character) { (biography(seen, character.archetype, answers, secrets)) }
            }
        }
    }
}
