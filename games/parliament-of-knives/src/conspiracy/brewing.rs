//! A plot before it strikes (P24 to P26).

use camarilla_engine::{ActionKind, Context, Field, Input, Prompt, Refusal, Sentence, say};

use super::{FEWEST_MEMBERS, Fate, Method, Plot, PlotAction, PlotKind, Plotter, Reckoning, Step, THRESHOLD};
use crate::forms::{self, asking};
use crate::prestige::Reason;
use crate::state::{Allowed, Decided, ensure, one};
use crate::{Archetype, Character, CharacterId, Event, Parliament, PlotId, Prestige, Stage, ids};

impl Parliament {
    pub(crate) fn brewing(&self) -> impl Iterator<Item = &Plot> {
        self.plots.iter().map(AsRef::as_ref).filter(|plot| plot.is_brewing())
    }

    fn own_plot(&self, me: &Character, id: PlotId) -> Result<&Plot, Refusal> {
        self.brewing().find(|plot| plot.id == id && plot.has(me.id)).ok_or_else(Self::no_such_plot)
    }

    pub(crate) fn invitations(&self, me: CharacterId) -> impl Iterator<Item = (&Plot, CharacterId)> {
        self.brewing()
            .filter_map(move |plot| Some((plot, plot.invited.iter().find(|(invited, _)| *invited == me)?.1)))
    }

    fn is_worth_a_plot(&self, target: CharacterId) -> Allowed {
        let rule = "A conspiracy's target needs at least 6 Prestige, when the plot starts and when it strikes (P24).";
        ensure(self.colleague(target)?.prestige.points() >= THRESHOLD, "below_threshold", rule)
    }

    fn may_conspire(&self, me: &Character, target: CharacterId) -> Allowed {
        ensure(
            self.stage != Stage::Recess,
            "recess",
            "The recess is for making characters and parties. The knives come out when it ends (P13).",
        )?;
        ensure(target != me.id, "target_self", "You cannot conspire against yourself.")?;
        self.is_worth_a_plot(target)?;
        let already = self.brewing().any(|plot| plot.target == target && plot.has(me.id));
        ensure(!already, "already_plotting", "You are in a plot against that character already.")
    }

    fn may_invite(&self, plot: &Plot, guest: CharacterId) -> Allowed {
        ensure(
            self.colleague(guest)?.id != plot.target,
            "target_invited",
            "You cannot invite a plot's own target (P24).",
        )?;
        let asked = plot.has(guest) || plot.invited.iter().any(|(invited, _)| *invited == guest);
        ensure(!asked, "already_invited", "That character is in the plot, or has been invited.")?;
        ensure(
            !plot.spurned_by.contains(&guest),
            "refused",
            "That character has turned this plot down, and cannot be asked again (P24).",
        )
    }

    fn counted_pledge(&self, member: &Plotter) -> u32 {
        self.character(member.character).map_or(0, |character| member.pledge.min(character.prestige.spare()))
    }

    pub(crate) fn reckon(&self, plot: &Plot) -> Reckoning {
        let cost =
            self.character(plot.target).map_or(0, |target| target.archetype.cost_of_plot(target.prestige));
        let (members, pledged) =
            (plot.members.len() as u32, plot.members.iter().map(|member| self.counted_pledge(member)).sum());
        let viable = self.is_worth_a_plot(plot.target).is_ok()
            && plot.members.len() >= FEWEST_MEMBERS
            && members + pledged >= cost;
        Reckoning { cost, members, pledged, viable }
    }

    fn may_strike(&self, plot: &Plot) -> Result<Reckoning, Refusal> {
        self.is_worth_a_plot(plot.target)?;
        let reckoning @ Reckoning { cost, members, pledged, viable } = self.reckon(plot);
        if !viable {
            let detail = format!(
                "It is too early to strike. A plot needs at least {FEWEST_MEMBERS} members, and members plus pledged Prestige must \
                 reach its cost of {cost}. This one has {members} and {pledged} pledged (P25)."
            );
            return Err(Refusal::illegal("not_viable", detail));
        }
        Ok(reckoning)
    }

    /// P26, P27.
    fn strike(&self, plot: &Plot, cx: &Context<'_>) -> Decided {
        let (Reckoning { cost, members, .. }, target) =
            (self.may_strike(plot)?, self.character(plot.target)?);
        let (mut needed, mut burns, mut losses) = (cost.saturating_sub(members), Vec::new(), Vec::new());
        for member in &plot.members {
            let burned = self.counted_pledge(member).min(needed);
            needed -= burned;
            burns.extend((burned > 0).then_some((member.character, burned)));
            losses.extend(
                self.character(member.character)?
                    .moved_by(-Prestige::whole(burned), Reason::BurnedAgainst(target.id)),
            );
        }
        let fate = match (plot.method, target.archetype) {
            (Method::Nonviolent, _) => Some(Fate::Retire),
            (Method::Violent, Archetype::Dreamer) => None,
            (Method::Violent, _) => Some(Fate::Die),
        };
        let struck = Step::Struck { target: target.id, burns, due: cx.due_in(self.options.day()), fate };
        Ok([vec![struck.of(plot.id)], losses].concat())
    }

    pub(crate) fn decide_plot(&self, me: &Character, action: &PlotAction, cx: &mut Context<'_>) -> Decided {
        let invited_to = |id| self.invitations(me.id).any(|(plot, _)| plot.id == id);
        match *action {
            PlotAction::Conspire { target, method } => {
                self.may_conspire(me, target)?;
                let id =
                    ids::draw(cx, format!("plot-{}-{target}", me.id), |id| self.plot(PlotId(id)).is_some());
                one(Step::Hatched { by: me.id, target, method }.of(PlotId(id)))
            }
            PlotAction::InviteToPlot { plot, character } => {
                self.may_invite(self.own_plot(me, plot)?, character)?;
                one(Step::Invited { character, by: me.id }.of(plot))
            }
            PlotAction::JoinPlot { plot } if invited_to(plot) => one(Step::Joined(me.id).of(plot)),
            PlotAction::QuitPlot { plot } if invited_to(plot) || self.own_plot(me, plot).is_ok() => {
                one(Step::Quit(me.id).of(plot))
            }
            PlotAction::JoinPlot { .. } | PlotAction::QuitPlot { .. } => Err(Self::no_such_plot()),
            PlotAction::Pledge { plot, prestige } => {
                self.own_plot(me, plot)?;
                ensure(
                    prestige <= me.prestige.spare(),
                    "overpledged",
                    "You can pledge up to your Prestige less 1, rounded down (P26).",
                )?;
                one(Step::Pledged { by: me.id, prestige }.of(plot))
            }
            PlotAction::Strike { plot } => self.strike(self.own_plot(me, plot)?, cx),
        }
    }

    /// A plot ends when its target or its last member is out of play, and loses any member who is.
    pub(crate) fn plot_consequence(&self) -> Option<Event> {
        let is_out = |id: &CharacterId| self.colleague(*id).is_err();
        self.brewing().find_map(|plot| {
            let involved = || plot.in_the_room().chain(plot.invited.iter().map(|&(invited, _)| invited));
            let step = if is_out(&plot.target) || plot.members.is_empty() {
                Step::Abandoned
            } else {
                Step::Quit(involved().find(is_out)?)
            };
            Some(step.of(plot.id))
        })
    }

    pub(crate) fn plot_prompt(&self, plot: &Plot, action: impl ActionKind, label: &'static str) -> Prompt {
        let the_plot = forms::choice(plot.id, say!["The plot against ", self.name(plot.target)]);
        forms::about(&format!("plot-{}", plot.id), "plot", the_plot, action, label)
    }

    pub(crate) fn offer_plot(&self, me: &Character, prompts: &mut Vec<Prompt>) {
        let target = self.pick_character("target", "Target", |other| self.may_conspire(me, other.id).is_ok());
        let method = Field::pick(
            "method",
            "Method",
            &[("violent", "Violent: they die"), ("nonviolent", "Blackmail: they retire")],
        );
        prompts
            .extend(asking(PlotKind::Conspire, "Begin the plot", target).map(|prompt| prompt.with(method)));
        for (plot, _) in self.invitations(me.id) {
            prompts.extend([
                self.plot_prompt(plot, PlotKind::JoinPlot, "Join the plot"),
                self.plot_prompt(plot, PlotKind::QuitPlot, "Refuse"),
            ]);
        }
        for plot in self.brewing().filter(|plot| plot.has(me.id)) {
            let guest = self.pick_character("character", "Whom to invite", |other| {
                self.may_invite(plot, other.id).is_ok()
            });
            prompts.extend(
                guest.map(|guest| self.plot_prompt(plot, PlotKind::InviteToPlot, "Invite").with(guest)),
            );
            let prestige = Field::new(
                "prestige",
                "Your pledge",
                Input::Number { min: 0, max: me.prestige.spare().into() },
            );
            prompts.push(self.plot_prompt(plot, PlotKind::Pledge, "Pledge").with(prestige));
            if self.reckon(plot).viable {
                let pledge =
                    |one: &Plotter| say![self.name(one.character), format!(" (pledging {})", one.pledge)];
                let members = Sentence::list(plot.members.iter().map(pledge));
                let terms = say![members, " ", plot.method.verb(), " ", self.name(plot.target)];
                prompts.push(self.plot_prompt(plot, PlotKind::Strike, "Strike").on_terms(terms));
            }
            prompts.push(self.plot_prompt(plot, PlotKind::QuitPlot, "Leave the plot"));
        }
    }
}
