use camarilla_diplomacy::Position;
use camarilla_diplomacy::case::Case;
use camarilla_diplomacy::typed::Misread;

use crate::{map, position, power};

const BOARD: &str = "Spring 1905\nFrance: A PAR, A MAR, F MAO, F NTH, A LON, A LVP, F ION, F STP/SC, F SKA, A VEN, F NWG, F EDI\nRussia: A LVN, A SWE";

fn read(position: &Position, text: &str) -> Result<Vec<String>, String> {
    let typed = position.on(map()).read(text, &[power("France")]).map_err(|faults| Misread::join(&faults))?;
    Ok(typed.iter().map(|typed| typed.order.to_string()).collect())
}

#[track_caller]
fn all_mean(board: &str, order: &str, spellings: &str) {
    for spelling in spellings.split('|') {
        assert_eq!(read(&position(board), spelling), Ok(vec![order.to_owned()]), "{spelling}");
    }
}

#[test]
fn moves_holds_supports_and_convoys_are_read_in_every_usual_spelling() {
    all_mean(
        BOARD,
        "A PAR - BUR",
        "A PAR - BUR|a par-bur|par->bur|Paris → Burgundy|A Par – Bur|A Par—Bur|A Par => Bur|Army Paris to Burgundy|A Par moves to Bur|\
         A Par M Bur|A Par Bur|F Par - Bur|- A Par - Bur|* par - bur|• Par - Bur|1. A Par - Bur|12) A Par - Bur|**A Par** - Bur|\
         The army at Paris move to Burgundy.|A Par - Bur # bold|A Par -> Bur (*bounce*)|France: A Par - Bur|France A Par - Bur|\
         \u{feff}A\u{a0}Par\t-\tBur\r\n|A(Par)-Bur|```text\nA Par - Bur\n```|French army Paris - Burg|Spring 1905\r\n\r\nFRANCE\r\nA Par - Bur\r\n",
    );
    all_mean(
        BOARD,
        "A PAR H",
        "A Par H|par holds|A Paris Hold|A Par - holds|A Par stands|The army at Paris hold.",
    );
    all_mean(
        BOARD,
        "A MAR S A PAR - BUR",
        "A Mar S A Par - Bur|mar s par-bur|Army Marseilles supports A Paris - Burgundy|Marseille support Paris to Burgundy|\
         The army at Marseilles support move to Burgundy from Paris.|A Mar sup French A Par -> Bur",
    );
    all_mean(
        BOARD,
        "F SKA S A SWE",
        "F Ska S A Swe|ska s swe h|F Ska supports Russian A Sweden to hold|F Ska S A Swe (Russia)|Skag support hold to Sweden",
    );
    all_mean(
        BOARD,
        "F NTH C A LON - BEL",
        "F Nth C A Lon - Bel|North Sea convoys London to Belgium|nos c lon-bel|The fleet at North Sea convoy to Belgium from London.",
    );
    all_mean(
        BOARD,
        "A LON - BEL VIA",
        "A Lon - Bel|Lon - Bel via convoy|A Lon - Bel (by convoy)|A Lon-Nth-Bel|A Lon - Bel via North Sea",
    );
    all_mean(BOARD, "A LON - YOR VIA", "A LON - YOR VIA|The army at London move to Yorkshire via convoy.");
    all_mean(
        BOARD,
        "F MAO - ENG",
        "F Mid-Atlantic Ocean - English Channel|Mid - Ech|F Mid Atlantic - Channel|mat-eng",
    );
}

#[test]
fn coasts_are_read_in_every_usual_spelling() {
    all_mean(
        BOARD,
        "F MAO - SPA/NC",
        "F Mao - Spa/nc|Mao - Spa(nc)|Mao - Spa (NC)|Mao - Spa nc|Mao - Spa-nc|mao-spa_nc|mao-spanc|Mao - Spain (north coast)|\
         Mao - Spain north coast|Mao - Spain, North Coast|Mao to the north coast of Spain|Mao - Spa/N|Mao - Spain (North)|Mao - Spa n.c.",
    );
    all_mean(
        BOARD,
        "F STP/SC - BOT",
        "F St. Petersburg (south coast) - Gulf of Bothnia|StP - GoB|F St Pete/sc - Bothnia|Saint Petersburg sc - Bot",
    );
}

#[test]
fn retreats_and_adjustments_are_read() {
    let retreats = "Fall 1901 retreats\nFrance: A BUR > PAR GAS\nGermany: A BUR";
    all_mean(
        retreats,
        "A BUR R PAR",
        "A Bur R Par|bur-par|Army Burgundy retreats to Paris|Fall 1901\nBur - Par",
    );
    all_mean(retreats, "A BUR D", "A Bur D|disband Bur|A Bur disbands|A Bur retreats OTB");
    let builds = "Winter 1901\nFrance owns: PAR BRE";
    all_mean(builds, "F BRE B", "F Bre B|Build F Bre|build a fleet in Brest|F Bre|F Bre\nWaive");
    all_mean(builds, "A PAR B", "Build Paris|par");
    all_mean("Winter 1901\nFrance: A PAR", "A PAR D", "Remove A Par|destroy army at Paris|A Par");
    assert_eq!(
        read(&position(builds), "Build Bre").unwrap_err(),
        "line 1: “Build Bre” could be Build Army Brest or Build Fleet Brest"
    );
}

#[test]
fn an_ambiguous_name_is_settled_by_what_is_legal() {
    all_mean(BOARD, "A LVP - YOR", "Liv - Yor");
    all_mean(BOARD, "F ION - TYS", "Ion - Tyr");
    all_mean(BOARD, "A VEN - TYR", "Ven - Tyr");
    all_mean("Fall 1902\nFrance: A TYR, F TYS", "A TYR H", "A Tyr H");
    all_mean("Fall 1902\nFrance: A TYR, F TYS", "F TYS H", "F Tyr H");
    all_mean(BOARD, "F NTH - HOL", "Nor - Hol");
    all_mean(BOARD, "F SKA S A SWE - NWY", "Ska S Swe - Nor");
}

#[test]
fn what_cannot_be_settled_is_refused_with_its_line_and_candidates() {
    let fault = |text| read(&position(BOARD), text).unwrap_err();
    assert_eq!(
        fault("A Par H\n\nF Ska - Nor"),
        "line 3: “F Ska - Nor” could be Fleet Skagerrak to North Sea or Fleet Skagerrak to Norway"
    );
    assert_eq!(
        fault("A Par - Liv"),
        "line 1: “A Par - Liv” is not legal whichever is meant: “liv” could be Livonia or Liverpool"
    );
    assert_eq!(
        fault("A Par - Burgandy"),
        "line 1: in “A Par - Burgandy”, “burgandy” is not a province; did you mean Burgundy?"
    );
    assert_eq!(
        fault("A Par dances"),
        "line 1: in “A Par dances”, “dances” is not an order; use -, H, S or C"
    );
    assert_eq!(
        fault("A Par -\nA Mar"),
        "line 1: in “A Par -”, a province is missing; line 2: the unit in “mar” has no order; to stay, write H after it"
    );
    assert_eq!(
        fault("Fall 1905\nA Par H"),
        "line 1: these orders are headed Fall 1905, but it is Spring 1905"
    );
}

#[test]
fn no_text_panics_the_reader() {
    let (board, mut rng) = (position(BOARD), fastrand::Rng::with_seed(1));
    let bits: Vec<&str> = "A|F|par|nor|spa|st|-|/|(|)|:|,|;|#|s|c|h|via|from|to|nc|north|coast|of|France|English|é|→|9|1901|99999|\n|\r| | | | |build|waive|𝔘ü".split('|').collect();
    let mut read_well = 0;
    for _ in 0..3000 * camarilla_harness::soak_factor() {
        let text: String = (0..rng.usize(..12)).map(|_| *rng.choice(&bits).unwrap()).collect();
        read_well += usize::from(read(&board, &text).is_ok());
        _ = (
            Case::from_text(&format!("France:\n{text}")),
            Position::from_text(map(), &format!("Spring 1901\nFrance:{text}")),
        );
    }
    assert!(read_well > 100);
}

fn sheet(text: &str) -> Result<String, String> {
    let case = Case::from_text(text)?;
    Ok(case
        .orders
        .iter()
        .map(|(power, order)| format!("{power} {order}"))
        .chain(case.warnings)
        .collect::<Vec<_>>()
        .join("; "))
}

#[test]
fn a_sheet_puts_a_unit_wherever_there_is_an_order() {
    let text = "Spring 1901\n\nEngland:\nF London - North Sea\na lvp->yor\nFrance\nA Par to Bur\n\
                Army Marseilles supports A Paris - Burgundy\nRussia: F St. Petersburg (south coast) - Gulf of Bothnia";
    let orders =
        "ENG F LON - NTH; ENG A LVP - YOR; FRA A PAR - BUR; FRA A MAR S A PAR - BUR; RUS F STP/SC - BOT";
    assert_eq!(sheet(text).unwrap(), orders);
    assert_eq!(
        sheet("## Fall 1902\n**England**\nLiv - Edi, F Nor C Lon - Bel\nLon - Bel\nA Yor S A Liv - Edi")
            .unwrap(),
        "ENG A LVP - EDI; ENG F NTH C A LON - BEL; ENG A LON - BEL VIA; ENG A YOR S A LVP - EDI"
    );
    assert_eq!(
        sheet("Fall 1902\nAustria-Hungary:\nF Spa - Lyo\nVie - Tyr").unwrap(),
        "AUS F SPA/SC - LYO; AUS A VIE - TYR"
    );
}

#[test]
fn a_sheet_never_guesses_silently() {
    assert_eq!(
        sheet("Fall 1902\nEngland:\nLon - Wal").unwrap_err(),
        "line 3: “Lon - Wal” could be an order for Army London or Fleet London"
    );
    assert_eq!(
        sheet("Spring 1901\nEngland:\nLon - Wal").unwrap(),
        "ENG F LON - WAL; line 3: “Lon - Wal” is taken to be for Fleet London, which starts there"
    );
    assert_eq!(
        sheet("A Par - Bur").unwrap_err(),
        "line 1: no power is named above this order; add a line such as “France:”"
    );
    assert_eq!(
        sheet("France:\nA Par - Bur\nA Par H").unwrap_err(),
        "line 3: the unit in Paris already has an order"
    );
    assert_eq!(sheet("France:\nF Par - Bur").unwrap_err(), "line 2: no fleet can stand in Paris");
    assert_eq!(sheet("Spring 1901\nFrance:").unwrap_err(), "line 1: there are no orders");
}

#[test]
fn what_the_big_sites_print_is_read() {
    all_mean(
        BOARD,
        "A PAR - BUR",
        "The army at Paris move to Burgundy via land.|Paris MOVE Burgundy -> resolved|A Par - Bur (fail)|A Par - Bur SUCCEEDS|#1 A Par - Bur|\
         France (Bob) A Par - Bur|France's orders - Par - Bur|Movement results for Spring of 1905. (game.001)\nFrance: Army Paris -> Burgundy.",
    );
    all_mean(BOARD, "F SKA S A SWE", "F Ska (S) A Swe|F Ska S A Swe (hold)");
    all_mean(
        "Winter 1901\nFrance owns: PAR BRE",
        "A PAR B",
        "Build A Par, waive 1|A Par B\nDo not use build order.",
    );
    all_mean("Winter 1901\nFrance: A SPA", "A SPA D", "Destroy the unit at Spain.");
    assert_eq!(read(&position(BOARD), "Par - Bur, Mar - Spa").unwrap().len(), 2);
    assert_eq!(
        sheet("France:\nA Par H\nEngland Lon - Nth\nEng - Bel").unwrap(),
        "FRA A PAR H; ENG F LON - NTH; ENG F ENG - BEL"
    );
}

#[test]
fn nothing_that_changes_an_order_is_dropped() {
    all_mean("Fall 1901\nFrance: F AEG, F SMY", "F AEG S F SMY - EAS", "F Aeg S F Smy - East");
    all_mean("Fall 1901\nFrance: F LON, F YOR", "F LON S F YOR - NTH", "F Lon S F Yor - North");
    for text in ["A Par <- Bur", "~~A Par - Bur~~", "A Par - Bur waive"] {
        assert!(read(&position(BOARD), text).is_err(), "{text}");
    }
}

#[test]
fn an_illegal_build_under_no_heading_is_judged_as_its_provinces_owners() {
    let winter = position("Winter 1901\nFrance owns: PAR BRE MAR");
    let (board, powers) = (winter.on(map()), Vec::from_iter(map().powers()));
    let ignored = board.resolve(&[board.read_order("Build F Par", &powers).unwrap()]).ignored;
    assert_eq!(ignored[0].words(map()), "ignored: no fleet can stand in Paris");
}
