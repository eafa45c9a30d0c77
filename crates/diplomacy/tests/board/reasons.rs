use crate::ruled;

/// Each result that is named, by the code of its unit's province.
#[track_caller]
fn expect(orders: &str, leaders: &str, results: &[(&str, &str)]) {
    let verdict = ruled(orders, leaders);
    for (code, words) in results {
        let (report, here) = (&verdict.report, code.parse().unwrap());
        let ignored =
            report.ignored.iter().find(|one| one.order.province() == here).map(|one| one.words(crate::map()));
        let line = report.lines.iter().find(|line| line.order.province() == here).unwrap();
        assert_eq!(ignored.unwrap_or(line.words(crate::map())), *words, "{code}");
    }
}

#[test]
fn a_bounce_names_the_strengths_and_the_province() {
    expect(
        "France: A Par - Bur; A Mar S A Par - Bur\nGermany: A Mun - Bur; A Ruh S A Mun - Bur",
        "",
        &[("PAR", "bounced: 2 against 2 from Munich"), ("MAR", "support given")],
    );
    expect(
        "France: A Par - Bur\nGermany: A Bur H",
        "",
        &[("PAR", "bounced: 1 against 1 in Burgundy"), ("BUR", "held")],
    );
    expect(
        "France: A Par - Bur\nGermany: A Bur - Par",
        "",
        &[("PAR", "bounced: 1 against 1 from Burgundy, head to head")],
    );
    expect(
        "France: A Par - Bur; A Bur H",
        "PAR+",
        &[("PAR", "bounced: a unit cannot dislodge one of its own power")],
    );
}

#[test]
fn a_support_says_why_it_failed() {
    expect(
        "France: A Par - Bur; A Mar S A Par - Bur; A Gas S A Par\nItaly: A Pie - Mar\nGermany: A Bur H; A Mun S A Par - Bur",
        "",
        &[
            ("MAR", "support cut from Piedmont"),
            ("GAS", "void: that unit did something else"),
            ("MUN", "support does not count toward dislodging its own power's unit"),
        ],
    );
}

#[test]
fn a_convoy_says_where_it_broke() {
    expect(
        "England: A Lon - Bel; F Nth C A Lon - Bel\nGermany: F Hel - Nth; F Ska S F Hel - Nth",
        "",
        &[("LON", "convoy broken in North Sea"), ("NTH", "dislodged: 1 against 2 from Heligoland Bight")],
    );
    expect(
        "England: A Lon - Bel; F Nth H",
        "",
        &[("LON", "failed: no chain of fleets was ordered to convoy it")],
    );
    expect(
        "England: F Lon S F Wal - Eng; F Wal - Eng\nFrance: A Bre - Lon; F Eng C A Bre - Lon",
        "",
        &[("BRE", "failed: its success would have been a paradox"), ("WAL", "moved")],
    );
}

#[test]
fn an_illegal_order_says_what_is_wrong() {
    expect(
        "France: A Par - Mun; F Mao - Spa; F Bre C A Par - Lon; A Mar S A Pic - Bur; A Gas - Lon; F Tun S F Mao - Naf",
        "",
        &[
            ("PAR", "ignored: the unit in Paris cannot reach Munich"),
            ("MAO", "ignored: say which coast of Spain: north or south"),
            ("BRE", "ignored: only a fleet at sea can convoy"),
            ("MAR", "ignored: there is no unit in Picardy"),
            ("GAS", "ignored: no chain of fleets is placed for that convoy"),
        ],
    );
}

#[test]
fn r19_weak_units_that_would_each_undo_the_other_both_fail() {
    let orders = "France: A Par - Bur; A Pic S A Par - Bur; A Gas S A Par - Bur\n\
                  Germany: A Mar - Gas; A Bur S A Mar - Gas; A Spa S A Mar - Gas";
    let paradox = "failed: its success would have been a paradox";
    expect(orders, "PAR- MAR-", &[("PAR", paradox), ("MAR", paradox)]);
    expect(orders, "PAR-", &[("PAR", "bounced: 1 against 1 in Burgundy"), ("MAR", "moved")]);
}
