// Callbacks with a `void*`, macros that take arguments, and aliases of function types.
#pragma once
#include <numeric>
#include <string>
#include <vector>

#define MAKE_VERSION(high, low) ((high) * 100 + (low))

namespace c_habits {

using Listener = void (*)(int value, void* user);

inline void each_square(int count, Listener listener, void* user) {
    for (int i = 1; i <= count; ++i) listener(i * i, user);
}

inline int count_names(void* context, bool (*test)(void* context, const char* name)) {
    return test(context, "ada") + test(context, "grace");
}

class Dial {
public:
    void on_turn(Listener listener, void* user = nullptr) { listener_ = listener, user_ = user; }
    void turn(int by) {
        position_ += by;
        if (listener_) listener_(position_, user_);
    }

private:
    Listener listener_ = nullptr;
    void* user_ = nullptr;
    int position_ = 0;
};

class Alarm {
public:
    Alarm(Listener listener, void* user) : listener_(listener), user_(user) {}
    void ring() const { listener_(1, user_); }

private:
    Listener listener_;
    void* user_;
};

inline void discard(void* object, void (*destructor)(void*)) { destructor(object); }

using Step = int(int);
inline int twice(Step* step, int value) { return step(step(value)); }
inline Step negated;
inline int negated(int value) { return -value; }

// Pointers to several things, whose count is fixed or is the next parameter.
inline int perimeter(const int* sides) { return sides[0] + sides[1] + sides[2]; }

class Word {
public:
    explicit Word(std::string text) : text_(std::move(text)) {}
    const std::string& text() const { return text_; }

private:
    std::string text_;
};

inline std::string joined(const Word* words, std::size_t count) {
    std::string all;
    for (std::size_t index = 0; index < count; ++index) all += words[index].text();
    return all;
}

inline const wchar_t* wide_address() { return L"here"; }

// Its size is public, and only its constructor may set it.
class Table {
public:
    explicit Table(unsigned char size) : size(size), cells_(size, 1) {}
    int sum() const { return std::accumulate(cells_.begin(), cells_.begin() + size, 0); }
    int size;

private:
    std::vector<int> cells_;
};

}  // namespace c_habits
