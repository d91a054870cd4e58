// A test double of the driver, built as libcuda.so.1. It is no GPU: its memory is the host's, and it only records launches.
#include <cuda.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static _Thread_local char journal[4096];
static _Thread_local int depth;
static _Thread_local struct { void* to; const void* from; size_t size; } in_flight;
static _Thread_local int shared_limit;
static _Thread_local CUstreamCaptureMode capture_mode;
// A capture on a stream that blocks, on one that does not, or on another GPU.
static _Thread_local enum { NO_CAPTURE, BLOCKING, NON_BLOCKING, ELSEWHERE } capture;
static _Thread_local int is_ruined;
enum { STATIC_SHARED = 1024, SHARED_PER_BLOCK = 48 * 1024, SHARED_OPT_IN = 99 * 1024 };
static const size_t saxpy_sizes[] = {4, 4, 8, 8};

// What this thread has done since it last asked.
const char* double_journal(void) {
    static _Thread_local char copy[sizeof journal];
    strcpy(copy, journal);
    journal[0] = 0;
    return copy;
}

static CUresult note(const char* format, ...) {
    if (!depth) return CUDA_ERROR_INVALID_CONTEXT;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(journal + strlen(journal), sizeof journal - strlen(journal), format, arguments);
    va_end(arguments);
    return CUDA_SUCCESS;
}

// A copy happens only when something waits for it, as late as a real one may.
static CUresult finish(const char* what) {
    if (in_flight.size) memcpy(in_flight.to, in_flight.from, in_flight.size);
    in_flight.size = 0;
    return note(what);
}

static CUresult start(void* to, const void* from, size_t size) {
    in_flight.to = to, in_flight.from = from, in_flight.size = size;
    return note("start %zu;", size);
}

static CUresult ruin(void) { return is_ruined = 1, CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED; }

// For the calls that the header names "potentially unsafe" during a capture.
static CUresult release(void* memory, const char* what) {
    if (capture && capture_mode != CU_STREAM_CAPTURE_MODE_RELAXED) return ruin();
    return free(memory), note(what);
}

CUresult cuGetErrorString(CUresult code, const char** text) { return *text = "said the double", CUDA_SUCCESS; }
CUresult cuInit(unsigned flags) { return CUDA_SUCCESS; }
CUresult cuDeviceGet(CUdevice* device, int ordinal) { return *device = ordinal, ordinal < 64 ? CUDA_SUCCESS : CUDA_ERROR_INVALID_DEVICE; }
CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute attribute, CUdevice device) {
    if (attribute == CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN) return *value = SHARED_OPT_IN, CUDA_SUCCESS;
    return *value = attribute == CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR ? 8 : 6, CUDA_SUCCESS;
}
CUresult cuDevicePrimaryCtxRetain(CUcontext* context, CUdevice device) { return *context = (CUcontext)0x10, CUDA_SUCCESS; }
CUresult cuDevicePrimaryCtxRelease(CUdevice device) { return strcat(journal, "release;"), CUDA_SUCCESS; }
CUresult cuCtxPushCurrent(CUcontext context) { return ++depth, CUDA_SUCCESS; }
CUresult cuCtxPopCurrent(CUcontext* context) { return --depth, CUDA_SUCCESS; }
CUresult cuCtxSynchronize(void) { return capture == BLOCKING || capture == NON_BLOCKING ? ruin() : finish("idle;"); }

CUresult cuMemAlloc(CUdeviceptr* pointer, size_t size) {
    if (size > 1 << 20) return CUDA_ERROR_OUT_OF_MEMORY;
    return *pointer = (CUdeviceptr)memset(malloc(size), 0xAB, size), note("alloc %zu;", size);
}
CUresult cuMemFree(CUdeviceptr pointer) { return release((void*)pointer, "free;"); }
CUresult cuMemAllocHost(void** pointer, size_t size) { return *pointer = malloc(size), note("pin %zu;", size); }
CUresult cuMemFreeHost(void* pointer) { return release(pointer, "unpin;"); }
CUresult cuMemsetD8(CUdeviceptr to, unsigned char byte, size_t size) { return memset((void*)to, byte, size), note(""); }
CUresult cuMemcpyHtoD(CUdeviceptr to, const void* from, size_t size) { return memcpy((void*)to, from, size), note(""); }
CUresult cuMemcpyDtoH(void* to, CUdeviceptr from, size_t size) { return finish(""), memcpy(to, (void*)from, size), note(""); }
CUresult cuMemcpyDtoD(CUdeviceptr to, CUdeviceptr from, size_t size) { return memcpy((void*)to, (void*)from, size), note(""); }
CUresult cuMemcpyHtoDAsync(CUdeviceptr to, const void* from, size_t size, CUstream stream) { return start((void*)to, from, size); }
CUresult cuMemcpyDtoHAsync(void* to, CUdeviceptr from, size_t size, CUstream stream) { return start(to, (void*)from, size); }

CUresult cuStreamCreate(CUstream* stream, unsigned flags) { return *stream = (CUstream)(flags == CU_STREAM_NON_BLOCKING ? 0x21L : 0x20L), note(""); }
CUresult cuStreamQuery(CUstream stream) { return in_flight.size ? CUDA_ERROR_NOT_READY : note(""); }
CUresult cuStreamSynchronize(CUstream stream) { return finish("drained;"); }
CUresult cuStreamWaitEvent(CUstream stream, CUevent event, unsigned flags) { return note("%p waits for %p;", stream, event); }
CUresult cuStreamDestroy(CUstream stream) { return note("destroy stream;"); }
CUresult cuEventCreate(CUevent* event, unsigned flags) { return *event = (CUevent)0x30, note(""); }
CUresult cuEventRecord(CUevent event, CUstream stream) { return note("record %p in %p;", event, stream); }
CUresult cuEventQuery(CUevent event) { return in_flight.size ? CUDA_ERROR_NOT_READY : note(""); }
CUresult cuEventSynchronize(CUevent event) { return note(""); }
CUresult cuEventElapsedTime(float* milliseconds, CUevent start, CUevent end) {
    return in_flight.size ? CUDA_ERROR_NOT_READY : (*milliseconds = 250, note(""));
}
CUresult cuEventDestroy(CUevent event) { return note("destroy event;"); }

// Any stream that it did not make counts as another GPU's.
CUresult cuStreamBeginCapture(CUstream stream, CUstreamCaptureMode mode) {
    capture = stream == (CUstream)0x20 ? BLOCKING : stream == (CUstream)0x21 ? NON_BLOCKING : ELSEWHERE;
    return is_ruined = 0, CUDA_SUCCESS;
}
CUresult cuStreamEndCapture(CUstream stream, CUgraph* graph) {
    return capture = NO_CAPTURE, is_ruined ? CUDA_ERROR_STREAM_CAPTURE_INVALIDATED : CUDA_SUCCESS;
}
CUresult cuStreamIsCapturing(CUstream stream, CUstreamCaptureStatus* status) {
    if (stream && stream != CU_STREAM_LEGACY) return CUDA_ERROR_NOT_SUPPORTED;
    return *status = CU_STREAM_CAPTURE_STATUS_NONE, capture == BLOCKING ? CUDA_ERROR_STREAM_CAPTURE_IMPLICIT : note("");
}
CUresult cuThreadExchangeStreamCaptureMode(CUstreamCaptureMode* mode) {
    const CUstreamCaptureMode before = capture_mode;
    return capture_mode = *mode, *mode = before, CUDA_SUCCESS;
}

CUresult cuModuleLoadData(CUmodule* module, const void* image) {
    *module = (CUmodule)0x40, shared_limit = SHARED_PER_BLOCK - STATIC_SHARED;
    if (memcmp(image, "\x50\xed\x55\xba", 4)) return note("load;");
    const size_t size = 16 + ((const size_t*)image)[1];
    unsigned sum = 0;
    for (size_t i = 0; i < size; ++i) sum += ((const unsigned char*)image)[i];
    return note("load a fatbin of %zu, sum %u;", size, sum);
}
CUresult cuModuleUnload(CUmodule module) { return note("unload;"); }
CUresult cuModuleGetFunction(CUfunction* function, CUmodule module, const char* name) {
    return *function = (CUfunction)0x50, strcmp(name, "saxpy") ? CUDA_ERROR_NOT_FOUND : note("");
}
CUresult cuFuncGetParamInfo(CUfunction function, size_t index, size_t* offset, size_t* size) {
    return index < 4 ? *size = saxpy_sizes[index], note("") : CUDA_ERROR_INVALID_VALUE;
}
CUresult cuFuncGetAttribute(int* value, CUfunction_attribute attribute, CUfunction function) {
    if (function != (CUfunction)0x50) return CUDA_ERROR_INVALID_HANDLE;
    if (attribute == CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES) return *value = STATIC_SHARED, note("");
    if (attribute == CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES) return *value = shared_limit, note("");
    return CUDA_ERROR_INVALID_VALUE;
}
CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value) {
    if (attribute != CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES || value > SHARED_OPT_IN - STATIC_SHARED) return CUDA_ERROR_INVALID_VALUE;
    return shared_limit = value, note("allow %d;", value);
}
CUresult cuLaunchKernel(CUfunction function, unsigned gx, unsigned gy, unsigned gz, unsigned bx, unsigned by, unsigned bz,
                        unsigned shared, CUstream stream, void** arguments, void** extra) {
    if (shared > (unsigned)shared_limit) return CUDA_ERROR_INVALID_VALUE;
    return note("launch %ux%ux%u %ux%ux%u %u %p (%u, %g, &%g, &%g);", gx, gy, gz, bx, by, bz, shared, stream,
                *(unsigned*)arguments[0], *(float*)arguments[1], **(float**)arguments[2], **(float**)arguments[3]);
}

// A struct with pointers, device addresses and enums, to show that both sides place them alike.
CUresult cuMemcpy2D(const CUDA_MEMCPY2D* copy) {
    return note("%s %d to %llx %d, %zux%zu;", (const char*)copy->srcHost, copy->srcMemoryType, copy->dstDevice, copy->dstMemoryType, copy->WidthInBytes, copy->Height);
}
