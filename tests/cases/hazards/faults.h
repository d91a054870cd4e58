// Bodies that are wrong for some call, each beside its harmless twin. `trust` does not make the first kind safe.
#pragma once
#include <algorithm>
#include <cctype>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <shared_mutex>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace bodies::faults {

// Pointers to what is gone.

inline const char* file_name(const std::string& stem) { return (stem + ".txt").c_str(); }

class Numbers {
public:
    void add(int value) { values_.push_back(value); }
    int repeat_first() {
        const int& first = values_.at(0);
        values_.push_back(0);
        return first;
    }
    void remove(int value) { values_.erase(std::remove(values_.begin(), values_.end(), value), values_.end()); }
    void append(const Numbers& other) {
        for (int value : other.values_) values_.push_back(value);
    }
    int first_after_clearing(Numbers& other) {
        other.values_.clear();
        return values_[0];
    }
    void append_self() { append(*this); }
    int largest() const { return *std::max_element(values_.begin(), values_.end()); }
    std::size_t size() const { return values_.size(); }

private:
    std::vector<int> values_;
};
inline std::shared_ptr<Numbers> make_numbers() { return std::make_shared<Numbers>(); }

class Menu {
public:
    void add(const std::string& item) { items_.push_back(item); }
    void select(std::size_t index) { selected_ = &items_.at(index); }

private:
    std::vector<std::string> items_;
    const std::string* selected_ = nullptr;
};

class Timer {
public:
    void start() {
        tick_ = [this] { return ticks_; };
    }
    void start_from(int first) {
        tick_ = [&first] { return first; };
    }
    void swap(Timer& other) { std::swap(tick_, other.tick_); }

private:
    std::function<int()> tick_;
    int ticks_ = 0;
};

class Branch {
public:
    void detach() {
        if (parent_) parent_->children_.clear();
    }

private:
    Branch* parent_ = nullptr;
    std::vector<std::unique_ptr<Branch>> children_;
};

// Raw pointers that own.

class Page {
public:
    Page() = default;
    Page(const Page& other) : text_(new std::string(*other.text_)) {}
    ~Page() { delete text_; }
    void load(const std::string& number) {
        delete text_;
        text_ = new std::string(std::to_string(std::stoi(number)));
    }
    void load_carefully(const std::string& number) {
        const int value = std::stoi(number);
        delete text_;
        text_ = new std::string(std::to_string(value));
    }
    std::string text() const { return *text_; }

private:
    std::string* text_ = new std::string("blank");
};

class Shallow {
public:
    ~Shallow() { delete value_; }

private:
    int* value_ = new int(1);
};

class Shallows {
public:
    void add() { all_.emplace_back(); }

private:
    std::vector<Shallow> all_;
};

class Queue {
    struct Link {
        Link* next = nullptr;
    };

public:
    Queue() = default;
    Queue(const Queue&) = delete;
    void push() {
        Link* link = new Link;
        if (tail_) tail_->next = link;
        else head_ = link;
        tail_ = link;
    }
    void pop() {
        if (!head_) return;
        Link* next = head_->next;
        delete head_;
        head_ = next;
    }

private:
    Link* head_ = nullptr;
    Link* tail_ = nullptr;
};

class Slot {
public:
    std::size_t size() const { return text_->size(); }

private:
    std::unique_ptr<std::string> text_ = std::make_unique<std::string>("slot");
};

class Shelf {
public:
    void put(Slot& slot) { slots_.push_back(std::move(slot)); }

private:
    std::vector<Slot> slots_;
};

class Text {
public:
    Text() = default;
    Text(const Text&) = delete;
    ~Text() { delete count_; }

private:
    friend class Watch;
    int* count_ = new int(3);
};

class Watch {
public:
    void watch(const Text& text) { count_ = text.count_; }
    void remember(const Text& text) { cookie_ = reinterpret_cast<std::uintptr_t>(&text); }

private:
    const int* count_ = nullptr;
    std::uintptr_t cookie_ = 0;
};

class Letter {
public:
    Letter() = default;
    Letter(Letter&&) = default;
    ~Letter() { text_->clear(); }

private:
    std::unique_ptr<std::string> text_ = std::make_unique<std::string>();
};
inline void post(Letter) {}

class Draft {
public:
    Draft() = default;
    Draft(const Draft& other) : text_(new std::string(*other.text_)) {}

private:
    std::unique_ptr<std::string> text_;
};

class Glance {
public:
    Glance() = default;
    explicit Glance(const Text& text) : text_(&text) {}
    Glance again() const { return *this; }

private:
    const Text* text_ = nullptr;
};

// Ranges and subscripts.

struct Packet {
    std::uint8_t bytes[8] = {1, 2, 3};
    std::size_t length = 3;
    const std::uint8_t* begin() const { return bytes; }
    const std::uint8_t* end() const { return bytes + length; }
};

class Months {
public:
    int operator[](std::size_t month) const { return days_[month - 1]; }
    std::size_t size() const { return days_.size(); }

private:
    std::vector<int> days_{31, 28};
};

// Results that are not tested.

class Index {
public:
    class Position {
    public:
        int operator*() const { return at_->second; }

    private:
        friend class Index;
        explicit Position(std::map<int, int>::const_iterator at) : at_(at) {}
        std::map<int, int>::const_iterator at_;
    };
    int get(int key) const { return values_.find(key)->second; }
    int get_or_zero(int key) const {
        const auto found = values_.find(key);
        return found == values_.end() ? 0 : found->second;
    }
    Position past_last() const { return Position(values_.end()); }

private:
    std::map<int, int> values_{{1, 10}};
};

struct Point {
    int x = 4;
    int doubled() const { return 2 * x; }
};

class Maybe {
public:
    const Point* operator->() const { return &*point_; }
    void fill() { point_ = std::make_unique<Point>(); }

private:
    std::unique_ptr<Point> point_;
};

class SharedPoint {
public:
    const Point* operator->() const { return point_.get(); }
    void reset() { *point_ = Point(); }

private:
    std::shared_ptr<Point> point_ = std::make_shared<Point>();
};

inline int number_in(const std::variant<int, std::string>& value) { return *std::get_if<int>(&value); }
inline std::string after_colon(const char* text) { return std::strchr(text, ':'); }

inline int level(const std::string& name) {
    int level;
    if (name == "high") level = 2;
    return level;
}

struct Animal {
    virtual ~Animal() = default;
};
struct Dog : Animal {
    int tricks = 2;
};
inline int tricks(const Animal& animal) { return static_cast<const Dog&>(animal).tricks; }

// Text and bytes.

inline int to_int(std::string_view text) { return std::atoi(text.data()); }
inline std::string greet(const char* name) {
    char line[16];
    std::sprintf(line, "hello, %s", name);
    return line;
}
inline std::string copy_of(const char* text) { return std::string(text, std::strlen(text)); }
inline std::uint32_t magic(const std::uint8_t* data, std::size_t size) {
    std::uint32_t value = size;
    std::memcpy(&value, data, 4);
    return value;
}
inline std::uint32_t magic_or_zero(const std::uint8_t* data, std::size_t size) {
    std::uint32_t value = 0;
    if (size >= 4) std::memcpy(&value, data, 4);
    return value;
}
inline std::vector<int> sorted(std::vector<int> values, std::function<bool(int, int)> less) {
    std::sort(values.begin(), values.end(), less);
    return values;
}

// Statics that a lock seems to guard.

struct Ledger {
    static void add() {
        const std::lock_guard<std::mutex> held(adding);
        entries.push_back(1);
    }
    static std::size_t take_all() {
        const std::lock_guard<std::mutex> held(taking);
        return std::exchange(entries, {}).size();
    }

private:
    static inline std::mutex adding, taking;
    static inline std::vector<int> entries;
};

inline std::size_t note() {
    static std::shared_mutex mutex;
    static std::vector<int> notes;
    const std::shared_lock<std::shared_mutex> held(mutex);
    notes.push_back(1);
    return notes.size();
}

class Journal {
public:
    std::size_t add() {
        lines_.push_back("a line that is longer than sixteen");
        return lines_.size();
    }

private:
    std::vector<std::string> lines_;
};
inline std::shared_ptr<Journal> journal() {
    static const auto only = std::make_shared<Journal>();
    return only;
}

// Many functions read a setting while they call back, and one writes it.
inline int step = 1;
inline void set_step_to(int value) { step = value; }
inline int step_up(std::function<int(int)> then) { return then(step); }
inline int step_down(std::function<int(int)> then) { return then(-step); }

// Callbacks.

class Alarm {
public:
    void set(std::function<void()> ring) {
        ring_ = [ring, name = std::string(40, 'x')] {
            ring();
            return name.size();
        };
    }
    void cancel() { ring_ = nullptr; }
    std::size_t fire() { return ring_(); }

private:
    std::function<std::size_t()> ring_;
};
inline std::shared_ptr<Alarm> make_alarm() { return std::make_shared<Alarm>(); }

class Bag {
public:
    void each(std::function<void(int)> visit) const {
        for (int item : items_) visit(item);
    }
    void each_of_copy(std::function<void(int)> visit) const {
        const auto copy = items_;
        for (int item : copy) visit(item);
    }
    void compact() const { const_cast<Bag*>(this)->items_.clear(); }

private:
    std::vector<int> items_{1, 2};
};

// A pointer that an object keeps, and tests before each use.

class Statement {
public:
    Statement(Statement&&) = default;
    std::string run() const { return impl_ && impl_->rows ? *impl_->rows : "none"; }

private:
    friend class Database;
    struct Impl {
        const std::string* rows = nullptr;
    };
    Statement() = default;
    std::unique_ptr<Impl> impl_ = std::make_unique<Impl>();
};

class Database {
public:
    Statement prepare() const {
        Statement statement;
        statement.impl_->rows = &rows_;
        return statement;
    }

private:
    std::string rows_ = "rows";
};

class Line {
public:
    std::string value() const { return text_ ? *text_ : "none"; }

private:
    friend class Sheet;
    explicit Line(const std::string* text) : text_(text) {}
    const std::string* text_;
};

class Sheet {
public:
    Line first() const { return Line(lines_.empty() ? nullptr : &lines_.front()); }
    void clear() { lines_.clear(); }

private:
    std::vector<std::string> lines_{"first"};
};

struct Style {
    std::string name = "bold";
};

struct Widget {
    virtual ~Widget() = default;
    virtual void set_style(const Style& style) = 0;
    virtual std::string draw() const = 0;
};

class Caption : public Widget {
public:
    void set_style(const Style& style) override { style_ = &style; }
    std::string draw() const override { return style_ ? style_->name : "plain"; }

private:
    const Style* style_ = nullptr;
};

}  // namespace bodies::faults
