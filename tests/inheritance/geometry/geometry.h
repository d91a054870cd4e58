// The parent library.
#pragma once
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace geometry {

enum class Axis { X, Y };

struct Point {
    int x, y;
};

struct Status {
    int code;
};

struct Degenerate : std::runtime_error {
    explicit Degenerate(int sides) : runtime_error("too few sides"), sides(sides) {}
    int sides;
};
inline void require_sides(int sides) {
    if (sides < 3) throw Degenerate(sides);
}

class Shape {
public:
    virtual ~Shape() = default;
    virtual int area() const = 0;
    std::string label() const { return label_; }
    void relabel(std::string label) { label_ = std::move(label); }

private:
    std::string label_ = "unnamed";
};
inline int doubled_area(const Shape& shape) { return 2 * shape.area(); }

class Path {
public:
    void add(Point point) { points_.push_back(point); }
    const std::vector<Point>& points() const { return points_; }

private:
    std::vector<Point> points_;
};

template <class T>
struct Interval {
    T low, high;
    T length() const { return high - low; }
};
inline int middle(Interval<int> interval) { return (interval.low + interval.high) / 2; }

}  // namespace geometry
