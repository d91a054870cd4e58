// Calls that C++ leaves to the caller to get right.
#pragma once
#include <condition_variable>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace preconditions {

class Stack {
public:
    void push(int value) { items_.push_back(value); }
    int& operator[](std::size_t index) { return items_[index]; }
    const int& operator[](std::size_t index) const { return items_[index]; }
    int top() const { return items_.back(); }
    void pop() { items_.pop_back(); }
    std::size_t size() const { return items_.size(); }

private:
    std::vector<int> items_;
};

class Name {
public:
    char operator[](int at) const { return text_[at]; }
    int Length() const { return static_cast<int>(text_.size()); }

private:
    std::string text_ = "Ada";
};

template <class T, int N> class Ring {
public:
    const T& operator[](const std::size_t& index) const { return items_[index]; }
    const T& back() const { return items_[count_ - 1]; }
    auto size() const { return count_; }

private:
    T items_[N] = {};
    std::size_t count_ = 0;
};
inline Ring<int, 4> ring() { return {}; }

class Pair {
public:
    int operator[](int index) const { return items_[index]; }
    static constexpr unsigned char size() { return 2; }

private:
    int items_[2] = {1, 2};
};

class Names {
public:
    const char* back() const { return names_.back(); }
    bool empty() const { return names_.empty(); }

private:
    std::vector<const char*> names_;
};

// None of the next five has anything to check.
class Queue {
public:
    std::optional<int> pop() { return items_.empty() ? std::nullopt : std::optional(items_.back()); }
    bool empty() const { return items_.empty(); }

private:
    std::vector<int> items_;
};
struct Rectangle {
    int y, height;
    int top() const { return y; }
    bool empty() const { return height == 0; }
};
struct Step {
    int x, y;
    int operator[](int axis) const { return axis ? y : x; }
    int length() const { return x + y; }
};
class Tally {
public:
    int& operator[](int i) { return counts_[i]; }
    std::size_t size() const { return counts_.size(); }

private:
    std::map<int, int> counts_;
};
class Channel {
public:
    int pop() { return 7; }
    bool empty() const { return true; }

private:
    std::vector<int> items_;
    std::condition_variable arrived_;
};

class Builder {
public:
    void add(const std::string& text) { *text_ += text; }
    std::string build() && { return *std::unique_ptr<std::string>(std::move(text_)); }

private:
    std::unique_ptr<std::string> text_ = std::make_unique<std::string>();
};

class Job {
public:
    int finish() && { return *std::unique_ptr<int>(std::move(result_)); }

private:
    std::unique_ptr<int> result_ = std::make_unique<int>(5);
};
inline std::shared_ptr<Job> shared_job() { return std::make_shared<Job>(); }

inline std::string send(const char* data, unsigned short length) { return std::string(data, length); }

}  // namespace preconditions
