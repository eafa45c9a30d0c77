//! Claims and the host's request, for those who have a say in them.

use camarilla_engine::{ControlKind, GestureKind, Majority, Prompt, Request, Sentence, counted};
use camarilla_host::{AdmissionKind, Aim, ClaimSight, Sight};
use camarilla_page::{Form, clock_time, words};
use maud::{Markup, html};

fn prompt<'a>(sight: &'a Sight, claim: &ClaimSight, kind: AdmissionKind) -> Option<&'a Prompt> {
    let id = claim.id.to_string();
    sight.prompts.of(kind).find(|prompt| prompt.field("claim").is_some_and(|field| field.offers(&id)))
}

/// The claims that wait for the caller's first word, those against them first.
pub(super) fn unanswered(sight: &Sight) -> Vec<&ClaimSight> {
    let is_undecided = |claim| {
        [AdmissionKind::Vouch, AdmissionKind::Deny].iter().all(|&kind| prompt(sight, claim, kind).is_some())
    };
    let mut claims = Vec::from_iter(
        sight.admissions.claims.iter().filter(|claim| claim.is_against_you || is_undecided(claim)),
    );
    claims.sort_by_key(|claim| !claim.is_against_you);
    claims
}

/// One at a time, so that a phone keeps room for the game.
pub(super) fn alert(sight: &Sight) -> Markup {
    let waiting = unanswered(sight);
    html! {
        @if let Some(claim) = waiting.first().filter(|claim| claim.is_against_you || !sight.can(GestureKind::Consent)) {
            div.alert {
                p {
                    @match claim.aim {
                        Aim::Seat(_) | Aim::Controls | Aim::Facilitator(_) if claim.is_against_you => { b { "Somebody claims your place" } " (claim " (claim.code) "). Deny it, unless it is you." }
                        _ => (words(sight, &claim.words)),
                    }
                    @if waiting.len() > 1 { " " (waiting.len() - 1) " more under Table." }
                }
                (answers(sight, claim, "alert"))
            }
        }
    }
}

pub(super) fn card(sight: &Sight) -> Markup {
    html! {
        @if !sight.admissions.claims.is_empty() {
            h2 { "Claims" }
            @for claim in &sight.admissions.claims {
                div.stack.claim {
                    p { (words(sight, &claim.words)) }
                    @if !matches!(claim.aim, Aim::OpenSeat { .. }) {
                        p.help {
                            "It takes the word of " (counted(claim.needed, "player")) ", and not before " (clock_time(claim.not_before)) "."
                            @if let Some(vouchers) = claim.vouchers() { " So far: " (words(sight, &vouchers)) "." }
                        }
                    }
                    (answers(sight, claim, "card"))
                }
            }
        }
    }
}

fn answers(sight: &Sight, claim: &ClaimSight, place: &str) -> Markup {
    let effect = if claim.is_yours_to_decide {
        "Your word grants it at once"
    } else {
        "Once it is granted, there is no way back"
    };
    let question = match claim.aim {
        Aim::Seat(_) | Aim::Controls | Aim::Facilitator(_) => format!(
            "Has that person told you, outside this site, that claim {} is theirs? {effect}: the claimant gets the place with all its secrets.",
            claim.code
        ),
        Aim::OpenSeat { .. } => "Admit them? They get the seat with all its secrets.".to_owned(),
        Aim::Takeover(_) => format!(
            "{} loses the controls for good, unless they answer in time. Agree?",
            sight.table.host_title
        ),
    };
    html! {
        div.row {
            @for prompt in [AdmissionKind::Vouch, AdmissionKind::Deny].into_iter().filter_map(|kind| prompt(sight, claim, kind)) {
                @let form = Form::answering(sight, prompt).id(format!("{place}-{}-{}", prompt.action, claim.id)).with("claim", claim.id.to_string());
                @let vouches = prompt.is(AdmissionKind::Vouch);
                (if vouches { form.confirm(&question) } else { form }.around(html! { button.primary[claim.is_against_you] { (prompt.label) } }))
            }
        }
    }
}

pub(super) fn request_alert(sight: &Sight, request: &Request) -> Markup {
    let is_about_you = sight.caller.seat().is_some_and(|seat| request.waiting.contains(seat));
    let carries_at = request.majority.and_then(|majority| majority.carries_at);
    if let Some(consent) =
        sight.prompt(GestureKind::Consent).filter(|_| is_about_you && request.replaces.is_some())
    {
        return html! {
            div.alert {
                p { b { "The host asks to replace you." } @if let Some(at) = carries_at { " Unless you refuse, that happens at " (clock_time(at)) "." } }
                div.row {
                    (Form::button(sight, GestureKind::Object, "primary"))
                    (Form::answering(sight, consent).id("do-consent").confirm("Give up your seat for good?").around(html! { button { (consent.label) } }))
                }
            }
        };
    }
    html! {
        div.alert {
            p {
                (words(sight, &request.words))
                @match request.majority {
                    _ if is_about_you => {}
                    _ if let Some(at) = carries_at => { " The others agree, and they can refuse until " (clock_time(at)) "." }
                    Some(Majority { agreed, needed, .. }) => { " It takes their own consent, or that of " (counted(needed, "other player")) " (" (agreed.len()) " so far)." }
                    None => { " Waiting for " (words(sight, &Sentence::from(request.waiting))) "." }
                }
            }
            div.row {
                (Form::button(sight, GestureKind::Consent, "primary"))
                (Form::button(sight, GestureKind::Object, ""))
                (Form::button(sight, ControlKind::WithdrawRequest, ""))
            }
        }
    }
}
