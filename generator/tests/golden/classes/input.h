// An inline value with an operator, an opaque class with a base, and ownership.
#pragma once
#include <memory>

namespace shapes {
struct Point {
    int x, y;
    bool operator==(const Point& other) const { return x == other.x && y == other.y; }
};

class Shape {
public:
    virtual ~Shape() = default;
    virtual double area() const = 0;
    const Point& origin() const { return origin_; }
    Point& origin() { return origin_; }
private:
    Point origin_{};
};

class Square : public Shape {
public:
    explicit Square(double side) : side_(side) {}
    double area() const override { return side_ * side_; }
private:
    double side_;
};

inline std::unique_ptr<Shape> unit() { return std::make_unique<Square>(1); }
}  // namespace shapes
