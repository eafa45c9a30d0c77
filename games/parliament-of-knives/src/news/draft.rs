//! Drafts a week's news from its proposals, its rolls and the nation.
//!
//! Each list of phrases is read in turn, so nothing comes round again until its list is used up.

use super::{Note, Story, StoryKind};
use crate::annals::{Happening, Occurrence};
use crate::calendar::Sitting;
use crate::character::Exit;
use crate::ids::place;
use crate::nation::{Region, Setting};
use crate::phrases::news::{self as phrases, Stock};
use crate::phrases::{Phrase, land, stars};
use crate::week::{Effect, Law};
use crate::words::{Slot, Words};
use crate::{CharacterId, Parliament, PartyId, Proposal, Stat};

type Slots<'a> = &'a [(Slot, Words)];

struct Newsroom<'a> {
    game: &'a Parliament,
    sitting: &'a Sitting,
    stock: &'static Stock,
}

impl Newsroom<'_> {
    fn rotate<T: Copy>(&self, list: &[T], uses: usize) -> T {
        list[(self.game.ink as usize + uses) % list.len()]
    }

    /// The laws passed before this one, in this game.
    fn laws_before(&self, law: &Law) -> impl Iterator<Item = &Law> {
        let all = self.game.sittings.iter().chain([self.sitting]).flat_map(|sitting| &sitting.enactment.laws);
        all.take_while(move |earlier| earlier.proposal != law.proposal)
    }

    /// Fills a template's slots. `variety` picks among the regions and the neighbours.
    fn fill(&self, template: &'static str, slots: Slots<'_>, variety: usize) -> Words {
        let (own, foreign): (Vec<&Region>, Vec<&Region>) =
            self.game.regions().iter().partition(|region| region.holder.is_none());
        Words::filled(Phrase::of(template), |slot| match slot {
            Slot::Nation => self.game.nation.name.clone(),
            Slot::Capital => {
                own.first().map_or_else(|| Words::phrase(phrases::THE_CAPITAL), |one| one.name.clone())
            }
            Slot::Region if own.len() > 1 => self.rotate(&own[1..], variety).name.clone(),
            Slot::Region => Words::phrase(phrases::THE_PROVINCES),
            Slot::Neighbour if foreign.is_empty() => Words::phrase(phrases::A_FOREIGN_POWER),
            // Neighbours hold regions in runs, so a stride moves on to the next.
            Slot::Neighbour => self.rotate(&foreign, 5 * variety).holder.clone().unwrap_or_default(),
            _ => slots.iter().find(|given| given.0 == slot).map(|given| given.1.clone()).unwrap_or_default(),
        })
    }

    fn story(&self, topic: impl std::fmt::Display, kind: StoryKind, headline: Words, text: Words) -> Story {
        let week = self.sitting.week;
        Story {
            id: Story::id_of(week, topic),
            week,
            kind,
            headline,
            text,
            edited: false,
            spiked: false,
            note: None,
            reworded: false,
        }
    }

    fn consequence(&self, law: &Law, place: usize) -> Words {
        let effect = law.effects[place];
        let earlier = self.laws_before(law).flat_map(|law| &law.effects).chain(&law.effects[..place]);
        let alike: Vec<_> = earlier
            .filter(|other| (other.raising, other.moved()) == (effect.raising, effect.moved()))
            .collect();
        let of_this_stat = alike.iter().filter(|other| other.stat == effect.stat).count();
        let template = match (effect.raising, effect.moved()) {
            (true, true) => self.rotate(self.stock.rose[effect.stat as usize], of_this_stat),
            (false, true) => self.rotate(self.stock.fell[effect.stat as usize], of_this_stat),
            (true, false) => self.rotate(phrases::STALLED, alike.len()),
            (false, false) => self.rotate(phrases::SPARED, alike.len()),
        };
        let slots = [
            (Slot::Stat, Words::Stat(effect.stat)),
            (Slot::People, Words::phrase(phrases::PEOPLE[effect.stat as usize])),
        ];
        self.fill(template, &slots, alike.len() + place)
    }

    fn report(&self, law: &Law, proposal: &Proposal) -> Story {
        let moved = |law: &Law, raising| {
            law.effects
                .iter()
                .find(|effect| effect.raising == raising && effect.moved())
                .map(|effect| effect.stat)
        };
        let mood = |law: &Law| {
            2 * usize::from(moved(law, true).is_some()) + usize::from(moved(law, false).is_some())
        };
        let (laws, alike) = (
            self.laws_before(law).count(),
            self.laws_before(law).filter(|earlier| mood(earlier) == mood(law)).count(),
        );
        let (bill, total) = (&proposal.bill, self.sitting.tally.totals[&proposal.id]);
        let (raised, lowered) =
            (moved(law, true).unwrap_or(bill.aim.raise[0]), moved(law, false).unwrap_or(bill.aim.lower[0]));
        let slots = [
            (Slot::Title, Words::Title(bill.title)),
            (Slot::Proposer, Words::Names(bill.proposers().filter_map(|id| self.game.name_of(id)).collect())),
            (Slot::Votes, Words::Votes(total)),
            (Slot::Raised, Words::Stat(raised)),
            (Slot::Lowered, Words::Stat(lowered)),
        ];
        let mut text = vec![self.fill(self.rotate(phrases::LEADS, laws), &slots, laws)];
        text.extend((0..law.effects.len()).map(|place| self.consequence(law, place)));
        text.push(self.fill(self.rotate(phrases::REACTIONS[mood(law)], alike), &slots, laws));
        self.story(
            Story::law_of(proposal.id),
            StoryKind::Report,
            self.fill(self.rotate(phrases::HEADLINES[mood(law)], alike), &slots, laws),
            Words::Sentences(text),
        )
    }

    fn deadlock(&self) -> Story {
        let earlier = self.game.sittings.iter().filter(|sitting| sitting.enactment.laws.is_empty()).count();
        let (headline, text) = self.rotate(phrases::DEADLOCKS, earlier);
        self.story(
            "deadlock",
            StoryKind::Report,
            self.fill(headline, &[], earlier),
            self.fill(text, &[], earlier),
        )
    }

    fn crisis(&self, stat: Stat) -> Option<Story> {
        let (enactment, week) = (&self.sitting.enactment, self.sitting.week as usize);
        let fill = |template| self.fill(template, &[(Slot::Stat, Words::Stat(stat))], week);
        let (headline, text) =
            match [enactment.before, enactment.after].map(|stats| stats[stat] == Stat::CRISIS) {
                [false, true] => {
                    let text = [self.stock.crisis[stat as usize], phrases::WARNING].map(fill);
                    (phrases::CRISIS_HEADLINE, Words::Sentences(text.into()))
                }
                [true, true] => (phrases::COLLAPSE_HEADLINE, fill(phrases::COLLAPSE)),
                [true, false] => (phrases::RELIEF_HEADLINE, fill(self.rotate(phrases::RELIEF, week))),
                [false, false] => return None,
            };
        Some(self.story(format_args!("crisis-{}", stat.key()), StoryKind::Crisis, fill(headline), text))
    }

    /// A death, a forced retirement, a Schism or a merger. `later` is all that has happened since.
    fn incident(&self, what: &Occurrence, later: &[Happening]) -> Option<Story> {
        let members = |ids: &[CharacterId]| {
            (Slot::Members, Words::Names(ids.iter().filter_map(|&id| self.game.name_of(id)).collect()))
        };
        let named = |slot, id: PartyId| {
            (slot, Words::Names(Vec::from_iter(self.game.parties.get(place(id.0)).map(|party| party.name))))
        };
        let (topic, list, turn, slots) = match *what {
            Occurrence::Departed { character, .. }
                if later.iter().any(|one| one.what == Occurrence::Returned(character)) =>
            {
                return None;
            }
            Occurrence::Departed { character, how } => {
                let list = match how {
                    Exit::Assassinated => phrases::ASSASSINATIONS,
                    Exit::Retired => phrases::RETIREMENTS,
                    Exit::Slain => phrases::SLAYINGS,
                    Exit::Removed | Exit::Killed => return None,
                };
                (Story::fate_of(character), list, character.0, vec![members(&[character])])
            }
            Occurrence::Founded { party, members: ref leavers, split_from: Some(old) } => {
                let slots = vec![members(leavers), named(Slot::Party, party), named(Slot::OldParty, old)];
                (format!("schism-{party}"), phrases::SCHISMS, party.0, slots)
            }
            Occurrence::Merged { absorbed, into } => {
                let slots = vec![named(Slot::Party, into), named(Slot::OldParty, absorbed)];
                (format!("merger-{absorbed}"), phrases::MERGERS, absorbed.0, slots)
            }
            _ => return None,
        };
        let (headline, text) = self.rotate(list, turn as usize);
        let [headline, text] = [headline, text].map(|template| self.fill(template, &slots, turn as usize));
        Some(self.story(topic, StoryKind::Incident, headline, text))
    }

    fn incidents(&self) -> impl Iterator<Item = Story> {
        let annals = &self.game.annals;
        let own = annals.iter().enumerate().filter(|(_, one)| one.edition == self.sitting.week);
        own.filter_map(|(place, one)| self.incident(&one.what, &annals[place + 1..]))
    }

    /// Two a week. The nation's own take every other place for as long as they last.
    fn hook(&self, place: usize) -> Story {
        let (week, own) =
            (self.sitting.week.saturating_sub(self.game.first_week()) as usize, &self.game.hooks);
        let text = match own.get(week).filter(|_| place == 0) {
            Some(hook) => hook.clone(),
            None => {
                let uses = 2 * week + place - own.len().min(week + place);
                self.fill(self.rotate(self.stock.hooks, uses), &[], uses)
            }
        };
        self.story(format_args!("hook-{}", place + 1), StoryKind::Hook, Words::Blank, text)
    }

    /// A stat that has just come within one step of victory.
    fn omen(&self) -> Option<Story> {
        let mut effects = self.sitting.enactment.laws.iter().flat_map(|law| &law.effects);
        let near = |effect: &&Effect| {
            effect.raising
                && effect.moved()
                && effect.to == Stat::PEAK - 1
                && self.sitting.enactment.after[effect.stat] == effect.to
        };
        let (stat, week) = (effects.rfind(near)?.stat, self.sitting.week as usize);
        let slots = [(Slot::Stat, Words::Stat(stat)), (Slot::Objective, Words::Objective(stat))];
        Some(self.story(
            "omen",
            StoryKind::Hook,
            Words::Blank,
            self.fill(self.rotate(phrases::OMENS, week), &slots, week),
        ))
    }
}

impl Parliament {
    fn first_draft(&self, sitting: &Sitting) -> Vec<Story> {
        let stock = if self.nation.setting == Setting::Land { &land::STOCK } else { &stars::STOCK };
        let newsroom = Newsroom { game: self, sitting, stock };
        let reports = sitting
            .enactment
            .laws
            .iter()
            .filter_map(|law| Some(newsroom.report(law, sitting.proposal(law.proposal)?)));
        reports
            .chain(sitting.enactment.laws.is_empty().then(|| newsroom.deadlock()))
            .chain(Stat::ALL.into_iter().filter_map(|stat| newsroom.crisis(stat)))
            .chain(newsroom.incidents())
            .chain([newsroom.hook(0), newsroom.hook(1)])
            .chain(newsroom.omen())
            .collect()
    }

    /// Whether a story would have had the same to report after an earlier count.
    fn tells_the_same(&self, story: &Story, sitting: &Sitting, earlier: &Sitting) -> bool {
        // A report's phrases also turn on the report before it, so its facts are compared.
        let facts = |sitting: &Sitting| {
            let law = sitting
                .enactment
                .laws
                .iter()
                .find(|law| story.id == Story::id_of(story.week, Story::law_of(law.proposal)))?;
            Some((
                law.clone(),
                sitting.tally.totals.get(&law.proposal).copied(),
                sitting.proposal(law.proposal)?.bill.title,
            ))
        };
        match facts(sitting) {
            Some(now) => facts(earlier) == Some(now),
            None => self.first_draft(earlier).contains(story),
        }
    }

    /// What a facilitator has changed in an earlier draft stays changed, unless a recount has made it untrue (P36).
    pub(crate) fn draft_news(&self, sitting: &Sitting) -> Vec<Story> {
        let draft = self.first_draft(sitting);
        let Some(held) = &self.held else { return draft };
        let is_gone = |old: &&Story| draft.iter().all(|story| story.id != old.id);
        let aside = Vec::from_iter(held.stories.iter().filter(is_gone).filter_map(Story::set_aside));
        let revised = |story: Story| match held.stories.iter().find(|old| old.id == story.id) {
            Some(old) if old.spiked && old.note.is_none() => old.clone(),
            Some(old) if old.is_typed() && self.tells_the_same(&story, sitting, &held.sitting) => old.clone(),
            old => {
                let version = old.and_then(Story::own_version);
                Story { note: version.map(|(headline, text)| Note::Redrafted { headline, text }), ..story }
            }
        };
        draft.into_iter().map(revised).chain(aside).collect()
    }
}
