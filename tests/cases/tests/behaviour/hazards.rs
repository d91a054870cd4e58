//! The programs on `hazards/` that compile. Each gives the right value or an error, and valgrind finds nothing.

use std::io::BufReader;
use std::panic::{AssertUnwindSafe, catch_unwind};

use tenon_cases::hazards::{borrows, conversions, preconditions, rules};
use tenon_cases::runtime::{BString, Error, ErrorKind};

type Outcome = Result<(), Error>;

fn long_text() -> String {
    "x".repeat(40)
}

#[test]
fn iterators_locks_and_handles_work_while_their_source_lives() -> Outcome {
    let table = borrows::Table::new()?;
    assert_eq!(table.first()?.value()?, long_text());
    assert_eq!(table.lightest()?.weight()?, 0.5);
    assert!(table.lock()?.is_locked()?);
    assert_eq!(borrows::Document::new()?.root()?.attribute()?.value()?, 42);
    assert_eq!(borrows::text_of(borrows::read_line()?.unwrap().first())?, long_text());
    Ok(())
}

#[test]
fn what_a_const_or_virtual_method_stores_is_still_there() -> Outcome {
    let font = borrows::default_font()?;
    let (ruler, mut label) = (borrows::Ruler::new()?, borrows::Label::new()?);
    ruler.measure(font)?;
    label.restyle(font)?;
    assert_eq!([ruler.last_font()?, label.font_name()?], [long_text(), long_text()]);
    // No heir keeps this one.
    let local = borrows::Font::new()?;
    assert_eq!(label.width(&local)?, 40);
    Ok(())
}

#[test]
fn a_name_that_copies_share_is_copied() -> Outcome {
    let person = borrows::Person::new()?;
    let name: BString = person.name()?;
    person.clone().rename("y".repeat(400))?;
    assert_eq!((name, person.name()?.len()), (long_text().into(), 400));
    Ok(())
}

#[test]
fn a_closure_gets_a_copy_of_what_it_could_free() -> Outcome {
    borrows::List::new()?.visit_first(|list: &mut borrows::List, item: BString| {
        list.clear().unwrap();
        assert_eq!(item, long_text());
    })
}

#[test]
fn a_pointer_to_a_shared_object_itself_sees_it_change() -> Outcome {
    let sheet = borrows::open_sheet()?.unwrap();
    let counter = borrows::Counter::new(&sheet)?;
    sheet.clear()?;
    assert_eq!(counter.rows()?, 0);
    Ok(())
}

#[test]
fn an_exception_that_holds_a_view_still_gives_its_message() {
    assert_eq!(borrows::parse(long_text()).unwrap_err().message(), "bad syntax");
}

#[test]
fn a_struct_with_a_flexible_array_is_used_where_it_is() -> Outcome {
    let mut inbox = borrows::Inbox::new()?;
    let packet = inbox.packet()?;
    assert_eq!((packet.count(), borrows::sum(packet)?), (3, 60));
    let old = inbox.old_packet()?;
    assert_eq!((old.count(), borrows::old_sum(old)?), (3, 60));
    // SAFETY: the packet has three items.
    assert_eq!(unsafe { std::slice::from_raw_parts(old.items(), 3) }, [10, 20, 30]);
    Ok(())
}

#[test]
fn a_subscript_is_checked_against_the_size() -> Outcome {
    let mut stack = preconditions::Stack::new()?;
    stack.push(4)?;
    stack[0] = 5;
    assert_eq!(stack[0], 5);
    assert_eq!(stack.op_index(1).unwrap_err().message(), "`operator[]` needs 0 <= index && index < self.size()");
    assert!(catch_unwind(AssertUnwindSafe(|| stack[100_000_000] = 7)).is_err());

    let name = preconditions::Name::new()?;
    assert_eq!([-1, 2, 3].map(|at| name.op_index(at).ok()), [None, Some(b'a' as _), None]);
    assert_eq!([1, 2].map(|at| preconditions::Pair::default().op_index(at).ok()), [Some(2), None]);
    assert!(preconditions::ring()?.op_index(0).is_err());
    Ok(())
}

#[test]
fn an_empty_container_has_no_item_to_give() -> Outcome {
    let mut stack = preconditions::Stack::new()?;
    assert!(stack.top().is_err() && stack.pop().is_err());
    assert!(preconditions::ring()?.back().is_err() && preconditions::Names::new()?.back().is_err());
    stack.push(4)?;
    assert_eq!(stack.top()?, 4);
    stack.pop()?;
    assert_eq!(stack.size()?, 0);
    Ok(())
}

#[test]
fn what_only_looks_like_an_unchecked_container_is_not_checked() -> Outcome {
    let mut tally = preconditions::Tally::new()?;
    *tally.op_index(99)? += 1;
    assert_eq!((tally.size()?, preconditions::Channel::new()?.pop()?), (1, 7));
    assert_eq!(preconditions::Queue::new()?.pop()?, None);
    assert_eq!(preconditions::Rectangle { y: 5, height: 0 }.top()?, 5);
    assert_eq!(preconditions::Step { x: 0, y: 1 }.op_index(1)?, 1);
    Ok(())
}

#[test]
fn an_rvalue_method_takes_the_owner() -> Outcome {
    let mut builder = preconditions::Builder::new()?;
    builder.add("done")?;
    assert_eq!(preconditions::Builder::build(builder)?, "done");
    Ok(())
}

#[test]
fn a_narrow_length_is_the_slices() -> Outcome {
    assert_eq!(preconditions::send(b"a\0b")?, b"a\0b".as_slice());
    assert!(preconditions::send(vec![b'a'; 70_000]).is_err());
    Ok(())
}

#[test]
fn a_result_that_cannot_be_converted_is_freed_whole() -> Outcome {
    let failures = [
        conversions::timers().err(),
        conversions::everything().err(),
        conversions::name_and_timeout().err(),
        conversions::extend(&mut Vec::new()).err(),
    ];
    assert!(failures.iter().all(|error| error.as_ref().is_some_and(|it| it.type_name() == Some("std::range_error"))));
    assert_eq!(conversions::Token::alive()?, 0);
    Ok(())
}

#[test]
fn a_byte_that_is_only_looked_at_stays_in_the_reader() -> Outcome {
    let mut rest: &[u8] = b"12,34";
    assert_eq!((conversions::read_int(&mut rest)?, rest), (12, b",34".as_slice()));

    let mut in_pieces = BufReader::with_capacity(2, b"12345-6".as_slice());
    assert_eq!([conversions::read_int(&mut in_pieces)?, conversions::read_int(&mut in_pieces)?], [12345, -6]);
    Ok(())
}

#[test]
fn another_languages_exception_is_an_error() {
    let error = conversions::throw_foreign().unwrap_err();
    assert_eq!((error.kind(), error.to_string()), (ErrorKind::Exception, "an exception from another language".into()));
}

#[test]
fn borrows_keeps_a_number_or_a_list_that_was_made_for_the_call() -> Outcome {
    let (number, list) = (rules::Proxy::new(2.5)?, rules::Proxy::new_list(&[7, 8])?);
    assert_eq!([number.first()?, list.first()?], [2.5, 7.0]);
    let larger: i32 = rules::larger(3, 4)?;
    assert_eq!(larger, 4);
    Ok(())
}

#[test]
fn requires_checks_a_default_argument_and_a_fields_new_value() -> Outcome {
    let mut shelf = rules::Shelf::new()?;
    assert_eq!(shelf.book().unwrap_err().message(), "`book` needs index < self.count()");
    shelf.add(9)?;
    assert_eq!(shelf.book()?, 9);

    let mut dial = rules::Dial::new()?;
    dial.set_level(10);
    assert!(catch_unwind(AssertUnwindSafe(|| dial.set_level(11))).is_err());
    assert_eq!(dial.level(), 10);
    Ok(())
}
