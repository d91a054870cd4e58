// A library that breaks the terms of `trust` in several ways. Tenon sees only this header.
#pragma once
#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace demo {

enum class Colour { red, green };

// Faults of an argument.
int share(int total, int people);
std::string name_of(Colour colour);
char initial(const std::string& name);
int largest(const std::vector<int>& values);

// Of an empty object, and of one that another call made.
class Lamp {
public:
    Lamp();
    explicit Lamp(bool is_on);
    bool is_on() const;

private:
    std::shared_ptr<bool> is_on_;
};

// Of an object after an error.
class Tray {
public:
    Tray();
    void grow(std::size_t size);
    int last_item() const;

private:
    std::vector<int> items_;
    std::size_t size_ = 1;
};

// Of a result whose source has gone.
class Ticket {
public:
    Ticket(const Ticket&) = delete;
    std::string holder() const;

private:
    friend class Office;
    explicit Ticket(std::size_t key) : key_(key) {}
    std::size_t key_;
};

class Office {
public:
    Office();
    Ticket issue() const;

private:
    // The allocator does not scramble the ends of what is freed.
    long number_[4] = {};
    std::string name_;
    long floor_[2] = {};
};

// Of a public field.
struct Ratio {
    int top = 1, bottom = 1;
};
bool is_whole(const Ratio& ratio);

// Of a copy.
class Note {
public:
    Note();
    Note(const Note& other);
    Note& operator=(const Note&) = delete;
    ~Note();

private:
    std::string* text_;
};

// Only valgrind sees this one.
int peek(bool past_the_end);

// These are no faults.
void spin();
std::size_t hoard(bool much);
bool escapes();
int sum(std::optional<int> first, const std::map<std::string, int>& rest, std::variant<int, std::string> last);
void each(std::function<void(int)> action);
int unlock(const std::string& password);
void halt();

}  // namespace demo
