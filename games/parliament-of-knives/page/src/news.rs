//! The newspaper.

use camarilla_engine::Names;
use camarilla_page::{LetterKind, Rumour, Seen, fold, table_url};
use maud::{Markup, html};
use parliament_of_knives::View;
use parliament_of_knives::news::{NewsKind, StoryKind};
use parliament_of_knives::view::Story;

use crate::fragments::{Fragments, open, titled, week_key, week_title};
use crate::inputs::Inputs;
use crate::results;

pub(crate) fn cards(seen: Seen<'_, View>, inputs: Inputs) -> Vec<Markup> {
    let last_count = |seen: Seen<'_, View>| {
        seen.view.sittings.last().map(|last| results::of(seen, "news", last)).unwrap_or_default()
    };
    vec![
        card(seen, "extra", inputs, extra),
        card(seen, "edition", inputs, latest),
        seen.public_card("last-count", (), last_count),
        seen.public_card("back-numbers", (), back_numbers),
    ]
}

/// What is in print is the same for everyone, but for the tools of those who can edit it.
pub(crate) fn card(
    seen: Seen<'_, View>,
    id: &str,
    inputs: Inputs,
    draw: fn(Seen<'_, View>) -> Markup,
) -> Markup {
    match seen.caller.controller() {
        Some(_) => seen.card(id, inputs.press, draw),
        None => seen.public_card(id, inputs.press, draw),
    }
}

/// For the script, which puts these into a history that is already on the page.
pub(crate) fn amended(seen: Seen<'_, View>, inputs: Inputs) -> Markup {
    seen.public("amended-stories", inputs.press, |seen, _| {
        html! {
            div hidden {
                @for story in seen.view.news.iter() {
                    @if let Some(words) = &story.amended {
                        (seen.part(format_args!("amended-{}", story.id), story, || html! { span data-story=(story.id) { (seen.say(seen.with_byline(&story.id, words.into()))) } }))
                    }
                }
            }
        }
    })
}

/// The last week whose results are out.
fn printed(view: &View) -> u32 {
    view.sittings.last().map_or(0, |sitting| sitting.week)
}

fn extra(seen: Seen<'_, View>) -> Markup {
    html! { @if seen.view.week > printed(seen.view) { (edition(seen, seen.view.week, true)) } }
}

fn latest(seen: Seen<'_, View>) -> Markup {
    let view = seen.view;
    let has_extra = view.week > printed(view) && contents(&seen, view.week).is_some();
    match edition(seen, printed(view), true) {
        none if none.0.is_empty() && !has_extra => html! {
            h2.newspaper { (seen.say(&seen.view.nation.newspaper)) }
            p.help { "The first edition comes out with the results of week " (view.first_week()) "." }
        },
        latest => latest,
    }
}

fn back_numbers(seen: Seen<'_, View>) -> Markup {
    let weeks = html! {
        @if printed(seen.view) > 0 {
            nav.chapters aria-label="Earlier weeks" {
                @for week in seen.view.past_weeks() {
                    a href={ (table_url(seen.id)) "/archive/" (week_key(week)) } { (week_title(week)) }
                }
            }
        }
    };
    titled("The archive", weeks)
}

/// One week's stories and rumours, if it has any.
fn contents<'a>(seen: &Seen<'a, View>, week: u32) -> Option<(Vec<&'a Story>, Vec<&'a Rumour>)> {
    let stories: Vec<_> = seen.view.stories_of(week).filter(|story| story.kind != StoryKind::Lore).collect();
    let rumours: Vec<_> =
        seen.sight.rumours.iter().filter(|rumour| rumour.published && rumour.batch == week).collect();
    (stories.len() + rumours.len() > 0).then_some((stories, rumours))
}

/// `editable` puts the facilitator's tools under each story and rumour.
pub(crate) fn edition(seen: Seen<'_, View>, week: u32, editable: bool) -> Markup {
    let Some((stories, rumours)) = contents(&seen, week) else { return html! {} };
    html! {
        header.newspaper { h2 { (seen.say(&seen.view.nation.newspaper)) } p.overline { (week_title(week)) } }
        (columns(seen, &stories, editable))
        @if !rumours.is_empty() {
            h3.overline { "Heard in the corridors" }
            ul.briefs {
                @for rumour in rumours {
                    (seen.part(format_args!("{}-rumour-{}", place(editable), rumour.text.text_id), (), || html! { li {
                        i dir="auto" { (seen.text(rumour.text)) }
                        @if editable {
                            (open(seen.ask_about(LetterKind::StrikeRumour, "rumour", rumour.text.text_id), |ask| ask.confirm("Strike this rumour for good?").button("small")))
                        }
                    } }))
                }
            }
        }
    }
}

/// The floor can show an edition that is in the news as well.
fn place(editable: bool) -> &'static str {
    if editable { "news" } else { "floor" }
}

pub(crate) fn columns(seen: Seen<'_, View>, stories: &[&Story], editable: bool) -> Markup {
    let (hooks, reports): (Vec<&Story>, Vec<&Story>) =
        stories.iter().partition(|story| story.kind == StoryKind::Hook);
    let row = |story: &Story| {
        seen.part(format_args!("{}-story-{}", place(editable), story.id), story, || match story.kind {
            StoryKind::Hook => html! { li { (print(seen, story, editable)) } },
            kind => {
                html! { article.story.alarming[kind == StoryKind::Crisis] { (print(seen, story, editable)) } }
            }
        })
    };
    html! {
        @if !reports.is_empty() {
            div.stories { @for story in reports { (row(story)) } }
        }
        @if !hooks.is_empty() {
            h3.overline { "In brief" }
            ul.briefs { @for story in hooks { (row(story)) } }
        }
    }
}

/// The facilitator's version of a draft, where a correction has made it untrue.
pub(crate) fn overtaken(seen: Seen<'_, View>, story: &Story) -> Markup {
    let Some([headline, text]) = &story.overtaken else { return html! {} };
    let why = match story.spiked {
        true => "A correction left one story with nothing to report, so it will not be printed. ",
        false => "A recount changed this story, so it has been drafted again. ",
    };
    html! {
        div.report {
            p { b { (why) } "Your version was:" }
            p dir="auto" { b { (seen.say(headline)) } " " (seen.say(text)) }
        }
    }
}

fn print(seen: Seen<'_, View>, story: &Story, editable: bool) -> Markup {
    let (headline, text) = (story.headline.spell(seen.sight), story.text.spell(seen.sight));
    let is_typed = story.edited || matches!(story.kind, StoryKind::Bulletin | StoryKind::Lore);
    html! {
        @if !headline.is_empty() { h3 dir="auto" { (headline) } }
        @if let Some(byline) = seen.byline(&story.id) {
            p.row {
                @if let Some(portrait) = byline.guise.portrait { (camarilla_page::likeness(&seen, portrait)) }
                bdi.name { (byline.name) } span.tag { bdi { (byline.guise.credit()) } }
            }
        }
        @if is_typed { (seen.passage(&text)) } @else { p { (seen.say(&story.text)) } }
        @if let Some(correction) = &story.correction { p.report { (seen.say(correction)) } }
        (overtaken(seen, story))
        @if let Some(ask) = seen.ask_about(NewsKind::EditStory, "story", &story.id).filter(|_| editable) {
            (fold(&ask.id(), "Edit", html! {
                (ask.filled("headline", headline).filled("text", text).stacked())
                (open(seen.ask_about(NewsKind::SpikeStory, "story", &story.id), |ask| ask.confirm("Drop this story for good?").button("quiet")))
            }))
        }
    }
}
