#pragma once
#include <cstdint>
#include <memory>
#include <stdexcept>

class Counter {
public:
    std::int64_t value() const noexcept { return value_; }
    std::int64_t checked() const {
        if (value_ < 0) throw std::range_error("negative");
        return value_;
    }

private:
    mutable std::int64_t value_ = 7;
};

inline std::unique_ptr<Counter> make_counter() { return std::make_unique<Counter>(); }
