//! Drafts a week's news from its proposals, its rolls and the nation.
//!
//! Each list of phrases is read in turn, so nothing comes round again until its list is used up.

use camarilla_engine::{Prose, Sentence, say};

use super::{Story, StoryKind, land, phrases, stars};
use crate::calendar::Sitting;
use crate::nation::{Region, Setting};
use crate::week::{Effect, Law};
use crate::{Parliament, Proposal, Stat};

/// What a setting has to say.
pub(super) struct Stock {
    /// By stat.
    pub rose: [&'static [&'static str]; 6],
    pub fell: [&'static [&'static str]; 6],
    pub crisis: [&'static str; 6],
    pub hooks: &'static [&'static str],
}

type Slots<'a> = &'a [(&'static str, Sentence)];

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

    /// Fills a template's `{slots}`. `variety` picks among the regions and the neighbours.
    fn fill(&self, template: &'static str, slots: Slots<'_>, variety: usize) -> Sentence {
        let (own, foreign): (Vec<&Region>, Vec<&Region>) =
            self.game.regions().iter().partition(|region| region.holder.is_none());
        let place = |slot: &str| match slot {
            "nation" => say![&self.game.nation.name],
            "capital" => own.first().map_or(say!["the capital"], |region| say![&region.name]),
            "region" if own.len() > 1 => say![&self.rotate(&own[1..], variety).name],
            "region" => say!["the provinces"],
            // Neighbours hold regions in runs, so a stride moves on to the next.
            "neighbour" if !foreign.is_empty() => {
                self.rotate(&foreign, 5 * variety).holder.as_ref().map(Sentence::from).unwrap_or_default()
            }
            "neighbour" => say!["a foreign power"],
            _ => say!["{", slot.to_owned(), "}"],
        };
        let mut words = Sentence::default();
        for piece in template.split('{') {
            match piece.split_once('}') {
                Some((slot, rest)) => words.push(say![
                    slots
                        .iter()
                        .find(|(name, _)| *name == slot)
                        .map_or_else(|| place(slot), |(_, value)| value.clone()),
                    rest
                ]),
                None => words.push(piece),
            }
        }
        words
    }

    fn story(
        &self,
        topic: impl std::fmt::Display,
        kind: StoryKind,
        headline: Sentence,
        text: Sentence,
    ) -> Story {
        let (week, headline, text) = (self.sitting.week, Prose::new(headline), Prose::new(text));
        Story { id: format!("{week}-{topic}"), week, kind, headline, text, edited: false, spiked: false }
    }

    fn consequence(&self, law: &Law, place: usize) -> Sentence {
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
        let slots = [("stat", effect.stat.into()), ("people", phrases::PEOPLE[effect.stat as usize].into())];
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
            ("title", say!["“", bill.title, "”"]),
            ("proposer", self.game.proposers(bill)),
            ("votes", format!("{total} vote{}", if total == 1 { "" } else { "s" }).into()),
            ("raised", raised.into()),
            ("lowered", lowered.into()),
        ];
        let mut text = self.fill(self.rotate(phrases::LEADS, laws), &slots, laws);
        (0..law.effects.len()).for_each(|place| text.push(say![" ", self.consequence(law, place)]));
        text.push(say![" ", self.fill(self.rotate(phrases::REACTIONS[mood(law)], alike), &slots, laws)]);
        self.story(
            format_args!("law-{}", proposal.id),
            StoryKind::Report,
            self.fill(self.rotate(phrases::HEADLINES[mood(law)], alike), &slots, laws),
            text,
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
        let (headline, text) =
            match [enactment.before, enactment.after].map(|stats| stats[stat] == Stat::CRISIS) {
                [false, true] => (
                    "{stat} in Crisis",
                    say![
                        self.fill(self.stock.crisis[stat as usize], &[], week),
                        " ",
                        self.fill(phrases::WARNING, &[], week)
                    ],
                ),
                [true, true] => {
                    ("The fall of {nation}", self.fill(phrases::COLLAPSE, &[("stat", stat.into())], week))
                }
                [true, false] => (
                    "{stat} steps back from the brink",
                    self.fill(self.rotate(phrases::RELIEF, week), &[("stat", stat.into())], week),
                ),
                [false, false] => return None,
            };
        Some(self.story(
            format_args!("crisis-{}", stat.key()),
            StoryKind::Crisis,
            self.fill(headline, &[("stat", stat.into())], week),
            text,
        ))
    }

    /// Two a week. The nation's own take every other place for as long as they last.
    fn hook(&self, place: usize) -> Story {
        let (week, own) = (self.sitting.week.saturating_sub(1) as usize, &self.game.hooks);
        let text = match own.get(week).filter(|_| place == 0) {
            Some(hook) => hook.into(),
            None => {
                let uses = 2 * week + place - own.len().min(week + place);
                self.fill(self.rotate(self.stock.hooks, uses), &[], uses)
            }
        };
        self.story(format_args!("hook-{}", place + 1), StoryKind::Hook, Sentence::default(), text)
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
        let slots = [("stat", stat.into()), ("objective", stat.objective().to_lowercase().into())];
        Some(self.story(
            "omen",
            StoryKind::Hook,
            Sentence::default(),
            self.fill(self.rotate(phrases::OMENS, week), &slots, week),
        ))
    }
}

impl Parliament {
    /// What a facilitator has changed in `earlier` drafts stays changed.
    pub(crate) fn draft_news(&self, sitting: &Sitting, earlier: Vec<Story>) -> Vec<Story> {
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
