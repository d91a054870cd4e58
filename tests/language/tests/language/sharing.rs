//! Objects in `std::shared_ptr`.

use language_tests::language::sharing::*;
use tenon_runtime::Shared;

use crate::Outcome;

#[test]
fn rust_and_cpp_share_one_count() -> Outcome {
    let (account, mut bank) = (Shared::from(Account::new(1)?), Bank::new()?);
    let alone = owners(&account)?;
    bank.open(&account)?;
    let copy = account.clone();
    assert_eq!(owners(&account)?, alone + 2);
    assert!(Shared::ptr_eq(&copy, &bank.find(0)?.unwrap()));
    drop((bank, copy));
    assert_eq!(owners(&account)?, alone);
    Ok(())
}

#[test]
fn cpp_keeps_an_object_that_rust_has_dropped() -> Outcome {
    let mut bank = Bank::new()?;
    bank.open(&Account::new(1)?.into())?;
    bank.find(0)?.unwrap().deposit(2)?;
    assert_eq!(bank.accounts()?[0].as_ref().unwrap().balance()?, 3);
    Ok(())
}

#[test]
fn null_is_none() -> Outcome {
    assert!(Bank::new()?.find(0)?.is_none());
    assert_eq!([balance_or_zero_with(None)?, balance_or_zero_with(Some(&Account::new(4)?.into()))?], [0, 4]);
    assert_eq!(*shared_number()?.unwrap(), 6);
    Ok(())
}

#[test]
fn a_shared_object_gives_copies_of_what_it_may_free() -> Outcome {
    let account = Shared::from(Account::new(0)?);
    let log = account.log()?;
    account.deposit(1)?;
    assert_eq!((log, account.log()?.len()), ("opened".into(), 46));
    Ok(())
}

#[test]
fn casts_adjust_the_pointer_and_keep_the_count() -> Outcome {
    let savings = open_savings(9)?.unwrap().downcast::<Savings>().unwrap();
    assert_eq!((savings.rate()?, savings.audits(), savings.balance()?), (5, 3, 9));
    assert_eq!(balance_or_zero_with(Some(&savings.upcast()))?, 9);
    let plain = Shared::from(Account::new(2)?).downcast::<Savings>().unwrap_err();
    assert_eq!(plain.balance()?, 2);
    Ok(())
}

#[test]
fn shared_from_this_works_from_the_start() -> Outcome {
    let (parent, child): (Shared<Node>, _) = (Node::new(1)?, Node::new(2)?);
    assert!(Shared::ptr_eq(&parent, &parent.self_pointer()?.unwrap()));
    parent.adopt(&child)?;
    assert_eq!(child.parent()?.unwrap().id()?, 1);
    drop(parent);
    assert!(child.parent()?.is_none());
    Ok(())
}

#[test]
fn a_copy_can_share_from_this_too() -> Outcome {
    let copy = Shared::from(Node::to_owned(&*Node::new(7)?));
    assert!(Shared::ptr_eq(&copy, &copy.self_pointer()?.unwrap()));
    Ok(())
}
