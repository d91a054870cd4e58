// Operators as members, free functions and hidden friends, and conversions.
#pragma once
#include <compare>
#include <map>
#include <ostream>
#include <stdexcept>
#include <string>
#include <vector>

namespace operators {

struct Vec2 {
    double x, y;
    Vec2 operator+(const Vec2& other) const { return {x + other.x, y + other.y}; }
    Vec2 operator-() const { return {-x, -y}; }
    Vec2& operator+=(const Vec2& other) { return *this = *this + other; }
    friend Vec2 operator-(Vec2 a, Vec2 b) { return a + -b; }
    bool operator==(const Vec2&) const = default;
    auto operator<=>(const Vec2&) const = default;
};
inline Vec2 operator*(const Vec2& v, double k) { return {v.x * k, v.y * k}; }
inline Vec2 operator*(double k, const Vec2& v) { return v * k; }
inline double operator*(const Vec2& a, const Vec2& b) { return a.x * b.x + a.y * b.y; }
inline Vec2& operator*=(Vec2& v, double k) { return v = v * k; }
inline std::ostream& operator<<(std::ostream& out, const Vec2& v) { return out << '(' << v.x << ", " << v.y << ')'; }

class Money {
public:
    Money(long cents, std::string currency) : cents_(cents), currency_(std::move(currency)) {}
    long cents() const { return cents_; }
    Money operator+(const Money& other) const { return {cents_ + same(other).cents_, currency_}; }
    Money& operator-=(const Money& other) { return cents_ -= same(other).cents_, *this; }
    Money operator%(int parts) const { return {cents_ % parts, currency_}; }
    Money& operator++() { return ++cents_, *this; }
    Money operator++(int) { return {cents_++, currency_}; }
    bool operator!() const { return cents_ == 0; }
    explicit operator bool() const { return cents_ != 0; }
    explicit operator double() const { return cents_ / 100.0; }
    operator std::string() const { return std::to_string(cents_) + currency_; }
    friend bool operator==(const Money& a, const Money& b) { return a.cents_ == b.cents_ && a.currency_ == b.currency_; }
    friend bool operator==(const Money& a, long cents) { return a.cents_ == cents; }
    friend bool operator<(const Money& a, const Money& b) { return a.cents_ < a.same(b).cents_; }
    friend std::ostream& operator<<(std::ostream& out, const Money& m) { return out << m.cents_ << ' ' << m.currency_; }

private:
    const Money& same(const Money& other) const {
        if (other.currency_ != currency_) throw std::domain_error("mixed currencies");
        return other;
    }
    long cents_;
    std::string currency_;
};

struct Version {
    int major, minor;
    friend std::strong_ordering operator<=>(const Version&, const Version&) = default;
};

class Grid {
public:
    explicit Grid(std::size_t width) : width_(width), cells_(width * width) {}
    int& operator[](std::size_t index) { return cells_.at(index); }
    const int& operator[](std::size_t index) const { return cells_.at(index); }
    int operator()(std::size_t row, std::size_t column) const { return cells_.at(row * width_ + column); }
    Grid& operator<<(int value) { return cells_.at(next_++) = value, *this; }

private:
    std::size_t width_, next_ = 0;
    std::vector<int> cells_;
};

class Scores {
public:
    int& operator[](const std::string& name) { return scores_[name]; }
    int total() const {
        int total = 0;
        for (auto& entry : scores_) total += entry.second;
        return total;
    }

private:
    std::map<std::string, int> scores_;
};

struct Squares {
    int operator[](int index) const { return index * index; }
};

// Comparing gives a mask, as with tensors.
struct Lanes {
    int a, b;
    Lanes operator==(const Lanes& other) const { return {a == other.a, b == other.b}; }
    Lanes operator~() const { return {~a, ~b}; }
    Lanes operator<<(int bits) const { return {a << bits, b << bits}; }
};

enum class Access { None = 0, Read = 1, Write = 2 };
inline Access operator|(Access a, Access b) { return Access(int(a) | int(b)); }
inline std::ostream& operator<<(std::ostream& out, Access access) { return out << "access " << int(access); }

class Number {
public:
    Number(int value) : value_(value), exact_(true) {}
    Number(double value) : value_(value), exact_(false) {}
    double value() const { return value_; }
    bool exact() const { return exact_; }

private:
    double value_;
    bool exact_;
};
inline bool is_exact(const Number& number) { return number.exact(); }
inline double halve(Number number) { return number.value() / 2; }

class Name {
public:
    Name(const char* text) : text_(text) {}
    Name(const Version& version) : text_("v" + std::to_string(version.major)) {}
    std::string text() const { return text_; }

private:
    std::string text_;
};
inline std::string shout(const Name& name) { return name.text() + "!"; }

}  // namespace operators
