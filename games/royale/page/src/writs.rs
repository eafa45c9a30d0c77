//! Offers and writs, read back in plain words.

use camarilla_page::{Form, Seen};
use maud::{Markup, html};
use royale::suit::Answer;
use royale::view::{SuitView, TermView};
use royale::writ::Ground;
use royale::{ActionType, View};

use crate::fragments::Fragments;
use crate::terms::{couple, outlook, secrecy};
use crate::{builder, court};

fn terms(seen: Seen<'_, View>, terms: &[TermView], none: &str) -> Markup {
    html! {
        @if terms.is_empty() { p.help { (none) } } @else {
            ol.terms {
                @for term in terms {
                    li {
                        (seen.prose(&term.words)) " " (secrecy(&term.term))
                        @if term.yields { p.warning { "Invalid for now: it conflicts with something earlier." } }
                        @if !term.promises.is_empty() { p.help { "Their writ: " @for promise in &term.promises { (seen.prose(promise)) " " } } }
                    }
                }
            }
        }
    }
}

fn fate(answer: Answer) -> &'static str {
    match answer {
        Answer::Withdrawn => "withdrawn",
        Answer::Declined => "declined",
        _ => "overtaken by another match",
    }
}

fn suit(seen: Seen<'_, View>, ground: Ground<'_>, suit: &SuitView) -> Markup {
    let name = |power| ground.map.power_name(power);
    let (key, [grooms, brides]) =
        (format!("{}-{}", suit.couple.groom, suit.couple.bride), ground.realm.sides(suit.couple));
    let is_open = suit.answer.is_some_and(Answer::is_open);
    let is_ours =
        seen.view.me.is_some() && seen.view.me == if is_open { Some(grooms) } else { suit.draft_by };
    let shown = if is_open { &suit.offer } else { &suit.draft };
    html! {
        article.suit id={ "suit-" (key) } data-reveal=[is_ours.then(|| format!("suit-{key}-{is_open}"))] {
            p.overline {
                @match (suit.answer.filter(|_| is_open), suit.draft_by) {
                    (Some(Answer::Waiting), _) => { "Accepted by " (name(brides)) " with a wait" }
                    (Some(_), _) => { "An offer from " (name(grooms)) }
                    (None, by) => { "A draft from " (name(by.unwrap_or(grooms))) ", which binds nobody" }
                }
            }
            (couple(ground, suit.couple))
            @match suit.answer {
                Some(Answer::Pending) if is_ours && seen.has_readied(grooms) => p.warning {
                    "You are ready, so Court could close before they answer, and the offer would lapse. Take back Ready to wait for them."
                },
                Some(Answer::Pending) if is_ours && seen.has_readied(brides) => p.help {
                    (name(brides)) " is ready already. They have been told, and Court stays open until its deadline while you are not ready."
                },
                Some(answer) if !is_open => p.help { "The offer for this couple was " (fate(answer)) ". There can be another at the next Court." },
                _ => {}
            }
            (terms(seen, shown, "The writ has no terms."))
            (outlook(seen, ground, suit.couple, &TermView::terms(shown)))
            @if let Some(by) = suit.draft_by.filter(|_| is_open && TermView::terms(&suit.draft) != TermView::terms(&suit.offer)) {
                details.fold id={ "fold-draft-" (key) } { summary { "The last draft, from " (name(by)) } (terms(seen, &suit.draft, "It has no terms.")) }
            }
            div.row {
                @for action in [ActionType::Accept, ActionType::AcceptWithWait, ActionType::WithdrawAcceptance, ActionType::Decline, ActionType::WithdrawOffer] {
                    @if let Some(prompt) = seen.prompt_for(action, suit.couple) {
                        @let form = Form::answering(seen.sight, prompt).id(format!("{}-{key}", prompt.action)).with("groom", suit.couple.groom.0).with("bride", suit.couple.bride.0);
                        @let form = match action {
                            ActionType::Accept => form.confirm(format!("{} marry at once, and the writ binds you while both live. Accept?", ground.couple_words(suit.couple))),
                            ActionType::Decline | ActionType::WithdrawOffer => form.confirm(format!("{} can have no other offer at this Court. Go ahead?", ground.couple_words(suit.couple))),
                            _ => form,
                        };
                        (form.around(html! { button.primary[action == ActionType::Accept] { (prompt.label) } }))
                    }
                }
                @if seen.prompt_for(ActionType::Draft, suit.couple).is_some() { (builder::adopt(seen, ground, suit.couple, &TermView::terms(shown))) }
            }
            @if seen.prompt_for(ActionType::AcceptWithWait, suit.couple).is_some() {
                p.help { "A wait keeps the match secret until Court closes. It binds nobody, and another acceptance can overtake it." }
            }
        }
    }
}

pub(crate) fn suits(seen: Seen<'_, View>) -> Markup {
    let (view, Some(ground)) = (seen.view, court::sitting(seen).filter(|_| !seen.view.suits.is_empty()))
    else {
        return html! {};
    };
    let is_live = |one: &&SuitView| {
        one.answer.is_some_and(Answer::is_open)
            || (one.draft_by.is_some() && ground.check_match(one.couple, &view.betrothals).is_ok())
    };
    let (mut live, closed): (Vec<_>, Vec<_>) = view.suits.iter().partition(is_live);
    live.sort_by_key(|one| seen.prompt_for(ActionType::AcceptWithWait, one.couple).is_none());
    html! {
        h2 { "Offers and drafts" }
        @for one in live { (suit(seen, ground, one)) }
        @for one in closed {
            p.help {
                (ground.couple_words(one.couple)) ": "
                (fate(one.answer.unwrap_or(Answer::Void))) "."
            }
        }
    }
}

pub(crate) fn in_force(seen: Seen<'_, View>) -> Markup {
    let (view, Some(ground)) = (seen.view, seen.view.ground()) else { return html! {} };
    let is_own = |couple| ground.realm.sides(couple).iter().any(|&side| Some(side) == view.me);
    let sees_all = view.end.is_some() || seen.caller.is_game_master();
    let mut writs: Vec<_> = view.writs.iter().collect();
    writs.sort_by_key(|writ| !is_own(writ.couple));
    html! {
        h2 { @if view.end.is_some() { "Every writ, with its private terms" } @else { "Writs in force" } }
        p.help { "This is cycle " (view.cycle) ". A writ binds while both spouses live, and an earlier one overrules a later." }
        @if writs.is_empty() { p { "No marriage between dynasties binds anyone." } }
        @for writ in writs {
            article.suit {
                h3 { @if is_own(writ.couple) { span.tag { "Yours" } " " } (ground.couple_words(writ.couple)) }
                (terms(seen, &writ.terms, if sees_all || is_own(writ.couple) { "It has no terms." } else { "It has no public terms." }))
            }
        }
    }
}
