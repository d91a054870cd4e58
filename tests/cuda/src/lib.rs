//! What the tests and examples share.

use std::path::PathBuf;

use tenon_cuda::Device;

macro_rules! cubins {
    ($($major:literal),*) => { [$(($major, include_bytes!(concat!(env!("OUT_DIR"), "/", $major, ".cubin")))),*] };
}

/// `kernels.cu` for each major compute capability.
pub const CUBINS: [(i32, &[u8]); 4] = cubins!(8, 9, 10, 12);

/// The first GPU. With none, the process says so and fails.
pub fn gpu_or_exit() -> Device {
    Device::new(0).unwrap_or_else(|error| {
        eprintln!("This example needs a GPU, and there is none: {error}");
        std::process::exit(1)
    })
}

/// The file of a library that this process has loaded.
pub fn loaded(name: &str) -> PathBuf {
    let maps = std::fs::read_to_string("/proc/self/maps").unwrap();
    let line = maps.lines().find(|line| line.ends_with(name)).unwrap_or_else(|| panic!("{name} is not loaded"));
    line[line.find('/').unwrap()..].into()
}
