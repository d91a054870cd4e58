use tenon_cases::c04::{self, Verdict};
use tenon_cases::runtime::Error;

#[test]
fn classes_may_be_named_like_the_prelude() -> Result<(), Error> {
    let measured: c04::Result = c04::measure(&c04::Box { width: 2, height: 3 })?;
    assert_eq!(measured.code, 6);
    let picked: [c04::Option; 2] = [c04::pick(true)?, c04::pick(false)?];
    assert_eq!(picked.map(|option| option.slot), [1, -1]);
    assert_eq!(c04::label(&c04::String { knots: 3 })?, "xxx");
    assert_eq!(c04::spread(c04::Vec { x: 4, y: 5 })?, [4, 5]);
    Ok(())
}

#[test]
fn classes_may_be_named_like_primitive_types() -> Result<(), Error> {
    assert_eq!(c04::narrow(c04::u8 { wide: 300 })?, 44_u8);
    assert_eq!(c04::length(&c04::str { count: 9 })?, 9);
    Ok(())
}

#[test]
fn enumerators_may_be_named_like_the_prelude() -> Result<(), Error> {
    assert_eq!([Verdict::None.0, Verdict::Some.0, Verdict::Ok.0, Verdict::Err.0], [0, 1, 2, 3]);
    assert_eq!([c04::judge(1)?, c04::judge(0)?], [Verdict::Ok, Verdict::Err]);
    Ok(())
}

#[test]
fn a_namespace_may_be_named_core() -> Result<(), Error> {
    assert_eq!(c04::core::version()?, 2);
    Ok(())
}

#[test]
fn methods_do_not_hide_those_of_rusts_traits() -> Result<(), Error> {
    let drop = c04::Drop { litres: 7 };
    assert_eq!([drop.clone_cpp()?, drop.drop_cpp()?], [7, 8]);
    Ok(())
}

#[test]
fn cpp_agrees() {
    assert_eq!(tenon_cases::c04_selfcheck().unwrap(), 0);
}
