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

// These have a destructor, and only the last owns what it points to.
struct Noted { const char* text; std::string note; };
struct Gathered { std::vector<std::string_view> words; };
class Copied {
    char* text_;

public:
    Copied() : text_(new char[2]{'c'}) {}
    Copied(const Copied& other) : text_(new char[2]{other.text_[0]}) {}
    Copied& operator=(const Copied&) = delete;
    ~Copied() { delete[] text_; }
    char first() const { return text_[0]; }
};

class Annotator {
    std::string source_ = "source";
    Noted noted_{source_.c_str(), "note"};
    Gathered gathered_{{source_}};
    Copied copied_;

public:
    Annotator() = default;
    Annotator(const Annotator&) = delete;
    const Noted& noted() const { return noted_; }
    const Gathered& gathered() const { return gathered_; }
    const Copied& copied() const { return copied_; }
};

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

using OnText = std::function<void(const char* begin, const char* end)>;
inline void first_word(std::function<void(const char* first, const char* last)> take) {
    const char* text = "one two";
    take(text, text + 3);
}
inline void first_letter(const OnText& take) { first_word([&](auto begin, auto) { take(begin, begin + 1); }); }
struct Scanner {
    OnText on_text;
    void scan() const { first_word(on_text); }
};
inline void each_setting(std::function<void(const char* key, const char* value)> take) { take("k", "v"); }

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
