use tenon_cases::everyday::in_place::*;

use super::Outcome;

#[test]
fn an_objects_containers_change_in_place() -> Outcome {
    let mut truck = Truck::new()?;
    truck.weights_in_place().push_back(4)?;
    add_weight_in_place(truck.weights_in_place(), 6)?;
    truck.stops_in_place()?.push_front("depot")?;
    truck.limits_in_place()?.insert_or_assign("mass", 8)?;
    *truck.limits_in_place()?.at_mut("mass")? += 1;
    truck.route_in_place()?.append("-7")?;

    let crates = truck.crates_in_place()?;
    crates.push_back(Crate::new()?)?;
    crates[0].set_label("glass");
    assert_eq!(truck.describe()?, "north-7 4 6 depot mass=9 [glass]");
    assert!(truck.axles_in_place()?.contains(2)?);
    Ok(())
}

#[test]
fn a_change_in_place_copies_nothing() -> Outcome {
    let mut truck = Truck::new()?;
    truck.set_weights(&[1, 2, 3]);
    let before = truck.weights().as_ptr();
    truck.weights_in_place().erase(0)?;
    assert_eq!((truck.weights(), truck.weights().as_ptr()), (&[2, 3][..], before));
    Ok(())
}

#[test]
fn a_container_checks_its_bounds() -> Outcome {
    let mut truck = Truck::new()?;
    let weights = truck.weights_in_place();
    assert!(weights.pop_back().is_err() && weights.front().is_err() && weights.at(0).is_err());
    assert!(weights.op_index(0).is_err() && weights.erase(0).is_err() && weights.insert(1, 5).is_err());
    assert!(truck.limits_in_place()?.at("none").is_err());
    Ok(())
}

#[test]
fn a_container_or_a_pair_is_a_base() -> Outcome {
    let mut path = Path::new()?;
    path.push_back(3)?;
    path.insert(0, 4)?;
    assert_eq!((path.size(), path.total()?, path.contents()?), (2, 7, &[4, 3][..]));

    let mut entry = Entry::new()?;
    entry.set_first("age")?;
    *entry.second_mut()? = 36;
    assert_eq!((entry.first()?, entry.text()?), ("age".into(), "age:36".into()));
    Ok(())
}

#[test]
fn an_iterator_is_compared_read_and_passed_back() -> Outcome {
    let mut registry = Registry::new()?;
    let added = registry.add("one", 1)?;
    registry.add("two", 2)?;
    assert_eq!(registry.find("three")?, registry.end()?);
    assert_eq!(registry.item_at(&registry.find("two")?)?.1, 2);
    // SAFETY: the entry is there.
    assert_eq!(unsafe { value_at(&added)? }, 1);

    registry.erase(&added)?;
    assert_eq!(registry.iter().count(), 1);
    Ok(())
}

#[test]
fn an_iterator_that_is_at_no_item_is_an_error() -> Outcome {
    let (mut registry, mut other) = (Registry::new()?, Registry::new()?);
    let (stale, foreign, end) = (registry.add("one", 1)?, other.add("one", 1)?, registry.end()?);
    registry.erase(&stale)?;
    assert!(registry.erase(&stale).is_err() && registry.erase(&foreign).is_err() && registry.erase(&end).is_err());
    assert!(registry.item_at(&stale).is_err());
    Ok(())
}
