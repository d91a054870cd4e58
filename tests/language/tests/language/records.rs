//! Unions, bit-fields and ordinary fields.

use std::collections::BTreeMap;

use language_tests::language::records::*;

use crate::Outcome;

#[test]
fn a_unions_members_share_their_bytes() -> Outcome {
    let mut word = word_of(1.0)?;
    // SAFETY: every member fills the word, and any bits are valid for each.
    assert_eq!(unsafe { (word.real(), word.bits(), *word.bytes()) }, (1.0, 0x3f80_0000, [0, 0, 0x80, 0x3f]));
    word.set_real(-2.0);
    assert_eq!((bits_of(word)?, size_of::<Word>()), (0xc000_0000, 4));
    Ok(())
}

#[test]
fn an_array_member_is_set_from_a_shared_reference() -> Outcome {
    let mut word = Word::default();
    word.set_bytes(&[1, 2, 0, 0]);
    assert_eq!(bits_of(word)?, 0x201);
    Ok(())
}

#[test]
fn bit_fields_keep_their_sign_and_width() -> Outcome {
    let header = sample_header()?;
    assert_eq!((header.version(), header.delta(), header.urgent()), (5, -7, true));
    assert_eq!((header.mode(), header.offset(), header.ttl), (Mode::Append, 0xAB_0000_0001, 64));
    assert_eq!(checksum(&Header::from_fields(1, -16, false, Mode::Write, 100, 3)?)?, 89);
    Ok(())
}

#[test]
fn setting_a_bit_field_truncates_and_spares_its_neighbours() -> Outcome {
    let mut header = sample_header()?;
    header.set_version(0xff);
    header.set_offset(u64::MAX);
    header.set_urgent(false);
    assert_eq!((header.version(), header.delta(), header.urgent()), (7, -7, false));
    assert_eq!((header.mode(), header.offset(), header.ttl), (Mode::Append, (1 << 40) - 1, 64));
    Ok(())
}

#[test]
fn default_runs_the_member_initialisers() {
    let point = Point { y: 9, ..Point::default() };
    assert_eq!((point.x, point.y), (1, 9));
}

#[test]
fn an_opaque_records_fields_have_accessors() -> Outcome {
    let mut settings = Settings::new()?;
    assert_eq!(summary(&settings)?, "default 1 -1 0 1 -");
    assert!(settings.anchor().is_none());
    settings.set_name("edge");
    settings.set_ports(&[1, 2]);
    settings.ports_mut()[1] = 443;
    settings.set_timeout(Some(3.0));
    settings.set_limits(&BTreeMap::from([("open".into(), 4)]));
    settings.origin_mut().x = 6;
    settings.set_comment(c"note");
    settings.set_anchor(Some(Point { x: 8, y: 9 }.into()));
    assert_eq!(summary(&settings)?, "edge 2 3 1 6 note");
    assert_eq!((settings.ports(), settings.anchor().unwrap().y), (&[1, 443][..], 9));
    settings.set_comment(None);
    assert_eq!(settings.comment(), None);
    Ok(())
}
