use camarilla_diplomacy::Strength;
use serde_json::json;

use super::{Europe, power, province, refused};
use crate::realm::{Estate, PersonId, Sex};

fn appoint(
    europe: &mut Europe,
    who: &str,
    man: PersonId,
    unit: &str,
) -> Result<(), camarilla_engine::Refusal> {
    europe.send(who, json!({"type": "appoint", "man": man, "unit": unit}))
}

fn post(europe: &Europe, man: PersonId) -> Option<String> {
    Some(europe.game().position.unit(europe.realm().person(man).leads?)?.province().to_string())
}

#[test]
fn r16_men_must_serve_eldest_first_and_are_never_reassigned() {
    let mut europe = Europe::new(json!({"children": 8, "child_gap": 0, "eldest_age": 20}));
    let (king, son) = (europe.king("GER"), europe.eldest("GER", Sex::Male));
    appoint(&mut europe, "GER", king, "MUN").unwrap();
    refused(appoint(&mut europe, "GER", king, "KIE"), "already_leads", "R16");
    refused(appoint(&mut europe, "GER", son, "MUN"), "no_such_unit", "");
    let daughter = europe.eldest("GER", Sex::Female);
    refused(appoint(&mut europe, "GER", daughter, "KIE"), "unfit_to_lead", "20 to 55");
    europe.advance();
    let sons: Vec<_> = europe.family("FRA")[2..]
        .iter()
        .filter(|one| one.is_man())
        .map(|one| post(&europe, one.id))
        .collect();
    let expected =
        ["BRE", "MAR", "PAR"].into_iter().map(|code| Some(code.to_owned())).chain(std::iter::repeat(None));
    assert!(sons.len() > 1 && sons.iter().cloned().eq(expected.take(sons.len())), "{sons:?}");
    assert_eq!(post(&europe, europe.king("FRA")), None);
}

#[test]
fn r17_story_an_elite_unit_turns_ordinary_when_its_generals_wife_dies() {
    let mut europe = Europe::new(json!({}));
    europe.gift(europe.couple("FRA", "ENG").bride, 1);
    let couple = europe.marry("FRA", "ENG", json!([]));
    appoint(&mut europe, "FRA", couple.groom, "PAR").unwrap();
    europe.carry("MUN BUR, BER MUN");
    europe.advance();
    europe.play(&[("FRA", "Par - Bur")]);
    assert_eq!(europe.game().board().unit_at(province("BUR")).unwrap().strength, Strength::Elite);
    europe.until("fall-1901");
    europe.kill([couple.bride]);
    europe.play(&[("FRA", "Bur - Mun")]);
    assert_eq!([europe.at("BUR"), europe.at("MUN")], ["FRA A BUR", "GER A MUN"]);
}

/// Germany's king leads an army that France has just dislodged from Burgundy.
fn beaten(capture_roll: u32, terms: serde_json::Value) -> (Europe, PersonId) {
    let mut europe = Europe::new(json!({"capture_roll": capture_roll}));
    let king = europe.king("GER");
    europe.marry("FRA", "GER", terms);
    appoint(&mut europe, "GER", king, "MUN").unwrap();
    europe.carry("MUN BUR");
    europe.advance();
    europe.play(&[("FRA", "Par - Bur\nMar S Par - Bur")]);
    (europe, king)
}

#[test]
fn r20_a_dislodged_leader_is_captured_on_the_die_or_if_he_does_not_retreat() {
    for (roll, retreat, captured) in
        [(6, "Bur - Mun", true), (0, "Bur - Mun", false), (0, "Bur D", true), (0, "", true)]
    {
        let (mut europe, king) = beaten(roll, json!([]));
        europe.play(&[("GER", retreat)]);
        assert_eq!(europe.realm().person(king).captor, captured.then(|| power("FRA")), "{roll} {retreat}");
        assert_eq!(post(&europe, king), (!captured).then(|| "MUN".to_owned()));
        assert_eq!(europe.realm().controller(Estate::Crown(power("GER"))), power("GER"));
    }
}

#[test]
fn r20_sentences_are_secret_until_court_closes_and_succession_follows_at_once() {
    for fate in ["keep", "release", "execute"] {
        let (mut europe, king) = beaten(6, json!([]));
        europe.until("court-1906");
        let sentence = json!({"type": "sentence", "man": king, "fate": fate});
        refused(europe.send("ENG", sentence.clone()), "not_your_prisoner", "");
        let before = json!(europe.view("GER"));
        europe.send("FRA", sentence).unwrap();
        assert_eq!(json!(europe.view("GER")), before);
        europe.advance();
        let (man, holder) = (
            europe.realm().person(king),
            europe.realm().dignity(Estate::Crown(power("GER"))).unwrap().holder,
        );
        assert_eq!(
            (man.is_free(), man.is_alive(), holder == Some(king)),
            (fate == "release", fate != "execute", fate != "execute")
        );
    }
}

#[test]
fn r13_r20_a_writ_or_the_captors_ruin_frees_a_prisoner() {
    let (mut europe, king) = beaten(6, json!([{"kind": "prisoners"}]));
    europe.until("court-1906");
    refused(
        europe.send("FRA", json!({"type": "sentence", "man": king, "fate": "execute"})),
        "breaks_writ",
        "executes none",
    );
    europe.advance();
    assert!(europe.realm().person(king).is_free());

    let (mut europe, king) = beaten(6, json!([]));
    europe.until("fall-1901");
    europe.carry("BRE MAO, MAR GAS, LON BRE, LVP PAR, VEN MAR");
    europe.advance();
    assert!(europe.realm().person(king).is_free());
}

#[test]
fn a_dynasty_is_told_that_its_king_is_captured_and_executed_and_who_has_the_crown() {
    let (mut europe, king) = beaten(6, json!([]));
    europe.until("court-1906");
    europe.send("FRA", json!({"type": "sentence", "man": king, "fate": "execute"})).unwrap();
    assert!(!europe.news("GER").contains("executed"));
    europe.advance();
    for words in
        ["King of Germany: ", "is captured by France", "is executed by France", "the crown of Germany"]
    {
        assert!(europe.news("GER").contains(words), "{words}: {}", europe.news("GER"));
    }
    assert_eq!(europe.news("TUR"), "");
}
