//! Runs one graph across two gRPC workers on loopback.

use std::net::TcpListener;

use tenon_tensorflow::runtime::Error;
use tenon_tensorflow::{
    RunMetadata, RunOptions, Scope, ServerDef, SessionOptions, Tensor, new_server, ops, run_options,
};

fn start_workers() -> Result<Vec<String>, Error> {
    let listeners = [TcpListener::bind("127.0.0.1:0")?, TcpListener::bind("127.0.0.1:0")?];
    let addresses = listeners
        .into_iter()
        .map(|listener| Ok(listener.local_addr()?.to_string()))
        .collect::<Result<Vec<_>, Error>>()?;

    let mut definition = ServerDef::new();
    definition.set_protocol("grpc");
    definition.set_job_name("worker");
    let job = definition.mutable_cluster().add_job();
    job.set_name("worker");
    (0..).zip(&addresses).for_each(|(task, address)| job.mutable_tasks().insert(task, address));
    for task in 0..2 {
        definition.set_task_index(task);
        // A server that has started goes on running when it is dropped.
        new_server(&definition)?.start()?;
    }
    Ok(addresses)
}

fn main() -> Result<(), Error> {
    let (addresses, root) = (start_workers()?, Scope::new_root_scope());
    let [first, second] = [0, 1].map(|task| root.with_device(format!("/job:worker/replica:0/task:{task}")));
    let x = ops::Placeholder::new(&first, tenon_tensorflow::DT_FLOAT);
    let square = ops::MatMul::new(&first.with_op_name("square"), &x, &x);
    let sum = ops::Add::new(&second.with_op_name("sum"), &square, &x);

    let (mut options, mut tracing, mut trace) = (SessionOptions::new(), RunOptions::new(), RunMetadata::new());
    options.set_target(format!("grpc://{}", addresses[0]));
    tracing.set_trace_level(run_options::TraceLevel::RunOptions_TraceLevel_FULL_TRACE);
    let (input, session) = (Tensor::from_slice(&[1f32, 2.0, 3.0, 4.0], &[2, 2])?, root.session_with(&options)?);
    let results =
        session.run_run_options(&tracing, &[(&x.output().name(), &input)], &[&sum.z().name()], &[], &mut trace)?;
    assert_eq!(results[0].to_vec::<f32>()?, [8.0, 12.0, 18.0, 26.0]);

    for (node, task) in [("square", "task:0"), ("sum", "task:1")] {
        let mut devices = trace.step_stats().dev_stats().iter();
        let device = devices.find(|device| device.node_stats().iter().any(|ran| ran.node_name() == node));
        let name = device.expect("the trace lacks a node").device().to_string();
        println!("`{node}` ran on {name}.");
        assert!(name.contains(task));
    }
    Ok(())
}

#[test]
fn each_worker_runs_its_part() -> Result<(), Error> {
    main()
}
