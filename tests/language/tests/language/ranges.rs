//! `begin` with `end` is `iter`.

use language_tests::language::ranges::*;

use crate::Outcome;

#[test]
fn objects_are_borrowed_from_the_range() -> Outcome {
    let mut playlist = Playlist::new()?;
    assert_eq!(playlist.iter().count(), 0);
    playlist.add("one")?;
    playlist.add("two")?;
    let tracks: Vec<&Track> = playlist.iter().collect();
    assert_eq!([tracks[0].title()?, tracks[1].title()?], ["one", "two"]);
    Ok(())
}

#[test]
fn pointers_serve_as_iterators() -> Outcome {
    let samples = Samples::new(&[0.5, 1.5])?;
    let mut items = samples.iter();
    assert_eq!([items.next(), items.next(), items.next(), items.next()], [Some(&0.5), Some(&1.5), None, None]);
    Ok(())
}

#[test]
fn a_maps_entries_are_tuples() -> Outcome {
    let mut environment = Environment::new()?;
    environment.define("b", 2)?;
    environment.define("a", 1)?;
    assert_eq!(environment.iter().collect::<Vec<_>>(), [("a".into(), 1), ("b".into(), 2)]);
    Ok(())
}

#[test]
fn items_are_made_on_demand_up_to_a_sentinel() -> Outcome {
    assert_eq!(Countdown::new(3)?.iter().collect::<Vec<_>>(), ["3", "2", "1"]);
    assert_eq!(Countdown::new(15)?.iter().take(2).collect::<Vec<_>>(), ["15", "14"]);
    Ok(())
}

#[test]
#[should_panic = "unlucky"]
fn an_exception_while_iterating_is_a_panic() {
    Countdown::new(14).unwrap().iter().for_each(drop);
}

#[test]
fn an_item_inside_the_iterator_outlives_the_next_step() -> Outcome {
    let album = Album::new()?;
    let tracks: Vec<_> = album.iter().collect();
    assert_eq!([tracks[0].title()?, tracks[1].title()?], [&*"a".repeat(30), &*"b".repeat(30)]);
    Ok(())
}

#[test]
fn an_item_that_the_iterator_owns_outlives_the_next_step() -> Outcome {
    let feed = Feed::new()?;
    let tracks: Vec<_> = feed.iter().collect();
    assert_eq!([tracks[0].title()?, tracks[1].title()?], [&*"a".repeat(30), &*"b".repeat(30)]);
    Ok(())
}
