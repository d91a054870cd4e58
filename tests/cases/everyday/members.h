// Overrides with awkward signatures, and members that access or a macro hides.
#pragma once
#include <memory>
#include <string>
#include <string_view>

namespace members {

struct Part {
    std::string name = "bolt";
};

class Factory {
public:
    virtual ~Factory() = default;
    virtual const std::string& name() const = 0;
    virtual bool make(std::unique_ptr<Part>* result) = 0;
    virtual std::string merge(const std::string_view* old, std::string_view value) const {
        return std::string(old ? *old : "") + std::string(value);
    }
    virtual void take(std::unique_ptr<Part>&& part) { kept_ = std::move(part); }
    int made() const { return made_; }

protected:
    int serial() const { return 100 + made_; }
    void count(int more) { made_ += more; }
    int made_ = 0;

private:
    void count(const char*);
    std::unique_ptr<Part> kept_;
};

inline std::string exercise(Factory& factory) {
    const std::string& name = factory.name();
    std::unique_ptr<Part> part;
    const std::string made = factory.make(&part) ? part->name : "nothing";
    factory.take(std::move(part));
    const std::string_view old = "old";
    return factory.name() + " " + name + " " + made + " " + factory.merge(nullptr, "a") + " " + factory.merge(&old, "b");
}

inline int length(const std::string* maybe) { return maybe ? static_cast<int>(maybe->size()) : -1; }

struct Sized {
    int size = 3;
};
class Stack : Sized {
public:
    using Sized::size;
    int twice() const { return 2 * size; }
};

class Pool {
    struct Slot {
        int index;
        int next() const { return index + 1; }
    };

public:
    using Ticket = Slot;
    Ticket take() const { return {4}; }
};

struct Version {
    int patch_level = 2;
    int stability() const { return 9; }
};

}  // namespace members

#define patch_level 77
#define stability renamed_stability
