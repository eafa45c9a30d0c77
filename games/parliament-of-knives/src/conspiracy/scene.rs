//! The scene that follows a strike (P27).

use camarilla_engine::{Field, Prompt, Refusal, Timer, TimerKind, Viewer};

use super::{Fate, Plot, Progress, SceneAction, SceneKind, Step};
use crate::character::{CharacterEvent, Exit};
use crate::state::{Decided, ensure, one};
use crate::{Event, Parliament};

impl Plot {
    /// Everyone sees it, so it is named for the target and the moment, and not for the plot.
    pub(crate) fn timer(&self) -> Option<Timer> {
        let Progress::Struck { due, .. } = self.progress else { return None };
        let (key, label) = (format!("scene-{}-{}", self.target, due.0), "the conspiracy's scene".to_owned());
        Some(Timer { key, label, due, kind: TimerKind::Scene, reminder: None })
    }

    /// Silence never kills a Dreamer.
    pub(crate) fn curtain(&self) -> Vec<Event> {
        let (fate, how) = match self.progress {
            Progress::Struck { fate: Some(Fate::Die), .. } => (Fate::Die, Exit::Assassinated),
            _ => (Fate::Retire, Exit::Retired),
        };
        vec![Step::Done(fate).of(self.id), CharacterEvent::Departed { character: self.target, how }.into()]
    }
}

impl Parliament {
    /// In the order of their targets. The order in which plots began is a secret.
    pub(crate) fn scenes(&self) -> Vec<&Plot> {
        let mut scenes: Vec<&Plot> = self
            .plots
            .iter()
            .map(AsRef::as_ref)
            .filter(|plot| matches!(plot.progress, Progress::Struck { .. }))
            .collect();
        scenes.sort_by_key(|plot| plot.target);
        scenes
    }

    /// The plot that has struck this player, and whether they have a fate to choose.
    fn own_scene(&self, actor: Viewer) -> Result<(&Plot, bool), Refusal> {
        let me = self.persona(actor)?;
        let plot = self.scenes().into_iter().find(|plot| plot.target == me.id);
        let plot = plot.ok_or_else(|| Refusal::illegal("no_scene", "No conspiracy has struck you."))?;
        Ok((plot, matches!(plot.progress, Progress::Struck { fate: None, .. })))
    }

    pub(crate) fn decide_scene(&self, actor: Viewer, action: &SceneAction) -> Decided {
        let (plot, undecided) = self.own_scene(actor)?;
        match *action {
            SceneAction::ChooseFate { fate } => {
                ensure(
                    undecided,
                    "fate_sealed",
                    "Only a Dreamer is asked whether they consent to die, and only once (P27).",
                )?;
                one(Step::FateChosen(fate).of(plot.id))
            }
            SceneAction::CloseScene => Ok(plot.curtain()),
        }
    }

    pub(crate) fn offer_scene(&self, actor: Viewer, prompts: &mut Vec<Prompt>) {
        let Ok((plot, undecided)) = self.own_scene(actor) else { return };
        let prompt = |action, label| Prompt::new(action, label).in_scene(format!("plot-{}", plot.id));
        let fate = Field::pick(
            "fate",
            "Do you consent to die?",
            &[("retire", "No, I retire"), ("die", "Yes, I die")],
        );
        prompts.extend(undecided.then(|| prompt(SceneKind::ChooseFate, "Answer").with(fate)));
        prompts.push(prompt(SceneKind::CloseScene, "Close the scene"));
    }
}
