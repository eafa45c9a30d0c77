//! What each viewer can do now.

use camarilla_engine::{Field, Input, Prompt, Seat, Seats, Viewer};

use crate::state::Period;
use crate::{ActionType, ChessMafia, Role};

const REASON_LIMIT: usize = 400;

fn targeting(action: ActionType, label: &'static str, targets: Seats) -> Option<Prompt> {
    (!targets.is_empty()).then(|| Prompt::new(action, label).with(Field::seat("target", "Player", targets)))
}

impl ChessMafia {
    pub(crate) fn offers(&self, viewer: Viewer) -> Vec<Prompt> {
        match viewer {
            Viewer::Seat(seat) if self.living.contains(seat) => self.moves(seat),
            Viewer::GameMaster => {
                let reason = Field::new(
                    "reason",
                    "Reason, shown to everyone",
                    Input::Text { max_length: REASON_LIMIT },
                );
                [
                    targeting(ActionType::Strike, "Take out of the game", self.strikable()),
                    targeting(ActionType::Revive, "Bring back", self.dead()),
                ]
                .into_iter()
                .filter_map(|prompt| Some(prompt?.with(reason.clone())))
                .collect()
            }
            _ => Vec::new(),
        }
    }

    fn moves(&self, seat: Seat) -> Vec<Prompt> {
        let (others, role) = (self.living.without(seat), self.piece(seat).role);
        let (main, rest) = match &self.period {
            Period::Day(_) => (targeting(ActionType::Vote, "Vote", others), None),
            Period::Night(night) => {
                let mut act = targeting(ActionType::Act, role.verb(), others);
                if role == Role::King {
                    let send_to = Field::seat("send_to", "Send them to", self.living)
                        .optional()
                        .differing_from(&["target"]);
                    act = act.map(|act| act.with(send_to.help("Leave it out to stand them down.")));
                }
                (
                    act,
                    night
                        .orders
                        .contains_key(&seat)
                        .then(|| Prompt::new(ActionType::Rest, "Do nothing tonight")),
                )
            }
        };
        let mut prompts = Vec::with_capacity(3);
        prompts.extend(main);
        prompts.extend(rest);
        prompts.extend(targeting(ActionType::Whisper, "Whisper", self.confidants(seat)));
        prompts
    }
}
