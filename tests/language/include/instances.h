// Members and friends that an instance has only through its template.
#pragma once

#include <vector>

namespace instances {

template <class T> struct Box {
    enum { Rows = sizeof(T), Columns };
    enum class Mode { Fast = sizeof(T), Slow };
    union Either { T value; char first; };
    template <class U> struct Inner {};
    template <class U> static constexpr int width = sizeof(U);
    static inline thread_local const std::vector<int> local{1, 2};

    T value;
    Mode mode() const { return Mode::Slow; }
    friend T weigh(const Box& box, T factor) { return box.value * factor; }
    friend Box operator%(Box box, int divisor) { return {box.value % divisor}; }
    friend Box operator-(const Box& box) { return {-box.value}; }
    template <class Stream> friend Stream& shove(Stream& stream, const Box&) { return stream; }
};
using IntBox = Box<int>;

template <class T> concept Whole = __is_same(T, int) || __is_same(T, long);
template <class T> concept Real = __is_same(T, double);
template <Whole T> int kind(T) { return 1; }
template <Real T> int kind(T) { return 2; }
template <class T> constexpr int size_of = sizeof(T);

struct Point { int x; };
template <class T> T origin();
template <> inline float origin<float>() { return 0.5f; }
template <> inline Point origin<Point>() { return {7}; }
template <> inline int origin<int>() { return 1; }
template <> short origin<short>();
template <class T> int tag(T) { return 0; }
template <> inline int tag(unsigned char value) { return value + 1; }
template <> inline int tag<>(Point point) { return point.x; }
template <class T> bool operator<(const Point&, T);
template <> inline bool operator< <int>(const Point& point, int x) { return point.x < x; }
struct Store {
    template <class T> T get() const;
};
template <> inline Point Store::get<Point>() const { return {9}; }

enum class Side { Left };
struct Sided { using enum Side; };

struct Hidden { int field = 0; };
struct Shown : private Hidden {
    using Hidden::field;
    void erase(std::vector<int>::iterator) {}
    void erase(std::vector<int>::const_iterator) {}
};

}  // namespace instances
