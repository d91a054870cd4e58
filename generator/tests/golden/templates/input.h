// A class template's instance, found through its alias, and a function template's listed instances.
#pragma once

namespace cells {
template <class T>
class Cell {
public:
    explicit Cell(T value) : value_(value) {}
    T get() const { return value_; }
private:
    T value_;
};
using Counter = Cell<int>;

template <class T> T twice(T value) { return value + value; }
}  // namespace cells
