//! The Floor: what this part of the week wants from the reader.

use camarilla_engine::{Input, Names, counted, in_words};
use camarilla_page::{Ask, Seen, fold, identity, split};
use maud::{Markup, html};
use parliament_of_knives::ballot::{BallotKind, PASSING, Votes};
use parliament_of_knives::character::{CharacterKind, Standing};
use parliament_of_knives::ending::{FEWEST_WINNERS, at_the_last};
use parliament_of_knives::proposal::{Bill, ENDORSEMENTS, ProposalKind};
use parliament_of_knives::view::{Character, Proposal, Sitting};
use parliament_of_knives::week::{DIE, Effect};
use parliament_of_knives::{Stage, Stat, View};

use crate::fragments::{Fragments, open};
use crate::inputs::Inputs;
use crate::{character, duels, intrigue, news, party, results};

pub(crate) fn cards(seen: Seen<'_, View>, inputs: Inputs) -> Vec<Markup> {
    let (view, me) = (seen.view, seen.view.own_character());
    let own_party = me.and_then(|me| me.party()).map(|party| view.party(party));
    let standing = |seen| html! { (character::own(seen)) (stats(seen)) (goal(seen)) };
    let mut cards = vec![
        seen.card(
            "standing-of-things",
            (
                me,
                own_party,
                me.and_then(|me| view.ledgers.get(&me.id)).map(identity),
                me.and_then(|me| view.secret_biographies.get(&me.id)),
            ),
            standing,
        ),
        seen.card("new-character-card", (&view.petitions, view.returned), character::creation),
        seen.card(
            "no-party",
            (me, me.and_then(|me| view.applications.get(&me.id)), &view.petitions, inputs.doors),
            no_party,
        ),
        seen.card("last-scene", (&view.plots, &seen.table.deadlines, inputs.doors), intrigue::last_scene),
        seen.card("offers", &view.offers, offers),
        business(seen, inputs),
        seen.card("own-proposal", own_bill(seen), own_proposal),
        seen.public_card("front-page", inputs.press, |seen| {
            latest(seen).map(|sitting| news::edition(seen, sitting.week, false)).unwrap_or_default()
        }),
    ];
    let court = (inputs.duels, inputs.cast, inputs.doors, &seen.table.deadlines);
    // Other people's duels must not push the week's own business off the screen.
    cards.insert(
        if duels::concerns_reader(seen) { 4 } else { 7 },
        seen.card("duelling-court", court, duels::court),
    );
    cards
}

/// This week's results, once they are out.
fn latest(seen: Seen<'_, View>) -> Option<&Sitting> {
    seen.view.sittings.last().filter(|sitting| sitting.week == seen.view.week)
}

fn business(seen: Seen<'_, View>, Inputs { cast, doors, .. }: Inputs) -> Markup {
    let view = seen.view;
    match view.stage {
        Stage::Recess => seen.card("business", (cast, doors, &view.applications, &view.petitions, view.returned_charter), recess),
        Stage::Proposals => seen.card("business", (&view.proposals, doors), proposals),
        Stage::Voting => seen.card("business", (&view.proposals, own_ballot(seen)), voting),
        Stage::Results => seen.public_card("business", (), |seen| {
            let waiting = || html! { h2 { "The votes are in" } p { "The facilitator is preparing the results and the news." } };
            latest(seen).map_or_else(waiting, |sitting| results::of(seen, "floor", sitting))
        }),
    }
}

pub(crate) fn stats(seen: Seen<'_, View>) -> Markup {
    let objective =
        seen.view.own_character().and_then(|me| me.party()).map(|party| seen.view.party(party).objective);
    let crisis = seen.view.stats.in_crisis();
    html! {
        ul.stats aria-label="The nation's stats" {
            @for stat in Stat::ALL {
                @let level = seen.view.stats[stat];
                li.crisis[level == Stat::CRISIS].objective[objective == Some(stat)] {
                    span { (stat) @if objective == Some(stat) { span aria-hidden="true" { " ★" } span.unseen { ", your objective," } } } b { (level) }
                    span.pips aria-hidden="true" { @for pip in 1..=Stat::PEAK { i.lit[pip <= level] {} } }
                }
            }
        }
        @for stat in Stat::ALL.into_iter().filter(|&stat| seen.view.stats[stat] == Stat::PEAK && seen.view.ending.is_none()) {
            p.help { (stat) " stands at " (Stat::PEAK) " without a winner. It wins outright only in a week when a proposal raises it there, for a party that has had " (in_words(FEWEST_WINNERS)) " members since that week began." (seen.view.last_week.map(at_the_last).unwrap_or_default()) }
        }
        @if !crisis.is_empty() && seen.view.ending.is_none() {
            p.error { "Crisis in " (seen.say(camarilla_engine::Sentence::list(crisis))) "! Unless the next vote lifts it above " (Stat::CRISIS) ", everyone loses." }
        }
    }
}

/// For those who are new: until their character has a party and has sat through a week.
fn goal(seen: Seen<'_, View>) -> Markup {
    let view = seen.view;
    let is_settled =
        view.own_character().is_some_and(|me| me.party().is_some() && view.week > me.acts_from.max(1));
    html! {
        @if view.seat.is_some() && view.ending.is_none() && !is_settled {
            p.help #goal { "To win, be in a party and pass proposals that raise its stat to " (Stat::PEAK) ". If any stat stays at " (Stat::CRISIS) ", everyone loses." }
        }
    }
}

/// After the recess, the forms for joining and founding are in the Chamber.
fn no_party(seen: Seen<'_, View>) -> Markup {
    let view = seen.view;
    let is_looking = |me: &&Character| {
        me.party().is_none() && me.standing == Standing::Sitting && view.petitions.is_empty()
    };
    let Some(me) = view.own_character().filter(is_looking).filter(|_| view.week > 0 && view.ending.is_none())
    else {
        return html! {};
    };
    html! {
        @if view.applications.contains_key(&me.id) {
            p.help { "You have applied to a party. Any of its members can admit you." }
        } @else {
            p.help {
                b { "You have no party, and nobody wins alone. " }
                @if me.acts_from > view.week { "From week " (me.acts_from) " you can apply" } @else { "Apply" }
                " to one, or found your own, in the Chamber."
            }
            div.row { button.small type="button" data-section="chamber" { "Find a party" } (seen.door("Recruitment", "Recruitment")) }
        }
    }
}

fn recess(seen: Seen<'_, View>) -> Markup {
    let me = seen.view.own_character();
    html! {
        (seen.origin())
        @if seen.prompt(CharacterKind::CreateCharacter).is_none() {
            @match me.map(|me| me.party()) {
                Some(None) => { h2 { "Find a party" } p.help { "Nobody wins alone. Apply to a party, or found your own." } }
                Some(Some(_)) => { h2 { "The recess" } p.help { "Recruit, scheme, and press Ready when you want week " (seen.view.first_week()) " to begin." } }
                None => { h2 { "The recess" } p.help { (seen.view.ranking().len()) " of " (seen.table.members.len()) " players have made a character." } }
            }
            (party::roster(seen))
            (party::founding(seen))
            div.row { (seen.door("Recruitment", "Recruitment")) (seen.door("Entrance Hall", "Entrance Hall")) }
        }
    }
}

/// A bill's title, aim and proposers.
pub(crate) fn heading(seen: Seen<'_, View>, bill: &Bill) -> Markup {
    html! {
        div.bill {
            h3 dir="auto" { (seen.text(bill.title)) }
            (seen.aim(&bill.aim))
            p.help { "By " (seen.list(bill.proposers())) }
        }
    }
}

fn speech(seen: Seen<'_, View>, id: impl std::fmt::Display, bill: &Bill) -> Markup {
    const SHORT: usize = 240;
    let Some(text) = bill.speech.map(|speech| seen.sight.text(speech)) else { return html! {} };
    let speech = html! { blockquote.speech { (seen.passage(text)) } };
    if text.len() <= SHORT { speech } else { fold(&format!("speech-{id}"), "Read the speech", speech) }
}

fn proposals(seen: Seen<'_, View>) -> Markup {
    let view = seen.view;
    html! {
        h2 { "This week's proposals" }
        @if view.proposals.is_empty() { p.help { "Nobody has proposed anything yet." } }
        @else { p.help { "Each needs " (in_words(ENDORSEMENTS)) " endorsements to reach the ballot." } }
        ul.docket { @for proposal in &view.proposals { (on_the_docket(seen, proposal)) } }
        div.row {
            (seen.door("Main Podium", "Main Podium"))
            @if !view.sittings.is_empty() { button.small type="button" data-section="news" { "Last week's news" } }
        }
    }
}

fn on_the_docket(seen: Seen<'_, View>, proposal: &Proposal) -> Markup {
    let (id, actions) = (proposal.id, [ProposalKind::Endorse, ProposalKind::Unendorse]);
    let ask = actions.into_iter().find_map(|action| seen.ask_about(action, "proposal", id));
    // One form serves both ways, so that a double tap cannot endorse and take it back.
    let button = |ask: &Ask<'_>| {
        ask.form().id(format!("endorse-{id}")).around(html! {
            @let stands = ask.prompt.is(ProposalKind::Unendorse);
            button.small.toggle aria-pressed=(stands) { @if stands { "✓ Endorsed" } @else { "Endorse" } }
        })
    };
    seen.part(format_args!("proposal-{id}"), (proposal, &ask), || {
        html! {
            li {
                (titled_bill(seen, proposal))
                (seen.public(format_args!("speech-{id}"), (id, &proposal.bill), |seen, (id, bill)| {
                    html! { @if bill.speech.is_some() { div { (speech(seen, id, bill)) } } }
                }))
                div.backing {
                    (seen.public(format_args!("backing-{id}"), proposal, backing))
                    @if let Some(ask) = &ask { (button(ask)) }
                }
            }
        }
    })
}

fn titled_bill(seen: Seen<'_, View>, proposal: &Proposal) -> Markup {
    seen.public(format_args!("bill-{}", proposal.id), &proposal.bill, heading)
}

fn backing(seen: Seen<'_, View>, proposal: &Proposal) -> Markup {
    html! {
        p.help {
            @if proposal.is_endorsed() { span.tag.good { "On the ballot" } }
            @else { span.tag { "Needs " (ENDORSEMENTS - proposal.endorsers.len()) " more" } }
            @if !proposal.endorsers.is_empty() { " " (seen.list(proposal.endorsers.iter().copied())) }
        }
    }
}

/// The stats go side by side.
fn wording(seen: Seen<'_, View>, ask: &Ask<'_>) -> Markup {
    let control = |name| ask.prompt.field(name).map(|field| ask.control(field)).unwrap_or_default();
    // Each proposal that is made changes who could be a partner.
    let partner = seen.part(format_args!("{}-partners", ask.id()), ask, || control("partner"));
    ask.around(html! {
        (partner) (control("title"))
        div.pair { (control("raise")) (control("lower")) (control("also_raise")) (control("also_lower")) }
        (control("speech"))
    })
}

fn own_bill(seen: Seen<'_, View>) -> Option<&Bill> {
    let mut bills = seen.view.proposals.iter().map(|proposal| &proposal.bill);
    seen.view.me.and_then(|me| bills.find(|bill| bill.is_by(me)))
}

fn own_ballot(seen: Seen<'_, View>) -> Option<&Votes> {
    seen.view.ballots.get(&seen.view.week)?.get(&seen.view.me?)
}

fn own_proposal(seen: Seen<'_, View>) -> Markup {
    let (view, own) = (seen.view, own_bill(seen));
    let as_it_stands = |ask: Ask<'_>| match own {
        None => wording(seen, &ask),
        Some(bill) => {
            let stats = ["raise", "also_raise"]
                .into_iter()
                .zip(&bill.aim.raise)
                .chain(["lower", "also_lower"].into_iter().zip(&bill.aim.lower));
            let ask = stats.fold(ask, |ask, (field, stat)| ask.filled(field, stat.key()));
            let ask = ask
                .filled("title", seen.text(bill.title))
                .filled("speech", bill.speech.map(|speech| seen.sight.text(speech)));
            wording(seen, &ask.filled("partner", bill.partner.map(|partner| partner.to_string())))
        }
    };
    html! {
        @if let Some(ask) = seen.ask(ProposalKind::Propose) {
            h2 { "Make a proposal" }
            (wording(seen, &ask))
            @if !view.nation.samples.is_empty() {
                (fold("samples", "Ideas", html! { ul.plain { @for sample in &view.nation.samples {
                    li { (seen.say(&sample.title)) " " small.help { "(raise " (sample.raise) ", lower " (sample.lower) ")" } }
                } } }))
            }
        } @else if seen.prompt(ProposalKind::WithdrawProposal).is_some() {
            h2 { "Your proposal" }
            p.help { "You can change it until voting opens, but that clears its endorsements." }
        }
        (open(seen.ask(ProposalKind::EditProposal), |ask| fold("edit", "Edit it", as_it_stands(ask.confirm("Change your proposal? It loses any endorsements that it has.")))))
        (open(seen.ask(ProposalKind::ProposeJointly), |ask| match own {
            Some(_) => fold("joint", "Edit it, if your partner agrees", as_it_stands(ask)),
            None => fold("joint", "Or a joint proposal", html! {
                p.help { "With a member of another party, raise two stats and lower two. It uses both your proposals, and only you earn the Prestige." }
                (wording(seen, &ask))
            }),
        }))
        (open(seen.ask(ProposalKind::WithdrawProposal), |ask| ask.confirm("Withdraw your proposal?").button("quiet")))
    }
}

fn offers(seen: Seen<'_, View>) -> Markup {
    html! {
        @for bill in seen.view.offers.iter().map(|offer| &offer.bill) {
            h2 { @if seen.view.me == bill.partner { "Will you co-sign this?" } @else { "Waiting for " (seen.list(bill.partner)) } }
            (heading(seen, bill))
            (speech(seen, format!("offer-{}", bill.lead), bill))
            div.row {
                (open(seen.ask_about(ProposalKind::Cosign, "lead", bill.lead), |ask| ask.button("primary")))
                (open(seen.ask_about(ProposalKind::DropOffer, "lead", bill.lead), |ask| ask.button("")))
            }
        }
    }
}

/// What the die would have to do, as things stand (P19).
pub(crate) fn odds(seen: Seen<'_, View>, bill: &Bill) -> Markup {
    let aimed = bill
        .aim
        .raise
        .iter()
        .map(|&stat| (stat, true))
        .chain(bill.aim.lower.iter().map(|&stat| (stat, false)));
    let chance = |(stat, raising)| {
        let percent = (100.0 * Effect::chances(raising, seen.view.stats[stat]) as f32 / DIE as f32).round();
        format!("{stat} {percent}% to {}", if raising { "rise" } else { "fall" })
    };
    html! { p.help.odds { (aimed.map(chance).collect::<Vec<_>>().join(" · ")) } }
}

fn voting(seen: Seen<'_, View>) -> Markup {
    let view = seen.view;
    let ballot = || view.proposals.iter().map(AsRef::as_ref).filter(|proposal| proposal.is_endorsed());
    let entry = |proposal: &Proposal| html! { (titled_bill(seen, proposal)) (odds(seen, &proposal.bill)) };
    let spoken = || ballot().filter(|proposal| proposal.bill.speech.is_some());
    let speeches = |seen: Seen<'_, View>| {
        html! { @for proposal in spoken() {
            h3 dir="auto" { (seen.text(proposal.bill.title)) }
            p.help { "By " (seen.list(proposal.bill.proposers())) }
            (speech(seen, proposal.id, &proposal.bill))
        } }
    };
    let label = |proposal: &Proposal| {
        let title = seen.text(proposal.bill.title);
        let is_shared = ballot().filter(|other| seen.text(other.bill.title) == title).count() > 1;
        if is_shared {
            format!("{title}, by {}", view.name(proposal.bill.lead).spell(seen.sight))
        } else {
            title.to_owned()
        }
    };
    let cast = own_ballot(seen);
    html! {
        @if let Some(ask) = seen.ask(BallotKind::Vote) && let Some(&Input::Split { points, .. }) = ask.prompt.field("votes").map(|field| &field.input) {
            h2 { "Your ballot" }
            p.help { "Share out " (counted(points, "point")) ". The top " (in_words(PASSING)) " pass, and each that you backed earns you Prestige. Your ballot is secret and final." }
            @let rows = ballot().map(|proposal| (proposal.id.to_string(), label(proposal), entry(proposal)));
            (ask.confirm("Cast this ballot? You cannot change it afterwards.").around(split("votes", points, rows)))
        } @else {
            h2 { @if cast.is_some() { "You have voted" } @else { "On the ballot" } }
            @if let Some(votes) = cast { p.report { "You cast " (seen.say(view.describe(votes, ballot()))) "." } }
            @if ballot().next().is_none() { p.help { "No proposal had " (in_words(ENDORSEMENTS)) " endorsements, so there is nothing to vote on this week." } }
            ul.docket { @for proposal in ballot() { li { (entry(proposal)) } } }
        }
        @if spoken().next().is_some() { (fold("speeches", "The speeches", seen.when_opened("speeches", spoken().count(), speeches))) }
    }
}
