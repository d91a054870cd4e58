use std::sync::Mutex;

use tenon_cases::c16;
use tenon_cases::runtime::Error;

/// Held by each test that makes a `Ticket`.
static TICKETS: Mutex<()> = Mutex::new(());

#[test]
fn a_trivial_struct_travels_by_value() -> Result<(), Error> {
    let plain = c16::make_plain(5)?;
    assert_eq!([plain.value, c16::read_plain(plain)?], [5, 5]);
    Ok(())
}

#[test]
fn each_ticket_is_destroyed_once() -> Result<(), Error> {
    let _turn = TICKETS.lock();
    let ticket = c16::issue(6)?;
    assert_eq!([ticket.value(), c16::live_tickets()?], [6, 1]);
    assert_eq!([c16::redeem(&ticket)?, c16::live_tickets()?], [6, 1]);
    assert_eq!([c16::redeem(ticket)?, c16::live_tickets()?], [6, 0]);
    drop(c16::issue(6)?);
    assert_eq!(c16::live_tickets()?, 0);
    Ok(())
}

#[test]
fn only_a_copy_runs_the_copy_constructor() -> Result<(), Error> {
    let stamp = c16::make_stamp()?;
    assert_eq!([stamp.generation(), stamp.clone().generation()], [0, 1]);
    Ok(())
}

#[test]
fn calling_conventions_mix_in_one_call() -> Result<(), Error> {
    let _turn = TICKETS.lock();
    assert_eq!(c16::blend(1, c16::issue(6)?, 2.5, c16::Plain { value: 5 })?, 14.5);
    assert_eq!(c16::live_tickets()?, 0);
    Ok(())
}

#[test]
fn cpp_agrees() -> Result<(), Error> {
    let _turn = TICKETS.lock();
    assert_eq!(tenon_cases::c16_selfcheck()?, 0);
    Ok(())
}
