//! One message in full. `tests/protobuf` has the kinds of field.

use tenon_tensorflow::TrackableObjectGraph_TrackableObject as Object;
use tenon_tensorflow::google::protobuf::Arena;
use tenon_tensorflow::google::protobuf::io::{ArrayOutputStream, CodedInputStream, CodedOutputStream};
use tenon_tensorflow::runtime::{Array, Error, Owned};
use tenon_test_support::callables;

fn parent_of(node: i32) -> Owned<Object> {
    let mut object = Object::new();
    object.add_children().set_node_id(node);
    object
}

fn children(object: &Object) -> Vec<i32> {
    object.children().iter().map(|child| child.node_id()).collect()
}

#[test]
fn every_member_that_has_a_type_is_bound() {
    let mut members = callables("tensorflow");
    members.retain(|entry| {
        entry["cpp"].as_str().unwrap().starts_with("tensorflow::TrackableObjectGraph_TrackableObject::")
    });
    let skipped: Vec<_> = members.iter().filter(|entry| entry["rust"].is_null()).map(|entry| &entry["cpp"]).collect();
    assert!(members.len() > 50);
    assert_eq!(skipped, ["tensorflow::TrackableObjectGraph_TrackableObject::InternalGenerateClassData_"]);
}

#[test]
fn it_is_copied_assigned_merged_and_swapped() -> Result<(), Error> {
    let mut objects = Array::<Object>::new(3)?;
    objects[0].assign(&parent_of(1));
    objects[1].copy_from(&parent_of(2));
    objects[1].merge_from(&parent_of(3));
    objects[2].copy_from_message(&parent_of(4));
    objects[2].merge_from_message(&parent_of(5));
    let mut copy = objects[1].to_owned();
    copy.swap(&mut objects[0]);
    assert_eq!(objects.iter().map(children).collect::<Vec<_>>(), [[2, 3], [2, 3], [4, 5]]);
    assert_eq!(children(&copy), [1]);
    copy.clear();
    assert!(copy.is_initialized() && children(&copy).is_empty());
    Ok(())
}

#[test]
fn it_is_made_on_the_heap_or_in_an_arena() {
    let (arena, prototype) = (Arena::new(), Object::default_instance());
    let (first, second) = (prototype.new_in(&arena), prototype.new_in(&arena));
    first.add_children().set_node_id(7);
    // SAFETY: both are in one arena.
    unsafe { first.unsafe_arena_swap(second) };
    assert_eq!((children(first), children(second)), (vec![], vec![7]));
    assert!(std::ptr::eq(second.get_arena().unwrap(), &*arena) && second.new_instance().get_arena().is_none());
}

#[test]
fn it_crosses_coded_streams() {
    let (object, mut bytes, mut read) = (parent_of(9), [0u8; 4], Object::new());
    assert_eq!((object.byte_size_long(), object.get_cached_size()), (4, 4));
    // SAFETY: the array outlives the stream.
    let mut sink = unsafe { ArrayOutputStream::new(bytes.as_mut_ptr().cast(), 4) };
    assert!(object.serialize_to_coded_stream(&mut CodedOutputStream::new(&mut sink)));
    assert!(read.parse_from_coded_stream(&mut CodedInputStream::new_buffer(&bytes)));
    assert_eq!((bytes, children(&read)), (*b"\x0a\x02\x08\x09", vec![9]));
}

#[test]
fn it_describes_itself() {
    let (object, descriptor) = (parent_of(1), Object::descriptor());
    let (metadata, field) =
        (object.get_metadata(), descriptor.find_field_by_number(Object::K_CHILDREN_FIELD_NUMBER).unwrap());
    assert!(std::ptr::eq(metadata.descriptor().unwrap(), descriptor));
    assert_eq!((field.name(), metadata.reflection().unwrap().field_size(&object, field)), ("children".into(), 1));
    assert_eq!([Object::K_ATTRIBUTES_FIELD_NUMBER, Object::K_SLOT_VARIABLES_FIELD_NUMBER], [2, 3]);
    assert_eq!(format!("{object:?}"), "children {\n  node_id: 1\n}\n");
}

#[test]
fn each_repeated_field_has_its_accessors() {
    let mut object = parent_of(1);
    object.add_attributes().set_name("first");
    object.add_slot_variables().set_slot_name("m");
    object.mutable_children_index(0).set_local_name("child");
    object.mutable_attributes_index(0).set_full_name("full");
    object.mutable_slot_variables()[0].set_slot_variable_node_id(4);
    assert_eq!([object.children_index(0).local_name(), object.attributes_index(0).full_name()], ["child", "full"]);
    assert_eq!(object.slot_variables_index(0).slot_variable_node_id(), 4);
    assert!(std::panic::catch_unwind(|| Object::new().attributes_index(0).name().len()).is_err());

    let sizes = |object: &Object| [object.children_size(), object.attributes_size(), object.slot_variables_size()];
    assert_eq!(sizes(&object), [1; 3]);
    object.clear_children();
    object.clear_attributes();
    object.clear_slot_variables();
    assert_eq!(sizes(&object), [0; 3]);
}
