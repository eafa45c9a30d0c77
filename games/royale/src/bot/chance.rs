//! A bot that does anything legal, and signs writs of every kind.

use camarilla_diplomacy::{Position, Power, Stage, Turn};
use camarilla_engine::{BotRng, Prompt, TextStore};

use super::{choices, draw_vote, matches, offer, offers_to};
use crate::realm::{Couple, Sex};
use crate::writ::{Children, Ground, Kind, Season, Secrecy, Wording};
use crate::{Action, Fate, Step, View};

pub(crate) fn random(
    view: &View,
    prompts: &[Prompt],
    rng: &mut BotRng,
    store: &mut dyn TextStore,
) -> Option<Action> {
    let me = view.me?;
    if let Some(mut choices) = choices(view, prompts, me) {
        rng.shuffle(&mut choices);
        if view.position.turn.stage == Stage::Winter {
            choices.truncate(view.position.on(view.map()).quota(me));
        }
        return Some(Action::Orders {
            orders: choices.into_iter().filter_map(|its| rng.choice(its)).collect(),
        });
    }
    let at_court = view.ground().filter(|_| view.step == Step::Court);
    at_court.and_then(|ground| court(view, ground, me, rng, store)).or_else(|| draw_vote(view, prompts, me))
}

fn court(
    view: &View,
    ground: Ground<'_>,
    me: Power,
    rng: &mut BotRng,
    store: &mut dyn TextStore,
) -> Option<Action> {
    if let Some(suit) = offers_to(view, ground, me).next() {
        return Some(rng.choice([
            Action::Accept,
            Action::Accept,
            Action::AcceptWithWait,
            Action::AcceptWithWait,
            Action::Decline,
        ])?(suit.couple));
    }
    if let Some(prisoner) =
        view.prisoners.iter().find(|prisoner| prisoner.fate.is_none() && prisoner.parole.is_none())
    {
        return Some(Action::Sentence {
            man: prisoner.man,
            fate: rng.choice([Fate::Keep, Fate::Release, Fate::Execute])?,
        });
    }
    if let Some((man, unit)) = rng.choice(ground.must_lead(me)).zip(rng.choice(ground.leaderless(me))) {
        return Some(Action::Appoint { man: man.id, unit: unit.province() });
    }
    if let Some((man, province)) = rng.choice(ground.fit_for_title(me)).zip(rng.choice(ground.untitled(me))) {
        return Some(Action::Grant { man: man.id, province });
    }
    let couple = rng.choice(matches(view, ground, me))?;
    let terms = (0..rng.usize(..4)).map(|_| wording(ground, couple, rng, store)).collect();
    Some(offer(view, ground, couple, terms))
}

fn wording(ground: Ground<'_>, couple: Couple, rng: &mut BotRng, store: &mut dyn TextStore) -> Wording {
    let (realm, sides, kind) =
        (ground.realm, ground.realm.sides(couple), Kind::ALL[rng.usize(..Kind::ALL.len())].0);
    let side = sides[rng.usize(..2)];
    let unit = rng
        .choice(ground.position.units.iter().filter(|unit| unit.power == side).collect::<Vec<_>>())
        .map(|unit| unit.province());
    let mut term = Wording {
        binds: rng.bool().then_some(side),
        secrecy: (rng.u8(..4) == 0).then_some(Secrecy::Public),
        ..Wording::of(kind)
    };
    let mut single = |sex, side| {
        let all = realm.living().filter(|one| one.sex == sex && one.dynasty == side && one.spouse.is_none());
        rng.choice(all.map(|one| one.id).collect::<Vec<_>>())
    };
    match kind {
        Kind::Betrothal => {
            (term.groom, term.bride) = (single(Sex::Male, sides[1]), single(Sex::Female, sides[0]))
        }
        Kind::Zone | Kind::NonAggression => {
            term.provinces =
                unit.into_iter().flat_map(|at| ground.map.neighbours(at)).filter(|_| rng.bool()).collect()
        }
        Kind::RequiredOrder => {
            let moving = Position {
                turn: Turn { stage: Stage::Spring, ..ground.position.turn },
                ..ground.position.clone()
            };
            term.required = unit.and_then(|at| rng.choice(moving.on(ground.map).legal_orders(at)));
            term.season = rng.choice([Season::Spring, Season::Fall]);
        }
        Kind::Proxy => term.unit = unit,
        Kind::Custody => {
            (term.binds, term.children) =
                (Some(side), rng.choice(Children::ALL).map(|(children, ..)| children))
        }
        Kind::FreeText => term.text = Some(store.store_text("Our houses shall speak well of each other.")),
        Kind::Renunciation | Kind::Prisoners => {}
    }
    if rng.u8(..4) == 0 {
        term.until = Some(ground.cycle + rng.u32(..3));
    }
    term
}
