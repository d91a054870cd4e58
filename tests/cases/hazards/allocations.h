// Memory that is freed twice, or not in the way that it was made, beside the harmless twins.
#pragma once
#include <cstdlib>
#include <cstring>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace bodies::allocations {

struct Base {
    int id = 1;
};
struct Heir : Base {
    std::string name = std::string(40, 'x');
};
struct Shape {
    virtual ~Shape() = default;
};
struct Square : Shape {
    std::string name = std::string(40, 'x');
};

inline void array_as_one() { delete new int[4](); }
inline void one_as_array() { delete[] new int(1); }
inline void new_as_malloc() { std::free(new int(1)); }
inline void malloc_as_new() { delete static_cast<int*>(std::malloc(sizeof(int))); }
inline void text_as_new(const char* text) { delete[] strdup(text); }
inline void heir_as_base() {
    Base* base = new Heir;
    delete base;
}
template <class T> void items_as_one(int count) { delete new T[count]; }
inline void array_in_template() { items_as_one<int>(4); }
inline void array_in_unique() { std::unique_ptr<int> numbers(new int[4]()); }
inline void array_in_shared() {
    std::shared_ptr<int> numbers;
    numbers.reset(new int[4]());
}
inline std::unique_ptr<Base> heir_in_unique() { return std::make_unique<Heir>(); }
inline void heir_in_map() {
    std::map<int, std::unique_ptr<Base>> all;
    all.emplace(1, std::make_unique<Heir>());
}

namespace detail {
inline void discard(int* number) { delete number; }
}  // namespace detail
inline void array_discarded() { detail::discard(new int[4]()); }

inline int read_after_delete() {
    int* number = new int(1);
    delete number;
    return *number;
}
inline void delete_twice() {
    int* number = new int(1);
    int* alias = number;
    delete number;
    delete alias;
}
inline int read_after_discard(bool is_done) {
    int* number = new int(1);
    if (is_done) detail::discard(number);
    return *number;
}
inline int read_after_reset() {
    auto owner = std::make_shared<int>(1);
    const int& number = *owner;
    owner.reset();
    return number;
}
inline int read_after_scope() {
    int* number = nullptr;
    {
        auto owner = std::make_unique<int>(1);
        number = owner.get();
    }
    return *number;
}
inline void delete_owned() { delete std::make_unique<int>(1).get(); }
inline void own_twice() {
    int* number = new int(1);
    std::unique_ptr<int> first(number), second(number);
}
inline void own_local() {
    int number = 1;
    std::unique_ptr<int> owner(&number);
}
inline void delete_middle() { delete[] (new int[4]() + 1); }

class Slots {
public:
    int read_after_reset() {
        const int* number = latest_.get();
        latest_.reset();
        return number ? *number : 0;
    }
    int read_after_moving() {
        auto owner = std::make_unique<int>(3);
        const int* number = owner.get();
        keep(std::move(owner));
        return *number;
    }

private:
    void keep(std::unique_ptr<int> owner) { all_.push_back(std::move(owner)); }
    std::unique_ptr<int> latest_ = std::make_unique<int>(1);
    std::vector<std::unique_ptr<int>> all_;
};

inline int read_after_one_reset() {
    auto owner = std::make_shared<int>(5), other = owner;
    const int& number = *owner;
    owner.reset();
    return number;
}

#define ALLOCATIONS_DELETE_ALL(pointer) delete[] pointer

template <class T> class Items {
public:
    explicit Items(unsigned count) : items_(new T[count]) {}

private:
    std::unique_ptr<T[]> items_;
};

inline int all_matched(const char* text) {
    Items<int> items(3);
    ALLOCATIONS_DELETE_ALL(new int[4]());
    detail::discard(new int(1));
    std::free(strdup(text));
    Shape* shape = new Square;
    delete shape;
    std::unique_ptr<int[]> numbers(new int[4]());
    std::unique_ptr<Shape> square = std::make_unique<Square>();
    std::shared_ptr<Base> heir(new Heir);
    int* number = new int(7);
    const int value = *number;
    delete number;
    return value;
}

class Mismatched {
public:
    Mismatched() = default;
    Mismatched(const Mismatched&) = delete;
    ~Mismatched() { delete kept_; }
    void renew() {
        int* fresh = new int[4]();
        delete kept_;
        kept_ = fresh;
    }

private:
    int* kept_ = nullptr;
};

class Matched {
public:
    Matched() = default;
    Matched(const Matched&) = delete;
    ~Matched() { delete[] kept_; }
    bool renew() {
        int* fresh = new int[4]();
        const bool had_any = kept_ != nullptr;
        delete[] kept_;
        kept_ = fresh;
        return had_any;
    }

private:
    int* kept_ = nullptr;
};

class Factory {
public:
    Heir* heir() const { return new Heir; }
    Shape* shape() const { return new Square; }
    Shape* shapes() const { return new Shape[2]; }
    Base* base() const { return new Heir; }

private:
    std::string name_;
};

}  // namespace bodies::allocations
