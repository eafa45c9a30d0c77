use camarilla_engine::{Game, Seat, Viewer};
use camarilla_harness::Bench;
use serde_json::json;

use super::{Europe, power};
use crate::Royale;
use crate::realm::{Estate, Happening, Sex};

#[test]
fn r4_a_cycle_runs_court_spring_fall_and_at_ten_years_has_a_second_court() {
    for (years, phases) in [
        (5, "court-1901 spring-1901 fall-1901 court-1906 spring-1906"),
        (10, "court-1901 spring-1901 court-1906 fall-1906 court-1911"),
    ] {
        let mut europe = Europe::new(json!({"years_per_cycle": years}));
        let seen: Vec<String> = (0..5).map(|_| (europe.phase(), europe.advance()).0).collect();
        assert_eq!((seen.join(" "), europe.game().cycle), (phases.to_owned(), 2));
        assert_eq!(europe.realm().age(europe.family("FRA")[0]), 45 + years);
    }
}

#[test]
fn r5_r6_each_family_starts_alike_and_everyone_has_the_lists() {
    let europe = Europe::new(json!({}));
    for who in ["AUS", "ENG", "FRA", "GER", "ITA", "RUS", "TUR"] {
        let family = europe.family(who);
        assert_eq!(
            family.iter().map(|one| europe.realm().age(one)).collect::<Vec<_>>(),
            [45, 40, 25, 20, 15, 10]
        );
        assert!(
            family[0].is_man() && family[0].spouse == Some(family[1].id) && family[2].sex != family[3].sex
        );
        assert_eq!(family.iter().map(|one| &one.name).collect::<std::collections::BTreeSet<_>>().len(), 6);
    }
    let lists = europe.game().view(Viewer::Spectator).lists;
    assert_eq!(
        [lists.grooms.len(), lists.brides.len(), lists.must_lead.len(), lists.can_be_titled.len()],
        [7, 7, 7, 0]
    );
}

#[test]
fn r6_mirrored_families_have_the_same_traits() {
    for (families, kinds) in [("mirrored", 1), ("random", 7)] {
        let bench = Bench::<Royale>::open(3, &json!({"families": families}), false).started(7);
        let traits: Vec<_> = bench
            .game()
            .realm
            .as_ref()
            .unwrap()
            .people
            .iter()
            .map(|one| (one.sex, one.talent, one.constitution))
            .collect();
        assert_eq!(traits.chunks(6).collect::<std::collections::BTreeSet<_>>().len(), kinds);
    }
}

#[test]
fn r6_families_can_be_seen_before_powers_are_picked() {
    let mut europe = Europe::new(json!({"powers": "picked"}));
    let [first, second] = [1, 2].map(|number| Seat::new(number).unwrap());
    assert_eq!(europe.game().view(Viewer::Seat(first)).realm.unwrap().people.len(), 42);
    for seat in [first, second] {
        europe.0.play(seat, json!({"type": "prefer", "first": "TUR", "second": "ITA"})).unwrap();
    }
    europe.advance();
    assert_eq!(europe.game().seats_of([power("TUR"), power("ITA")]), [first, second].into_iter().collect());
    assert_eq!((europe.phase(), europe.game().active().len()), ("court-1901".to_owned(), 7));
}

#[test]
fn r7_r8_the_dice_tables_are_the_rulings() {
    let customs = Bench::<Royale>::open(1, &json!({}), false).started(2).game().options.customs;
    assert_eq!(
        (2..=12).map(|roll| customs.trait_for(roll)).collect::<Vec<_>>(),
        [-2, -2, -1, -1, 0, 0, 0, 1, 1, 2, 2]
    );
    assert_eq!(
        [15, 20, 35, 40, 45, 50, 55, 80].map(|age| customs.survival(age)),
        [None, Some(3), Some(3), Some(4), Some(4), Some(5), Some(6), Some(11)]
    );
}

#[test]
fn r8_r9_free_couples_have_children_until_the_wife_is_past_forty() {
    let mut europe = Europe::new(json!({"birth_roll": 2}));
    let (couple, parted) = (europe.marry("FRA", "ENG", json!([])), europe.marry("ITA", "AUS", json!([])));
    europe.meddle(|game| {
        game.apply(&crate::Event::Happened(Happening::Captured { man: parted.groom, by: power("TUR") }))
    });
    europe.until("court-1911");
    let realm = europe.realm();
    let children = |parent| {
        realm
            .person(parent)
            .children
            .iter()
            .map(|&child| (realm.age(realm.person(child)), realm.person(child).dynasty))
            .collect::<Vec<_>>()
    };
    assert_eq!(children(couple.bride), [(5, power("FRA")), (0, power("FRA"))]);
    assert_eq!((children(parted.bride).len(), children(europe.king("GER")).len()), (0, 5));
    assert_eq!(realm.person(couple.bride).dynasty, power("ENG"));
    assert!(europe.told("TUR").contains("The chronicle of 1906\nA "));
}

#[test]
fn r8_the_old_die_and_the_young_do_not() {
    let mut europe = Europe::new(json!({"survival_roll": 12, "prime_until": 0, "mortal_age": 31}));
    europe.until("court-1906");
    assert!(europe.realm().people.iter().all(|one| one.is_alive() == one.parents.is_some()));
    assert_eq!(
        europe.realm().dignity(Estate::Crown(power("FRA"))).unwrap().holder,
        Some(europe.eldest("FRA", Sex::Male))
    );
}
