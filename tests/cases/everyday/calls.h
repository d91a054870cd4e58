// Defaults that are set by name, overloads that share a name, and arguments that convert.
#pragma once
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace calls {

template <class T> class Span {
public:
    Span(const T& only) : data_(&only), size_(1) {}
    Span(const T* data, std::size_t size) : data_(data), size_(size) {}
    const T* data() const { return data_; }
    std::size_t size() const { return size_; }
    const T* begin() const { return data_; }
    const T* end() const { return data_ + size_; }

private:
    const T* data_;
    std::size_t size_;
};

class Number {
public:
    Number(int value) : value_(value) {}
    Number(double value) : value_(value) {}
    Number(const Number& other) : value_(other.value_) {}
    double get() const { return value_; }

private:
    double value_;
};

class Cell {
public:
    explicit Cell(int value) : value_(std::make_shared<int>(value)) {}
    int get() const { return *value_; }

private:
    std::shared_ptr<int> value_;
};

inline int next_ticket() {
    static thread_local int last = 0;
    return ++last;
}

inline std::string text_of(Span<long> sizes) {
    std::string text;
    for (long size : sizes) text += std::to_string(size) + ";";
    return text;
}

class Pen {
public:
    enum Style { THIN, BOLD };
    static constexpr int WIDTH = 3;

    std::string draw(int x, Style style = BOLD, int width = WIDTH * 2, const std::string& label = "a  WIDTH",
                     Span<long> dashes = 7, const std::optional<Number>& scale = std::nullopt) const {
        return std::to_string(x) + (style == BOLD ? " bold " : " thin ") + std::to_string(width) + " " + label + " " + text_of(dashes) +
               (scale ? std::to_string(int(scale->get() * 10)) : "-");
    }
    int hidden(int a = SECRET, int b = 2) const { return a + b; }

private:
    static constexpr int SECRET = 40;
};

inline int stamp(int ticket = next_ticket(), int offset = 0, const Cell& cell = Cell(100)) { return ticket + offset + cell.get(); }

constexpr int MARGIN = 3;
inline int padded(int margin = MARGIN, std::size_t limit = std::string::npos, int extra = 0) { return margin + (limit > 99) + extra; }

inline std::string_view ruler(std::string_view marks = std::string(40, '-')) { return marks; }
inline std::string_view title(std::string_view text = "none") { return text; }
inline const long& first_size(Span<long> sizes = 7) { return *sizes.begin(); }

inline std::string unit(wchar_t) { return "character"; }
inline std::string unit(int) { return "number"; }
inline std::string width(std::optional<int>) { return "optional"; }
inline std::string width(int) { return "number"; }

struct Shape {
    virtual ~Shape() = default;
};
struct Circle : Shape {};

inline std::string kind(const Shape&) { return "shape"; }
inline std::string kind(long) { return "long"; }
inline std::string kind(unsigned long) { return "unsigned"; }
inline std::string kind(const Number&) { return "number"; }
inline std::string kind(const std::string&) { return "text"; }

inline double or_zero(const std::optional<Number>& fn) { return fn ? fn->get() : 0; }
inline long or_one(std::optional<long> type) { return type.value_or(1); }
inline std::string over(std::optional<Span<long>> axes, bool keep = false) { return (axes ? text_of(*axes) : "all") + (keep ? "!" : ""); }

inline int total(Span<Cell> cells) {
    int sum = 0;
    for (const Cell& cell : cells) sum += cell.get();
    return sum;
}

inline std::size_t alternative(const std::variant<long, std::string, Pen::Style>& value) { return value.index(); }

inline int blur(int times = 1, int border = 0) { return times + border; }
inline int blur(int times, const std::string& border) { return times + int(border.size()); }

class Brush {
public:
    int size() const { return size_; }
    Brush size(int size) const { return Brush(size); }
    Brush() = default;
    explicit Brush(int vv) : size_(vv) {}

private:
    int size_ = 1;
};

inline int clip(int low = 0, int high = 9) { return high - low; }

namespace detail {
inline int wanted() { return 8; }
}  // namespace detail

}  // namespace calls
