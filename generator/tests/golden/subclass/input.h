// The two ways in which C++ calls Rust: virtual functions and closures.
#pragma once
#include <functional>

namespace events {
struct Listener {
    virtual ~Listener() = default;
    virtual void hear(int event) = 0;
    virtual int priority() const noexcept { return 0; }
};

inline bool accepts(const std::function<bool(int)>& filter) { return filter(0); }
}  // namespace events
