//! Drafts a week's news from its proposals, its rolls and the nation.
//!
//! Each list of phrases is read in turn, so nothing comes round again until its list is used up.

use super::{Story, StoryKind};
use crate::calendar::Sitting;
use crate::nation::{Region, Setting};
use crate::phrases::news::{self as phrases, Stock};
use crate::phrases::{Phrase, land, stars};
use crate::week::{Effect, Law};
use crate::words::{Slot, Words};
use crate::{Parliament, Proposal, Stat};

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
        Story { id: format!("{week}-{topic}"), week, kind, headline, text, edited: false, spiked: false }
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
            format_args!("law-{}", proposal.id),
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

    /// Two a week. The nation's own take every other place for as long as they last.
    fn hook(&self, place: usize) -> Story {
        let (week, own) = (self.sitting.week.saturating_sub(1) as usize, &self.game.hooks);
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
    /// What a facilitator has changed in an earlier draft stays changed.
    pub(crate) fn draft_news(&self, sitting: &Sitting) -> Vec<Story> {
        let earlier = self.held.as_ref().map_or(&[][..], |held| &held.stories);
        let stock = if self.nation.setting == Setting::Land { &land::STOCK } else { &stars::STOCK };
        let newsroom = Newsroom { game: self, sitting, stock };
        let reports = sitting
            .enactment
            .laws
            .iter()
            .filter_map(|law| Some(newsroom.report(law, sitting.proposal(law.proposal)?)));
        let stories = reports
            .chain(sitting.enactment.laws.is_empty().then(|| newsroom.deadlock()))
            .chain(Stat::ALL.into_iter().filter_map(|stat| newsroom.crisis(stat)))
            .chain([newsroom.hook(0), newsroom.hook(1)])
            .chain(newsroom.omen());
        stories
            .map(|story| {
                earlier
                    .iter()
                    .find(|old| old.id == story.id && (old.edited || old.spiked))
                    .cloned()
                    .unwrap_or(story)
            })
            .collect()
    }
}
