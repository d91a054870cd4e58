// Classes whose nature only the preset can state.
#pragma once
#include <atomic>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace class_rules {

class Buffer {
public:
    explicit Buffer(std::size_t size) : values_(size, 1) {}
    std::size_t size() const { return values_.size(); }
    void push(int value) { values_.push_back(value); }
    Buffer doubled() const { return Buffer(2 * size()); }

private:
    std::vector<int> values_;
};
inline std::size_t consume(Buffer buffer) { return buffer.size(); }
inline std::size_t total_size(const std::vector<Buffer>& buffers) {
    std::size_t total = 0;
    for (auto& buffer : buffers) total += buffer.size();
    return total;
}

struct Cookie {
    int value = 5;
};

class Tensor {
public:
    explicit Tensor(std::vector<long> sizes) : sizes_(std::make_shared<std::vector<long>>(std::move(sizes))) {}
    std::span<const long> sizes() const { return *sizes_; }
    const Tensor& resize_(std::span<const long> sizes) const { return *sizes_ = std::vector<long>(sizes.begin(), sizes.end()), *this; }

private:
    std::shared_ptr<std::vector<long>> sizes_;
};

class Counter {
public:
    int increment() { return ++count_; }

private:
    std::atomic<int> count_{0};
};

class Connection {
public:
    static Connection* open(int port) { return ++open_, new Connection(port); }
    void close() { --open_, delete this; }
    int port() const { return port_; }
    static int open_count() { return open_; }

private:
    explicit Connection(int port) : port_(port) {}
    ~Connection() = default;
    int port_;
    static inline int open_ = 0;
};

struct Fault {
    int line;
    std::string explain() const { return "fault on line " + std::to_string(line); }
};
inline void fail_on(int line) { throw Fault{line}; }

template <class T>
class ArrayRef {
public:
    ArrayRef(const T* data, std::size_t size) : data_(data), size_(size) {}
    const T* data() const { return data_; }
    std::size_t size() const { return size_; }
    const T* begin() const { return data_; }
    const T* end() const { return data_ + size_; }

private:
    const T* data_;
    std::size_t size_;
};
inline ArrayRef<int> first_two(ArrayRef<int> values) { return {values.data(), 2}; }

class Slice {
public:
    Slice(const char* data, std::size_t size) : data_(data), size_(size) {}
    const char* data() const { return data_; }
    std::size_t size() const { return size_; }

private:
    const char* data_;
    std::size_t size_;
};
inline Slice without_first(const Slice& text) { return {text.data() + 1, text.size() - 1}; }

template <class T>
class Maybe {
public:
    Maybe() = default;
    Maybe(T value) : value_(std::move(value)), set_(true) {}
    bool has_value() const { return set_; }
    explicit operator bool() const { return set_; }
    const T& operator*() const { return value_; }
    const T& value() const { return value_; }

private:
    T value_{};
    bool set_ = false;
};
inline Maybe<int> predecessor(Maybe<int> n) { return n && *n > 0 ? Maybe<int>(*n - 1) : Maybe<int>(); }

template <class T>
class Ref {
public:
    Ref() = default;
    Ref(const Ref& other) : Ref(retain(other.object_)) {}
    Ref(Ref&& other) noexcept : object_(std::exchange(other.object_, nullptr)) {}
    Ref& operator=(Ref other) noexcept { return std::swap(object_, other.object_), *this; }
    ~Ref() {
        if (object_ && --object_->references == 0) delete object_;
    }
    static Ref retain(T* object) {
        Ref ref;
        if ((ref.object_ = object)) ++object->references;
        return ref;
    }
    template <class... Arguments>
    static Ref make(Arguments&&... arguments) { return retain(new T(std::forward<Arguments>(arguments)...)); }
    T* get() const { return object_; }
    T* operator->() const { return object_; }
    explicit operator bool() const { return object_; }

private:
    T* object_ = nullptr;
};

class Texture {
public:
    explicit Texture(int width) : width_(width) {}
    int width() const { return width_; }
    int owners() const { return references; }

private:
    friend class Ref<Texture>;
    int references = 0, width_;
};
inline Ref<Texture> load_texture(int width) { return width ? Ref<Texture>::make(width) : Ref<Texture>(); }
inline std::shared_ptr<Texture> standard_texture() { return std::make_shared<Texture>(8); }
inline std::shared_ptr<Texture> same_standard_texture(std::shared_ptr<Texture> texture) { return texture; }
inline Ref<Texture> same_texture(const Ref<Texture>& texture) { return texture; }

class Status {
public:
    Status() = default;
    Status(int code, std::string text) : code_(code), text_(std::move(text)) {}
    bool ok() const { return code_ == 0; }
    int code() const { return code_; }
    std::string ToString() const { return text_; }

private:
    int code_ = 0;
    std::string text_;
};

template <class T>
class StatusOr {
public:
    StatusOr(T value) : value_(std::move(value)) {}
    StatusOr(Status status) : status_(std::move(status)) {}
    bool ok() const { return status_.ok(); }
    const Status& status() const { return status_; }
    T& value() & { return value_; }
    T&& value() && { return std::move(value_); }

private:
    Status status_;
    T value_{};
};

inline Status validate(int port) { return port > 0 ? Status() : Status(3, "bad port"); }
inline Status read_setting(int id, std::string* value) { return id == 1 ? (*value = "on", Status()) : Status(5, "no setting"); }
inline StatusOr<std::string> host_of(int port) {
    if (port > 0) return "host:" + std::to_string(port);
    return validate(port);
}
inline StatusOr<std::unique_ptr<Cookie>> bake() { return std::make_unique<Cookie>(); }

}  // namespace class_rules
