//! The facilitator's desk. A host who is not one gets the parts that hold no secrets.

use camarilla_engine::Names;
use camarilla_page::{Form, LetterKind, Seen, api_url, clock_time, fold, identity, likeness, table_url};
use maud::{Markup, html};
use parliament_of_knives::correction::CorrectionKind;
use parliament_of_knives::export::SHEETS;
use parliament_of_knives::meeting::MeetingKind;
use parliament_of_knives::news::NewsKind;
use parliament_of_knives::party::Charter;
use parliament_of_knives::petition::PetitionKind;
use parliament_of_knives::view::{Desk, Held, Petition, Plea, Proposal, Schism};
use parliament_of_knives::{Stage, View};

use crate::fragments::{Fragments, open, titled};
use crate::{character, floor, news, results, worldbuilding};

pub(crate) fn cards(seen: Seen<'_, View>) -> Vec<Markup> {
    if seen.caller.controller().is_none() {
        return Vec::new();
    }
    let (view, desk) = (seen.view, seen.view.desk.as_ref().filter(|_| seen.view.ending.is_none()));
    let approvals = |seen| html! { @if desk.is_some() { @for petition in &view.petitions { (approval(seen, petition)) } } };
    let day_7 = |seen| match desk {
        Some(Desk { held: Some(held), .. }) => release(seen, held),
        Some(desk) => preview(seen, desk),
        None => html! {},
    };
    let count = desk.map(|desk| (&desk.yet_to_vote, &desk.preview, desk.held.as_ref().map(identity)));
    let count = (count, view.ballots.get(&view.week), &view.proposals, &seen.table.deadlines);
    let world = (identity(&view.maps), &view.hooks, view.principles, view.lacks_picture);
    vec![
        seen.card("approvals", &view.petitions, |seen| titled("To approve", approvals(seen))),
        seen.card("complaints", &seen.complaints, |seen| titled("Complaints", complaints(seen))),
        seen.card("day-7", count, day_7),
        seen.card("press", (&seen.rumours, &view.meetings), |seen| titled("The press", press(seen))),
        seen.card("corrections", (), corrections),
        seen.card("worldbuilding", world, |seen| titled("The nation", worldbuilding::forms(seen))),
        seen.card("records", (), records),
    ]
}

fn approval(seen: Seen<'_, View>, petition: &Petition) -> Markup {
    let charter = |charter: &Charter| (charter.logo, html! { p { "Objective: " (charter.objective) } });
    let (picture, details) = match &petition.plea {
        Plea::Character(sheet) => (
            sheet.portrait,
            html! { p { (sheet.archetype.name()) } (character::biography(seen, sheet.archetype, sheet.answers.all().map(Some), sheet.answers.secret)) },
        ),
        Plea::Party(founding) | Plea::Renaming(founding) | Plea::Schism(Schism { charter: founding, .. }) => {
            charter(founding)
        }
    };
    html! {
        div.stack.paper id={ "petition-" (petition.seat) } {
            h3 { bdi { (seen.sight.seat(petition.seat)) } " asks for " (seen.say(petition.plea.words())) }
            div.dossier { @if let Some(picture) = picture { (likeness(seen.sight, picture)) } div.stack { (details) } }
            (open(seen.ask_about(PetitionKind::Approve, "petitioner", petition.seat), |ask| ask.button("primary")))
            (open(seen.ask_about(PetitionKind::SendBack, "petitioner", petition.seat), |ask| ask.folded("Send it back", "")))
        }
    }
}

fn complaints(seen: Seen<'_, View>) -> Markup {
    let letter = |complaint: &camarilla_page::Complaint| {
        html! {
            div.stack.paper {
                p { bdi.name { (seen.text(complaint.from)) } " " small.help { (clock_time(complaint.at)) } }
                (seen.passage(seen.text(complaint.text)))
                @if let Some(reply) = complaint.reply { p.help { "Answered: " bdi { (seen.text(reply)) } } }
                (open(seen.ask_about(LetterKind::AnswerComplaint, "complaint", complaint.text.text_id), |ask| ask.stacked()))
            }
        }
    };
    let (waiting, answered): (Vec<_>, Vec<_>) =
        seen.complaints.iter().partition(|complaint| complaint.reply.is_none());
    html! {
        @for complaint in waiting { (letter(complaint)) }
        @if !answered.is_empty() { (fold("answered", "Answered", seen.when_opened("complaints", answered.len(), |_| html! { @for complaint in &answered { (letter(complaint)) } }))) }
    }
}

/// Who voted for what in one week, as far as the reader may know.
pub(crate) fn ballots<'a>(
    seen: Seen<'a, View>,
    week: u32,
    proposals: impl Iterator<Item = &'a Proposal> + Clone,
) -> Markup {
    let lines = html! {
        @for (ballots, is_void) in [(&seen.view.ballots, false), (&seen.view.void_ballots, true)] {
            @for (&voter, votes) in ballots.get(&week).into_iter().flat_map(|ballots| ballots.iter()) {
                li { (seen.who(voter)) ": " (seen.say(seen.view.describe(votes, proposals.clone()))) @if is_void { " " span.tag { "void" } } }
            }
        }
    };
    html! { @if !lines.0.is_empty() { ul.plain.columns { (lines) } } }
}

fn this_week_s_ballots(seen: Seen<'_, View>) -> Markup {
    let (view, cast) = (seen.view, seen.view.ballots.get(&seen.view.week).map_or(0, |ballots| ballots.len()));
    let list = |seen| ballots(seen, view.week, view.proposals.iter().map(AsRef::as_ref));
    html! { @if cast > 0 || view.void_ballots.contains_key(&view.week) { (fold("ballots", "The ballots", seen.when_opened("ballots", cast, list))) } }
}

fn preview(seen: Seen<'_, View>, desk: &Desk) -> Markup {
    let (view, cast) = (seen.view, seen.view.ballots.get(&seen.view.week).map_or(0, |ballots| ballots.len()));
    let lacking =
        seen.table.members.iter().map(|member| member.seat).filter(|&seat| seen.persona(seat).is_none());
    let lacking = camarilla_engine::Sentence::list(lacking);
    html! {
        @if view.stage == Stage::Voting {
            h2 { "Day 7, if it came now" }
            p { b { (cast) " of " (cast + desk.yet_to_vote.len()) " have voted." } @if !desk.yet_to_vote.is_empty() { " Not yet: " (seen.list(desk.yet_to_vote.iter().copied())) "." } }
            (results::tally(seen, &desk.preview, view.proposals.iter().map(AsRef::as_ref), "Would pass", |proposal| floor::odds(seen, &proposal.bill)))
            p.help { "No die is rolled until voting closes." }
        } @else {
            h2 { "This week" }
            p.help { "Who has voted, and a preview of Day 7, appear here while voting is open." }
        }
        (this_week_s_ballots(seen))
        @if !lacking.0.is_empty() { p { "Without a character: " (seen.say(lacking)) "." } }
    }
}

fn release(seen: Seen<'_, View>, held: &Held) -> Markup {
    html! {
        (results::of(seen, "desk", &held.sitting))
        (this_week_s_ballots(seen))
        h2 { "The draft of the news" }
        (news::columns(seen, &held.stories.iter().filter(|story| !story.spiked).collect::<Vec<_>>(), true))
        @for story in held.stories.iter().filter(|story| story.spiked) { (news::overtaken(seen, story)) }
        p.report { "Only facilitators can see this. Unless you extend the deadline, it goes out by itself: " (seen.time_left(&seen.table.phase.to_string())) "." }
        (open(seen.ask(NewsKind::Release), |ask| ask.confirm("Publish the results and the news?").button("primary")))
    }
}

fn press(seen: Seen<'_, View>) -> Markup {
    let waiting: Vec<_> =
        seen.rumours.iter().filter(|rumour| !rumour.published && seen.caller.is_game_master()).collect();
    html! {
        @if !waiting.is_empty() {
            h3.overline { "Rumours for the next edition" }
            ul.briefs { @for rumour in waiting { li {
                i dir="auto" { (seen.text(rumour.text)) }
                (open(seen.ask_about(LetterKind::StrikeRumour, "rumour", rumour.text.text_id), |ask| ask.confirm("Strike this rumour for good?").button("small")))
            } } }
        }
        (open(seen.ask(NewsKind::PostStory), |ask| ask.folded("Post news or lore", "It is published at once. Stories in print are edited under News.")))
        (open(seen.ask(MeetingKind::OpenEvent), |ask| ask.folded("Open a room for an event", "A public, in-character room: a ball, a trial, a funeral.")))
        @for event in seen.view.meetings.iter().filter(|meeting| meeting.opened_by.is_none()) {
            (open(seen.ask_about(MeetingKind::CloseEvent, "meeting", event.id), |ask| html! {
                div.row.spread { bdi.name { (seen.text(event.title)) } (ask.confirm("Close this room? Nobody can read it afterwards.").button("small")) }
            }))
        }
    }
}

fn corrections(seen: Seen<'_, View>) -> Markup {
    let asks =
        seen.prompts.iter().filter_map(|prompt| Some((prompt.kind::<CorrectionKind>()?, prompt.label)));
    let forms = html! { @for (action, label) in asks { (seen.fold_of(seen.ask(action).map(|ask| ask.confirm(format!("{label}? It takes effect at once, and goes in the admin log."))), label, "")) } };
    html! {
        @if !forms.0.is_empty() {
            h2 { @if seen.caller.is_game_master() { "Corrections" } @else { "Moderation" } }
            p.help { "Each goes in the admin log, under Nation, with your reason." }
            div { (forms) }
        }
    }
}

fn records(seen: Seen<'_, View>) -> Markup {
    let invite = Form::post(api_url(seen.id, "facilitators"))
        .id("invite-facilitator")
        .then(format!("{}/invitation/{{invitation}}", table_url(seen.id)));
    html! {
        h2 { "Spreadsheets" }
        div.row { @for (file, title) in SHEETS { a.button.small href=(api_url(seen.id, &format!("exports/{file}"))) download { (title) } } }
        @if seen.caller.is_game_master() {
            h2 { "Other facilitators" }
            p.help { "A colleague works at this desk under their own name, and sees every secret. They must not be a player. You can remove them under Table." }
            (invite.around(html! { button { "Invite a facilitator" } }))
        } @else if seen.view.ending.is_none() {
            p.help { "They hold only what you may know. After the game, they hold everything." }
        }
    }
}
