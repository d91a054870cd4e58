//! `c10::MaybeOwnedTraits<at::TensorBase>`, against the tensors' own counts.

use tenon_pytorch::at;
use tenon_pytorch::c10::MaybeOwnedTraits_TensorBase as Traits;
use tenon_pytorch::runtime::{Array, Error, Owned, Ptr};

#[test]
fn a_borrow_never_counts_as_an_owner() -> Result<(), Error> {
    let (first, second) = (at::ones(&[2])?, at::ones(&[3])?);
    let counts = || (first.use_count(), second.use_count());
    // SAFETY: both tensors outlive the borrow, which ends in `destroy_borrow`.
    unsafe {
        let mut borrow = Traits::create_borrow(&first)?;
        assert_eq!(counts(), (1, 1));
        assert!(Traits::debug_borrow_is_valid(&borrow)? && borrow.is_same(&first));

        Traits::assign_borrow(&mut borrow, &second)?;
        assert_eq!(counts(), (1, 1));
        assert!(std::ptr::eq(Traits::reference_from_borrow(&borrow)?, &borrow));
        let owner = Traits::pointer_from_borrow(&borrow)?.unwrap().clone();
        assert_eq!((owner.sizes().to_vec(), counts()), (vec![3], (1, 2)));

        Traits::destroy_borrow(&mut borrow)?;
        assert!(!borrow.defined());
    }
    assert_eq!(counts(), (1, 1));
    Ok(())
}

#[test]
fn the_traits_class_has_every_allocation_form() -> Result<(), Error> {
    let owned = Owned::from(Traits::new()?);
    assert!(!Owned::as_ptr(&owned).is_null());
    let array = Array::<Traits>::new(4)?;
    assert_eq!(array.as_ptr().offset(3), Ptr::from(&array[3]));
    assert_eq!(array.as_ptr().cast::<u8>().offset(3).cast(), Ptr::from(&array[3]));
    Ok(())
}
