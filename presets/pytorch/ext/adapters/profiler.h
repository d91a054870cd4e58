// Python's `torch.profiler.profile` and `record_function`. C++ configures its profiler with internal types.
#pragma once

#include <ATen/record_function.h>
#include <torch/csrc/autograd/profiler_kineto.h>

#include <atomic>
#include <filesystem>
#include <fstream>
#include <memory>
#include <vector>

namespace adapters {
namespace detail {

// Kineto has one trace for the whole process.
inline std::atomic<bool> is_profiling{false};
// A range points into the trace that it began in, and must end before that does.
inline thread_local std::vector<std::weak_ptr<at::RecordFunction>> open_ranges;

inline void forget_closed_ranges() {
    std::erase_if(open_ranges, [](const auto& range) { return range.expired(); });
}

}  // namespace detail

// Records what its thread does on the CPU.
class Profiler {
    bool is_running_ = true;

    std::unique_ptr<torch::autograd::profiler::ProfilerResult> stop() {
        for (; !detail::open_ranges.empty(); detail::open_ranges.pop_back()) {
            if (const auto range = detail::open_ranges.back().lock()) range->end();
        }
        auto result = torch::autograd::profiler::disableProfiler();
        is_running_ = detail::is_profiling = false;
        return result;
    }

public:
    explicit Profiler(bool record_shapes = false, bool profile_memory = false) {
        using namespace torch::profiler::impl;
        TORCH_CHECK(!torch::autograd::profiler::profilerEnabled() && !detail::is_profiling.exchange(true), "a profiler is already running");
        try {
            const ProfilerConfig config(ProfilerState::KINETO, record_shapes, profile_memory);
            torch::autograd::profiler::prepareProfiler(config, {ActivityType::CPU});
            torch::autograd::profiler::enableProfiler(config, {ActivityType::CPU});
        } catch (...) {
            detail::is_profiling = false;
            throw;
        }
    }
    Profiler(const Profiler&) = delete;
    ~Profiler() noexcept(false) {
        if (is_running_) stop();
    }

    // Stops, and writes a trace that Perfetto opens.
    void export_chrome_trace(const std::filesystem::path& path) {
        TORCH_CHECK(is_running_, "the profiler has already stopped");
        detail::forget_closed_ranges();
        TORCH_CHECK(detail::open_ranges.empty(), "a range is still open: drop it before the profiler stops");
        // Kineto only logs a failure to write.
        TORCH_CHECK(std::ofstream(path, std::ios::app), "cannot write ", path);
        stop()->save(path.string());
    }
};

// Names what its thread does, in a profiler's trace.
class RecordFunction {
    const std::shared_ptr<at::RecordFunction> range_ = std::make_shared<at::RecordFunction>(at::RecordScope::USER_SCOPE);

public:
    explicit RecordFunction(std::string name) {
        if (!range_->isActive()) return;
        range_->before(std::move(name));
        detail::forget_closed_ranges();
        detail::open_ranges.push_back(range_);
    }
    RecordFunction(const RecordFunction&) = delete;
};

}  // namespace adapters
