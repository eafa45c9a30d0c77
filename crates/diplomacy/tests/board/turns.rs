use camarilla_diplomacy::{Illegal, Position, Report};

use crate::{map, position, power};

fn play(position: &mut Position, text: &str) -> Report {
    let board = position.on(map());
    let typed = board.read(text, &map().powers().collect::<Vec<_>>()).unwrap();
    let report = board.resolve(&typed.iter().map(|typed| (typed.power, typed.order)).collect::<Vec<_>>());
    position.advance(map(), &report);
    report
}

#[test]
fn r1_centres_change_hands_only_after_the_fall_retreats() {
    let mut now = position(
        "Spring 1901\nFrance: A BUR, A PIC\nFrance owns: PAR BRE\nGermany: A BEL\nGermany owns: MUN",
    );
    let army = now.units[2].id;
    play(&mut now, "");
    assert_eq!((now.turn.to_string(), now.owner("BEL".parse().unwrap())), ("Fall 1901".to_owned(), None));
    play(&mut now, "Bur - Bel; Pic S Bur - Bel");
    assert_eq!(
        (now.turn.to_string(), now.owner("BEL".parse().unwrap())),
        ("Fall 1901 retreats".to_owned(), None)
    );
    play(&mut now, "Bel - Hol");
    play(&mut now, "build F Bre; Mun B");
    assert_eq!(
        now.to_text(map()),
        "Spring 1902\nFrance: A BEL, A PIC, F BRE\nFrance owns: BEL BRE PAR PIC\nGermany: A HOL, A MUN\nGermany owns: HOL MUN"
    );
    assert_eq!(now.unit(army).unwrap().piece.to_string(), "A HOL");
}

#[test]
fn a_unit_with_nowhere_to_go_holds_up_nothing() {
    let mut now = position("Spring 1901\nFrance: A SPA+\nItaly: A POR");
    play(&mut now, "Spa - Por");
    assert_eq!(now.to_text(map()), "Fall 1901\nFrance: A POR+");
}

#[test]
fn r22_build_sites_are_an_input() {
    let mut now = position("Winter 1901\nEngland owns: LON GAS");
    assert_eq!(play(&mut now.clone(), "England: F Gas B").ignored[0].why, Illegal::NotASite);
    now.sites.insert("GAS".parse().unwrap());
    assert_eq!(now.on(map()).orderable(power("England")).len(), 2);
    let report = play(&mut now, "England: F Gas B; A Lon B");
    assert_eq!(
        (now.units[0].piece.to_string(), report.ignored[0].why),
        ("F GAS".to_owned(), Illegal::NoBuilds)
    );
}

#[test]
fn two_different_orders_for_one_unit_cancel_out() {
    let mut now = Position::opening(map());
    let report = play(&mut now, "Par - Bur; Par - Pic; Mar - Spa; Mar - Spa; Mar - Mos");
    let moved: Vec<_> =
        report.lines.iter().filter_map(|line| line.arrival()).map(|to| to.to_string()).collect();
    assert_eq!((moved, report.ignored.len()), (vec!["SPA".to_owned()], 3));
}

#[test]
fn a_position_reads_back_from_its_text_and_a_bad_one_names_its_line() {
    let text = "Fall 1903 retreats\nFrance: A BUR+, F SPA/NC-, A BEL > HOL PIC\nFrance owns: PAR\nGermany: A BEL\nCivil disorder: F ION";
    assert_eq!(position(text).to_text(map()), text);
    let fault = |text| Position::from_text(map(), text).unwrap_err().to_string();
    assert_eq!(fault("Spring 1901\nFrance: F PAR"), "line 2: no fleet can stand in Paris");
    assert_eq!(fault("Spring 1901\n\nFrance: A PAR, a par"), "line 3: there are two units in Paris");
    assert_eq!(fault("France: A PAR"), "line 1: a position starts with its turn, such as Spring 1901");
}

#[test]
fn no_list_of_retreats_puts_two_units_in_a_province() {
    let mut now = position("Spring 1901 retreats\nFrance: A PAR > BUR\nGermany: A BUR, A PAR");
    assert_eq!((play(&mut now, "France: Par - Bur").ignored.len(), now.units.len()), (1, 2));
}
