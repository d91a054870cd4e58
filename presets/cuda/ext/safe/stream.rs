//! Queues of work, and marks in them.

use std::time::Duration;

use super::Device;
use super::device::{Handle, output};
use crate::driver::*;
use crate::runtime::Error;

/// A queue of work. Work that names no stream, such as `to_vec`, waits for every stream's.
#[derive(Debug)]
pub struct Stream {
    pub(super) device: Device,
    handle: Handle<CUstream_st>,
}

/// A point in a stream's work.
#[derive(Debug)]
pub struct Event {
    device: Device,
    handle: Handle<CUevent_st>,
}

impl Device {
    /// A new stream.
    pub fn stream(&self) -> Result<Stream, Error> {
        // SAFETY: it writes one handle.
        let handle = self.enter(|| output(|stream| unsafe { cuStreamCreate(stream, CU_STREAM_DEFAULT.0) }))?;
        Ok(Stream { device: self.clone(), handle: Handle(handle) })
    }
}

impl Stream {
    /// For the generated functions. It is valid while the stream is alive.
    pub fn handle(&self) -> CUstream {
        self.handle.0
    }

    /// Waits for its work.
    pub fn synchronize(&self) -> Result<(), Error> {
        // SAFETY: the stream is alive.
        self.device.enter(|| unsafe { cuStreamSynchronize(self.handle()) })
    }

    /// Whether all its work has ended. It does not wait.
    pub fn is_done(&self) -> Result<bool, Error> {
        // SAFETY: the stream is alive.
        self.device.enter(|| unsafe { cuStreamQuery(self.handle()) }).map(|work| work.is_ready())
    }

    /// Marks the end of its work so far.
    pub fn record(&self) -> Result<Event, Error> {
        // SAFETY: it writes one handle, and both are then alive.
        self.device.enter(|| unsafe {
            let handle = Handle(output(|event| cuEventCreate(event, CU_EVENT_DEFAULT.0))?);
            let event = Event { device: self.device.clone(), handle };
            cuEventRecord(event.handle.0, self.handle()).map(|()| event)
        })
    }

    /// Makes its later work wait for an event. The host does not wait.
    pub fn wait_for(&self, event: &Event) -> Result<(), Error> {
        // SAFETY: both are alive.
        self.device.enter(|| unsafe { cuStreamWaitEvent(self.handle(), event.handle.0, 0) })
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        // SAFETY: this is its only owner, and the driver lets its work end.
        let _ = self.device.enter(|| unsafe { cuStreamDestroy(self.handle()) });
    }
}

impl Event {
    /// For the generated functions. It is valid while the event is alive.
    pub fn handle(&self) -> CUevent {
        self.handle.0
    }

    /// Whether the work before it has ended. It does not wait.
    pub fn is_done(&self) -> Result<bool, Error> {
        // SAFETY: the event is alive.
        self.device.enter(|| unsafe { cuEventQuery(self.handle()) }).map(|work| work.is_ready())
    }

    /// Waits for the work before it.
    pub fn synchronize(&self) -> Result<(), Error> {
        // SAFETY: the event is alive.
        self.device.enter(|| unsafe { cuEventSynchronize(self.handle.0) })
    }

    /// Waits for both, and gives the time on the device from `earlier` to this one.
    pub fn duration_since(&self, earlier: &Self) -> Result<Duration, Error> {
        earlier.synchronize().and_then(|()| self.synchronize())?;
        // SAFETY: both are alive, and it writes one number.
        let milliseconds = self
            .device
            .enter(|| output(|time| unsafe { cuEventElapsedTime(time, earlier.handle.0, self.handle.0) }))?;
        Duration::try_from_secs_f64(f64::from(milliseconds) / 1e3).map_err(Error::new)
    }
}

impl Drop for Event {
    fn drop(&mut self) {
        // SAFETY: this is its only owner, and the driver keeps it for whatever still waits.
        let _ = self.device.enter(|| unsafe { cuEventDestroy(self.handle.0) });
    }
}
