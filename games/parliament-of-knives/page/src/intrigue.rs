//! Intrigue: conspiracies, challenges, the Rascal's question, meetings and rumours.

use camarilla_engine::{Names, Sentence, capitalised, in_words, say};
use camarilla_page::{Ask, Icon, LetterKind, Seen, fold, in_character};
use maud::{Markup, html};
use parliament_of_knives::ballot::BallotKind;
use parliament_of_knives::conspiracy::{FEWEST_MEMBERS, Fate, PlotKind, Progress, SceneKind, THRESHOLD};
use parliament_of_knives::duel::DuelKind;
use parliament_of_knives::meeting::MeetingKind;
use parliament_of_knives::view::{PlotView, Plotter};
use parliament_of_knives::{Archetype, Stage, View};

use crate::duels;
use crate::fragments::{Fragments, open, titled};
use crate::inputs::Inputs;

const RECENT_DUELS: usize = 5;

pub(crate) fn cards(seen: Seen<'_, View>, inputs: Inputs) -> Vec<Markup> {
    let (view, Inputs { cast, doors, duels, .. }) = (seen.view, inputs);
    vec![
        seen.card("conspiracies", (cast, doors, &view.invitations, &view.plots), conspiracies),
        seen.card("challenges", (cast, duels), challenges),
        seen.card("rascal", &view.intelligence, rascal),
        seen.card("meetings", (doors, &view.meetings), meetings),
        seen.card("rumours", &seen.rumours, rumours),
    ]
}

fn conspiracies(seen: Seen<'_, View>) -> Markup {
    let view = seen.view;
    html! {
        h2 { (Icon::Mask) " Conspiracies" }
        ul.docket {
            @for invitation in &view.invitations {
                li {
                    p.report { (seen.who(invitation.from)) " invites you into a plot to " (invitation.method.verb()) " " (seen.who(invitation.target)) "." }
                    div.row {
                        (open(seen.ask_about(PlotKind::JoinPlot, "plot", invitation.plot), |ask| ask.button("primary")))
                        (open(seen.ask_about(PlotKind::QuitPlot, "plot", invitation.plot), |ask| ask.button("")))
                    }
                }
            }
            @for one in view.plots.iter().rev() {
                @let inputs = (one, view.character(one.target).prestige, seen.room(&one.id.room()));
                (seen.part(format_args!("plot-{}", one.id), inputs, || html! { li { (plot(seen, one)) (dealings(seen, one)) } }))
            }
        }
        @match seen.ask(PlotKind::Conspire) {
            Some(_) => (seen.folded(PlotKind::Conspire, "Begin a plot", &format!("Only those whom you invite will know. It takes at least {} of you.", in_words(FEWEST_MEMBERS)))),
            None => p.help {
                (capitalised(&in_words(FEWEST_MEMBERS))) " or more characters can secretly bring down anyone with " (THRESHOLD) " or more Prestige."
                @if view.me.is_some() && view.ending.is_none() { " There is nobody for you to begin a plot against now." }
            },
        }
    }
}

/// What a plot is, and how it stands.
pub(crate) fn plot(seen: Seen<'_, View>, plot: &PlotView) -> Markup {
    let progress = match plot.progress {
        Progress::Brewing => "brewing",
        Progress::Struck { .. } => "struck",
        Progress::Done { fate: Fate::Die, .. } => "killed",
        Progress::Done { fate: Fate::Retire, .. } => "retired",
        Progress::Foiled => "undone",
        Progress::Abandoned => "came to nothing",
    };
    let member = |member: &Plotter| match (plot.reckoning, member.pledge, member.burned) {
        (Some(_), pledge @ 1.., _) => say![seen.view.name(member.character), format!(" (pledges {pledge})")],
        (None, _, burned @ 1..) => say![seen.view.name(member.character), format!(" (burned {burned})")],
        _ => seen.view.name(member.character),
    };
    html! {
        h3 { "To " (plot.method.verb()) " " (seen.who(plot.target)) " " span.tag { (progress) } }
        @if !plot.members.is_empty() {
            p.help {
                (seen.say(Sentence::list(plot.members.iter().map(member)))) "."
                @if !plot.invited.is_empty() { " Invited: " (seen.list(plot.invited.iter().copied())) "." }
            }
        }
        @if let Some(reckoning) = plot.reckoning {
            div.reckoning {
                progress value=(reckoning.members + reckoning.pledged) max=(reckoning.cost) aria-hidden="true" {}
                p {
                    b { (reckoning.members + reckoning.pledged) " of " (reckoning.cost) } ": " (reckoning.members) " in the plot, " (reckoning.pledged) " pledged. "
                    @if reckoning.viable { b { "It can strike." } }
                    @else if seen.view.character(plot.target).prestige.points() < THRESHOLD { "The target has fallen below " (THRESHOLD) " Prestige." }
                    @else if plot.members.len() < FEWEST_MEMBERS { "It needs at least " (FEWEST_MEMBERS) " members." }
                }
            }
        }
    }
}

fn dealings(seen: Seen<'_, View>, plot: &PlotView) -> Markup {
    let ask = |action| seen.ask_about(action, "plot", plot.id);
    let own = plot.members.iter().find(|member| Some(member.character) == seen.view.me);
    html! {
        (open(ask(PlotKind::InviteToPlot), |ask| ask.inline()))
        (open(ask(PlotKind::Pledge), |ask| ask.filled("prestige", own.map(|own| own.pledge)).inline()))
        div.row {
            (open(ask(PlotKind::Strike), |ask| ask.confirm(format!("Strike at {} now? Pledges are burned, and they learn who you are.", seen.view.name(plot.target).spell(seen.sight))).button("primary")))
            (seen.door(&plot.id.room(), "The plot's room"))
            (open(ask(PlotKind::QuitPlot).filter(|_| own.is_some()), |ask| ask.confirm("Leave this plot for good?").button("quiet")))
        }
    }
}

/// For a character who has been struck.
pub(crate) fn last_scene(seen: Seen<'_, View>) -> Markup {
    let own =
        seen.view.plots.iter().find(|plot| {
            Some(plot.target) == seen.view.me && matches!(plot.progress, Progress::Struck { .. })
        });
    let Some(plot @ &PlotView { progress: Progress::Struck { due, fate }, .. }) = own else {
        return html! {};
    };
    html! {
        h2 { (Icon::Dagger) " They have come for you" }
        p {
            (seen.list(plot.members.iter().map(|member| member.character))) " have conspired to " (plot.method.verb()) " you. "
            "Stage your " (if fate == Some(Fate::Die) { "death" } else { "exit" }) " with them, and then make a new character."
        }
        (open(seen.ask(SceneKind::ChooseFate), |ask| ask.inline()))
        div.row {
            (seen.door(&plot.id.room(), "Go to the scene"))
            (open(seen.ask(SceneKind::CloseScene), |ask| ask.confirm("Close the scene? Your character leaves the game.").button("small")))
        }
        p.help { "The scene closes by itself: " (seen.time_left(&format!("scene-{}-{}", plot.target, due.0))) "." }
    }
}

fn challenges(seen: Seen<'_, View>) -> Markup {
    let fought = || seen.view.duels.iter().rev().filter(|duel| !duel.is_on());
    let recent = |seen| {
        html! {
            ul.docket { @for duel in fought().take(RECENT_DUELS) { li { p.overline { "Week " (duel.week) } (duels::record(seen, duel)) } } }
        }
    };
    html! {
        h2 { (Icon::Dagger) " Duels" }
        @if seen.view.duels.iter().any(|duel| duel.is_on()) {
            div { button.small type="button" data-section="floor" { "A duel is on: see the Floor" } }
        }
        @match seen.ask(DuelKind::Challenge) {
            Some(ask) => (seen.fold_of(Some(ask.confirm("Issue this challenge? It is your one for the week, and everyone is told.")), "Challenge someone", "The loser gives up Prestige, or in the end may choose to die. You get one challenge a week.")),
            None => p.help {
                "Once a week, a character can challenge someone of higher Prestige who has not just fought."
                @if seen.view.me.is_some() && seen.view.ending.is_none() { " You cannot challenge anyone now." }
            },
        }
        @if fought().next().is_some() { (fold("recent-duels", "Recent duels", seen.when_opened("duels", fought().count(), recent))) }
    }
}

fn rascal(seen: Seen<'_, View>) -> Markup {
    let view = seen.view;
    let is_rascal = view.own_character().is_some_and(|me| me.archetype == Archetype::Rascal);
    titled(
        "The Rascal's question",
        html! {
            @match seen.ask(BallotKind::Ask) {
                Some(ask) => { p.help { "Learn how one character voted last week. They will not know." } (ask.inline()) }
                None => { @if is_rascal && view.ending.is_none() { p.help { @if view.week <= view.first_week() { "From week " (view.first_week() + 1) } @else { "Next week" } ", you can learn how one character voted the week before." } } }
            }
            @for learned in view.intelligence.iter().rev() {
                p.report { span.secrecy { (Icon::Lock) @if Some(learned.rascal) == view.me { "Only you" } @else { "To " (seen.who(learned.rascal)) } } " " (seen.say(&learned.report)) }
            }
        },
    )
}

fn meetings(seen: Seen<'_, View>) -> Markup {
    let rooms = html! {
        @for meeting in seen.view.meetings.iter().filter(|meeting| meeting.opened_by.is_some()) {
            (seen.part(format_args!("meeting-{}", meeting.id), meeting, || html! { li {
                div.row.spread { h3 dir="auto" { (seen.text(meeting.title)) } (seen.door(&meeting.id.room(), "Enter")) }
                p.help { (meeting.guests.iter().map(|seat| in_character(seen.sight, seat)).collect::<Vec<_>>().join(", ")) }
                @if let Some(leave) = seen.ask_about(MeetingKind::LeaveMeeting, "meeting", meeting.id) {
                    (fold(&format!("meeting-{}", meeting.id), "Invite or leave", html! {
                        (open(seen.ask_about(MeetingKind::InviteToMeeting, "meeting", meeting.id), |ask| ask.inline()))
                        (leave.confirm("Leave this room?").button("quiet"))
                    }))
                }
            } }))
        }
    };
    titled(
        "Private meetings",
        html! {
            @if !rooms.0.is_empty() { ul.docket { (rooms) } }
            (seen.fold_of(seen.ask(MeetingKind::OpenMeeting).map(Ask::opening_a_room), "Open a meeting room", "Nobody else is told that it exists."))
        },
    )
}

fn rumours(seen: Seen<'_, View>) -> Markup {
    let own = seen.rumours.iter().filter(|rumour| !rumour.published && seen.view.seat.is_some());
    let when =
        if seen.view.stage == Stage::Results && !seen.view.results_held { "next week's" } else { "the next" };
    titled(
        "Rumours",
        html! {
            @for rumour in own { p.report { span.secrecy { (Icon::Lock) "Sent in" } " " i dir="auto" { (seen.text(rumour.text)) } } }
            (open(seen.ask(LetterKind::SendRumour), |ask| ask.folded("Start a rumour", &format!("True or false, it appears with {when} news. Nobody is ever told who wrote it."))))
        },
    )
}
