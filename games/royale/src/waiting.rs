//! Who a turn waits for (R4, R29).

use camarilla_engine::{Context, Game, Seats};

use crate::{Event, REVISION_3, Royale, Step};

impl Royale {
    fn present(&self) -> Seats {
        self.seats - self.seats_where(|player| self.is_absent(player))
    }

    /// Those who are present, and could do something at a Court.
    fn busy_at_court(&self) -> Seats {
        let Some(ground) = self.ground() else { return Seats::NONE };
        self.present() & self.seats_where(|player| self.has_business(ground, player.power))
    }

    /// With everyone in civil disorder, a Court holds nobody up, and is their time to come back.
    pub(crate) fn is_court_idle(&self) -> bool {
        self.busy_at_court().is_empty() && !self.present().is_empty()
    }

    fn with_orders_to_give(&self) -> Seats {
        let board = self.board();
        self.seats_where(|player| board.has_choice(player.power) && !self.relieved.contains(&player.power))
    }

    /// R33: a given position's retreats or builds are played at once if no player has a choice in them.
    pub(crate) fn opens_idle(&self) -> bool {
        !self.position.turn.stage.is_movement() && self.with_orders_to_give().is_empty()
    }

    pub(crate) fn owing_orders(&self) -> Seats {
        self.with_orders_to_give() & self.seats_where(|player| self.step == Step::Board && !player.filed)
    }

    pub(crate) fn waited_for(&self) -> Seats {
        if self.step == Step::Board {
            return self.present() & self.with_orders_to_give();
        }
        if self.step == Step::Picking {
            return self.allotting().seats;
        }
        // If the last business is done in the course of a Court, being ready is still the way to close it.
        let busy = self.excuses_idle.then(|| self.busy_at_court()).filter(|busy| !busy.is_empty());
        busy.unwrap_or_else(|| self.present() & self.active())
    }

    /// A game master's ruling, and what it changes in who is waited for. With nobody left the turn falls
    /// due instead of being played here, so that nothing is played during a pause.
    pub(crate) fn after_ruling(&self, ruling: Vec<Event>, cx: &mut Context<'_>) -> Vec<Event> {
        if cx.revision < REVISION_3 {
            return ruling;
        }
        self.script(cx, |script| {
            ruling.into_iter().for_each(|event| script.emit(event));
            for power in self.players.iter().filter(|one| one.seat.is_some()).map(|one| one.power) {
                let is_relieved = script.desk().is_ok_and(|desk| desk.is_all_ruled(power));
                if is_relieved != self.relieved.contains(&power) {
                    script.emit(Event::Relieved { power, is_relieved });
                }
            }
            match (self.waited_for().is_empty(), script.waited_for().is_empty()) {
                (false, true) => {
                    // Pauses and the host's extensions are added to whatever is set here.
                    let timer = &self.timers()[0];
                    let due = script.cx.now - (script.cx.deadline(timer) - timer.due);
                    script.emit(Event::Hastened { due: Some(due) });
                }
                (_, false) if self.hastened.is_some() => script.emit(Event::Hastened { due: None }),
                _ => {}
            }
        })
    }
}
