//! The newspaper.

use camarilla_engine::Names;
use maud::{Markup, html};
use parliament_of_knives::news::{Story, StoryKind};

use super::house::{Cards, House, fold, open, titled};
use super::results;
use crate::markup::table_url;

pub(super) fn cards(house: House<'_>) -> Cards {
    let view = house.view;
    let printed = view.sittings.last().map_or(0, |sitting| sitting.week);
    let extra = if view.week > printed {
        edition(house, view.week, true)
    } else {
        html! {}
    };
    let latest = match edition(house, printed, true) {
        none if none.0.is_empty() && extra.0.is_empty() => html! {
            h2.newspaper { (house.say(&view.nation.newspaper)) }
            p.help { "The first edition comes out with the results of week 1." }
        },
        latest => latest,
    };
    let back_numbers = html! {
        @if printed > 0 {
            nav.chapters aria-label="Earlier weeks" {
                @for week in 0..=printed {
                    a href={ (table_url(house.id)) "/archive/" (super::archive::key(week)) } { (super::archive::title(week)) }
                }
            }
        }
    };
    vec![
        ("extra", extra),
        ("edition", latest),
        ("last-count", view.sittings.last().map(|sitting| results::of(house, sitting)).unwrap_or_default()),
        ("back-numbers", titled("The archive", back_numbers)),
    ]
}

/// One week's stories and rumours. `editable` puts the facilitator's tools under each.
pub(super) fn edition(house: House<'_>, week: u32, editable: bool) -> Markup {
    let stories: Vec<_> = house.view.stories_of(week).filter(|story| story.kind != StoryKind::Lore).collect();
    let rumours: Vec<_> =
        house.rumours.iter().filter(|rumour| rumour.published && rumour.batch == week).collect();
    if stories.is_empty() && rumours.is_empty() {
        return html! {};
    }
    html! {
        header.newspaper { h2 { (house.say(&house.view.nation.newspaper)) } p.overline { (super::archive::title(week)) } }
        (columns(house, &stories, editable))
        @if !rumours.is_empty() {
            h3.overline { "Heard in the corridors" }
            ul.briefs {
                @for rumour in rumours {
                    li {
                        i dir="auto" { (house.text(rumour.text)) }
                        @if editable {
                            (open(house.ask_about("strike_rumour", "rumour", rumour.text.text_id), |ask| ask.confirm("Strike this rumour for good?").button("small")))
                        }
                    }
                }
            }
        }
    }
}

pub(super) fn columns(house: House<'_>, stories: &[&Story], editable: bool) -> Markup {
    let (hooks, reports): (Vec<&Story>, Vec<&Story>) =
        stories.iter().partition(|story| story.kind == StoryKind::Hook);
    html! {
        @if !reports.is_empty() {
            div.stories { @for story in reports { article.story.alarming[story.kind == StoryKind::Crisis] { (print(house, story, editable)) } } }
        }
        @if !hooks.is_empty() {
            h3.overline { "In brief" }
            ul.briefs { @for story in hooks { li { (print(house, story, editable)) } } }
        }
    }
}

fn print(house: House<'_>, story: &Story, editable: bool) -> Markup {
    let (headline, text) = (story.headline.spell(house.sight), story.text.spell(house.sight));
    let is_typed = story.edited || matches!(story.kind, StoryKind::Bulletin | StoryKind::Lore);
    html! {
        @if !headline.is_empty() { h3 dir="auto" { (headline) } }
        @if is_typed { (house.passage(&text)) } @else { p { (house.say(&story.text)) } }
        @if let Some(ask) = house.ask_about("edit_story", "story", &story.id).filter(|_| editable) {
            (fold(&ask.id(), "Edit", html! {
                (ask.filled("headline", headline).filled("text", text).stacked())
                (open(house.ask_about("spike_story", "story", &story.id), |ask| ask.confirm("Drop this story for good?").button("quiet")))
            }))
        }
    }
}
