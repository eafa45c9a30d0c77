//! How much one person can add to the table.
//!
//! Each is charged only with what they did themselves. A count of the rooms that still stand, or of
//! those that a guest is in, would tell them what others have done in secret.

use std::collections::BTreeMap;
use std::sync::Arc;

use camarilla_engine::{Seat, Viewer, has_room};
use serde::{Deserialize, Serialize};

use crate::conspiracy::{PlotAction, PlotEvent, Step};
use crate::meeting::{MeetingAction, MeetingEvent};
use crate::news::{NewsAction, NewsEvent};
use crate::party::{PartyAction, PartyEvent};
use crate::schism::SchismAction;
use crate::state::Allowed;
use crate::{Action, Event, Parliament};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Pile {
    Meetings,
    Plots,
    Parties,
    Events,
    Stories,
    Corrections,
}

impl Pile {
    /// The most in a week and in a game, and the words for them.
    fn limit(self) -> (usize, usize, &'static str, &'static str) {
        match self {
            Self::Meetings => (20, 100, "too_many_meetings", "A player can open at most {} meeting rooms"),
            Self::Plots => (10, 100, "too_many_plots", "A player can begin at most {} plots"),
            Self::Parties => (5, 30, "too_many_parties", "A player can found at most {} parties"),
            Self::Events => (20, 200, "too_many_events", "The facilitator can open at most {} public rooms"),
            Self::Stories => (50, 1000, "too_many_stories", "The facilitator can post at most {} stories"),
            Self::Corrections => {
                (300, 3000, "too_many_corrections", "The admin log takes at most {} entries")
            }
        }
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Count {
    ever: usize,
    week: u32,
    that_week: usize,
}

/// By pile, and then by seat. Whoever runs the table has 0.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Piles(BTreeMap<Pile, BTreeMap<u8, Count>>);

fn key(seat: Option<Seat>) -> u8 {
    seat.map_or(0, Seat::number)
}

impl Parliament {
    pub(crate) fn pile_up(&mut self, event: &Event) {
        let seat_of = |id| self.character(id).ok().map(|character| character.seat);
        let (pile, seat) = match event {
            Event::Meeting(MeetingEvent::Opened(meeting)) => {
                (meeting.opened_by.map_or(Pile::Events, |_| Pile::Meetings), meeting.opened_by)
            }
            Event::Plot(PlotEvent { step: Step::Hatched { by, .. }, .. }) => (Pile::Plots, seat_of(*by)),
            Event::Party(PartyEvent::Founded { members, .. }) => {
                (Pile::Parties, members.first().copied().and_then(seat_of))
            }
            Event::News(NewsEvent::Posted { .. }) => (Pile::Stories, None),
            Event::Logged(_) => (Pile::Corrections, None),
            _ => return,
        };
        let count = Arc::make_mut(&mut self.piles).0.entry(pile).or_default().entry(key(seat)).or_default();
        let that_week = if count.week == self.week { count.that_week } else { 0 };
        *count = Count { ever: count.ever + 1, week: self.week, that_week: that_week + 1 };
    }

    pub(crate) fn has_room_for(&self, actor: Viewer, action: &Action) -> Allowed {
        let pile = match action {
            Action::Meeting(MeetingAction::OpenMeeting { .. }) => Pile::Meetings,
            Action::Plot(PlotAction::Conspire { .. }) => Pile::Plots,
            Action::Party(PartyAction::FoundParty(_)) | Action::Schism(SchismAction::PlanSchism { .. }) => {
                Pile::Parties
            }
            Action::Meeting(MeetingAction::OpenEvent { .. }) => Pile::Events,
            Action::News(NewsAction::PostStory { .. }) => Pile::Stories,
            Action::Correction(_)
            | Action::Nation(_)
            | Action::News(NewsAction::EditStory { .. } | NewsAction::SpikeStory { .. }) => Pile::Corrections,
            _ => return Ok(()),
        };
        let Some(count) = self.piles.0.get(&pile).and_then(|pile| pile.get(&key(actor.seat()))) else {
            return Ok(());
        };
        let (in_a_week, in_a_game, code, limit) = pile.limit();
        has_room(count.ever, in_a_game, code, &format!("{limit} in a game."))?;
        let this_week = if count.week == self.week { count.that_week } else { 0 };
        has_room(this_week, in_a_week, code, &format!("{limit} in a week. Wait for the next."))
    }
}
