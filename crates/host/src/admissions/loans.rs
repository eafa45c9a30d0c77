//! A seat that its player has lent. What is theirs and not the seat's waits for them as its lender.

use camarilla_engine::{Admission, AnyTable, Caller, Loan, Refusal, Seat, Status};
use camarilla_store::Mark;

use crate::Holder;
use crate::draft::Draft;
use crate::state::State;

impl State {
    pub(super) fn loan(&self, seat: Seat) -> Option<&Loan> {
        self.table.loans().iter().find(|loan| loan.lender.seat == seat)
    }

    pub(super) fn seat_lent_by(&self, caller: Caller) -> Option<Seat> {
        let mut loans = self.table.loans().iter().filter(|_| self.table.status() != Status::Finished);
        let own = loans.find(|loan| {
            caller == Caller::Lender(loan.lender.seat) || (loan.hosts && caller == Caller::Host(None))
        });
        own.map(|loan| loan.lender.seat)
    }
}

impl Draft {
    /// Gives one holder the notebook, the read marks and the reminders that another had.
    fn carry_belongings(&mut self, before: &State, from: Holder, to: Holder) {
        for (key, text) in before.notes.get(&from).into_iter().flat_map(|notes| notes.iter()) {
            self.write_note(to, key.clone(), text.clone());
        }
        for open in before.rooms.iter() {
            // How far back a room can be read is the seat's affair.
            let Mark { entered, mentioned, .. } = self.state.mark(&open.id, Some(to));
            let own = before.mark(&open.id, Some(from));
            self.set_mark(&open.id, to, Mark { entered, seen: own.seen.max(entered), mentioned, ..own });
        }
        self.carry_addresses(before, from, to);
    }

    pub(super) fn lend_seat(&mut self, seat: Seat, borrower: &str) -> Result<(), Refusal> {
        let (before, name) = (self.state.clone(), self.store_text(borrower));
        for holder in before.holders_of(seat) {
            self.copy_grants(holder, Holder::Lender(seat));
        }
        self.admit(Admission::LendSeat { seat, name })?;
        self.carry_belongings(&before, Holder::Seat(seat), Holder::Lender(seat));
        // The borrower is the lender's own choice, and may be the lender.
        for room in before.table.mutes(seat) {
            self.admit(Admission::KeepMuted { seat, room })?;
        }
        let now = self.now;
        self.amend_admissions(|all| _ = all.lent_at.insert(seat, now));
        self.set_practice(false);
        Ok(())
    }

    pub(super) fn reclaim_seat(&mut self, caller: Caller) -> Result<(), Refusal> {
        self.admit(Admission::ReturnSeat {
            seat: self.state.seat_lent_by(caller).ok_or_else(Refusal::no_seat)?,
        })
    }

    /// For each loan that a step has ended, gives the lender back what is theirs, or else shuts them out.
    pub fn end_loans(&mut self, before: &dyn AnyTable) -> Result<(), Refusal> {
        for Loan { lender, .. } in before.loans() {
            let (seat, then) = (lender.seat, self.state.clone());
            if then.loan(seat).is_some() {
                continue;
            }
            self.revoke(Holder::Lender(seat));
            if then
                .table
                .members()
                .iter()
                .any(|member| (member.seat, member.occupant) == (seat, lender.occupant))
            {
                for credential in then.credentials_of(Holder::Lender(seat)) {
                    self.grant(credential, Holder::Seat(seat));
                }
                self.carry_belongings(&then, Holder::Lender(seat), Holder::Seat(seat));
                self.keep_mutes(seat, false)?;
            }
        }
        Ok(())
    }
}
