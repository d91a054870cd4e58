// Rules that must hold for every way to reach what they name.
#pragma once
#include <algorithm>
#include <vector>

namespace rules {

class Proxy {
public:
    explicit Proxy(const double& number) : object_(&number), is_list_(false) {}
    explicit Proxy(const std::vector<int>& list) : object_(&list), is_list_(true) {}
    double first() const { return is_list_ ? static_cast<const std::vector<int>*>(object_)->at(0) : *static_cast<const double*>(object_); }

private:
    const void* object_;
    bool is_list_;
};

inline const int& larger(const int& a, const int& b) { return std::max(a, b); }

class Shelf {
public:
    void add(int book) { books_.push_back(book); }
    int count() const { return static_cast<int>(books_.size()); }
    int book(int index = 0) const { return books_[index]; }

private:
    std::vector<int> books_;
};

struct Dial {
    int level;
};

}  // namespace rules
