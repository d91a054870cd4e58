//! What each header's opening comment says must not compile.

use crate::program::Program;

/// Compiles for a class that has `ToOwned`, which is how a class is copied.
const CLONE: &str = "fn copy(it: Owned<$>) { it.clone(); }";

#[test]
fn c02_no_tag_stands_in_for_another() {
    let tags = ["north::Tag", "south::Tag", "south::north::Tag", "crate_::Tag", "north_Tag"];
    for (index, due) in tags.iter().enumerate() {
        let program = Program::accepts(&format!("let tag = c02::$::new()?; c02::{due}::id(&tag)?;"), due);
        for other in &tags[index + 1..] {
            program.refuses(other, "E0308", "mismatched types");
        }
    }
}

#[test]
fn c06_an_older_abis_type_is_another_type() {
    Program::accepts("let clock = $::new()?; c06::elapsed(&clock)?;", "c06::Clock").refuses(
        "c06::abi_6::Clock",
        "E0308",
        "mismatched types",
    );
}

#[test]
fn c10_constants_cannot_be_assigned() {
    let assign =
        |place: &str, operator| Program::accepts(&format!("let mut copy = {place}; $ {operator} copy;"), "copy");
    for place in ["PAGE_SIZE", "BIG", "HALF", "BANNER", "MOTTO", "origin()", "seeded()"] {
        let place = format!("c10::{place}");
        assign(&place, "=").refuses(&place, "E0070", "cannot assign");
    }
    // Before a plain `=`, rustc reads an associated item as a pattern.
    assign("c10::Grid::corner()", "=").refuses("c10::Grid::corner()", "E0164", "found associated function");
    for place in ["c10::Grid::MAX_ROWS", "c10::Grid::CELL", "c10::Grid::UNNAMED_LIMIT"] {
        assign(place, "+=").refuses(place, "E0067", "cannot assign");
    }
}

#[test]
fn c10_constants_cannot_be_written_through_their_references() {
    Program::accepts("let mut copy = c10::primes().to_vec(); $[0] = 1;", "copy").refuses(
        "c10::primes()",
        "E0594",
        "`&` reference",
    );
    Program::accepts("let mut copy = c10::greeting().to_vec(); $[0] = 1;", "copy").refuses(
        "c10::greeting()",
        "E0596",
        "`&` reference",
    );
}

/// Gives a setter its getter's result, so that a wrong name is a second error.
fn round_trip(owner: &str, name: &str) -> String {
    format!("{owner}set_{name}({owner}{name}())")
}

#[test]
fn c10_constants_have_no_setter() {
    let program = Program::accepts("unsafe { $ };", &round_trip("c16::detail::", "live"));
    for name in ["origin", "primes", "greeting", "seeded"] {
        program.refuses(&round_trip("c10::", name), "E0425", &format!("cannot find function `set_{name}`"));
    }
    program.refuses(&round_trip("c10::Grid::", "corner"), "E0599", "named `set_corner`");
}

#[test]
fn c13_members_of_named_fields_do_not_belong_to_the_class() {
    for (owner, member) in [("event.stamp", "day"), ("event.corners[0]", "x")] {
        let read = |how| Program::accepts(&format!("let event = c13::counted(7)?; let _ = $.{member}{how};"), owner);
        read("").refuses("event", "E0609", "no field");
        read("()").refuses("event", "E0599", "no method");
    }
}

#[test]
fn c14_a_misaligned_field_lends_no_reference() {
    Program::accepts("let wire = c14::make_wire()?; let _ = &wire.$;", "kind").refuses(
        "length",
        "E0615",
        "method, not a field",
    );
    Program::accepts("let wire = c14::make_wire()?; let _: $ = wire.length();", "u32").refuses(
        "&u32",
        "E0308",
        "expected `&u32`, found `u32`",
    );
}

#[test]
fn c16_classes_with_copy_constructors_are_not_copy() {
    Program::accepts("fn copy<T: Copy>(_: T) {} copy(c16::$?);", "make_plain(5)")
        .refuses("issue(6)", "E0277", "Ticket>: Copy` is not satisfied")
        .refuses("make_stamp()", "E0277", "Stamp>: Copy` is not satisfied");
    Program::accepts("fn copy<T: Copy + ?Sized>() {} copy::<c16::$>();", "Plain")
        .refuses("Ticket", "E0277", "Ticket: Copy` is not satisfied")
        .refuses("Stamp", "E0277", "Stamp: Copy` is not satisfied");
}

/// `mem::swap`, `mem::replace`, `ptr::read` and every move need `Sized`.
#[test]
fn c17_the_bytes_of_an_object_cannot_be_moved() {
    for class in ["c17::Tape", "c17::Anchor", "c17::Label"] {
        let swap = "fn swap(a: &mut $, b: &mut $) { std::mem::swap(a, b) }";
        Program::accepts(swap, &format!("Owned<{class}>")).refuses(
            class,
            "E0277",
            "cannot be known at compilation time",
        );
        Program::accepts(&format!("fn take(a: Owned<{class}>) {{ let _moved = $; }}"), "a").refuses(
            "*a",
            "E0277",
            "cannot be known at compilation time",
        );
    }
}

#[test]
fn c22_what_cannot_be_destroyed_cannot_be_owned() {
    Program::accepts("c22::$::new()?;", "Bell")
        .refuses("Registry", "E0599", "named `new`")
        .refuses("Listener", "E0599", "named `new`")
        .refuses("Lease", "E0599", "named `new`")
        .refuses("Pillar", "E0599", "named `new`");
    Program::accepts(CLONE, "c22::Bell")
        .refuses("c22::Registry", "E0599", "Registry: ToOwned`")
        .refuses("c22::Listener", "E0599", "Listener: ToOwned`")
        .refuses("c22::Lease", "E0599", "Lease: ToOwned`");
}

#[test]
fn c22_the_deleter_cannot_run_twice() {
    Program::accepts("let mut lease = owned_leases::Lease::open(7)?.unwrap(); $ { lease.close()? };", "unsafe")
        .refuses("", "E0133", "unsafe");
}

#[test]
fn c23_a_const_member_deletes_the_default() {
    Program::accepts("c23::$::new()?;", "Limits").refuses("Rate", "E0599", "named `new`");
    Program::accepts("let _: c23::$ = Default::default();", "Limits").refuses("Rate", "E0277", "Rate: Default");
}

#[test]
fn c23_unassignable_fields_cannot_be_written() {
    for (make, writable, fixed) in [("standard_rate", "cents", "code"), ("make_tariff", "extra", "base")] {
        let write =
            |how| Program::accepts(&format!("let mut it = c23::{make}()?; let old = it.$().clone(); {how};"), writable);
        write("it.set_$(old)").refuses(fixed, "E0599", &format!("no method named `set_{fixed}`"));
        write("it.$ = old").refuses(fixed, "E0615", "methods are immutable");
    }
}

#[test]
fn c23_a_reference_member_cannot_be_reseated() {
    let values = "let (mut rate, mut meter) = (c23::standard_rate()?, c23::shared_meter()?); $;";
    Program::accepts(values, &round_trip("rate.", "cents"))
        .refuses(&round_trip("meter.", "reading"), "E0599", "no method named `set_reading`")
        .refuses("meter.reading = &8", "E0615", "methods are immutable");
}

#[test]
fn c25_an_undefined_class_cannot_be_made_copied_or_moved() {
    Program::accepts("c25::$::new()?;", "Late").refuses("Handle", "E0599", "named `new`");
    Program::accepts(CLONE, "c25::Late").refuses("c25::Handle", "E0599", "Handle: ToOwned`");
    Program::accepts("fn take(it: &c25::$) { let _moved = *it; }", "Late").refuses(
        "Handle",
        "E0277",
        "cannot be known at compilation time",
    );
}

#[test]
fn c30_a_stored_closure_cannot_borrow_a_local() {
    Program::accepts(
        "let mut alarm = c30::Alarm::new()?; { let step = 1; alarm.on_fire($ |v| v + step)?; } alarm.fire(1)?;",
        "move",
    )
    .refuses("", "E0373", "borrows `step`");
}

#[test]
fn c31_an_array_must_have_its_length() {
    Program::accepts("c31::sum3(&[$])?;", "1, 2, 3")
        .refuses("1, 2", "E0308", "size of 3, found one with a size of 2")
        .refuses("1, 2, 3, 4", "E0308", "size of 3, found one with a size of 4");
}

#[test]
fn c32_a_member_belongs_only_to_the_instances_that_have_it() {
    Program::accepts("c32::$::bits()?;", "Codec_bool").refuses("Codec_i32", "E0599", "named `bits`").refuses(
        "Codec_i32_ptr",
        "E0599",
        "named `bits`",
    );
    Program::accepts("c32::$::new()?.total()?;", "Pairs").refuses("Ring_Spot_1", "E0599", "named `total`");
}

/// The hole lies between the borrow and its use.
fn borrowing(owners: &str, borrow: &str, read: &str) -> Program {
    Program::accepts(&format!("{owners} let borrowed = {borrow}; $; borrowed.{read};"), "")
}

const ROSTER: &str = "let mut roster = c34::Roster::new()?; let spare = Box::new(c34::Seat { number: 9 });";

#[test]
fn c34_a_reference_ends_when_its_object_is_dropped_or_changed() {
    borrowing(ROSTER, "roster.first()?", "number()").refuses("drop(roster)", "E0505", "move out of `roster`").refuses(
        "roster.grow()?",
        "E0502",
        "borrow `roster` as mutable",
    );
}

#[test]
fn c34_a_reference_ends_with_each_thing_that_it_may_point_to() {
    borrowing(ROSTER, "roster.find_or(7, &spare)?", "number()")
        .refuses("drop(spare)", "E0505", "move out of `spare`")
        .refuses("drop(roster)", "E0505", "move out of `roster`");
    let seats = "let [low, high] = [3, 8].map(|number| Box::new(c34::Seat { number }));";
    borrowing(seats, "c34::higher(&low, &high)?", "number()")
        .refuses("drop(low)", "E0505", "move out of `low`")
        .refuses("drop(high)", "E0505", "move out of `high`");
}

#[test]
fn c35_a_view_ends_when_its_object_is_dropped_or_changed() {
    for (view, read) in
        [("trace.window(1, 2)?", "sum()?"), ("c35::Probe::new(&trace)?", "peak()?"), ("trace.name()?", "len()")]
    {
        borrowing("let mut trace = c35::Trace::new()?;", view, read)
            .refuses("drop(trace)", "E0505", "move out of `trace`")
            .refuses("trace.append(5)?", "E0502", "borrow `trace` as mutable");
    }
}

#[test]
fn c35_a_view_ends_when_its_rust_source_is_dropped() {
    borrowing("let source = vec![10, 20];", "c35::Window::new(&source)?", "sum()?").refuses(
        "drop(source)",
        "E0505",
        "move out of `source`",
    );
    borrowing("let source = String::from(\"ab cd\");", "c35::Scanner::new(&source)?", "word()?").refuses(
        "drop(source)",
        "E0505",
        "move out of `source`",
    );
}

#[test]
fn c38_a_private_copy_constructor_gives_no_clone() {
    Program::accepts(CLONE, "c17::Tape").refuses("c38::Scale", "E0599", "Scale: ToOwned`");
}

const SUBCLASS: &str = "use c39::filter::{Base, Overrides}; struct Double; impl Overrides for Double { $ }";

const PURE: [(&str, &str); 3] = [
    ("apply", "fn apply(&self, _: &mut Base, v: i32) -> Result<i32, Error> { Ok(2 * v) }"),
    ("name", "fn name(&self, _: &Base) -> Result<BString, Error> { Ok(\"double\".into()) }"),
    ("rounds", "fn rounds(&self, _: &Base) -> Result<i32, Error> { Ok(2) }"),
];

fn pure_except(omitted: Option<&str>) -> String {
    PURE.iter().filter(|(name, _)| Some(*name) != omitted).map(|(_, method)| *method).collect()
}

#[test]
fn c39_every_pure_virtual_must_be_overridden() {
    let program = Program::accepts(SUBCLASS, &pure_except(None));
    for (name, _) in PURE {
        program.refuses(&pure_except(Some(name)), "E0046", &format!("missing: `{name}`"));
    }
}

#[test]
fn c39_a_final_method_cannot_be_overridden() {
    let methods = pure_except(None);
    // The call proves that the class has a method of that name.
    let body = format!(
        "{} fn call(it: &c39::Filter) {{ it.$(); }}",
        SUBCLASS.replace('$', &format!("{methods} fn $(&self, _: &Base) -> i32 {{ 2 }}"))
    );
    Program::accepts(&body, "priority").refuses("version", "E0407", "not a member of trait");
}

#[test]
fn c39_an_abstract_class_cannot_be_made() {
    Program::accepts("let _ = c39::$::new;", "Chain").refuses("Filter", "E0599", "named `new`");
}
