//! Two processes train one model on half a batch each, over Gloo on loopback, and end with the weights that one process
//! gets from the whole batch.

use std::process::Command;
use std::time::Duration;

use tenon_pytorch::adapters::DataParallel;
use tenon_pytorch::at::{self, Tensor};
use tenon_pytorch::c10d::{Backend, ProcessGroupGloo, Store, TCPStore, TCPStoreOptions, process_group_gloo};
use tenon_pytorch::runtime::{Error, Shared};
use tenon_pytorch::torch::nn::{self, functional as F};
use tenon_pytorch::torch::optim::{SGD, SGDOptions};
use tenon_test_pytorch::{compare, expected, tensor};

const WORLD: i32 = 2;
const HOST: &str = "127.0.0.1";
const PATIENCE: Duration = Duration::from_secs(60);
/// Set for a worker, to its rank and the store's port.
const WORKER: &str = "DISTRIBUTED_EXAMPLE_WORKER";

/// Trains on one of `parts` equal parts of the batch, and gives the weights. A `group` has the other parts' processes.
fn train(part: i32, parts: i32, group: Option<Shared<Backend>>) -> Result<Tensor, Error> {
    at::manual_seed(0)?;
    let own = |whole: Tensor| whole.chunk(parts.into()).map(|chunks| chunks[part as usize].clone());
    let (inputs, targets) = (own(at::randn(&[64, 6])?)?, own(at::randn(&[64, 2])?)?);
    if part > 0 {
        // `DataParallel` replaces these weights with those of rank 0.
        at::manual_seed(7)?;
    }
    let net = nn::Sequential::new()?;
    net.push_back(&nn::LinearImpl::new_in_features(6, 8)?)?;
    net.push_back(&nn::TanhImpl::new()?)?;
    net.push_back(&nn::LinearImpl::new_in_features(8, 2)?)?;

    let parameters = net.parameters()?;
    let optimizer = SGD::new_params(&parameters, SGDOptions::new(0.1)?)?;
    let mut parallel = group.map(|group| DataParallel::new(&parameters, &group)).transpose()?;
    for _ in 0..30 {
        optimizer.zero_grad()?;
        let loss = F::mse_loss(&net.forward(&inputs)?, &targets)?;
        match &mut parallel {
            Some(parallel) => parallel.backward(&loss)?,
            None => loss.backward()?,
        }
        optimizer.step()?;
    }
    nn::utils::parameters_to_vector(&parameters)
}

/// With the port 0, this is the server, on any free port.
fn store(port: u16) -> Result<Shared<TCPStore>, Error> {
    let mut options = TCPStoreOptions::new()?;
    options.set_port(port);
    options.set_is_server(port == 0);
    options.set_wait_workers(false);
    options.set_timeout(PATIENCE);
    TCPStore::new_with(HOST, &options)
}

fn work(rank: i32, port: u16) -> Result<(), Error> {
    let store: Shared<Store> = store(port)?.upcast();
    let options = process_group_gloo::Options::new_with(PATIENCE)?;
    options.set_devices(&[&ProcessGroupGloo::create_device_for_hostname(HOST)?]);
    let group = ProcessGroupGloo::new_with(&store, rank, WORLD, &options)?;
    let weights = train(rank, WORLD, Some(group.clone().upcast()))?;
    let sum = at::ones(1)?;
    group.allreduce(&mut vec![sum.clone()])?.wait()?;
    assert_eq!(sum.item::<i32>()?, WORLD);
    let bytes: Vec<_> = weights.to_vec::<f32>()?.into_iter().flat_map(f32::to_le_bytes).collect();
    store.set(format!("weights of {rank}"), bytes.as_slice())?;
    group.barrier()?.wait().map(drop)
}

fn main() -> Result<(), Error> {
    if let Some((rank, port)) = std::env::var(WORKER).unwrap_or_default().split_once(' ') {
        return work(rank.parse().map_err(Error::new)?, port.parse().map_err(Error::new)?);
    }
    let (store, program) = (store(0)?, std::env::current_exe()?);
    let port = store.get_port();
    let start = |rank| Command::new(&program).env(WORKER, format!("{rank} {port}")).spawn();
    for mut worker in (0..WORLD).map(start).collect::<Result<Vec<_>, _>>()? {
        assert!(worker.wait()?.success(), "a worker failed");
    }

    let alone = train(0, 1, None)?;
    compare(&alone, &tensor(&expected("distributed")["weights"][0])?, 1e-5)?;
    for rank in 0..WORLD {
        let bytes = store.get(format!("weights of {rank}"))?;
        compare(&Tensor::from_slice(&bytes, &[bytes.len() as i64])?.view_dtype(alone.scalar_type())?, &alone, 1e-5)?;
    }
    println!("{WORLD} processes reached the weights of one, and of Python.");
    Ok(())
}

/// A worker is this test again, so it must stay the only one here.
#[test]
fn two_processes_reach_the_weights_of_one() -> Result<(), Error> {
    main()
}
