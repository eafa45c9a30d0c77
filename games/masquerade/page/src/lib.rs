//! Masquerade's page.

use std::sync::{Arc, LazyLock};

use camarilla_engine::{AnyGame, Game, erase, in_words};
use camarilla_page::{Ask, Assets, Cover, GamePage, Icon, Seen, Sight};
use masquerade::{ActionType, LAST_DANCE, Masquerade, View};
use maud::{Markup, html};

#[derive(rust_embed::Embed)]
#[folder = "assets"]
struct Folder;

static ASSETS: LazyLock<Assets> = LazyLock::new(|| Assets::of::<Folder>(<Masquerade>::INFO.id, []));

pub struct Page<const LEAKY: bool = false>;

fn ballroom(seen: Seen<'_, View>) -> Markup {
    let view = seen.view;
    html! {
        h2 { "The ballroom" }
        @if let Some(words) = view.last_words { blockquote.last-toast { (seen.say(words)) } }
        @if !view.owing_toasts.is_empty() { p { "Waiting for a toast from " (seen.say(view.owing_toasts)) "." } }
        @for action in [ActionType::Toast, ActionType::Call] {
            @if let Some(ask) = Ask::find(&seen, action, &[]) { (ask.inline()) }
        }
    }
}

fn plot(seen: Seen<'_, View>) -> Markup {
    let Some(poisoner) = seen.view.poisoner else { return html! {} };
    html! {
        details.fold #plot {
            summary { "Behind the mask" }
            p { (seen.say(poisoner)) " is the Poisoner. In the plot: " (seen.say(seen.view.plotters)) "." }
            @if let Some(ask) = Ask::find(&seen, ActionType::Recruit, &[]) { (ask.inline()) }
        }
    }
}

impl<const LEAKY: bool> GamePage for Page<LEAKY> {
    fn game(&self) -> Arc<dyn AnyGame> {
        erase::<Masquerade<LEAKY>>()
    }

    fn assets(&self) -> &'static Assets {
        &ASSETS
    }

    fn cover(&self) -> Cover {
        Cover {
            emblem: html! { div.mask { (Icon::Mask) } },
            blurb: "Dance, drink to each other's health, and wonder who filled the glass.",
            length: "half an hour",
            credit: "Made for Camarilla's tests.",
            rules: masquerade::RULES,
            practice_bots: 4,
            ..Cover::default()
        }
    }

    fn primer(&self, _: &Sight) -> Markup {
        html! { h2 { "How to play" } p { "There are " (in_words(LAST_DANCE as usize)) " dances, unless midnight comes first." } }
    }

    fn stage(&self, seen: Seen<'_>) -> Vec<Markup> {
        let Some(seen @ Seen { view, .. }) = seen.game::<View>() else { return Vec::new() };
        vec![
            seen.card("ballroom", (view.last_words, view.owing_toasts), ballroom),
            seen.card("secrets", (view.poisoner, view.plotters), plot),
        ]
    }

    fn call_to_act(&self, sight: &Sight) -> Option<&'static str> {
        sight.can(ActionType::Toast).then_some("Give a toast")
    }
}
