//! The safe layer against `driver_double.c`, which is compiled with the real `cuda.h` and stands in for the driver.
//! `nccl_double.c` does the same for NCCL.

use std::ffi::{CStr, c_char};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::task::Poll;
use std::time::Duration;

use tenon_cuda::driver::{self, CUDA_MEMCPY2D, CUdeviceptr, CUstream};
use tenon_cuda::runtime::{Error, ErrorKind, Ptr};
use tenon_cuda::{Device, cudart, nccl};
use tenon_test_cuda::{CUBINS, loaded};

/// Every test begins by waiting for this, so none reads the environment while it is set.
static DOUBLE: LazyLock<PathBuf> = LazyLock::new(|| {
    cudart::cudaGetErrorName(cudart::cudaSuccess).unwrap();
    let (library, dir) = (loaded("libcudart.so.13"), Path::new(env!("CARGO_TARGET_TMPDIR")).join("double"));
    let headers = library.ancestors().nth(2).unwrap().join("include");
    std::fs::create_dir_all(&dir).unwrap();
    for (source, library) in [("tests/driver_double.c", "libcuda.so.1"), ("tests/nccl_double.c", "libnccl.so.2")] {
        let mut compiler = Command::new("cc");
        compiler.args(["-shared", "-fPIC", source, "-o"]).arg(dir.join(library));
        compiler.arg("-I").arg(&headers).arg("-I").arg(headers.join("../../nccl/include"));
        assert!(compiler.status().unwrap().success());
    }
    // SAFETY: see above.
    unsafe { std::env::set_var("TENON_CUDA_DIR", &dir) };
    dir.join("libcuda.so.1")
});

/// Each test has a GPU to itself, because one thread may free what another has dropped there.
fn ordinal() -> usize {
    static NEXT: AtomicUsize = AtomicUsize::new(2);
    thread_local!(static OWN: usize = NEXT.fetch_add(1, Ordering::Relaxed));
    OWN.with(|own| *own)
}

fn device() -> Result<Device, Error> {
    LazyLock::force(&DOUBLE);
    Device::new(ordinal())
}

/// Runs `work` during a capture. It is an error if that ruined the capture.
fn capture(stream: CUstream, work: impl FnOnce()) -> Result<(), Error> {
    // SAFETY: the double only compares the handle, and makes no graph.
    unsafe {
        driver::cuStreamBeginCapture(stream, driver::CU_STREAM_CAPTURE_MODE_GLOBAL)?;
        work();
        driver::cuStreamEndCapture(stream, &mut driver::CUgraph::null())
    }
}

fn non_blocking_stream(device: &Device) -> Result<CUstream, Error> {
    let mut stream = CUstream::null();
    // SAFETY: it writes one handle.
    device.enter(|| unsafe { driver::cuStreamCreate(&mut stream, driver::CU_STREAM_NON_BLOCKING.0) })?;
    Ok(stream)
}

/// The first fatbin in one of NVIDIA's own libraries.
fn fatbin_in(name: &str) -> Result<Vec<u8>, Error> {
    let file = std::fs::read(loaded("libcudart.so.13").with_file_name(name))?;
    let start = file.windows(8).position(|bytes| bytes == b"\x50\xed\x55\xba\x01\0\x10\0").unwrap();
    let size = usize::from_le_bytes(file[start + 8..][..8].try_into().unwrap());
    Ok(file[start..][..16 + size].to_vec())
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
        Device::new(64).is_err() && Device::new(usize::MAX).is_err() && device()?.zeros::<f32>(usize::MAX / 2).is_err()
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
fn a_launch_raises_the_limit_on_shared_memory_as_far_as_the_gpu_allows() -> Result<(), Error> {
    let device = device()?;
    let (saxpy, x) = (device.load(CUBINS[0].1)?.kernel("saxpy")?, device.upload(&[1f32])?);
    journal();
    let launch = |kilobytes: u32| {
        // SAFETY: the double only reads one element.
        unsafe { saxpy.launch_with(1, 1, kilobytes << 10, None, (1u32, 1f32, &x, &x))? };
        Ok::<_, Error>(journal().split("launch").next().unwrap().to_owned())
    };
    // The kernel has 1 KB of its own, and the GPU allows 99.
    assert_eq!([launch(47)?, launch(48)?, launch(98)?, launch(64)?], ["", "allow 49152;", "allow 100352;", ""]);
    let refusal = "`saxpy` can have 100352 bytes of dynamic shared memory on this GPU, not";
    assert_eq!(launch(99).unwrap_err().to_string(), format!("{refusal} 101376"));
    assert_eq!(launch(1 << 21).unwrap_err().to_string(), format!("{refusal} 2147483648"));
    Ok(())
}

#[test]
fn the_handles_are_the_drivers_own() -> Result<(), Error> {
    let device = device()?;
    let (kernel, event) = (device.load(CUBINS[0].1)?.kernel("saxpy")?, device.stream()?.record()?);
    let handles = [event.handle().address(), kernel.module().handle().address(), kernel.handle().address()];
    assert_eq!(handles.map(|handle| handle.addr()), [0x30, 0x40, 0x50]);
    let (mut bytes, attribute) = (0, driver::CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES);
    // SAFETY: the kernel is alive, and it writes one number.
    device.enter(|| unsafe { driver::cuFuncGetAttribute(&mut bytes, attribute, kernel.handle()) })?;
    assert_eq!(bytes, 1024);
    Ok(())
}

#[test]
fn a_fatbin_reaches_the_driver_whole() -> Result<(), Error> {
    let device = device()?;
    // The first has compressed code, and the second plain CUBINs.
    for fatbin in [fatbin_in("libcudadevrt.a")?, fatbin_in("libcurand.so.10")?] {
        let sum: u32 = fatbin.iter().copied().map(u32::from).sum();
        drop(device.load(&fatbin)?);
        assert_eq!(journal(), format!("load a fatbin of {}, sum {sum};idle;unload;", fatbin.len()));
    }
    Ok(())
}

#[test]
fn a_damaged_fatbin_never_reaches_the_driver() -> Result<(), Error> {
    let (device, fatbin) = (device()?, fatbin_in("libcudadevrt.a")?);
    let is_refused = |image: &[u8]| device.load(image).is_err_and(|error| error.to_string().contains("damaged"));
    assert!((4..fatbin.len()).step_by(97).chain([fatbin.len() - 1]).all(|len| is_refused(&fatbin[..len])));
    // The sizes of the header and of the entries, and then the first entry's header, code and compressed code.
    let sizes = [(6, 2), (8, 8), (20, 4), (24, 8), (32, 4)].map(|(at, width)| (at, width, 0xff));
    for (at, width, byte) in sizes.into_iter().chain([(6, 2, 0), (20, 12, 0)]) {
        let mut damaged = fatbin.clone();
        damaged[at..at + width].fill(byte);
        assert!(is_refused(&damaged), "{width} bytes of {byte} at {at}");
    }
    assert_eq!(journal(), "");
    Ok(())
}

#[test]
fn not_ready_is_an_answer_to_a_query() -> Result<(), Error> {
    let device = device()?;
    let (stream, mut buffer) = (device.stream()?, device.zeros::<u8>(1)?);
    let transfer = stream.upload(device.pinned(1)?, buffer.as_mut_slice())?;
    let event = stream.record()?;
    // SAFETY: the stream is alive.
    let query = || unsafe { driver::cuStreamQuery(stream.handle()) };
    assert_eq!((device.enter(query)?, stream.is_done()?, event.is_done()?), (Poll::Pending, false, false));
    // SAFETY: the event is alive, and it writes one number.
    let timing = device.enter(|| unsafe { driver::cuEventElapsedTime(&mut 0.0, event.handle(), event.handle()) });
    assert_eq!(timing.unwrap_err().code(), Some(600), "it has no time to give");

    transfer.wait()?;
    assert_eq!((device.enter(query)?, stream.is_done()?, event.is_done()?), (Poll::Ready(()), true, true));
    assert_eq!(query().unwrap_err().code(), Some(driver::CUDA_ERROR_INVALID_CONTEXT.0.into()));
    Ok(())
}

#[test]
fn in_progress_is_an_answer_from_nccl() -> Result<(), Error> {
    LazyLock::force(&DOUBLE);
    assert_eq!(nccl::ncclGroupEnd()?, Poll::Pending);
    // SAFETY: the double only compares the handle with null.
    unsafe {
        assert_eq!(nccl::ncclCommFinalize(Ptr::from_address(std::ptr::dangling_mut()))?, Poll::Pending);
        assert_eq!(nccl::ncclCommFinalize(Ptr::null()).unwrap_err().to_string(), "ncclInvalidArgument");
    }
    Ok(())
}

#[test]
fn what_is_dropped_during_a_capture_is_freed_after_it() -> Result<(), Error> {
    // A second `Device` for the same GPU frees what the first one left.
    let (first, second) = (device()?, device()?);
    let stream = second.stream()?;
    let owned = (first.zeros::<u8>(1)?, first.pinned::<u8>(1)?, first.load(CUBINS[0].1)?, first);
    journal();
    capture(stream.handle(), || drop(owned))?;
    assert_eq!(journal(), "");
    drop(second.zeros::<u8>(2)?);
    assert_eq!(journal(), "alloc 2;idle;free;unpin;unload;free;release;");

    let buffer = second.zeros::<u8>(3)?;
    capture(stream.handle(), || drop(buffer))?;
    second.synchronize()?;
    assert_eq!(journal(), "alloc 3;idle;idle;free;");
    Ok(())
}

#[test]
fn frees_can_be_postponed_for_a_stream_that_does_not_block() -> Result<(), Error> {
    let device = device()?;
    let (stream, here, there) = (non_blocking_stream(&device)?, device.zeros::<u8>(1)?, device.zeros::<u8>(1)?);
    journal();
    device.postpone_frees(|| {
        capture(stream, || device.postpone_frees(|| drop(here)))?;
        let elsewhere = std::thread::spawn(|| (drop(there), journal()).1).join().unwrap();
        assert_eq!([journal(), elsewhere], ["", ""]);
        Ok::<_, Error>(())
    })?;
    assert_eq!(journal(), "idle;free;free;");

    // Without that the capture is lost, but the memory is not.
    let buffer = device.zeros::<u8>(1)?;
    assert!(capture(stream, || drop(buffer)).is_err());
    device.synchronize()?;
    assert_eq!(journal(), "alloc 1;idle;idle;free;");
    Ok(())
}

#[test]
fn a_drop_leaves_a_capture_on_another_gpu_alone() -> Result<(), Error> {
    let device = device()?;
    let (buffer, mut mode) = (device.zeros::<u8>(1)?, driver::CU_STREAM_CAPTURE_MODE_GLOBAL);
    capture(CUstream::null(), || drop(buffer))?;
    assert_eq!(journal(), "alloc 1;idle;free;");
    // SAFETY: it swaps one number.
    unsafe { driver::cuThreadExchangeStreamCaptureMode(&mut mode)? };
    assert_eq!(mode, driver::CU_STREAM_CAPTURE_MODE_GLOBAL);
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
