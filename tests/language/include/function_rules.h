// Functions whose contracts only the preset can state.
#pragma once
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace function_rules {

inline int internal_only() { return 0; }
inline int fn2(int x) { return x * 2; }
inline int pick(int x) { return x; }
inline int pick(double) { return -1; }
inline int unchecked_digit(int index) { return "0123"[index] - '0'; }
inline int checked_digit(int index) { return std::string("0123").at(index) - '0'; }

class Widget {
public:
    explicit Widget(int size) : size_(size) { ++alive_; }
    Widget(const Widget& other) : size_(other.size_) { ++alive_; }
    ~Widget() { --alive_; }
    int size() const { return size_; }
    void grow() { ++size_; }
    static int alive() { return alive_; }

private:
    int size_;
    static inline thread_local int alive_ = 0;
};

// Holds a `const char*`, but only ever to a literal.
class Label {
public:
    explicit Label(std::string_view text) : kind_(text.empty() ? "empty" : "text") {}
    const char* kind() const { return kind_; }

private:
    const char* kind_;
};

// Hides the pointer that it keeps.
class Gauge {
public:
    explicit Gauge(const Widget& widget) : read_([&widget] { return widget.size(); }) {}
    int read() const { return read_(); }

private:
    std::function<int()> read_;
};

inline void grow_twice(Widget* widget) { widget->grow(), widget->grow(); }
inline int size_or_zero(const Widget* widget = nullptr) { return widget ? widget->size() : 0; }
inline void divide(int a, int b, int* quotient, int& remainder) { *quotient = a / b, remainder = a % b; }
inline bool find_name(int id, std::string* name) { return id == 1 && (*name = "one", true); }
inline void open_widget(int size, Widget** widget) { *widget = size > 0 ? new Widget(size) : nullptr; }
inline Widget* new_widget(int size) { return size > 0 ? new Widget(size) : nullptr; }

class Panel {
public:
    void take(Widget* widget) { widgets_.emplace_back(widget); }
    Widget* root() { return &root_; }
    const Widget* child(std::size_t index) const { return index < widgets_.size() ? widgets_[index].get() : nullptr; }

private:
    Widget root_{1};
    std::vector<std::unique_ptr<Widget>> widgets_;
};

class Optimizer {
public:
    Optimizer() : state_(new Widget(10)) {}
    void step() { state_->grow(); }
    int rate() const { return state_->size(); }

private:
    std::unique_ptr<Widget> state_;
};

class Scheduler {
public:
    explicit Scheduler(Optimizer& optimizer) : optimizer_(optimizer) {}
    ~Scheduler() { optimizer_.step(); }
    int step() { return optimizer_.step(), optimizer_.rate(); }

private:
    Optimizer& optimizer_;
};

struct Source {
    virtual ~Source() = default;
    virtual int read() const = 0;
};

// Only the hidden subclass shows that it keeps the widget.
class Reader {
public:
    explicit Reader(Widget& widget) : source_(new FromWidget(widget)) {}
    int read() const { return source_->read(); }

private:
    struct FromWidget : Source {
        explicit FromWidget(Widget& widget) : widget(widget) {}
        int read() const override { return widget.size(); }
        Widget& widget;
    };
    std::unique_ptr<Source> source_;
};

inline char letter(const std::string& text, int index = 0) { return text.data()[index]; }
inline bool is_same_text(const char* token, const char* other) { return token == other; }

}  // namespace function_rules
