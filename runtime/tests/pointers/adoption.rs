//! Memory from elsewhere, with a deallocator of its own.

use std::sync::mpsc::{TryRecvError, channel};

use tenon_runtime::{Array, Owned, Ptr};

#[test]
fn dropping_gives_the_pointer_to_the_deallocator_on_any_thread() {
    let (freed, received) = channel();
    // SAFETY: the box is used through nothing else, and rebuilt once.
    let mut owned = unsafe {
        let free = move |object: Ptr<i32>| freed.send(*Box::<i32>::from_raw(object.into())).unwrap();
        Owned::adopt(Box::into_raw(Box::new(1)).into(), free)
    };
    *owned += 1;
    assert_eq!(received.try_recv(), Err(TryRecvError::Empty));
    std::thread::spawn(move || drop(owned)).join().unwrap();
    assert_eq!(received.try_iter().collect::<Vec<_>>(), [2]);
}

#[test]
fn an_adopted_array_is_the_memory_itself() {
    let (freed, received) = channel();
    let mut values = vec![1, 2, 3];
    // SAFETY: the deallocator holds the vector, and reads it only when it is called.
    let mut array = unsafe { Array::adopt(values.as_mut_ptr().into(), 3, move |_| freed.send(values).unwrap()) };
    array[2] = 9;
    drop(array);
    assert_eq!(received.try_recv(), Ok(vec![1, 2, 9]));
}

#[test]
fn giving_up_an_object_never_calls_the_deallocator() {
    let (freed, received) = channel();
    let mut value = 1;
    let pointer = Ptr::from(&mut value);
    // SAFETY: the value outlives its owner, and is used through nothing else.
    let owned = unsafe { Owned::<i32>::adopt(pointer, move |_| freed.send(()).unwrap()) };
    assert_eq!(Owned::into_ptr(owned), pointer);
    assert!(received.try_recv().is_err());
}

#[test]
#[should_panic = "null"]
fn null_cannot_be_adopted() {
    // SAFETY: null is refused before it is used.
    unsafe { Owned::<i32>::adopt(Ptr::null(), drop) };
}
