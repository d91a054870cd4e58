//! What needs a real GPU. With none, each test says that it is skipped, or fails if `TENON_NEEDS_GPU` is set.

mod libraries;
mod safe_layer;

use std::io::Write;
use std::sync::{Mutex, PoisonError};

use tenon_cuda::Device;
use tenon_cuda::runtime::Error;

fn on_gpu(test: impl FnOnce(Device) -> Result<(), Error>) -> Result<(), Error> {
    // A capture forbids much to the other threads, so the tests take turns.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    match Device::new(0) {
        Ok(device) => test(device),
        Err(error) if std::env::var_os("TENON_NEEDS_GPU").is_some() => Err(error),
        // The test harness would hide what `eprintln!` writes.
        Err(_) => {
            Ok(writeln!(std::io::stderr(), "skipped {}: there is no GPU", std::thread::current().name().unwrap())?)
        }
    }
}
