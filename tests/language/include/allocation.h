// Classes to make arrays of, and memory that C++ allocates for Rust to adopt.
#pragma once
#include <cstdint>
#include <stdexcept>
#include <string>

namespace allocation {

struct Pixel {
    std::uint8_t red = 1, green = 2, blue = 3;
};

class alignas(64) Cell {
public:
    Cell() {
        if (alive_ == capacity_) throw std::length_error("too many cells");
        ++alive_;
    }
    Cell(const Cell&) = delete;
    ~Cell() { --alive_; }
    std::string text() const { return text_; }
    void write(std::string text) { text_ = std::move(text); }
    static int alive() noexcept { return alive_; }

private:
    std::string text_ = "a blank cell that is too long to be inline";
    static constexpr int capacity_ = 100;
    static inline thread_local int alive_ = 0;
};

inline std::string join(const Cell* cells, std::size_t count) {
    std::string joined;
    for (std::size_t i = 0; i < count; ++i) joined += cells[i].text();
    return joined;
}
inline Cell* allocate_cells(std::size_t count) { return new Cell[count]; }
inline void free_cells(Cell* cells) { delete[] cells; }

}  // namespace allocation
