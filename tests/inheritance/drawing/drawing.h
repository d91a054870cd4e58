// A library that is built on `geometry`.
#pragma once
#include <geometry.h>

namespace drawing {

inline geometry::Point flip(geometry::Point point, geometry::Axis axis) {
    return axis == geometry::Axis::X ? geometry::Point{-point.x, point.y} : geometry::Point{point.x, -point.y};
}

inline geometry::Path reversed(const geometry::Path& path) {
    geometry::Path result;
    for (auto at = path.points().rbegin(); at != path.points().rend(); ++at) result.add(*at);
    return result;
}

inline geometry::Status check(const geometry::Path& path) { return {path.points().empty() ? 22 : 0}; }

class Sprite : public geometry::Shape {
public:
    explicit Sprite(int side) : side_(side) {}
    int area() const override { return side_ * side_; }
    int side() const { return side_; }

private:
    int side_;
};

inline std::unique_ptr<geometry::Shape> polygon(int sides) {
    geometry::require_sides(sides);
    return std::make_unique<Sprite>(sides);
}

// The parent mentions the first instance, and not the second.
inline geometry::Interval<int> columns() { return {0, 80}; }
inline geometry::Interval<double> opacity() { return {0.25, 1}; }

// Rust allows no trait of `std` on the parent's types in this crate.
inline geometry::Point operator+(geometry::Point a, geometry::Point b) { return {a.x + b.x, a.y + b.y}; }

// The parent never shares a path.
inline std::size_t count(std::shared_ptr<const geometry::Path> path) { return path->points().size(); }
inline std::shared_ptr<const geometry::Path> empty_path() { return std::make_shared<geometry::Path>(); }

}  // namespace drawing
