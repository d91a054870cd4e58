use tenon_cases::c10::{self, Grid};

#[test]
fn scalars_need_no_symbol() {
    assert_eq!((c10::PAGE_SIZE, c10::BIG, c10::HALF), (4096_u32, 18446744073709551615_u64, 0.5_f64));
}

#[test]
fn structs_and_arrays_need_no_symbol() {
    assert_eq!((c10::origin().x, c10::origin().y), (3, -4));
    assert_eq!(c10::primes(), &[2, 3, 5, 7]);
}

#[test]
fn strings_need_no_symbol() {
    assert_eq!([c10::BANNER, c10::MOTTO], ["grid", "rows first"]);
    assert_eq!(c10::greeting(), "hello");
}

#[test]
fn static_members_need_no_definition() {
    assert_eq!((Grid::MAX_ROWS, Grid::CELL, Grid::UNNAMED_LIMIT), (64, 1.5, 12));
    assert_eq!((Grid::corner().x, Grid::corner().y), (8, 9));
}

#[test]
fn a_constant_may_be_known_only_at_run_time() {
    assert_eq!(c10::seeded(), 42);
}

#[test]
fn cpp_agrees() {
    assert_eq!(tenon_cases::c10_selfcheck().unwrap(), 0);
}
