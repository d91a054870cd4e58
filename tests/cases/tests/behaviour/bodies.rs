//! The programs on `hazards/bodies.h` that compile. They run on its bindings with `trust` and on those without.

use std::panic::catch_unwind;
use std::thread;

use super::bindings::*;
use tenon_cases::runtime::{Error, Owned, Shared};

pub(super) type Outcome = Result<(), Error>;

#[track_caller]
pub(super) fn assert_needs<T>(result: Result<T, Error>, condition: &str) {
    let message = result.err().expect("an error").message().to_string();
    assert!(message.ends_with(&format!(" needs {condition}")), "{message}");
}

pub(super) fn on_two_threads(work: fn() -> Outcome) {
    thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(move || (0..2000).try_for_each(|_| work()).unwrap());
        }
    });
}

#[test]
fn an_assertion_is_checked_before_the_call() -> Outcome {
    assert_eq!(Grid::new()?.at(3)?, 4);
    assert_needs(Grid::new()?.at(9), "0 <= index && index < 4");
    Ok(())
}

#[test]
fn an_index_is_checked_only_on_the_paths_that_use_it() -> Outcome {
    let grid = Grid::new()?;
    assert_eq!([grid.row(1)?, grid.row_or_zero(-5)?, grid.row_or_zero(0)?, grid.total()?], [20, 0, 10, 30]);
    assert!(grid.row(2).is_err() && grid.row_or_zero(2).is_err());
    assert_eq!(grid.checked_row(2).unwrap_err().message(), "no such row");
    Ok(())
}

#[test]
fn a_divisor_an_optional_and_a_pointer_are_checked() -> Outcome {
    let mut grid = Grid::new()?;
    assert!(grid.share(0).is_err() && grid.limit().is_err());
    grid.set_limit(3)?;
    assert_eq!([grid.share(5)?, grid.limit()?], [2, 3]);
    let chain = Chain::new()?;
    assert_eq!(chain.first()?.op_deref()?, 1);
    assert_needs(chain.past_last()?.op_deref(), "self.link_");
    Ok(())
}

#[test]
fn a_value_that_is_no_enumerator_is_an_error() -> Outcome {
    assert_eq!((level_name(Level(1))?, level_weight(Level(2))?), ("warning".into(), 100));
    assert!(level_name(Level(100_000_000)).is_err() && level_weight(Level(3)).is_err());
    Ok(())
}

#[test]
fn an_instance_of_a_function_template_is_checked() -> Outcome {
    assert_eq!(prime::<i64>(2)?, 5);
    assert_needs(prime::<i64>(3), "0 <= index && index < 3");
    Ok(())
}

#[test]
fn a_public_length_is_checked_where_it_is_used() -> Outcome {
    let mut name = Name::new()?;
    assert_eq!(name.str()?, "Ad");
    name.length = 50_000_000;
    assert_needs(name.str(), "0 <= self.length && self.length <= 8");
    Ok(())
}

#[test]
fn the_body_says_whether_a_number_is_a_length() -> Outcome {
    assert_eq!(repeat("ab", 3)?, "ababab");
    assert_eq!(add_up(&[1, 2, 3])?, 6);
    assert_eq!(joined("a", "b")?, "ab");
    assert_eq!(Blob::new()?.label()?, Some(c"blob"));
    Ok(())
}

#[test]
fn what_a_global_or_a_lambda_keeps_lasts() -> Outcome {
    set_program(c"tool")?;
    assert_eq!(program()?, "tool");

    let (mut options, mut target) = (Options::new()?, 0);
    let address = &raw mut target;
    // SAFETY: `target` outlives every call that writes to it.
    unsafe { options.add_unchecked(&mut *address)? };
    options.parse("7")?;
    // SAFETY: as above.
    assert_eq!(unsafe { address.read() }, 7);
    Ok(())
}

#[test]
fn a_field_can_be_given_a_plain_borrow() -> Outcome {
    let (mut banner, text) = (Banner::default(), c"sale".to_owned());
    // SAFETY: `text` outlives the one call that reads it.
    unsafe { banner.set_text_unchecked(text.as_c_str()) };
    assert_eq!(banner.str()?, "sale");
    Ok(())
}

#[test]
fn an_object_whose_address_is_kept_does_not_move() -> Outcome {
    let stat: Owned<Stat> = Stat::new()?;
    assert_eq!(stat.count()?, 0);
    Ok(())
}

#[test]
fn a_new_object_is_owned() -> Outcome {
    let copy: Owned<Shape> = Shape::new()?.clone_cpp()?.unwrap();
    assert_eq!(copy.name()?, "x".repeat(40));
    assert_eq!((Counted::new()?.count()?, Samples::new()?.count()?, Cell::new()?.number()?), (1, 4, 7));
    Buffer::new().map(drop)
}

#[test]
fn what_a_const_method_changes_is_lent_as_a_copy() -> Outcome {
    let cache = Cache::new()?;
    let text = cache.text()?;
    cache.refresh()?;
    assert_eq!(text, "x".repeat(40));
    Ok(())
}

#[test]
fn a_child_can_look_at_its_parent() -> Outcome {
    let mut root = Node::new()?;
    assert_eq!(root.add_child()?.parent()?.unwrap().size()?, 1);
    Ok(())
}

#[test]
fn a_callback_cannot_change_what_is_calling_it() -> Outcome {
    thread_local!(static EMITTER: Shared<Emitter> = make_emitter().unwrap().unwrap());
    EMITTER.with(|emitter| {
        emitter.on(|| EMITTER.with(|emitter| assert_eq!(emitter.size().unwrap(), 1)))?;
        emitter.emit()
    })?;
    EMITTER.with(|emitter| {
        thread_local!(static OTHER: Shared<Emitter> = make_emitter().unwrap().unwrap());
        OTHER.with(|other| other.on(|| OTHER.with(|other| other.on(|| ()))))?;
        let error = OTHER.with(|other| other.emit()).unwrap_err();
        assert_eq!(error.message(), "`on` would change an object that an outer call is still using");
        emitter.on(|| ())
    })
}

#[test]
fn text_in_a_static_is_copied_unless_it_never_changes() -> Outcome {
    let first = error_text(1)?.unwrap();
    error_text(2)?;
    assert_eq!(first.to_bytes(), b"error 1");
    assert_eq!(thread::spawn(last_error).join().unwrap()?.unwrap().to_bytes(), [b'x'; 40]);
    let lasting: Option<&'static std::ffi::CStr> = version()?;
    assert_eq!(lasting, Some(c"1.0"));
    assert_eq!(App::instance()?.name()?, "x".repeat(40));
    Ok(())
}

#[test]
fn threads_take_turns_at_statics_and_singletons() -> Outcome {
    let _turn = crate::STATICS.lock();
    let before = (intern("")?, Registry::instance()?.size()?);
    on_two_threads(|| intern("a string that is longer than sixteen").map(drop));
    on_two_threads(|| Registry::instance()?.add("a string that is longer than sixteen"));
    on_two_threads(|| Ticket::new().map(drop));
    assert_eq!((intern("")?, Registry::instance()?.size()?, Ticket::open()?), (before.0 + 4001, before.1 + 4000, 0));
    Ok(())
}

#[test]
fn a_guard_that_is_dropped_early_waits_for_the_later_ones() -> Outcome {
    let (outer, inner) = (Scope::new("outer")?, Scope::new("inner")?);
    drop(outer);
    assert_eq!(Scope::current()?, "inner");
    drop(inner);
    assert_eq!(Scope::current()?, "");
    Ok(())
}

#[test]
fn a_destructor_that_throws_is_a_panic() {
    let panic = catch_unwind(|| drop(Transaction::new())).unwrap_err();
    assert_eq!(panic.downcast_ref::<String>().unwrap(), "std::runtime_error: commit failed");
}

#[test]
fn a_field_that_the_constructor_leaves_is_zero() -> Outcome {
    let settings = Settings::new()?;
    assert_eq!((settings.verbose(), settings.level()), (false, 0));
    Ok(())
}

#[test]
fn a_write_to_a_returned_container_reaches_it() -> Outcome {
    let mut truck = Truck::new()?;
    truck.labels()?.push("fragile".into());
    truck.limits()?.insert("mass".into(), 9);
    truck.route_edit()?.extend(b"-7");
    truck.crates_edit()?.push(Crate { mass: 2 });
    truck.crates()?[0].mass = 5;
    assert_eq!((truck.label_count()?, truck.limit("mass")?, truck.first_mass()?), (1, 9, 5));
    assert_eq!(truck.route()?, "north-7");
    assert_eq!(truck.caches()?.len(), 1);
    Ok(())
}

struct Doubler;

impl visitor::Overrides for Doubler {
    fn visit(&self, _: &mut visitor::Base, value: i32) -> i32 {
        assert!(std::env::var_os("OVERRIDE_PANICS").is_none(), "as asked");
        2 * value
    }
}

#[test]
fn an_override_gives_a_plain_value_and_the_librarys_own_exception_goes_on() -> Outcome {
    let mut doubler = Visitor::subclass(Doubler)?;
    assert_eq!(walk(&mut doubler)?, 2);
    assert_eq!(finish(&mut doubler).unwrap_err().type_name(), Some("std::logic_error"));
    Ok(())
}
