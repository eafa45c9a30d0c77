//! The Floor: what this part of the week wants from the reader.

use camarilla_engine::{Input, Names};
use maud::{Markup, html};
use parliament_of_knives::ballot::describe;
use parliament_of_knives::proposal::{Bill, ENDORSEMENTS};
use parliament_of_knives::week::{DIE, Effect};
use parliament_of_knives::{Proposal, Stage, Stat};

use super::house::{Ask, Cards, House, fold, open};
use super::{character, duels, intrigue, news, party, results};
use crate::markup::{count, split};

pub(super) fn cards(house: House<'_>) -> Cards {
    let view = house.view;
    let latest = view.sittings.last().filter(|sitting| sitting.week == view.week);
    let business = match view.stage {
        Stage::Recess => recess(house),
        Stage::Proposals => proposals(house),
        Stage::Voting => voting(house),
        Stage::Results => latest.map_or_else(
            || html! { h2 { "The votes are in" } p { "The facilitator is preparing the results and the news." } },
            |sitting| results::of(house, sitting),
        ),
    };
    let mut cards = vec![
        ("standing-of-things", html! { (character::own(house)) (stats(house)) (goal(house)) }),
        ("new-character-card", character::creation(house)),
        ("last-scene", intrigue::last_scene(house)),
        ("offers", offers(house)),
        ("business", business),
        ("own-proposal", own_proposal(house)),
        ("front-page", latest.map(|sitting| news::edition(house, sitting.week, false)).unwrap_or_default()),
    ];
    // Other people's duels must not push the week's own business off the screen.
    cards.insert(if duels::concerns_reader(house) { 3 } else { 6 }, ("duelling-court", duels::court(house)));
    cards
}

fn stats(house: House<'_>) -> Markup {
    let objective =
        house.view.own_character().and_then(|me| me.party()).map(|party| house.view.party(party).objective);
    let crisis = house.view.stats.in_crisis();
    html! {
        ul.stats aria-label="The nation's stats" {
            @for stat in Stat::ALL {
                @let level = house.view.stats[stat];
                li.crisis[level == Stat::CRISIS].objective[objective == Some(stat)] {
                    span { (stat) @if objective == Some(stat) { span aria-hidden="true" { " ★" } span.unseen { ", your objective," } } } b { (level) }
                    span.pips aria-hidden="true" { @for pip in 1..=Stat::PEAK { i.lit[pip <= level] {} } }
                }
            }
        }
        @if !crisis.is_empty() && house.view.ending.is_none() {
            p.error { "Crisis in " (house.say(camarilla_engine::Sentence::list(crisis))) "! Unless the next vote lifts it above 1, everyone loses." }
        }
    }
}

/// For those who are new: until their character has a party and has sat through a week.
fn goal(house: House<'_>) -> Markup {
    let view = house.view;
    let is_settled =
        view.own_character().is_some_and(|me| me.party().is_some() && view.week > me.acts_from.max(1));
    html! {
        @if view.seat.is_some() && view.ending.is_none() && !is_settled {
            p.help #goal { "To win, be in a party and pass proposals that raise its stat to 8. If any stat stays at 1, everyone loses." }
        }
    }
}

fn recess(house: House<'_>) -> Markup {
    let me = house.view.own_character();
    html! {
        @if house.prompt("create_character").is_none() {
            @match me.map(|me| me.party()) {
                Some(None) => { h2 { "Find a party" } p.help { "Nobody wins alone. Apply to a party, or found your own." } }
                Some(Some(_)) => { h2 { "The recess" } p.help { "Recruit, scheme, and press Ready when you want week 1 to begin." } }
                None => { h2 { "The recess" } p.help { (house.view.ranking().len()) " of " (house.table.members.len()) " players have made a character." } }
            }
            (party::roster(house))
            (party::founding(house))
            div.row { (house.door("Recruitment", "Recruitment")) (house.door("Entrance Hall", "Entrance Hall")) }
        }
    }
}

/// A bill's title, aim and proposers.
pub(super) fn heading(house: House<'_>, bill: &Bill) -> Markup {
    html! {
        div.bill {
            h3 dir="auto" { (house.text(bill.title)) }
            (house.aim(&bill.aim))
            p.help { "By " (house.list(bill.proposers())) }
        }
    }
}

fn speech(house: House<'_>, id: impl std::fmt::Display, bill: &Bill) -> Markup {
    const SHORT: usize = 240;
    let Some(text) = bill.speech.map(|speech| house.sight.text(speech)) else { return html! {} };
    let speech = html! { blockquote.speech { (house.passage(text)) } };
    if text.len() <= SHORT { speech } else { fold(&format!("speech-{id}"), "Read the speech", speech) }
}

fn proposals(house: House<'_>) -> Markup {
    let view = house.view;
    html! {
        h2 { "This week's proposals" }
        @if view.proposals.is_empty() { p.help { "Nobody has proposed anything yet." } }
        @else { p.help { "Each needs two endorsements to reach the ballot." } }
        ul.docket { @for proposal in &view.proposals { li id={ "proposal-" (proposal.id) } { (on_the_docket(house, proposal)) } } }
        div.row {
            (house.door("Main Podium", "Main Podium"))
            @if !view.sittings.is_empty() { button.small type="button" data-section="news" { "Last week's news" } }
        }
    }
}

fn on_the_docket(house: House<'_>, proposal: &Proposal) -> Markup {
    let ask = ["endorse", "unendorse"]
        .into_iter()
        .find_map(|action| house.ask_about(action, "proposal", proposal.id));
    html! {
        (heading(house, &proposal.bill))
        (speech(house, proposal.id, &proposal.bill))
        div.backing {
            p.help {
                @if proposal.is_endorsed() { span.tag.good { "On the ballot" } }
                @else { span.tag { "Needs " (ENDORSEMENTS - proposal.endorsers.len()) " more" } }
                @if !proposal.endorsers.is_empty() { " " (house.list(proposal.endorsers.iter().copied())) }
            }
            // One form serves both ways, so that a double tap cannot endorse and take it back.
            (open(ask, |ask| ask.form().id(format!("endorse-{}", proposal.id)).around(html! {
                @let stands = ask.prompt.action == "unendorse";
                button.small.toggle aria-pressed=(stands) { @if stands { "✓ Endorsed" } @else { "Endorse" } }
            })))
        }
    }
}

/// The stats go side by side.
fn wording(ask: &Ask<'_>) -> Markup {
    let control = |name| ask.prompt.field(name).map(|field| ask.control(field)).unwrap_or_default();
    ask.around(html! {
        (control("partner")) (control("title"))
        div.pair { (control("raise")) (control("lower")) (control("also_raise")) (control("also_lower")) }
        (control("speech"))
    })
}

fn own_proposal(house: House<'_>) -> Markup {
    let view = house.view;
    let own = view
        .proposals
        .iter()
        .map(|proposal| &proposal.bill)
        .find(|bill| view.me.is_some_and(|me| bill.is_by(me)));
    let as_it_stands = |ask: Ask<'_>| match own {
        None => wording(&ask),
        Some(bill) => {
            let stats = ["raise", "also_raise"]
                .into_iter()
                .zip(&bill.aim.raise)
                .chain(["lower", "also_lower"].into_iter().zip(&bill.aim.lower));
            let ask = stats.fold(ask, |ask, (field, stat)| ask.filled(field, stat.key()));
            let ask = ask
                .filled("title", house.text(bill.title))
                .filled("speech", bill.speech.map(|speech| house.sight.text(speech)));
            wording(&ask.filled("partner", bill.partner.map(|partner| partner.to_string())))
        }
    };
    html! {
        @if let Some(ask) = house.ask("propose") {
            h2 { "Make a proposal" }
            (wording(&ask))
            @if !view.nation.samples.is_empty() {
                (fold("samples", "Ideas", html! { ul.plain { @for sample in &view.nation.samples {
                    li { (house.say(&sample.title)) " " small.help { "(raise " (sample.raise) ", lower " (sample.lower) ")" } }
                } } }))
            }
        } @else if house.prompt("withdraw_proposal").is_some() {
            h2 { "Your proposal" }
            p.help { "You can change it until voting opens, but that clears its endorsements." }
        }
        (open(house.ask("edit_proposal"), |ask| fold("edit", "Edit it", as_it_stands(ask))))
        (open(house.ask("propose_jointly"), |ask| match own {
            Some(_) => fold("joint", "Edit it, if your partner agrees", as_it_stands(ask)),
            None => fold("joint", "Or a joint proposal", html! {
                p.help { "With a member of another party, raise two stats and lower two. It uses both your proposals, and only you earn the Prestige." }
                (wording(&ask))
            }),
        }))
        (open(house.ask("withdraw_proposal"), |ask| ask.confirm("Withdraw your proposal?").button("quiet")))
    }
}

fn offers(house: House<'_>) -> Markup {
    html! {
        @for bill in house.view.offers.iter().map(|offer| &offer.bill) {
            h2 { @if house.view.me == bill.partner { "Will you co-sign this?" } @else { "Waiting for " (house.list(bill.partner)) } }
            (heading(house, bill))
            (speech(house, format!("offer-{}", bill.lead), bill))
            div.row {
                (open(house.ask_about("cosign", "lead", bill.lead), |ask| ask.button("primary")))
                (open(house.ask_about("drop_offer", "lead", bill.lead), |ask| ask.button("")))
            }
        }
    }
}

/// What the die would have to do, as things stand (P19).
pub(super) fn odds(house: House<'_>, bill: &Bill) -> Markup {
    let aimed = bill
        .aim
        .raise
        .iter()
        .map(|&stat| (stat, true))
        .chain(bill.aim.lower.iter().map(|&stat| (stat, false)));
    let chance = |(stat, raising)| {
        let percent = (100.0 * Effect::chances(raising, house.view.stats[stat]) as f32 / DIE as f32).round();
        format!("{stat} {percent}% to {}", if raising { "rise" } else { "fall" })
    };
    html! { p.help.odds { (aimed.map(chance).collect::<Vec<_>>().join(" · ")) } }
}

fn voting(house: House<'_>) -> Markup {
    let view = house.view;
    let ballot = || view.proposals.iter().map(AsRef::as_ref).filter(|proposal| proposal.is_endorsed());
    let entry =
        |proposal: &Proposal| html! { (heading(house, &proposal.bill)) (odds(house, &proposal.bill)) };
    let speeches = html! { @for proposal in ballot().filter(|proposal| proposal.bill.speech.is_some()) {
        h3 dir="auto" { (house.text(proposal.bill.title)) }
        p.help { "By " (house.list(proposal.bill.proposers())) }
        (speech(house, proposal.id, &proposal.bill))
    } };
    let label = |proposal: &Proposal| {
        let title = house.text(proposal.bill.title);
        let is_shared = ballot().filter(|other| house.text(other.bill.title) == title).count() > 1;
        if is_shared {
            format!("{title}, by {}", view.name(proposal.bill.lead).spell(house.sight))
        } else {
            title.to_owned()
        }
    };
    let cast = view.me.and_then(|me| view.ballots.get(&view.week)?.get(&me));
    html! {
        @if let Some(ask) = house.ask("vote") && let Some(&Input::Split { points, .. }) = ask.prompt.field("votes").map(|field| &field.input) {
            h2 { "Your ballot" }
            p.help { "Share out " (count(points as usize, "point")) ". The top two pass, and each that you backed earns you Prestige. Your ballot is secret and final." }
            @let rows = ballot().map(|proposal| (proposal.id.to_string(), label(proposal), entry(proposal)));
            (ask.confirm("Cast this ballot? You cannot change it afterwards.").around(split("votes", points, rows)))
        } @else {
            h2 { @if cast.is_some() { "You have voted" } @else { "On the ballot" } }
            @if let Some(votes) = cast { p.report { "You cast " (house.say(describe(votes, ballot(), |id| view.name(id)))) "." } }
            @if ballot().next().is_none() { p.help { "No proposal had two endorsements, so there is nothing to vote on this week." } }
            ul.docket { @for proposal in ballot() { li { (entry(proposal)) } } }
        }
        @if !speeches.0.is_empty() { (fold("speeches", "The speeches", speeches)) }
    }
}
