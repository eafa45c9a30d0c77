//! Secret ballots (P17), the count (P18), and the Rascal's question (P7).

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use camarilla_engine::{
    ActionKind, Choices, Field, Input, Notice, Prompt, Refusal, Sentence, Text, Tone, Word, counted, say,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{EnumDiscriminants, EnumString, IntoStaticStr};

use crate::character::Standing;
use crate::forms::asking;
use crate::state::{Allowed, Decided, ensure, one};
use crate::{Archetype, Character, CharacterId, Parliament, Prestige, Proposal, ProposalId, Stage};

/// P18.
pub const PASSING: usize = 2;

/// Points by proposal. It holds no zeros.
pub type Votes = BTreeMap<ProposalId, u32>;
pub type Ballots = BTreeMap<CharacterId, Votes>;

/// Checks that a ballot is within a voter's Prestige, and drops its zeros (P10, P17).
pub(crate) fn within(prestige: Prestige, mut votes: Votes) -> Result<Votes, Refusal> {
    votes.retain(|_, points| *points > 0);
    let (spent, most) = (votes.values().map(|&points| u64::from(points)).sum::<u64>(), prestige.points());
    if spent > most.into() {
        let detail = format!(
            "That ballot spends {spent} points, and a Prestige of {prestige} gives only {most} (P17)."
        );
        return Err(Refusal::illegal("overspent", detail));
    }
    Ok(votes)
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "ProposalTally")]
pub struct Tally {
    pub totals: BTreeMap<ProposalId, u64>,
    /// The higher-ranked first.
    pub passed: Vec<ProposalId>,
    /// Those that settled what passed, or which went first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ties: Vec<Tie>,
}

/// Two proposals with the same total (P18).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "ProposalTie")]
pub struct Tie {
    pub ahead: ProposalId,
    pub behind: ProposalId,
    pub by: TieBreak,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "ProposalTieBreak")]
pub enum TieBreak {
    MoreVoters,
    Earlier,
}

impl Tally {
    /// The preview, the result and the command line all count here. Earlier proposals have lower ids.
    pub(crate) fn of(proposals: impl IntoIterator<Item = ProposalId>, ballots: &Ballots) -> Self {
        let mut support: BTreeMap<ProposalId, (u64, usize)> =
            proposals.into_iter().map(|id| (id, (0, 0))).collect();
        for (id, &points) in ballots.values().flatten() {
            if let Some((total, voters)) = support.get_mut(id) {
                (*total, *voters) = (*total + u64::from(points), *voters + 1);
            }
        }
        let mut passed: Vec<_> = support.keys().copied().filter(|id| support[id].0 > 0).collect();
        passed.sort_by_key(|id| (Reverse(support[id]), *id));
        let mut ties = Vec::new();
        for (place, &behind) in passed.iter().enumerate().skip(1) {
            let ahead = passed[place.min(PASSING) - 1];
            let by =
                if support[&ahead] == support[&behind] { TieBreak::Earlier } else { TieBreak::MoreVoters };
            ties.extend((support[&ahead].0 == support[&behind].0).then_some(Tie { ahead, behind, by }));
        }
        passed.truncate(PASSING);
        Self { totals: support.into_iter().map(|(id, (total, _))| (id, total)).collect(), passed, ties }
    }

    /// Why each tie went as it did.
    pub fn tie_breaks(&self, title: impl Fn(ProposalId) -> Sentence) -> Vec<Sentence> {
        let words = |&Tie { ahead, behind, by }: &Tie| {
            let total = counted(self.totals.get(&ahead).copied().unwrap_or(0), "vote");
            let gain = if self.passed.contains(&behind) { "goes first" } else { "takes the place" };
            let why = match by {
                TieBreak::MoreVoters => "more members voted for it",
                TieBreak::Earlier => "each had as many voters, and it was proposed earlier",
            };
            say![
                "“",
                title(ahead),
                "” and “",
                title(behind),
                format!("” tied on {total}. “"),
                title(ahead),
                format!("” {gain}, because {why} (P18).")
            ]
        };
        self.ties.iter().map(words).collect()
    }
}

/// What a Rascal has learned. Only they know it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Intelligence {
    pub rascal: CharacterId,
    pub about: CharacterId,
    /// The voter's name at the time.
    pub name: Text,
    /// The week of the ballot.
    pub week: u32,
    /// `None` if they did not vote.
    pub ballot: Option<Vec<Backing>>,
}

impl Intelligence {
    pub(crate) fn report(&self) -> Sentence {
        let how =
            self.ballot.as_ref().map_or(say![" did not vote"], |ballot| say![" cast ", describe(ballot)]);
        say![format!("In week {}, ", self.week), Word::Name(self.name), how, "."]
    }
}

/// The points that a ballot gave to one proposal.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Backing {
    pub points: u32,
    pub title: Text,
    /// The proposer's name, which tells two of the same title apart.
    pub lead: Text,
    pub ruled_out: bool,
}

/// Follows the title of a proposal that a ballot backed in vain.
pub(crate) const RULED_OUT: &str = " (ruled out of order)";

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, EnumDiscriminants)]
#[serde(tag = "type", rename_all = "snake_case")]
#[strum_discriminants(
    name(BallotKind),
    derive(EnumString, IntoStaticStr),
    strum(serialize_all = "snake_case")
)]
pub enum BallotAction {
    /// Points by proposal id. It is final.
    Vote { votes: Votes },
    /// A Rascal asks how a character voted last week.
    Ask { character: CharacterId },
}

impl ActionKind for BallotKind {}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BallotEvent {
    Cast { by: CharacterId, votes: Votes },
    Voided(CharacterId),
    Asked { rascal: CharacterId, about: CharacterId, votes: Option<Votes> },
}

/// "2 on “A” by Kell and 1 on “B” by Zin".
pub(crate) fn describe(ballot: &[Backing]) -> Sentence {
    if ballot.is_empty() {
        return say!["a blank ballot"];
    }
    let line = |one: &Backing| {
        say![
            one.points.to_string(),
            " on “",
            one.title,
            "” by ",
            Word::Name(one.lead),
            if one.ruled_out { RULED_OUT } else { "" }
        ]
    };
    Sentence::list(ballot.iter().map(line))
}

impl Parliament {
    /// P16.
    pub(crate) fn on_the_ballot(&self) -> impl Iterator<Item = &Proposal> + Clone {
        self.proposals.iter().map(AsRef::as_ref).filter(|proposal| proposal.is_endorsed())
    }

    pub(crate) fn ballots_of(&self, week: u32) -> &Ballots {
        static NONE: Ballots = Ballots::new();
        self.ballots.get(&week).map_or(&NONE, Arc::as_ref)
    }

    pub(crate) fn tally(&self) -> Tally {
        Tally::of(self.on_the_ballot().map(|proposal| proposal.id), self.ballots_of(self.week))
    }

    pub(crate) fn may_vote(&self, me: &Character) -> Allowed {
        ensure(
            self.stage == Stage::Voting,
            "not_voting",
            "Ballots are cast only in the voting part of the week (P13).",
        )?;
        ensure(
            self.on_the_ballot().next().is_some(),
            "empty_ballot",
            "No proposal reached the ballot this week (P16).",
        )?;
        let rule = "You have voted this week. A character casts one ballot a week, and it is final (P17).";
        ensure(!self.ballots_of(self.week).contains_key(&me.id), "already_voted", rule)
    }

    pub(crate) fn yet_to_vote(&self) -> impl Iterator<Item = &Character> {
        self.characters.iter().filter(|character| self.acts(character) && self.may_vote(character).is_ok())
    }

    fn may_ask(&self, me: &Character, about: CharacterId) -> Allowed {
        ensure(
            me.archetype == Archetype::Rascal,
            "not_a_rascal",
            "Only a Rascal can learn how another voted (P7).",
        )?;
        ensure(
            self.week > self.first_week(),
            "no_last_week",
            "A Rascal asks about the week before, and there has not been one (P7).",
        )?;
        let (week, other) = (self.week - 1, self.character(about)?);
        let asked = self.intelligence.iter().any(|earlier| (earlier.rascal, earlier.week) == (me.id, week));
        ensure(!asked, "already_asked", "A Rascal asks once a week, and you have asked (P7).")?;
        let left_before = matches!(other.standing, Standing::Gone { week: left, .. } if left < week);
        ensure(
            about != me.id && other.acts_from <= week && !left_before,
            "not_a_voter",
            "Ask about another character who could vote last week (P7).",
        )
    }

    pub(crate) fn decide_ballot(&self, me: &Character, action: &BallotAction) -> Decided {
        match *action {
            BallotAction::Vote { ref votes } => {
                self.may_vote(me)?;
                for &id in votes.keys() {
                    let rule =
                        "That proposal is not on the ballot, for it did not get two endorsements (P16).";
                    ensure(self.proposal(id)?.is_endorsed(), "not_on_ballot", rule)?;
                }
                one(BallotEvent::Cast { by: me.id, votes: within(me.prestige, votes.clone())? })
            }
            BallotAction::Ask { character: about } => {
                self.may_ask(me, about)?;
                one(BallotEvent::Asked {
                    rascal: me.id,
                    about,
                    votes: self.ballots_of(self.week - 1).get(&about).cloned(),
                })
            }
        }
    }

    pub(crate) fn offer_ballot(&self, me: &Character, prompts: &mut Vec<Prompt>) {
        if self.may_vote(me).is_ok() {
            let choices = self.on_the_ballot().map(|proposal| self.proposal_choice(proposal));
            let split =
                Input::Split { choices: Choices::Listed(choices.collect()), points: me.prestige.points() };
            prompts.push(Prompt::new(BallotKind::Vote, "Cast your ballot").with(Field::new(
                "votes",
                "Your points",
                split,
            )));
        }
        if me.archetype == Archetype::Rascal {
            let voter =
                self.pick_character("character", "Whose ballot", |other| self.may_ask(me, other.id).is_ok());
            prompts.extend(asking(BallotKind::Ask, "Find out", voter));
        }
    }

    fn backings<'a>(&'a self, votes: &Votes, proposals: impl Iterator<Item = &'a Proposal>) -> Vec<Backing> {
        let backing = |(Proposal { id, bill, .. }, ruled_out): (&Proposal, bool)| {
            Some(Backing {
                points: *votes.get(id)?,
                title: bill.title,
                lead: self.name_of(bill.lead)?,
                ruled_out,
            })
        };
        let ruled_out = self.ruled_out.iter().map(|one| (&one.proposal, true));
        proposals.map(|proposal| (proposal, false)).chain(ruled_out).filter_map(backing).collect()
    }

    pub(crate) fn apply_ballot(&mut self, event: &BallotEvent) {
        match *event {
            BallotEvent::Cast { by, ref votes } => {
                _ = Arc::make_mut(self.ballots.entry(self.week).or_default()).insert(by, votes.clone())
            }
            BallotEvent::Voided(by) => {
                let votes = Arc::make_mut(self.ballots.entry(self.week).or_default()).remove(&by);
                // While voting is open, another ballot can take its place.
                if let Some(votes) = votes.filter(|_| self.stage == Stage::Results) {
                    Arc::make_mut(self.void_ballots.entry(self.week).or_default()).insert(by, votes);
                }
            }
            BallotEvent::Asked { rascal, about, ref votes } => {
                let week = self.week - 1;
                let sittings = self.sittings.iter().filter(|sitting| sitting.week == week);
                let ballot =
                    votes.as_ref().map(|votes| self.backings(votes, sittings.flat_map(|one| &one.proposals)));
                let learned =
                    self.name_of(about).map(|name| Intelligence { rascal, about, name, week, ballot });
                self.intelligence.extend(learned);
            }
        }
    }

    pub(crate) fn tell_ballot(&self, event: &BallotEvent) -> Vec<Notice> {
        let (to, tone, words) = match *event {
            BallotEvent::Cast { by, ref votes } => (
                by,
                Tone::Detail,
                say![self.name(by), " cast ", describe(&self.backings(votes, self.on_the_ballot())), "."],
            ),
            BallotEvent::Voided(by) if self.stage == Stage::Voting => {
                (by, Tone::Warning, say!["Your ballot is void. You can vote again."])
            }
            BallotEvent::Voided(by) => (by, Tone::Warning, say!["Your ballot is void."]),
            BallotEvent::Asked { rascal, .. } => {
                (rascal, Tone::News, self.intelligence.last().map(Intelligence::report).unwrap_or_default())
            }
        };
        vec![Notice::to(self.audience([to]), tone, words)]
    }
}
