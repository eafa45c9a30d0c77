use camarilla_diplomacy::Power;
use camarilla_engine::Game;
use serde_json::json;

use super::{Europe, power, province, refused};
use crate::Ending;
use crate::realm::{Couple, Estate, PersonId, Sex};

fn grant(europe: &mut Europe, who: &str, man: PersonId, at: &str) -> Result<(), camarilla_engine::Refusal> {
    europe.send(who, json!({"type": "grant", "man": man, "province": at}))
}

fn owner(europe: &Europe, code: &str) -> Option<Power> {
    europe.game().position.owner(province(code))
}

/// England's second son, Walter in the source, is Duke of Gascony with an army raised there.
/// His sister has married a Turk, and their first child is a son.
fn gascony() -> (Europe, PersonId, PersonId) {
    let attempt = |seed| {
        let mut europe =
            Europe::seeded(seed, json!({"birth_roll": 2, "child_gap": 0, "children": 3, "queen_age": 45}), 7);
        let walter = europe.family("ENG")[4].id;
        let couple = europe.marry("TUR", "ENG", json!([]));
        europe.carry("LVP GAS, LON BEL");
        europe.until("winter-1906");
        europe.advance();
        let nephew = *europe.realm().person(couple.bride).children.first()?;
        [walter, nephew]
            .iter()
            .all(|&one| europe.realm().person(one).is_man())
            .then_some((europe, walter, nephew))
    };
    let (mut europe, walter, nephew) = (0..50).find_map(attempt).unwrap();
    grant(&mut europe, "ENG", walter, "GAS").unwrap();
    europe.advance();
    europe.play(&[("ENG", "Gas - Spa")]);
    europe.advance();
    europe.play(&[("ENG", "A Gas B\nF Lon B")]);
    (europe, walter, nephew)
}

#[test]
fn r21_a_title_needs_a_fit_man_and_a_free_province() {
    let mut europe = Europe::new(json!({"children": 8, "child_gap": 0, "eldest_age": 20}));
    let sons: Vec<PersonId> =
        europe.family("FRA")[2..].iter().filter(|one| one.is_man()).map(|one| one.id).collect();
    for man in [europe.king("FRA"), sons[0], europe.eldest("FRA", Sex::Female)] {
        refused(grant(&mut europe, "FRA", man, "GAS"), "unfit_for_title", "R21");
    }
    for at in ["PAR", "RUH", "MAO", "SPA"] {
        refused(grant(&mut europe, "FRA", sons[1], at), "no_such_fief", "R21");
    }
    grant(&mut europe, "FRA", sons[1], "GAS").unwrap();
    refused(grant(&mut europe, "FRA", sons[1], "BUR"), "unfit_for_title", "");
    assert_eq!(europe.game().centres(power("FRA")), 3);
}

#[test]
fn r21_men_of_thirty_demand_titles_where_the_table_says_so() {
    for (demands, age, granted) in [("on", 30, true), ("on", 25, false), ("off", 30, false)] {
        let mut europe =
            Europe::new(json!({"children": 8, "child_gap": 0, "eldest_age": age, "demands": demands}));
        europe.advance();
        let second_son = europe.family("FRA")[2..].iter().filter(|one| one.is_man()).nth(1).unwrap().id;
        assert_eq!(
            europe.realm().dignity(Estate::Title(province("BUR"))).and_then(|title| title.holder),
            granted.then_some(second_son)
        );
    }
}

#[test]
fn r22_r23_r25_story_the_duke_of_gasconys_armies_pass_to_a_turkish_nephew() {
    let (mut europe, walter, nephew) = gascony();
    assert_eq!(europe.at("GAS"), "ENG A GAS");
    europe.kill([europe.eldest("ENG", Sex::Male), walter]);
    europe.advance();
    assert_eq!(europe.realm().dignity(Estate::Title(province("GAS"))).unwrap().holder, Some(nephew));
    assert_eq!(
        [europe.at("GAS"), europe.at("SPA"), europe.at("LON")],
        ["TUR A GAS", "ENG A SPA", "ENG F LON"]
    );
    assert!(!europe.game().position.sites.contains(&province("GAS")));
    europe.until("winter-1916");
    assert_eq!(
        (owner(&europe, "GAS"), europe.realm().lands[&province("GAS")]),
        (Some(power("TUR")), power("TUR"))
    );
    assert!(europe.game().position.sites.contains(&province("GAS")));
}

#[test]
fn r3_r25_r26_story_a_turk_inherits_england_but_not_its_title_holders_units() {
    let (mut europe, walter, nephew) = gascony();
    europe.send("ENG", json!({"type": "renounce", "person": walter, "claim": "crown-ENG"})).unwrap();
    europe.kill([europe.king("ENG"), europe.eldest("ENG", Sex::Male)]);
    europe.advance();
    assert_eq!(europe.realm().dignity(Estate::Crown(power("ENG"))).unwrap().holder, Some(nephew));
    assert_eq!(
        [europe.at("GAS"), europe.at("SPA"), europe.at("LON")],
        ["ENG A GAS", "TUR A SPA", "TUR F LON"]
    );
    assert_eq!([europe.game().centres(power("TUR")), europe.game().centres(power("ENG"))], [8, 0]);
    assert!(
        europe.game().position.sites.contains(&province("LVP"))
            && europe.game().active().contains(europe.seat("ENG"))
    );
    refused(europe.send("ENG", json!({"type": "vote", "vote": "draw"})), "no_vote", "");

    europe.play(&[("TUR", "Lon - Nth"), ("ENG", "Gas - Bur")]);
    europe.advance();
    assert_eq!(
        (owner(&europe, "BUR"), europe.realm().lands.get(&province("BUR"))),
        (Some(power("ENG")), None)
    );
}

#[test]
fn r26_a_title_with_nobody_in_line_lapses_and_its_units_join_the_crown() {
    let (mut europe, walter, _) = gascony();
    let title = Estate::Title(province("GAS"));
    let line = europe.realm().dignity(title).unwrap().line.clone();
    europe.kill(line.into_iter().chain([walter]));
    europe.advance();
    let army = europe.game().board().unit_at(province("GAS")).unwrap().id;
    assert!(europe.realm().dignity(title).is_none());
    assert_eq!(europe.realm().fealty[&army], Estate::Crown(power("ENG")));
}

#[test]
fn r23_r24_a_renunciation_is_for_good_and_bars_only_later_children() {
    let mut europe = Europe::new(json!({"birth_roll": 2}));
    let (crown, king) = (Estate::Crown(power("ENG")), europe.king("ENG"));
    let Couple { bride, .. } = europe.marry("TUR", "ENG", json!([]));
    refused(
        europe.send("ENG", json!({"type": "renounce", "person": king, "claim": crown})),
        "already_held",
        "R24",
    );
    europe.until("court-1906");
    europe.send("ENG", json!({"type": "renounce", "person": bride, "claim": crown})).unwrap();
    europe.until("court-1911");
    let (line, children) =
        (&europe.realm().dignity(crown).unwrap().line, &europe.realm().person(bride).children);
    assert_eq!([bride, children[0], children[1]].map(|one| line.contains(&one)), [false, true, false]);
    assert!(line.is_sorted_by_key(|&one| europe.realm().person(one).sex));
}

#[test]
fn r26_a_crown_with_nobody_in_line_falls_into_disorder_and_the_last_one_ends_the_game() {
    let mut europe = Europe::new(json!({}));
    europe.kill(europe.family("FRA").iter().map(|one| one.id).collect::<Vec<_>>());
    europe.advance();
    assert_eq!((europe.at("PAR"), owner(&europe, "PAR")), ("--- A PAR".to_owned(), Some(Power::NOBODY)));
    assert!(!europe.game().active().contains(europe.seat("FRA")));
    europe.until("court-1906");
    assert_eq!(europe.at("PAR"), "--- A PAR");
    europe.kill(europe.realm().living().map(|one| one.id).collect::<Vec<_>>());
    europe.advance();
    let end = europe.game().end.clone().unwrap();
    assert_eq!((end.ending, end.winners), (Ending::NoCrowns, vec![power("RUS")]));
}
