//! The order box reads what the command line reads, and says how.

use super::{Europe, refused};

#[test]
fn a_refusal_says_how_the_other_lines_were_read() {
    let mut europe = Europe::plain();
    refused(
        europe.order("FRA", "A(Par)-Bur\nA Mar - Spa (or Pie)\nF Bre - Mun"),
        "unread_order",
        "“or pie” is left over; put a remark after #. Line 3: F BRE - MUN is not legal: \
         the unit in Brest cannot reach Munich. Understood: line 1, Army Paris to Burgundy.",
    );
    refused(
        europe.order("FRA", "A Par H\n~~A Mar - Spa~~"),
        "unread_order",
        "line 2: “A Mar - Spa” is struck",
    );
    refused(
        europe.order("FRA", "## Fall 1901\nA Par H"),
        "unread_order",
        "line 1: these orders are headed Fall",
    );
    refused(europe.order("FRA", "Build F Bre"), "illegal_order", "Line 1: F BRE B is not legal");
    assert!(europe.game().orders.is_empty());

    europe.order("FRA", "S01\nFRANCE (Ann Other) (A PAR-BUR), A MAR SA PAR-BUR; F(Bre) Std.").unwrap();
    let saved = Vec::from_iter(europe.game().orders.iter().map(|(_, order)| order.to_string()));
    assert_eq!(saved, ["A PAR - BUR", "A MAR S A PAR - BUR", "F BRE H"]);
}
