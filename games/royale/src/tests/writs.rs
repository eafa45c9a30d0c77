use camarilla_engine::{Caller, Game, Viewer};
use serde_json::{Value, json};

use super::{Europe, power, province, refused};
use crate::realm::{Couple, Sex};

fn zone(provinces: &[&str]) -> Value {
    json!({"kind": "zone", "provinces": provinces})
}

fn required(who: &str, order: &str, season: &str) -> Value {
    json!({"kind": "required_order", "binds": who, "order": order, "season": season})
}

fn carried_out(europe: &Europe, code: &str) -> String {
    let lines = &europe.game().annals.last().unwrap().report.lines;
    lines.iter().find(|line| line.order.province() == province(code)).unwrap().order.to_string()
}

#[test]
fn r13_a_zone_bars_moves_supports_convoys_retreats_and_builds() {
    let mut europe = Europe::new(json!({}));
    europe.marry("FRA", "ENG", json!([zone(&["BEL", "BRE"])]));
    europe.carry("PAR PIC, MAR BUR, LON NTH, LVP YOR, BER RUH, BRE POR");
    europe.advance();
    let term = "“Neither side may enter or build in Belgium or Brest, nor support or convoy a move there.”";
    for (who, order) in [("FRA", "Pic - Bel"), ("FRA", "Bur S Ruh - Bel"), ("ENG", "Nth C Yor - Bel")] {
        refused(europe.order(who, order), "breaks_writ", term);
    }
    europe.play(&[("GER", "Ruh - Bur\nMun S Ruh - Bur")]);
    refused(europe.order("FRA", "Bur - Bel"), "breaks_writ", term);
    europe.until("winter-1906");
    refused(europe.order("FRA", "F Bre B"), "breaks_writ", term);
    europe.order("FRA", "A Par B").unwrap();
}

#[test]
fn r13_non_aggression_spares_units_and_centres_but_for_its_exceptions() {
    let mut europe = Europe::new(json!({}));
    europe.marry("FRA", "GER", json!([{"kind": "non_aggression", "binds": "FRA", "provinces": ["HOL"]}]));
    europe.carry("MUN BEL, BER HOL, PAR BUR, MAR RUH, VEN TYR");
    europe.advance();
    for order in ["Bur - Bel", "Bur - Mun", "Bur S Tyr - Mun"] {
        refused(
            europe.order("FRA", order),
            "breaks_writ",
            "France may not move against Germany's units or centres",
        );
    }
    for (who, order) in
        [("FRA", "Ruh - Hol"), ("FRA", "Bur S Hol - Bel"), ("FRA", "Bur S Bel"), ("GER", "Bel - Bur")]
    {
        europe.order(who, order).unwrap();
    }
}

#[test]
fn r13_a_required_order_is_filled_in_when_it_is_legal_and_in_its_cycles() {
    let mut europe = Europe::new(json!({}));
    let mut later = required("FRA", "Mar - Pie", "spring");
    later["from"] = json!(2);
    europe.marry(
        "FRA",
        "GER",
        json!([required("FRA", "Par - Bur", "spring"), required("FRA", "Bre S Lon - Pic", "spring"), later]),
    );
    europe.advance();
    refused(
        europe.order("FRA", "Par H"),
        "breaks_writ",
        "Each Spring, if it legally can, France's unit in Paris moves to Burgundy.",
    );
    europe.play(&[("FRA", "Bre - Mao")]);
    assert_eq!(
        [europe.at("BUR"), europe.at("MAO"), europe.at("MAR")],
        ["FRA A BUR", "FRA F MAO", "FRA A MAR"]
    );
    europe.until("fall-1906");
    assert_eq!(europe.at("PIE"), "FRA A PIE");
}

#[test]
fn r13_a_proxy_meets_the_owners_other_writs_only_at_resolution() {
    let mut europe = Europe::new(json!({}));
    europe.marry("GER", "FRA", json!([zone(&["BUR"]), required("FRA", "Par - Gas", "fall")]));
    europe.marry("FRA", "ENG", json!([{"kind": "proxy", "unit": "PAR"}, zone(&["BRE"])]));
    europe.advance();
    refused(
        europe.order("FRA", "Par - Pic"),
        "breaks_writ",
        "England orders the moves of France's army now in Paris.",
    );
    refused(europe.order("ENG", "Par - Bre"), "breaks_writ", "Brest");
    refused(europe.order("ENG", "Mar - Spa"), "illegal_order", "French");
    europe.order("ENG", "Par - Bur").unwrap();
    assert!(europe.view("FRA").orders.iter().all(|slip| slip.order.is_none()));
    europe.advance();
    assert_eq!(carried_out(&europe, "PAR"), "A PAR H");
    europe.play(&[("ENG", "Par - Pic")]);
    assert_eq!(europe.at("GAS"), "FRA A GAS");
    europe.until("spring-1906");
    europe.play(&[("ENG", "Gas - Spa")]);
    assert_eq!(europe.at("SPA"), "FRA A SPA");
    assert!(!europe.told("ENG").contains("Burgundy"));
}

#[test]
fn r13_the_betrothed_marry_nobody_else_and_wed_under_their_secret_writ() {
    let mut europe = Europe::new(json!({"eldest_age": 20}));
    let adult = |europe: &Europe, who| europe.family(who)[2].sex;
    let names = ["AUS", "ENG", "FRA", "GER", "ITA", "RUS", "TUR"];
    let [his, hers] =
        [Sex::Male, Sex::Female].map(|sex| names.into_iter().find(|who| adult(&europe, who) == sex).unwrap());
    let young = europe.couple(hers, his);
    let inner = json!({"kind": "zone", "provinces": ["ALB"], "under": young.bride});
    europe.marry(
        his,
        hers,
        json!([{"kind": "betrothal", "groom": young.groom, "bride": young.bride}, inner]),
    );
    let public = europe.game().view(Viewer::Spectator);
    assert_eq!(public.betrothals, [young]);
    assert!(
        !json!(public.writs).to_string().contains("ALB")
            && json!(europe.view(his).writs).to_string().contains("Albania")
    );
    let rival = Couple {
        bride: europe.family(names.into_iter().rfind(|who| ![his, hers].contains(who)).unwrap())[1].id,
        ..young
    };
    assert!(europe.offer(rival, json!([])).is_err() && !europe.is_wed(young));
    europe.until("court-1906");
    assert!(europe.is_wed(young));
    assert_eq!(europe.view(his).writs[1].terms.len(), 1);
}

#[test]
fn r9_r13_custody_goes_by_birth_order_before_all() {
    let mut europe = Europe::new(json!({"birth_roll": 2}));
    let terms = json!([{"kind": "custody", "binds": "ENG"}, {"kind": "custody", "binds": "FRA", "children": "second"}]);
    let couple = europe.marry("FRA", "ENG", terms);
    europe.until("court-1916");
    let sides: Vec<_> = europe
        .realm()
        .person(couple.groom)
        .children
        .iter()
        .map(|&child| europe.realm().person(child).dynasty)
        .collect();
    assert_eq!(sides, ["ENG", "FRA", "ENG"].map(power));
}

#[test]
fn r13_an_impossible_term_is_refused_by_its_number() {
    let mut europe = Europe::new(json!({}));
    let couple = europe.couple("FRA", "ENG");
    for (term, why) in [
        (zone(&[]), "at least one province"),
        (required("FRA", "Par - Mos", "fall"), "no unit could ever"),
        (required("FRA", "F Mao - Spa", "fall"), "no unit could ever"),
        (required("FRA", "F Gas - Spa/sc", "fall"), "no unit could ever"),
        (required("FRA", "Pic - Bel", "fall"), "contradicts an earlier term"),
        (required("GER", "Mun - Bur", "fall"), "only the two dynasties"),
        (json!({"kind": "proxy", "unit": "MUN"}), "a unit of one of the two"),
        (json!({"kind": "custody"}), "the side that gets"),
        (json!({"kind": "renunciation", "binds": "ENG", "claim": "crown-FRA"}), "no such claim"),
        (json!({"kind": "betrothal", "groom": couple.groom, "bride": couple.bride}), "promised already"),
        (json!({"kind": "prisoners", "from": 3, "until": 2}), "before its first"),
    ] {
        let refusal = europe.offer(couple, json!([zone(&["BEL"]), term])).unwrap_err();
        assert!(
            refusal.detail.starts_with("Term 2 will not do") && refusal.detail.contains(why),
            "{refusal}"
        );
    }
    europe.offer(couple, json!([])).unwrap();
}

#[test]
fn r13_the_game_master_rules_on_free_text_by_setting_an_order() {
    let mut europe = Europe::new(json!({}));
    europe.marry("FRA", "ENG", json!([{"kind": "free_text", "text": "France stays home"}, zone(&["PIC"])]));
    assert!(
        europe.view("ENG").writs[0].terms[0]
            .words
            .spell(&europe.0)
            .contains("only a human game master can enforce. “France stays home”")
    );
    europe.advance();
    europe.order("FRA", "Par - Bur").unwrap();
    let rule = |order| json!({"type": "overrule", "order": order, "reason": "Home means home"});
    refused(europe.send("ENG", rule("Par H")), "not_allowed", "");
    refused(europe.0.send(Caller::GameMaster, rule("Par - Pic")), "breaks_writ", "Picardy");
    europe.0.send(Caller::GameMaster, rule("Paris holds")).unwrap();
    refused(europe.order("FRA", "Par - Bur"), "overruled", "");
    assert!(
        europe.told("FRA").contains("Army Paris holds. Home means home")
            && !europe.told("GER").contains("Home means")
    );
    europe.advance();
    assert_eq!(europe.at("PAR"), "FRA A PAR");
}

#[test]
fn r14_outsiders_see_only_public_terms_until_the_end() {
    let mut europe = Europe::new(json!({"last_cycle": 1}));
    europe.marry("FRA", "ENG", json!([zone(&["BEL"]), {"kind": "prisoners", "secrecy": "public"}, {"kind": "custody", "binds": "ENG"}]));
    assert_eq!([europe.view("GER").writs[0].terms.len(), europe.view("ENG").writs[0].terms.len()], [2, 3]);
    assert!(
        !europe.told("GER").contains("Belgium")
            && europe.told("GER").contains("England controls all the children.")
    );
    europe.until("over");
    assert_eq!(europe.view("GER").writs[0].terms.len(), 3);
}

#[test]
fn r15_story_two_writs_conflict_over_belgium_and_the_later_term_revives_on_a_death() {
    let mut europe = Europe::new(json!({}));
    europe.carry("LON NTH");
    let first = europe.marry("ENG", "GER", json!([zone(&["BEL"])]));
    let second = europe.couple("FRA", "ENG");
    europe.offer(second, json!([required("ENG", "Nth - Bel", "spring"), zone(&["ENG"])])).unwrap();
    assert!(!europe.told("FRA").contains("invalid"));
    europe.reply(second, "accept").unwrap();
    let yields = |europe: &Europe| {
        europe.view("FRA").writs.last().unwrap().terms.iter().map(|term| term.yields).collect::<Vec<_>>()
    };
    assert_eq!(yields(&europe), [true, false]);
    assert!(
        europe.told("FRA").contains("is invalid for now: “Each Spring")
            && !europe.told("FRA").contains("Neither side may enter or build in Belgium")
    );
    assert!(!europe.told("GER").contains("invalid"));

    europe.advance();
    refused(europe.order("ENG", "Nth - Bel"), "breaks_writ", "Belgium");
    europe.until("fall-1901");
    assert_eq!(europe.at("NTH"), "ENG F NTH");
    europe.kill([first.bride]);
    europe.until("spring-1906");
    assert_eq!(yields(&europe), [false, false]);
    europe.advance();
    assert_eq!(europe.at("BEL"), "ENG F BEL");
}

#[test]
fn r15_a_later_zone_yields_only_for_the_order_and_season_in_conflict() {
    let mut europe = Europe::new(json!({}));
    europe.marry("FRA", "ENG", json!([required("FRA", "Par - Bur", "spring")]));
    europe.marry("GER", "FRA", json!([zone(&["BUR"])]));
    assert!(europe.view("GER").writs[1].terms[0].yields);
    europe.advance();
    refused(europe.order("FRA", "Mar S Par - Bur"), "breaks_writ", "Burgundy");
    refused(europe.order("GER", "Mun - Bur"), "breaks_writ", "Burgundy");
    europe.advance();
    assert_eq!(europe.at("BUR"), "FRA A BUR");
    assert!(!europe.view("GER").writs[1].terms[0].yields);
}

#[test]
fn r14_r15_an_order_that_a_side_cannot_give_probes_none_of_its_writs() {
    let mut europe = Europe::new(json!({}));
    europe.marry("GER", "ENG", json!([zone(&["BUR", "BEL"])]));
    let both = |order| json!({"kind": "required_order", "order": order, "season": "spring"});
    europe.marry("FRA", "GER", json!([both("Par - Bur"), both("Hol - Bel")]));
    assert!(
        europe.view("FRA").writs[1].terms.iter().all(|term| !term.yields)
            && !europe.told("FRA").contains("invalid")
    );
}
