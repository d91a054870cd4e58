//! The programs on `hazards/faults.h` that compile. They run on its bindings with `trust` and on those without.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::bindings::faults::*;
use super::bodies::{Outcome, assert_needs, on_two_threads};
use tenon_cases::runtime::{Owned, Shared};

#[test]
fn an_object_cannot_be_appended_to_itself() -> Outcome {
    let (numbers, more) = (make_numbers()?.unwrap(), make_numbers()?.unwrap());
    more.add(7)?;
    numbers.append(&more)?;
    assert_needs(numbers.append(&numbers), "&self != &other");
    assert_needs(numbers.first_after_clearing(&numbers), "&self != &other");
    assert_eq!([numbers.first_after_clearing(&more)?, numbers.largest()?], [7, 7]);
    numbers.remove(7)?;
    assert_needs(numbers.largest(), "0 < self.values_.size()");
    Ok(())
}

#[test]
fn a_field_that_is_freed_after_all_that_may_throw_survives_an_error() -> Outcome {
    let mut page = Page::new()?;
    assert!(page.load_carefully("none").is_err());
    page.load_carefully("12")?;
    assert_eq!(Page::to_owned(&page).text()?, "12");
    Ok(())
}

#[test]
fn an_argument_that_was_moved_from_is_checked() -> Outcome {
    let mut slot = Slot::new()?;
    assert_eq!(slot.size()?, 4);
    Shelf::new()?.put(&mut slot)?;
    assert_needs(slot.size(), "self.text_");
    Ok(())
}

#[test]
fn deref_makes_the_checks_of_its_arrow() -> Outcome {
    let mut maybe = Maybe::new()?;
    let panic = catch_unwind(AssertUnwindSafe(|| maybe.doubled())).unwrap_err();
    assert!(panic.downcast_ref::<String>().unwrap().ends_with("needs self.point_"));
    maybe.fill()?;
    assert_eq!(maybe.doubled()?, 8);
    Ok(())
}

#[test]
fn what_is_tested_before_it_is_used_is_safe() -> Outcome {
    let index = Index::new()?;
    assert_eq!([index.get_or_zero(1)?, index.get_or_zero(2)?], [10, 0]);
    assert_eq!([magic_or_zero([1, 1, 1, 1])?, magic_or_zero([1])?], [0x0101_0101, 0]);
    assert_eq!(copy_of("text")?, "text");
    Ok(())
}

#[test]
fn threads_take_turns_where_the_librarys_own_lock_is_not_enough() -> Outcome {
    let _turn = crate::STATICS.lock();
    let before = (note()?, journal()?.unwrap().add()?);
    on_two_threads(|| note().map(drop));
    on_two_threads(|| journal()?.unwrap().add().map(drop));
    on_two_threads(|| Ledger::add().and_then(|()| Ledger::take_all()).map(drop));
    assert_eq!((note()?, journal()?.unwrap().add()?, Ledger::take_all()?), (before.0 + 4001, before.1 + 4001, 0));
    Ok(())
}

#[test]
fn the_readers_of_a_setting_are_safe_if_its_writer_is_not() -> Outcome {
    assert_eq!([step_up(|step| 10 * step)?, step_down(|step| 10 * step)?], [10, -10]);
    Ok(())
}

#[test]
fn a_callback_cannot_change_through_const_what_is_being_walked() -> Outcome {
    thread_local!(static BAG: Owned<Bag> = Bag::new().unwrap());
    let compact = |_| BAG.with(|bag| bag.compact());
    let error = BAG.with(|bag| bag.each(compact)).unwrap_err();
    assert_eq!(error.message(), "`compact` would change an object that an outer call is still using");
    BAG.with(|bag| bag.each_of_copy(compact))
}

#[test]
fn a_callback_cannot_free_the_lambda_that_is_calling_it() -> Outcome {
    thread_local!(static ALARM: Shared<Alarm> = make_alarm().unwrap().unwrap());
    let error = ALARM.with(|alarm| alarm.set(|| ALARM.with(|alarm| alarm.cancel())).and_then(|()| alarm.fire()));
    assert_eq!(error.unwrap_err().message(), "`cancel` would change an object that an outer call is still using");
    Ok(())
}

#[test]
fn a_copy_makes_the_checks_of_its_constructor() -> Outcome {
    assert_needs(Draft::new_copy(&Draft::new()?), "other.text_");
    Ok(())
}

#[test]
fn a_loop_checks_that_its_end_is_in_range() -> Outcome {
    let mut packet = Packet::new()?;
    assert_eq!(packet.iter().sum::<u8>(), 6);
    for length in [9, usize::MAX] {
        packet.length = length;
        assert!(catch_unwind(AssertUnwindSafe(|| packet.iter().count())).is_err());
    }
    Ok(())
}

#[test]
fn a_subscript_whose_body_is_read_gets_that_bodys_check() -> Outcome {
    let months = Months::new()?;
    assert_eq!(months.op_index(2)?, 28);
    assert!(months.op_index(0).is_err() && months.op_index(3).is_err());
    Ok(())
}

#[test]
fn memory_that_is_freed_as_it_was_made_is_safe() -> Outcome {
    use super::bindings::allocations::{Factory, Matched, Slots, all_matched, read_after_one_reset};
    assert_eq!(all_matched("text")?, 7);
    assert_eq!([Slots::new()?.read_after_moving()?, read_after_one_reset()?], [3, 5]);
    let mut matched = Matched::new()?;
    assert_eq!([matched.renew()?, matched.renew()?], [false, true]);
    let factory = Factory::new()?;
    assert!(factory.heir()?.is_some() && factory.shape()?.is_some());
    Ok(())
}

#[test]
fn a_kept_pointer_that_is_tested_before_each_use_is_safe() -> Outcome {
    let database = Database::new()?;
    assert_eq!(database.prepare()?.run()?, "rows");

    let mut sheet = Sheet::new()?;
    assert_eq!(sheet.first()?.value()?, "first");
    sheet.clear()?;
    assert_eq!(sheet.first()?.value()?, "none");

    let mut caption = Caption::new()?;
    assert_eq!(Widget::draw(&caption)?, "plain");
    let style = Style::new()?;
    // SAFETY: the caption is not used once the style has gone.
    unsafe { caption.set_style_unchecked(&style)? };
    assert_eq!(Widget::draw(&caption)?, "bold");
    Ok(())
}
