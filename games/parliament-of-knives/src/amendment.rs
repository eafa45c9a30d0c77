//! Carries a correction into the records that were made from the old fact (P36).

use camarilla_engine::{Sentence, Show, Text, say};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::annals::Occurrence;
use crate::news::{Note, Story};
use crate::prestige::Why;
use crate::{CharacterId, Parliament, Proposal, Stat};

/// All of it is public.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
pub struct StatCorrection {
    pub week: u32,
    /// The last week whose results were out by then.
    pub after_week: u32,
    pub stat: Stat,
    pub from: u8,
    pub to: u8,
}

impl Show for StatCorrection {
    type View = Self;

    fn show(&self) -> Self {
        *self
    }
}

impl StatCorrection {
    /// "Art from 4 to 8".
    pub fn words(&self) -> Sentence {
        say![self.stat, format!(" from {} to {}", self.from, self.to)]
    }
}

/// A proposal that was taken off the ballot. Ballots may still name it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RuledOut {
    pub week: u32,
    pub proposal: Proposal,
}

impl Parliament {
    pub(crate) fn set_stat(&mut self, stat: Stat, to: u8) {
        let after_week = self.sittings.last().map_or(0, |sitting| sitting.week);
        let from = std::mem::replace(&mut self.stats[stat], to);
        self.stat_corrections.edit().push(StatCorrection { week: self.week, after_week, stat, from, to });
    }

    /// Puts a new name or title in place of the old. The admin log alone keeps both.
    pub(crate) fn reword(&mut self, old: Text, new: Text) {
        if old == new {
            return;
        }
        let swap = |text: &mut Text| {
            if *text == old {
                *text = new;
            }
        };
        for story in self.all_stories() {
            let before = story.clone();
            story.headline.visit_names(&swap);
            story.text.visit_names(&swap);
            story.reworded |= *story != before;
        }
        for line in self.ledgers.values_mut().flat_map(|ledger| ledger.edit()) {
            match &mut line.why {
                Why::Proposed(text)
                | Why::Voted(text)
                | Why::Left(text)
                | Why::LostTo(text)
                | Why::BurnedAgainst(text) => swap(text),
                Why::TookSeat(_) | Why::CarriedOver | Why::Corrected(_) => {}
            }
        }
        for learned in &mut self.intelligence {
            let backings =
                learned.ballot.iter_mut().flatten().flat_map(|one| [&mut one.title, &mut one.lead]);
            backings.chain([&mut learned.name]).for_each(swap);
        }
    }

    /// A draft of the story of their going is set aside, and one in print gets a correction.
    pub(crate) fn undo_departure(&mut self, character: CharacterId) {
        self.note_happening(Occurrence::Returned(character));
        let is_theirs = |story: &Story| story.id == Story::id_of(story.week, Story::fate_of(character));
        if let Some(held) = &mut self.held {
            let kept = |story: &Story| if is_theirs(story) { story.set_aside() } else { Some(story.clone()) };
            held.edit().stories = held.stories.iter().filter_map(kept).collect();
        }
        self.news
            .edit()
            .iter_mut()
            .filter(|story| is_theirs(story))
            .for_each(|story| story.note = Some(Note::Undone));
    }
}
