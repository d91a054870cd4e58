//! What would crash TensorFlow, leak or give a wrong value, if the preset did not stand in the way.

#![forbid(unsafe_code)]

use tenon_tensorflow::google::protobuf::{Message, TextFormat};
use tenon_tensorflow::runtime::{Error, Shared};
use tenon_tensorflow::tsl::Env;
use tenon_tensorflow::*;
use tenon_test_support::bytes;

use crate::errors::panics;

fn shape(sizes: &[i64]) -> runtime::Owned<TensorShape> {
    TensorShape::new_dim_sizes(sizes)
}

#[test]
fn a_bad_shape_or_dtype_is_a_panic_and_changes_nothing() {
    panics(|| shape(&[-5]));
    panics(|| shape(&[1 << 62, 4]));
    panics(|| Tensor::new_shape(DataType::DT_INVALID, &shape(&[2])));
    panics(|| Tensor::new_shape(DataType::DT_UINT8, &shape(&[1 << 60])));

    let mut sizes = shape(&[2, 3]);
    panics(|| sizes.insert_dim(5, 1));
    panics(|| sizes.remove_dim(2));
    panics(|| sizes.set_dim(0, i64::MAX));
    sizes.add_dim(4);
    assert_eq!((sizes.debug_string(), sizes.num_elements()), ("[2,3,4]".into(), 24));
}

#[test]
fn a_new_tensor_is_zero() -> Result<(), Error> {
    drop((0..20).map(|_| Tensor::from_slice(&[0xABu8; 1024], &[1024])).collect::<Vec<_>>());
    assert_eq!(Tensor::new_shape(DataType::DT_UINT8, &shape(&[1024])).to_vec::<u8>()?, [0; 1024]);
    Ok(())
}

#[test]
fn a_slice_from_any_row_can_be_fed() -> Result<(), Error> {
    let (scope, slice) = (Scope::new_root_scope(), Tensor::from_slice(&[3f32; 101], &[101])?.slice(1, 101));
    let input = ops::Placeholder::new(&scope, DataType::DT_FLOAT);
    let square = ops::Square::new(&scope, input.output());
    let results = scope.session()?.run_outputs(&[(input.output(), &slice)], &[square.y()], &[])?;
    assert_eq!(results[0].to_vec::<f32>()?, [9.0; 100]);
    Ok(())
}

#[test]
fn a_graph_lasts_until_its_last_output_has_gone() -> Result<(), Error> {
    let scope = Scope::new_root_scope();
    let graph = scope.graph_as_shared_ptr().unwrap();
    let output = ops::Identity::new(&scope.with_op_name("kept"), &Tensor::from_slice(&[1], &[])?).output().to_owned();
    let address = Shared::as_ptr(&graph);
    drop((scope, graph));
    assert_ne!(Shared::as_ptr(&Scope::new_root_scope().graph_as_shared_ptr().unwrap()), address);
    assert_eq!(output.name(), "kept:0");

    // An output that is assigned keeps no graph, and so shows when that has been freed.
    let mut witness = Output::new();
    witness.assign(&output);
    assert_eq!(witness.name(), "kept:0");
    drop(output);
    panics(|| witness.name());
    Ok(())
}

#[test]
fn an_output_of_another_graph_is_refused() -> Result<(), Error> {
    let (scope, other) = (Scope::new_root_scope(), Scope::new_root_scope());
    let foreign = ops::Placeholder::new(&other, DataType::DT_FLOAT);
    panics(|| ops::Neg::new(&scope, foreign.output()));
    panics(|| scope.colocate_with(foreign.operation()));
    scope.status()
}

#[test]
fn a_server_that_has_started_can_be_dropped() -> Result<(), Error> {
    let mut definition = ServerDef::new();
    let text = "cluster { job { name: 'w' tasks { key: 0 value: 'localhost:0' } } } job_name: 'w' protocol: 'grpc'";
    assert!(TextFormat::parse_from_string(text, &mut definition));
    drop(new_server(&definition)?);
    let mut server = new_server(&definition)?;
    server.start()?;
    assert!(server.target().starts_with(b"grpc://"));
    Ok(())
}

#[test]
fn a_lookup_checks_its_output_and_leaves_that_tensors_copies_alone() -> Result<(), Error> {
    let (folder, env) = (tempfile::tempdir()?, Env::get_default());
    let prefix = folder.path().join("step");
    let mut writer = BundleWriter::new(env, bytes(&prefix));
    writer.add("weights", &Tensor::from_slice(&[5, 6, 7, 8], &[4])?)?;
    writer.finish()?;

    let (mut reader, half) = (BundleReader::new(env, bytes(&prefix)), TensorSlice::new_extents(&[(1, 2)]));
    for mut wrong in [Tensor::from_slice(&[0f32; 4], &[4])?, Tensor::from_slice(&[0; 4], &[2, 2])?] {
        assert!(reader.lookup("weights", &mut wrong).is_err());
        assert!(reader.lookup_slice("weights", &half, &mut wrong).is_err());
    }
    let mut output = Tensor::from_slice(&[0; 4], &[4])?;
    let copy = output.clone();
    reader.lookup("weights", &mut output)?;
    assert_eq!((output.to_vec::<i32>()?, copy.to_vec::<i32>()?), (vec![5, 6, 7, 8], vec![0; 4]));

    let mut part = Tensor::new();
    reader.lookup_slice("weights", &half, &mut part)?;
    assert_eq!(part.to_vec::<i32>()?, [6, 7]);
    Ok(())
}

#[test]
fn reflection_refuses_a_field_of_another_type() {
    let mut node = NodeDef::new();
    node.set_name("sum");
    let message: &Message = (*node).as_ref();
    let field = |name| NodeDef::descriptor().find_field_by_name(name).unwrap();
    let reflection = NodeDef::get_reflection();
    assert_eq!(reflection.get_string(message, field("name")), "sum");
    panics(|| reflection.get_int32(message, field("name")));
    panics(|| reflection.get_string(message, field("input")));
    panics(|| reflection.has_field(message, field("input")));
    panics(|| reflection.field_size(message, field("name")));
}

#[test]
fn text_is_parsed_only_into_a_field_of_the_message() {
    use tenon_tensorflow::google::protobuf::TextFormat;
    let (mut node, mut graph) = (NodeDef::new(), tenon_tensorflow::GraphDef::new());
    let name = NodeDef::descriptor().find_field_by_name("name").unwrap();
    assert!(TextFormat::parse_field_value_from_string("'sum'", name, (*node).as_mut()));
    assert_eq!(node.name(), "sum");
    panics(|| TextFormat::parse_field_value_from_string("'sum'", name, (*graph).as_mut()));
}

#[test]
fn a_file_that_was_closed_can_still_be_written_to() -> Result<(), Error> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("log");
    let mut file = Env::get_default().new_writable_file(bytes(&path))?;
    for text in ["a", "b"] {
        file.append(text)?;
        file.close()?;
    }
    assert_eq!(std::fs::read_to_string(path)?, "ab");
    Ok(())
}
