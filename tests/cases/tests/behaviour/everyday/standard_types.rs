use std::time::{Duration, UNIX_EPOCH};

use tenon_cases::everyday::cpp_std;
use tenon_cases::everyday::standard_types::*;
use tenon_runtime::{SignedDuration, wide};

use super::Outcome;

#[test]
fn a_deleter_travels_with_its_pointer_and_runs_once() -> Outcome {
    assert_eq!((dial(7)?.unwrap().port()?, closed()?), (7, 0));
    assert_eq!(closed()?, 1);
    drop(dial_c(8)?);
    drop(dial_billed(9, 50)?);
    assert_eq!(closed()?, 52);
    assert_eq!(hang_up(dial(6)?.unwrap())?, 6);
    assert_eq!(closed()?, 53);
    Ok(())
}

#[test]
fn an_object_with_another_deleter_is_refused() -> Outcome {
    let error = hang_up(dial_billed(9, 50)?.unwrap()).unwrap_err();
    assert_eq!(
        (error.message().to_string(), closed()?),
        ("C++ cannot own this object: it has another deleter".into(), 50)
    );
    Ok(())
}

#[test]
fn a_weak_pointer_locks_until_its_object_goes() -> Outcome {
    let session = log_in()?.unwrap();
    let weak = watch(&session)?;
    assert_eq!(weak.lock().unwrap().user(), "ada");
    drop(session);
    assert!(weak.lock().is_none() && is_gone(&weak)?);
    Ok(())
}

#[test]
fn a_time_point_is_a_system_time() -> Outcome {
    let (late, early) = (UNIX_EPOCH + Duration::from_millis(1_000_500), UNIX_EPOCH - Duration::from_millis(90_500));
    assert_eq!(expiry(late)?, late + Duration::from_secs(60));
    assert_eq!(expiry(early)?, early + Duration::from_secs(60));
    assert_eq!(whole_seconds(late)?, UNIX_EPOCH + Duration::from_secs(1000));
    assert!(expiry(UNIX_EPOCH + Duration::from_secs(1 << 50)).is_err());
    Ok(())
}

#[test]
fn another_clocks_time_point_is_an_object() -> Outcome {
    type Deadline = cpp_std::time_point_steady_clock;
    assert!(has_passed(Deadline::from_now(Duration::ZERO)?)?);
    assert!(!has_passed(Deadline::from_now(Duration::from_secs(86_400))?)?);
    Ok(())
}

#[test]
fn a_duration_may_be_negative() -> Outcome {
    assert_eq!(overdue_by(70)?, Duration::from_secs(10));
    assert!(overdue_by(45).is_err());
    assert_eq!(overdue_by_signed(45)?, SignedDuration::from_secs(-15));
    assert_eq!(count_of_signed(-SignedDuration::from(Duration::from_millis(1500)))?, -1500);
    Ok(())
}

#[test]
fn wide_strings_cross_as_their_units() -> Outcome {
    assert_eq!(wide()?, [0x61, 0xE9, 0x1F600]);
    assert_eq!(utf16()?, [0x61, 0xE9, 0xD83D, 0xDE00]);
    assert_eq!(units16(&wide::encode("aé😀"))?, 4);
    assert_eq!((view_units(&wide()?)?, c_units(&wide()?)?), (3, 3));
    assert_eq!(wide::decode(&title()?.unwrap()), "ok");
    assert_eq!(wide::decode(&greeting().unwrap()), "hi");
    assert!(c_units(&[0x61, 0]).is_err());
    Ok(())
}

#[test]
fn objects_that_are_made_in_a_list_keep_their_maker_alive() -> Outcome {
    let (mut tables, database) = open_tables()?;
    assert_eq!(database.as_ref().unwrap().open_tables(), 2);
    drop(database);
    tables.pop();
    assert_eq!(tables[0].siblings()?, 0);
    Ok(())
}

#[test]
fn any_other_standard_class_is_an_object() -> Outcome {
    let mut engine = seeded(5489)?;
    let mut copy = engine.clone();
    assert_eq!((roll(&mut engine)?, roll(&mut copy)?), (3_499_211_612, 3_499_211_612));
    assert_eq!(missing()?.value(), 2);

    // Neither a thread that is not joined nor a lock that is held outlasts its owner.
    drop(start()?);
    let mut account = Account::new()?;
    drop(account.hold()?);
    drop(account.hold()?);
    Ok(())
}
