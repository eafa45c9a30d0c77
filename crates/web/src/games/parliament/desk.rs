//! The facilitator's desk. A host who is not one gets the parts that hold no secrets.

use camarilla_engine::{Caller, Names};
use maud::{Markup, html};
use parliament_of_knives::ballot::describe;
use parliament_of_knives::calendar::Held;
use parliament_of_knives::export::SHEETS;
use parliament_of_knives::party::Charter;
use parliament_of_knives::petition::{Petition, Plea};
use parliament_of_knives::schism::Schism;
use parliament_of_knives::view::Desk;
use parliament_of_knives::{Proposal, Stage};

use super::house::{Cards, House, fold, open, titled};
use super::{character, floor, news, results, worldbuilding};
use crate::markup::{Form, api_url, clock_time, likeness, table_url};

pub(super) fn cards(house: House<'_>) -> Cards {
    if house.caller.controller().is_none() {
        return Vec::new();
    }
    let desk = house.view.desk.as_ref().filter(|_| house.view.ending.is_none());
    vec![
        (
            "approvals",
            titled(
                "To approve",
                html! { @if desk.is_some() { @for petition in &house.view.petitions { (approval(house, petition)) } } },
            ),
        ),
        ("complaints", titled("Complaints", complaints(house))),
        (
            "day-7",
            desk.map(|desk| {
                desk.held.as_ref().map_or_else(|| preview(house, desk), |held| release(house, held))
            })
            .unwrap_or_default(),
        ),
        ("press", titled("The press", press(house))),
        ("corrections", corrections(house)),
        ("worldbuilding", titled("The nation", worldbuilding::forms(house))),
        ("records", records(house)),
    ]
}

fn approval(house: House<'_>, petition: &Petition) -> Markup {
    let charter = |charter: &Charter| (charter.logo, html! { p { "Objective: " (charter.objective) } });
    let (picture, details) = match &petition.plea {
        Plea::Character(sheet) => (
            sheet.portrait,
            html! { p { (sheet.archetype.name()) } (character::biography(house, sheet.archetype, sheet.answers.all())) },
        ),
        Plea::Party(founding) | Plea::Renaming(founding) | Plea::Schism(Schism { charter: founding, .. }) => {
            charter(founding)
        }
    };
    html! {
        div.stack.paper id={ "petition-" (petition.seat) } {
            h3 { bdi { (house.sight.seat(petition.seat)) } " asks for " (house.say(petition.plea.words())) }
            div.dossier { @if let Some(picture) = picture { (likeness(house.sight, picture)) } div.stack { (details) } }
            (open(house.ask_about("approve", "petitioner", petition.seat), |ask| ask.button("primary")))
            (open(house.ask_about("send_back", "petitioner", petition.seat), |ask| ask.folded("Send it back", "")))
        }
    }
}

fn complaints(house: House<'_>) -> Markup {
    let letter = |complaint: &camarilla_host::Complaint| {
        html! {
            div.stack.paper {
                p { bdi.name { (house.text(complaint.from)) } " " small.help { (clock_time(complaint.at)) } }
                (house.passage(house.text(complaint.text)))
                @if let Some(reply) = complaint.reply { p.help { "Answered: " bdi { (house.text(reply)) } } }
                (open(house.ask_about("answer_complaint", "complaint", complaint.text.text_id), |ask| ask.stacked()))
            }
        }
    };
    let (waiting, answered): (Vec<_>, Vec<_>) =
        house.complaints.iter().partition(|complaint| complaint.reply.is_none());
    html! {
        @for complaint in waiting { (letter(complaint)) }
        @if !answered.is_empty() { (fold("answered", "Answered", html! { @for complaint in answered { (letter(complaint)) } })) }
    }
}

/// Who voted for what in one week, as far as the reader may know.
pub(super) fn ballots<'a>(
    house: House<'_>,
    week: u32,
    proposals: impl Iterator<Item = &'a Proposal> + Clone,
) -> Markup {
    html! {
        @if let Some(ballots) = house.view.ballots.get(&week) {
            ul.plain.columns { @for (&voter, votes) in ballots.iter() { li { (house.who(voter)) ": " (house.say(describe(votes, proposals.clone(), |id| house.view.name(id)))) } } }
        }
    }
}

fn this_week_s_ballots(house: House<'_>) -> Markup {
    let list = ballots(house, house.view.week, house.view.proposals.iter().map(AsRef::as_ref));
    html! { @if !list.0.is_empty() { (fold("ballots", "The ballots", list)) } }
}

fn preview(house: House<'_>, desk: &Desk) -> Markup {
    let (view, cast) =
        (house.view, house.view.ballots.get(&house.view.week).map_or(0, |ballots| ballots.len()));
    let lacking =
        house.table.members.iter().map(|member| member.seat).filter(|&seat| house.persona(seat).is_none());
    let lacking = camarilla_engine::Sentence::list(lacking);
    html! {
        @if view.stage == Stage::Voting {
            h2 { "Day 7, if it came now" }
            p { b { (cast) " of " (cast + desk.yet_to_vote.len()) " have voted." } @if !desk.yet_to_vote.is_empty() { " Not yet: " (house.list(desk.yet_to_vote.iter().copied())) "." } }
            (results::tally(house, &desk.preview, view.proposals.iter().map(AsRef::as_ref), "Would pass", |proposal| floor::odds(house, &proposal.bill)))
            p.help { "No die is rolled until voting closes." }
        } @else {
            h2 { "This week" }
            p.help { "Who has voted, and a preview of Day 7, appear here while voting is open." }
        }
        (this_week_s_ballots(house))
        @if !lacking.0.is_empty() { p { "Without a character: " (house.say(lacking)) "." } }
    }
}

fn release(house: House<'_>, held: &Held) -> Markup {
    html! {
        (results::of(house, &held.sitting))
        (this_week_s_ballots(house))
        h2 { "The draft of the news" }
        (news::columns(house, &held.stories.iter().filter(|story| !story.spiked).collect::<Vec<_>>(), true))
        p.report { "Only facilitators can see this. Unless you extend the deadline, it goes out by itself: " (house.time_left(&house.table.phase.to_string())) "." }
        (open(house.ask("release"), |ask| ask.confirm("Publish the results and the news?").button("primary")))
    }
}

fn press(house: House<'_>) -> Markup {
    let waiting: Vec<_> = house
        .rumours
        .iter()
        .filter(|rumour| !rumour.published && house.caller == Caller::GameMaster)
        .collect();
    html! {
        @if !waiting.is_empty() {
            h3.overline { "Rumours for the next edition" }
            ul.briefs { @for rumour in waiting { li {
                i dir="auto" { (house.text(rumour.text)) }
                (open(house.ask_about("strike_rumour", "rumour", rumour.text.text_id), |ask| ask.confirm("Strike this rumour for good?").button("small")))
            } } }
        }
        (open(house.ask("post_story"), |ask| ask.folded("Post news or lore", "It is published at once. Stories in print are edited under News.")))
        (open(house.ask("open_event"), |ask| ask.folded("Open a room for an event", "A public, in-character room: a ball, a trial, a funeral.")))
        @for event in house.view.meetings.iter().filter(|meeting| meeting.opened_by.is_none()) {
            (open(house.ask_about("close_event", "meeting", event.id), |ask| html! {
                div.row.spread { bdi.name { (house.text(event.title)) } (ask.confirm("Close this room? Nobody can read it afterwards.").button("small")) }
            }))
        }
    }
}

fn corrections(house: House<'_>) -> Markup {
    let is_logged =
        |prompt: &&camarilla_engine::Prompt| prompt.field("reason").is_some() && prompt.scene.is_none();
    let forms = html! { @for prompt in house.prompts.iter().filter(is_logged) { (open(house.ask(prompt.action), |ask| ask.folded(prompt.label, ""))) } };
    html! {
        @if !forms.0.is_empty() {
            h2 { @if house.caller == Caller::GameMaster { "Corrections" } @else { "Moderation" } }
            p.help { "Each goes in the admin log, under Nation, with your reason." }
            div { (forms) }
        }
    }
}

fn records(house: House<'_>) -> Markup {
    let invite = Form::post(api_url(house.id, "links"))
        .id("invite-facilitator")
        .then(format!("{}/me/{{token}}", table_url(house.id)));
    html! {
        h2 { "Spreadsheets" }
        div.row { @for (file, title) in SHEETS { a.button.small href=(api_url(house.id, &format!("exports/{file}"))) download { (title) } } }
        @if house.caller == Caller::GameMaster {
            h2 { "Other facilitators" }
            p.help { "Anyone whom you give the link shares this desk, and sees every secret. They must not be a player." }
            (invite.around(html! { button { "Invite a facilitator" } }))
        } @else if house.view.ending.is_none() {
            p.help { "They hold only what you may know. After the game, they hold everything." }
        }
    }
}
