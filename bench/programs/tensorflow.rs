//! The calls of `tensorflow.cpp`, through Tenon.

mod count;

use count::count;
use tenon_tensorflow::runtime::Error;
use tenon_tensorflow::{DT_FLOAT, Scope, SessionOptions, Tensor, TrackableObjectGraph_TrackableObject, ops};

fn main() -> Result<(), Error> {
    count("building and serialising a message", 1000, || {
        let mut object = TrackableObjectGraph_TrackableObject::new();
        for node in 0..8 {
            let child = object.add_children();
            child.set_node_id(node);
            child.set_local_name("layer_with_weights/kernel");
        }
        object.serialize_as_string()
    });

    let scope = Scope::new_root_scope();
    let x = ops::Placeholder::new(&scope.with_op_name("x"), DT_FLOAT);
    ops::MatMul::new(&scope.with_op_name("square"), &x, &x);
    // The graph runs on the calling thread, so that no count depends on timing.
    let mut options = SessionOptions::new();
    options.config_mut().set_inter_op_parallelism_threads(-1);
    options.config_mut().set_intra_op_parallelism_threads(1);
    let (session, input) = (scope.session_with(&options)?, Tensor::from_slice(&[1f32; 4], &[2, 2])?);
    count("a TensorFlow `Session::Run`", 200, || session.run(&[(b"x", &input)], &[b"square"], &[]).unwrap());
    Ok(())
}
