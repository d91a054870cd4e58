// `const T&` parameters that take whatever C++ converts to a `T`.
#pragma once
#include <cstddef>
#include <stdexcept>
#include <string>
#include <vector>

namespace conversions {

struct Point {
    int x, y;
};

class Image {
public:
    explicit Image(int size = 0) : pixels_(size) {}
    int size() const { return static_cast<int>(pixels_.size()); }
    void resize(int size) { pixels_.assign(size, 7); }

private:
    std::vector<unsigned char> pixels_;
};

class Photo : public Image {
public:
    Photo() : Image(12) {}
};

// Stands for any array, to which it only points.
class Input {
public:
    Input(const Image& image) : object_(&image), size_([](const void* it) { return static_cast<const Image*>(it)->size(); }) {}
    Input(const double& number) : object_(&number), size_([](const void* it) { return int(*static_cast<const double*>(it)); }) {}
    template <class T> Input(const std::vector<T>& items)
        : object_(&items), size_([](const void* it) { return int(static_cast<const std::vector<T>*>(it)->size()); }) {}
    int size() const { return size_(object_); }

private:
    const void* object_;
    int (*size_)(const void*);
};

class Output {
public:
    Output(Image& image) : object_(&image), resize_([](void* it, int size) { static_cast<Image*>(it)->resize(size); }) {}
    Output(const Image& image) : Output(const_cast<Image&>(image)) {}
    template <class T> Output(std::vector<T>& items)
        : object_(&items), resize_([](void* it, int size) { static_cast<std::vector<T>*>(it)->resize(size); }) {}
    template <class T> Output(std::vector<std::vector<T>>& lists)
        : object_(&lists),
          resize_([](void* it, int size) { static_cast<std::vector<std::vector<T>>*>(it)->assign(size, std::vector<T>(2)); }) {}
    void resize(int size) const { resize_(object_, size); }

private:
    void* object_;
    void (*resize_)(void*, int);
};

inline int size_of(const Input& input) { return input.size(); }
inline void filter(const Input& input, const Output& output) { output.resize(input.size()); }
inline void fail_late(const Output& output) {
    output.resize(3);
    throw std::runtime_error("too late");
}

class Name {
public:
    Name(const char* text) : text_(text) {}
    Name(int number) : text_(std::to_string(number)) {
        if (number < 0) throw std::invalid_argument("a name has no sign");
    }
    explicit Name(double) {}
    const std::string& text() const { return text_; }

private:
    std::string text_;
};

inline std::string greet(const Name& name) { return "hello " + name.text(); }

// Its result points into the argument, so that cannot be a temporary.
inline const std::string& text_of(const Name& name) { return name.text(); }

}  // namespace conversions
