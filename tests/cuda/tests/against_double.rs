//! The safe layer against `driver_double.c`, which is compiled with the real `cuda.h` and stands in for the driver.

use std::ffi::{CStr, c_char};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;

use tenon_cuda::driver::{self, CUDA_MEMCPY2D, CUdeviceptr};
use tenon_cuda::runtime::{Error, ErrorKind};
use tenon_cuda::{Device, cudart};
use tenon_test_cuda::{CUBINS, loaded};

/// Every test begins by waiting for this, so none reads the environment while it is set.
static DOUBLE: LazyLock<PathBuf> = LazyLock::new(|| {
    cudart::cudaGetErrorName(cudart::cudaSuccess).unwrap();
    let (library, dir) = (loaded("libcudart.so.13"), Path::new(env!("CARGO_TARGET_TMPDIR")).join("double"));
    let headers = library.ancestors().nth(2).unwrap().join("include");
    std::fs::create_dir_all(&dir).unwrap();
    let mut compiler = Command::new("cc");
    compiler
        .args(["-shared", "-fPIC", "tests/driver_double.c", "-I"])
        .arg(headers)
        .arg("-o")
        .arg(dir.join("libcuda.so.1"));
    assert!(compiler.status().unwrap().success());
    // SAFETY: see above.
    unsafe { std::env::set_var("TENON_CUDA_DIR", &dir) };
    dir.join("libcuda.so.1")
});

fn device() -> Result<Device, Error> {
    LazyLock::force(&DOUBLE);
    Device::new(0)
}

fn journal() -> String {
    // SAFETY: the double has this function, and the crate keeps it loaded.
    unsafe {
        let double = libloading::Library::new(&*DOUBLE).unwrap();
        let journal = double.get::<unsafe extern "C" fn() -> *const c_char>("double_journal").unwrap();
        CStr::from_ptr(journal()).to_str().unwrap().to_owned()
    }
}

#[test]
fn a_status_has_its_name_text_and_number() -> Result<(), Error> {
    let error = device()?.zeros::<f32>(1 << 20).unwrap_err();
    assert_eq!((error.kind(), error.code()), (ErrorKind::Status, Some(2)));
    assert_eq!(error.to_string(), "CUDA_ERROR_OUT_OF_MEMORY: said the double");
    assert!(
        Device::new(2).is_err() && Device::new(usize::MAX).is_err() && device()?.zeros::<f32>(usize::MAX / 2).is_err()
    );
    Ok(())
}

#[test]
fn a_missing_symbol_is_named() -> Result<(), Error> {
    let error = device()?.name().unwrap_err();
    assert!(
        error.kind() == ErrorKind::Load && error.to_string().starts_with("cuDeviceGetName is not in libcuda.so.1"),
        "{error}"
    );
    Ok(())
}

#[test]
fn slices_check_their_bounds_and_send_their_offsets() -> Result<(), Error> {
    let device = device()?;
    let (source, mut target) = (device.upload(&[1i32, 2, 3, 4])?, device.zeros::<i32>(4)?);
    let middle = source.slice(1..)?.slice(1..=2)?;
    assert_eq!((middle.pointer().native_pointer(), middle.pointer().byte_offset()), (source.pointer().address(), 8));
    target.slice_mut(1..3)?.copy_from_device(middle)?;
    target.slice_mut(3..)?.copy_from(&[9])?;
    assert_eq!(target.to_vec()?, [0, 3, 4, 9]);

    assert!(source.slice(..5).is_err() && source.slice(5..).is_err() && source.slice(..=usize::MAX).is_err());
    assert!(target.as_mut_slice().copy_from(&[1]).is_err() && middle.copy_to(&mut [0; 3]).is_err());
    assert!(source.slice(4..)?.to_vec()?.is_empty() && device.upload::<u8>(&[])?.to_vec()?.is_empty());
    Ok(())
}

#[test]
fn a_launch_passes_each_argument_and_refuses_the_wrong_ones() -> Result<(), Error> {
    let (device, other) = (device()?, Device::new(1)?);
    let (module, stream) = (device.load(CUBINS[0].1)?, device.stream()?);
    let (saxpy, x, mut y) = (module.kernel("saxpy")?, device.upload(&[1f32, 2.0])?, device.upload(&[3f32, 4.0])?);
    let foreign = other.zeros::<f32>(2)?;
    journal();
    // SAFETY: the double reads one element of each buffer.
    unsafe {
        saxpy.launch_with((2, 3), (4, 5, 6), 64, Some(&stream), (7u32, 0.5f32, &x, y.slice_mut(1..)?))?;
        let wrong = saxpy.launch(1, 1, (7u32, 0.5f64, &x, &mut y)).unwrap_err();
        assert_eq!(wrong.to_string(), "`saxpy` takes arguments of [4, 4, 8, 8] bytes, not [4, 8, 8, 8]");
        assert!(saxpy.launch(1, 1, ()).is_err() && saxpy.launch(1, 1, (7u32, 0.5f32, &foreign, &mut y)).is_err());
    }
    assert_eq!(journal(), "launch 2x3x1 4x5x6 64 0x20 (7, 0.5, &1, &4);");
    assert!(module.kernel("absent").unwrap_err().to_string().contains("`absent`"));
    assert_eq!(device.architecture()?, "sm_86");
    Ok(())
}

#[test]
fn a_cut_cubin_never_reaches_the_driver() -> Result<(), Error> {
    let (device, cubin) = (device()?, CUBINS[0].1);
    assert!((4..cubin.len()).all(|len| device.load(&cubin[..len]).is_err()) && device.load(b"\xff\xfe").is_err());
    assert_eq!(journal(), "");
    Ok(())
}

#[test]
fn each_thing_is_freed_once_idle_and_the_context_last() -> Result<(), Error> {
    let device = device()?;
    let (kernel, buffer) = (device.load(CUBINS[0].1)?.kernel("saxpy")?, device.zeros::<u8>(3)?);
    drop(device);
    assert_eq!(journal(), "load;alloc 3;");
    drop((kernel, buffer));
    assert_eq!(journal(), "idle;unload;idle;free;release;");
    Ok(())
}

#[test]
fn host_memory_outlives_a_copy_in_flight() -> Result<(), Error> {
    let device = device()?;
    let (stream, mut buffer, mut host) = (device.stream()?, device.zeros::<u16>(2)?, device.pinned(2)?);
    host.copy_from_slice(&[5, 6]);
    journal();
    drop(stream.upload(host, buffer.as_mut_slice())?);
    assert_eq!(journal(), "start 4;idle;unpin;");
    assert_eq!(*stream.download(buffer.as_slice(), device.pinned(2)?)?.wait()?, [5, 6]);
    assert_eq!(journal(), "pin 4;start 4;drained;idle;unpin;");

    std::mem::forget(stream.download(buffer.as_slice(), device.pinned(2)?)?);
    drop(buffer);
    assert_eq!(journal(), "pin 4;start 4;idle;free;");
    Ok(())
}

#[test]
fn events_order_streams_and_time_them() -> Result<(), Error> {
    let stream = device()?.stream()?;
    let event = stream.record()?;
    stream.wait_for(&event)?;
    assert_eq!(event.duration_since(&event)?, Duration::from_millis(250));
    drop((event, stream));
    assert_eq!(journal(), "record 0x30 in 0x20;0x20 waits for 0x30;destroy event;destroy stream;release;");
    Ok(())
}

#[test]
fn any_thread_may_use_and_free_a_buffer() -> Result<(), Error> {
    let buffer = device()?.upload(&[1u8, 2])?;
    let elsewhere = std::thread::spawn(move || (buffer.to_vec(), drop(buffer), journal())).join().unwrap();
    assert_eq!((elsewhere.0?, &*elsewhere.2), (vec![1, 2], "idle;free;release;"));
    // SAFETY: the double refuses the call, since no context was left current.
    assert!(unsafe { driver::cuMemsetD8(CUdeviceptr::default(), 0, 0) }.is_err());
    Ok(())
}

#[test]
fn a_struct_keeps_the_c_type_of_a_device_pointer() -> Result<(), Error> {
    let (device, mut copy) = (device()?, CUDA_MEMCPY2D::new());
    copy.set_srcHost(c"host".as_ptr().cast());
    (copy.srcMemoryType, copy.dstMemoryType) = (driver::CU_MEMORYTYPE_HOST, driver::CU_MEMORYTYPE_DEVICE);
    (copy.dstDevice, copy.WidthInBytes, copy.Height) = (CUdeviceptr::from_raw(0x100).with_byte_offset(8).into(), 4, 5);
    // SAFETY: the double only reads the struct, and the string.
    device.enter(|| unsafe { driver::cuMemcpy2D(&copy) })?;
    assert_eq!(journal(), "host 1 to 108 2, 4x5;");
    Ok(())
}
