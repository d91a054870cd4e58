use std::sync::Mutex;

use tenon_cases::c20::{self, Radio, Sensor, Station};
use tenon_cases::runtime::Error;

/// Held by each test that destroys a `Station`.
static STATIONS: Mutex<()> = Mutex::new(());

#[test]
fn members_of_every_base_are_reached() -> Result<(), Error> {
    let _turn = STATIONS.lock();
    let station = Station::new()?;
    assert_eq!([station.node_id()?, station.read()?, station.send()?, station.serial], [1, 20, 30, 4]);
    Ok(())
}

#[test]
fn an_object_converts_to_each_base() -> Result<(), Error> {
    let _turn = STATIONS.lock();
    let station = Station::new()?;
    assert_eq!([c20::id_of(station.as_ref())?, c20::read_of(station.as_ref())?], [1, 20]);
    assert_eq!([c20::send_of(station.as_ref())?, c20::serial_of(&station)?], [30, 4]);
    Ok(())
}

#[test]
fn two_bases_share_their_virtual_base() -> Result<(), Error> {
    let _turn = STATIONS.lock();
    let mut station = Station::new()?;
    let radio: &mut Radio = station.as_mut();
    radio.set_id(9)?;
    let sensor: &Sensor = station.as_ref();
    assert_eq!(sensor.node_id()?, 9);
    Ok(())
}

#[test]
fn a_virtual_bases_offset_follows_the_dynamic_type() -> Result<(), Error> {
    let radio = Radio::new()?;
    assert_eq!(c20::id_of(&radio)?, 1);
    Ok(())
}

#[test]
fn an_object_owned_as_its_base_is_destroyed_whole() -> Result<(), Error> {
    let _turn = STATIONS.lock();
    let before = c20::stations_destroyed()?;
    let radio = c20::make_radio()?.unwrap();
    assert_eq!([radio.send()?, radio.downcast_ref::<Station>().unwrap().read()?], [30, 20]);
    drop(radio);
    assert_eq!(c20::stations_destroyed()?, before + 1);
    Ok(())
}

#[test]
fn a_downcast_keeps_ownership() -> Result<(), Error> {
    let _turn = STATIONS.lock();
    let before = c20::stations_destroyed()?;
    let station = c20::make_radio()?.unwrap().downcast::<Station>().unwrap();
    assert_eq!([station.read()?, c20::stations_destroyed()?], [20, before]);
    drop(station);
    assert_eq!(c20::stations_destroyed()?, before + 1);
    Ok(())
}

#[test]
fn a_wrong_downcast_gives_nothing() -> Result<(), Error> {
    let radio = Radio::new()?;
    assert!(radio.downcast_ref::<Station>().is_none());
    assert_eq!(radio.downcast::<Station>().unwrap_err().send()?, 3);
    Ok(())
}

#[test]
fn cpp_agrees() -> Result<(), Error> {
    let _turn = STATIONS.lock();
    assert_eq!(tenon_cases::c20_selfcheck()?, 0);
    Ok(())
}
