// Results and arguments that point into something which does not last.
#pragma once

#include <functional>
#include <memory>
#include <ostream>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lenders {

// Each of these reaches Rust in one way only, and never as a result by value.
struct Token { const char* text; };
struct Filled { const char* text; };
struct Visited { const char* text; };
struct Walked { const char* text; };
struct Field { const char* text; };

class Lexer {
    std::string source_;
    Token token_{source_.c_str()};
    Walked all_[1] = {{source_.c_str()}};

public:
    Field field{source_.c_str()};
    explicit Lexer(std::string source) : source_(std::move(source)) {}
    Lexer(const Lexer&) = delete;
    const Token& current() const { return token_; }
    const Walked* begin() const { return all_; }
    const Walked* end() const { return all_ + 1; }
};
inline void tokenize(const std::string& source, std::vector<Filled>& out) { out.push_back({source.c_str()}); }
inline void each(const std::string& source, std::function<void(Visited)> visit) { visit({source.c_str()}); }

class Padder {
    mutable std::string buffer_;

public:
    const std::string& pad(int width) const { return buffer_ = std::string(width, '.'); }
};

struct Cache {
    std::vector<int> fixed{1};
    void refill() const { cached_.assign(100, "new"); }
    auto begin() const { return cached_.begin(); }
    auto end() const { return cached_.end(); }

private:
    mutable std::vector<std::string> cached_{"old"};
    mutable std::vector<int> numbers_;
};

struct Setting { const char* name; int level; };
struct Settings { Setting first; std::string title; };

inline std::string person(const char* first_name, const char* last_name) { return std::string(first_name) + last_name; }
inline long distance(const char* begin, const char* end) { return end - begin; }

// Its iterator holds the text of which it gives a view.
struct Lines {
    struct Iterator {
        std::string line;
        std::string_view operator*() const { return line; }
        void operator++() { line += line; }
        bool operator!=(const Iterator&) const { return line.size() < 100; }
    };
    Iterator begin() const { return {std::string(30, 'a')}; }
    Iterator end() const { return {}; }
};

// Walking it empties it.
class Queue {
    mutable int left_ = 3;

public:
    struct Iterator {
        const Queue* queue;
        std::string operator*() const { return std::to_string(queue->left_); }
        void operator++() { --queue->left_; }
        bool operator!=(const Iterator&) const { return queue->left_ > 0; }
    };
    Iterator begin() const { return {this}; }
    Iterator end() const { return {this}; }
    template <class T> std::span<const T> none() const { return {}; }
};
inline std::shared_ptr<Queue> open_queue() { return std::make_shared<Queue>(); }

class Log {
    struct Hidden;
    Hidden* hidden_;

public:
    explicit Log(std::ostream& out) : hidden_(reinterpret_cast<Hidden*>(&out)) {}
};

inline void fill(std::function<std::span<int>()> room) { room()[0] = 1; }

inline void detect(std::string& type) { type += "!"; }

struct Empty {};
struct Overlaid {
    [[no_unique_address]] Empty nothing;
    int number;
};

}  // namespace lenders
