use super::*;

/// Gives a dynasty this many more members, like its eldest child of this sex.
fn swell(europe: &mut Europe, who: &str, sex: Sex, count: usize) {
    let model = europe.realm().person(europe.eldest(who, sex)).clone();
    europe.meddle(|game| {
        let people = &mut Arc::make_mut(game.realm.as_mut().unwrap()).people;
        for _ in 0..count {
            people.push(Person { id: PersonId(people.len() as u32), ..model.clone() });
        }
    });
}

#[test]
fn r8_a_dynasty_of_fifty_has_no_births() {
    let mut europe = Europe::new(json!({"birth_roll": 2}));
    swell(&mut europe, "FRA", Sex::Female, 44);
    swell(&mut europe, "GER", Sex::Female, 43);
    europe.until("court-1906");
    assert_eq!(["FRA", "GER", "ENG"].map(|who| europe.family(who).len()), [50, 50, 7]);
}

#[test]
fn two_dynasties_discuss_only_so_many_couples() {
    let mut europe = Europe::new(json!({}));
    let (couple, first) = (europe.couple("FRA", "GER"), europe.realm().people.len() as u32);
    swell(&mut europe, "GER", Sex::Female, 31);
    let mut draft = |bride| {
        europe.about(Couple { bride: PersonId(first + bride), ..couple }, Sex::Male, "draft", json!([]))
    };
    (0..30).for_each(|bride| draft(bride).unwrap());
    refused(draft(30), "too_many_suits", "at most 30");
    draft(0).unwrap();
    europe.marry("ENG", "GER", json!([]));
}
