use tenon_runtime::Error;
use tenon_test_libraries::re2::{RE2, re2};

#[test]
fn matches_with_captures() -> Result<(), Error> {
    let pattern = RE2::new(r"(?P<host>\w+):(\d+)")?;
    assert!(pattern.ok()?);
    assert_eq!(pattern.number_of_capturing_groups()?, 2);
    assert_eq!(pattern.named_capturing_groups()?[b"host".as_slice()], 1);

    let (mut host, mut port) = (Vec::new(), 0);
    assert!(RE2::full_match_string_ptr_i32_ptr("harbour:8080", &pattern, &mut host, &mut port)?);
    assert_eq!((&host[..], port), (&b"harbour"[..], 8080));
    assert!(!RE2::full_match("at harbour:8080", &pattern)?);
    assert!(RE2::partial_match_string_ptr("at dock:1, they say", &pattern, &mut host)?);
    assert_eq!(host, b"dock");
    Ok(())
}

#[test]
fn replaces_in_place() -> Result<(), Error> {
    let pattern = RE2::new("(b+)")?;
    let mut text = b"abba\0abba".to_vec();
    assert!(RE2::replace(&mut text, &pattern, r"<\1>")?);
    assert_eq!(text, b"a<bb>a\0abba");
    assert_eq!(RE2::global_replace(&mut text, &pattern, "-")?, 2);
    assert_eq!(text, b"a<->a\0a-a");
    Ok(())
}

#[test]
fn a_bad_pattern_says_what_is_wrong() -> Result<(), Error> {
    // `Quiet` converts to `Options`, as it does in C++.
    let pattern = RE2::new_options("a(b", RE2::Quiet)?;
    assert!(!pattern.ok()?);
    assert_eq!(pattern.error_code()?, re2::ErrorCode::ErrorMissingParen);
    assert_eq!(pattern.error()?, "missing ): a(b");
    Ok(())
}

#[test]
fn options_change_the_match() -> Result<(), Error> {
    let mut options = re2::Options::new()?;
    let exact = RE2::new_options("abc", options)?;
    assert!(!RE2::full_match("ABC", &exact)?);
    options.set_case_sensitive(false)?;
    let folded = RE2::new_options("abc", options)?;
    assert!(RE2::full_match("ABC", &folded)?);
    Ok(())
}
