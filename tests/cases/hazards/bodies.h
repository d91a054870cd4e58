// Hazards that only a function's body shows. This header is bound twice: with a `trust` rule, and without.
#pragma once
#include <cassert>
#include <cstdio>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace bodies {

// Long enough to be on the heap, where a memory checker sees it freed.
inline std::string long_text() { return std::string(40, 'x'); }

// Preconditions.

class Grid {
public:
    int at(int index) const {
        assert(index >= 0 && index < 4);
        return cells_[index];
    }
    int row(std::size_t index) const { return rows_[index]; }
    int row_or_zero(int index) const { return index < 0 ? 0 : rows_[index]; }
    int checked_row(std::size_t index) const {
        if (index >= rows_.size()) throw std::out_of_range("no such row");
        return rows_[index];
    }
    int total() const {
        int sum = 0;
        for (std::size_t i = 0; i < rows_.size(); ++i) sum += rows_[i];
        return sum;
    }
    int share(int parts) const { return stock_ / parts; }
    int limit() const { return *limit_; }
    void set_limit(int limit) { limit_ = limit; }

private:
    int cells_[4] = {1, 2, 3, 4};
    std::vector<int> rows_{10, 20};
    std::optional<int> limit_;
    int stock_ = 10;
};

enum class Level { info, warning, error };
inline std::string level_name(Level level) {
    static const char* names[] = {"info", "warning", "error"};
    return names[static_cast<int>(level)];
}
inline int level_weight(Level level) {
    switch (level) {
        case Level::info: return 1;
        case Level::warning: return 10;
        case Level::error: return 100;
    }
}

template <class T> T prime(int index) {
    static const int primes[] = {2, 3, 5};
    return static_cast<T>(primes[index]);
}

struct Name {
    int length = 2;
    char text[8] = {'A', 'd', 'a'};
    std::string str() const { return std::string(text, length); }
};

class Chain {
    struct Link {
        int value;
        Link* next;
    };

public:
    class Position {
    public:
        int operator*() const { return link_->value; }

    private:
        friend class Chain;
        explicit Position(const Link* link) : link_(link) {}
        const Link* link_;
    };
    Position first() const { return Position(&only_); }
    Position past_last() const { return Position(nullptr); }

private:
    Link only_{1, nullptr};
};

class Samples {
public:
    Samples() = default;
    Samples(const Samples&) = delete;
    ~Samples() { delete[] values_; }
    int at(int index) const { return values_[index]; }
    int count() const { return 4; }

private:
    int* values_ = new int[4]();
};

class Cell {
public:
    std::string text() const { return text_; }
    int number() const { return number_; }

private:
    union {
        int number_ = 7;
        const char* text_;
    };
};

// Pointers and their lengths.

inline std::string repeat(const char* text, int count) {
    std::string all;
    for (int i = 0; i < count; ++i) all += text;
    return all;
}
inline int add_up(const int* values, int count) {
    int sum = 0;
    for (int i = 0; i < count; ++i) sum += values[i];
    return sum;
}
inline int count_spaces(const char* b, const char* e) {
    int spaces = 0;
    for (; b != e; ++b) spaces += *b == ' ';
    return spaces;
}
inline std::string between(const char* from, const char* to) { return std::string(from, to); }
inline std::string joined(const char* from, const char* to) { return std::string(from) + to; }

class Blob {
public:
    const char* content() const { return content_.data(); }
    const char* label() const { return label_.c_str(); }

private:
    std::vector<char> content_{'a', 'b', 'c'};
    std::string label_ = "blob";
};

// What is kept.

inline const char*& program_slot() {
    static const char* name = "";
    return name;
}
inline void set_program(const char* name) { program_slot() = name; }
inline std::string program() { return program_slot(); }

struct Banner {
    const char* text = "";
    std::string str() const { return text ? text : ""; }
};

class Options {
public:
    void add(int& target) {
        setters_.push_back([&target](const std::string& text) { target = std::stoi(text); });
    }
    void parse(const std::string& text) {
        for (auto& setter : setters_) setter(text);
    }

private:
    std::vector<std::function<void(const std::string&)>> setters_;
};

class Stat {
public:
    Stat() { last_ = this; }
    static void bump() { ++last_->count_; }
    long count() const { return count_; }

private:
    long count_ = 0;
    static inline Stat* last_ = nullptr;
};

// What is freed or changed.

class Shape {
public:
    virtual ~Shape() = default;
    virtual Shape* clone() const { return new Shape(*this); }
    std::string name() const { return name_; }

private:
    std::string name_ = long_text();
};

class Counted {
public:
    void release() {
        if (--count_ == 0) delete this;
    }
    int count() const { return count_; }

private:
    int count_ = 1;
    std::string name_ = long_text();
};

class Buffer {
public:
    ~Buffer() { delete[] bytes_; }

private:
    char* bytes_ = new char[64];
};

class Cache {
public:
    const std::string& text() const { return text_; }
    void refresh() const { const_cast<Cache*>(this)->text_ = std::string(400, 'y'); }

private:
    std::string text_ = long_text();
};

class Node {
public:
    Node() = default;
    Node(const Node&) = delete;
    Node& add_child() {
        children_.push_back(std::make_unique<Node>());
        children_.back()->parent_ = this;
        return *children_.back();
    }
    Node* parent() { return parent_; }
    void clear() { children_.clear(); }
    std::size_t size() const { return children_.size(); }

private:
    Node* parent_ = nullptr;
    std::vector<std::unique_ptr<Node>> children_;
};

class Emitter {
public:
    void on(std::function<void()> listener) { listeners_.push_back(listener); }
    void emit() {
        for (auto& listener : listeners_) listener();
    }
    std::size_t size() const { return listeners_.size(); }

private:
    std::vector<std::function<void()>> listeners_;
};
inline std::shared_ptr<Emitter> make_emitter() { return std::make_shared<Emitter>(); }

// Statics.

inline const char* error_text(int code) {
    static char buffer[32];
    std::snprintf(buffer, sizeof buffer, "error %d", code);
    return buffer;
}
inline const char* last_error() {
    thread_local std::string text = long_text();
    return text.c_str();
}
inline const char* version() { return "1.0"; }

inline std::size_t intern(const std::string& text) {
    static std::vector<std::string> all;
    all.push_back(text);
    return all.size();
}

class Registry {
public:
    Registry(const Registry&) = delete;
    static Registry& instance() {
        static Registry only;
        return only;
    }
    void add(const std::string& name) { names_.push_back(name); }
    std::size_t size() const { return names_.size(); }

private:
    Registry() = default;
    std::vector<std::string> names_;
};

class Ticket {
public:
    Ticket() { open_.push_back(0); }
    Ticket(const Ticket&) = delete;
    ~Ticket() { open_.resize(open_.size() - 1); }
    static std::size_t open() { return open_.size(); }

private:
    static inline std::vector<int> open_;
};

class App {
public:
    App(const App&) = delete;
    static App& instance() {
        if (!only_) only_ = new App;
        return *only_;
    }
    static void shut_down() {
        delete only_;
        only_ = nullptr;
    }
    std::string name() const { return name_; }

private:
    App() = default;
    std::string name_ = long_text();
    static inline App* only_ = nullptr;
};

// Making and destroying.

class Scope {
public:
    explicit Scope(std::string name) : outer_(innermost_), name_(name) { innermost_ = this; }
    Scope(const Scope&) = delete;
    ~Scope() { innermost_ = outer_; }
    static std::string current() { return innermost_ ? innermost_->name_ : ""; }

private:
    static inline thread_local Scope* innermost_ = nullptr;
    Scope* outer_;
    std::string name_;
};

class Transaction {
public:
    ~Transaction() noexcept(false) { throw std::runtime_error("commit failed"); }

private:
    std::string log_ = long_text();
};

class Settings {
public:
    Settings() {}
    bool verbose;
    int level;

private:
    std::string name_;
};

// Writable references to containers.

struct Crate {
    int mass;
};

class Truck {
public:
    std::list<std::string>& labels() { return labels_; }
    std::map<std::string, int>& limits() { return limits_; }
    std::string& route() { return route_; }
    std::vector<Crate>& crates() { return crates_; }
    std::vector<Cache>& caches() { return caches_; }

    std::size_t label_count() const { return labels_.size(); }
    int limit(const std::string& name) const { return limits_.at(name); }
    int first_mass() const { return crates_.empty() ? -1 : crates_[0].mass; }

private:
    std::list<std::string> labels_;
    std::map<std::string, int> limits_;
    std::string route_ = "north";
    std::vector<Crate> crates_;
    std::vector<Cache> caches_{Cache()};
};

// Nothing says that `visit` can be unwound.

class Visitor {
public:
    virtual ~Visitor() = default;
    virtual int visit(int value) = 0;
    virtual int finish() { throw std::logic_error("unfinished"); }
};
inline int walk(Visitor& visitor) { return visitor.visit(1); }
inline int finish(Visitor& visitor) { return visitor.finish(); }

}  // namespace bodies
