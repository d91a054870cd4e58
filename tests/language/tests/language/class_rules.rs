//! The preset's rules for classes.

use language_tests::language::class_rules::*;
use tenon_runtime::{ErrorKind, Owned, Shared};

use crate::{Outcome, implements};

#[test]
fn relocatable_holds_a_class_inline() -> Outcome {
    let mut buffers = vec![Buffer::new(1)?];
    buffers.extend([buffers[0].clone(), buffers[0].doubled()?]);
    buffers[1].push(0)?;
    buffers.swap(0, 2);
    assert_eq!((total_size(&buffers)?, size_of::<Buffer>()), (5, 24));
    assert_eq!([consume(&buffers[0])?, buffers[0].size()?, consume(buffers.remove(2))?], [2, 2, 1]);
    Ok(())
}

#[test]
fn opaque_and_rename_apply_to_a_plain_struct() -> Outcome {
    let biscuit: Owned<Biscuit> = Biscuit::new()?;
    assert_eq!(biscuit.value(), 5);
    assert!(!implements!(Biscuit: Sized));
    Ok(())
}

#[test]
fn a_handle_gives_copies_and_never_views() -> Outcome {
    let tensor = Tensor::new(&[2, 3])?;
    let sizes = tensor.sizes()?;
    tensor.clone().resize_(&[1; 9])?;
    let many = tensor.sizes()?;
    tensor.resize_(&[])?;
    assert_eq!(sizes, [2, 3]);
    assert_eq!(many.clone(), [1; 9]);
    assert!(tensor.sizes()?.is_empty());
    Ok(())
}

#[test]
fn threads_are_opted_into() -> Outcome {
    assert_eq!([implements!(Tensor: Send), implements!(Tensor: Sync)], [false, false]);
    assert_eq!([implements!(Owned<Biscuit>: Send), implements!(Biscuit: Sync)], [false, false]);
    assert_eq!([implements!(Buffer: Send), implements!(Buffer: Sync)], [true, false]);
    let counter = Shared::from(Counter::new()?);
    let threads = [counter.clone(), counter.clone()].map(|counter| std::thread::spawn(move || counter.increment()));
    for thread in threads {
        thread.join().unwrap()?;
    }
    assert_eq!(counter.increment()?, 3);
    Ok(())
}

#[test]
fn deleter_frees_a_class_whose_destructor_is_private() -> Outcome {
    let connection = Connection::open(80)?;
    assert_eq!((connection.port()?, Connection::open_count()?), (80, 1));
    drop(connection);
    assert_eq!(Connection::open_count()?, 0);
    Ok(())
}

#[test]
fn message_reads_an_exception_of_the_librarys_own() {
    let error = fail_on(12).unwrap_err();
    assert_eq!((error.message(), error.type_name()), ("fault on line 12".into(), Some("class_rules::Fault")));
    assert_eq!(error.downcast_ref::<Fault>().unwrap().line, 12);
    assert!(error.downcast_ref::<Status>().is_none());
}

#[test]
fn slice_string_and_optional_cross_as_rusts_types() -> Outcome {
    let values = [1, 2, 3];
    assert!(std::ptr::eq(first_two(&values)?, &values[..2]));
    assert_eq!(without_first("a\0b")?, "\0b");
    assert_eq!([predecessor(Some(1))?, predecessor(Some(0))?, predecessor(None)?], [Some(0), None, None]);
    Ok(())
}

#[test]
fn counted_uses_the_librarys_own_count() -> Outcome {
    for texture in [Texture::new(64)?, load_texture(64)?.unwrap()] {
        let others = (texture.clone(), same_texture(&texture)?.unwrap());
        assert_eq!((texture.owners()?, others.1.width()?), (3, 64));
        drop(others);
        assert_eq!(texture.owners()?, 1);
    }
    assert!(load_texture(0)?.is_none());
    Ok(())
}

#[test]
fn a_counted_pointer_refuses_an_object_that_a_standard_one_owns() -> Outcome {
    let error = same_texture(&standard_texture()?.unwrap()).unwrap_err();
    assert!(error.to_string().contains("a std::shared_ptr owns it"), "{error}");
    let returned = same_standard_texture(&Texture::new(64)?)?.unwrap();
    assert_eq!(same_texture(&returned)?.unwrap().owners()?, 2);
    Ok(())
}

#[test]
fn a_failed_status_is_an_error() -> Outcome {
    validate(1)?;
    let error = validate(0).unwrap_err();
    assert_eq!((error.kind(), error.code(), error.message()), (ErrorKind::Status, Some(3), "bad port".into()));
    assert_eq!(error.downcast_ref::<Status>().unwrap().code()?, 3);
    Ok(())
}

#[test]
fn a_status_gives_way_to_the_value() -> Outcome {
    assert_eq!((host_of(80)?, read_setting(1)?, bake()?.unwrap().value()), ("host:80".into(), "on".into(), 5));
    assert_eq!([host_of(0).unwrap_err().code(), read_setting(2).unwrap_err().code()], [Some(3), Some(5)]);
    Ok(())
}
