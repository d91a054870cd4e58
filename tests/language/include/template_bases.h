// Members that a class gets from a template, and wrappers with `operator->`.
#pragma once
#include <memory>
#include <string>
#include <utility>

namespace template_bases {

template <class Derived>
class Shape {
public:
    double doubled_area() const { return 2 * static_cast<const Derived*>(this)->area(); }
    Derived scaled(double factor = 10) const { return Derived(static_cast<const Derived*>(this)->side() * factor); }
    Derived& named(std::string name) {
        name_ = std::move(name);
        return static_cast<Derived&>(*this);
    }
    const std::string& name() const { return name_; }
    static int corners() { return Derived::kCorners; }
    // Compiles only for shapes that have a radius.
    double diameter() const { return 2 * static_cast<const Derived*>(this)->radius(); }

private:
    std::string name_;
};

class Square : public Shape<Square> {
public:
    static constexpr int kCorners = 4;
    explicit Square(double side) : side_(side) {}
    double side() const { return side_; }
    double area() const { return side_ * side_; }

private:
    double side_;
};

template <class T>
class Slot {
public:
    explicit Slot(T value, int version = 1) : value_(std::move(value)), version_(version) {}
    const T& get() const { return value_; }
    void put(T value) { value_ = std::move(value), ++version_; }
    int version() const { return version_; }

protected:
    int secret() const { return 42; }

private:
    T value_;
    int version_;
};

class Title : public Slot<std::string> {
public:
    using Slot::secret;
    using Slot::Slot;
};

class Tally : private Slot<int> {
public:
    Tally() : Slot(7) {}
    using Slot::get;
};

class LinearImpl {
public:
    LinearImpl(int weight, int bias = 0) : weight_(weight), bias_(bias) {}
    explicit LinearImpl(const std::string& preset) : weight_(int(preset.size())), bias_(0) {}
    int forward(int x) { return ++calls_, weight_ * x + bias_; }
    int calls() const { return calls_; }

private:
    int weight_, bias_, calls_ = 0;
};

template <class Impl>
class Holder {
public:
    template <class Head, class... Tail, class = std::enable_if_t<!std::is_base_of_v<Holder, std::decay_t<Head>>>>
    explicit Holder(Head&& head, Tail&&... tail)
        : impl_(std::make_shared<Impl>(std::forward<Head>(head), std::forward<Tail>(tail)...)) {}
    Impl* operator->() { return impl_.get(); }
    const Impl* operator->() const { return impl_.get(); }
    const std::shared_ptr<Impl>& ptr() const { return impl_; }

private:
    std::shared_ptr<Impl> impl_;
};

class Linear : public Holder<LinearImpl> {
public:
    using Holder<LinearImpl>::Holder;
};

}  // namespace template_bases
