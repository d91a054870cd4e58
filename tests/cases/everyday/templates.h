// The templates that people call, and those whose guessed instances would only make more classes.
#pragma once
#include <algorithm>
#include <functional>
#include <map>
#include <sstream>
#include <string>
#include <thread>
#include <vector>

namespace templates {

template <class T> struct Point {
    T x, y;
    template <class U> Point<U> cast() const { return {U(x), U(y)}; }
};
template <class T> Point<T> same(const Point<T>& point) { return point; }
inline Point<int> corner() { return {3, 4}; }

class Setting {
public:
    explicit Setting(const std::string& text) : text_(text) {}
    template <class T> T as() const {
        T value{};
        std::istringstream(text_) >> value;
        return value;
    }

private:
    std::string text_;
};

class Settings {
public:
    template <class Key> Setting operator[](const Key& key) const {
        std::ostringstream text;
        text << key;
        return Setting(values_.at(text.str()));
    }

private:
    std::map<std::string, std::string> values_{{"ratio", "1.5"}, {"7", "seven"}};
};

class Words {
public:
    template <class Visitor> void each(Visitor visit) const {
        for (const std::string& word : words_) visit(word);
    }
    template <class F> void edit(F&& change) {
        for (std::string& word : words_) change(word);
    }
    template <class Predicate> long count(const Predicate& test) const { return std::count_if(words_.begin(), words_.end(), test); }
    template <class F> void on_change(F listener) { listener_ = listener, listener(words_.size()); }
    void add(const std::string& word) {
        words_.push_back(word);
        if (listener_) listener_(words_.size());
    }

private:
    std::vector<std::string> words_{"one", "three"};
    std::function<void(std::size_t)> listener_;
};

template <class F> double sum_over(int count, F term) {
    double sum = 0;
    for (int i = 0; i < count; ++i) sum += term(i);
    return sum;
}

template <class F> void each_on_threads(F work) {
    std::thread([&] { work(1); }).join();
}

// Nothing in its name says that it uses another thread.
template <class F> bool try_elsewhere(F work) {
    bool has_failed = false;
    std::thread([&] {
        try {
            work();
        } catch (...) {
            has_failed = true;
        }
    }).join();
    return !has_failed;
}

}  // namespace templates
