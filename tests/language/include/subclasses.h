// Classes that Rust derives from.
#pragma once
#include <memory>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

namespace subclasses {

class Stage {
public:
    explicit Stage(std::string name) : name_(std::move(name)) {}
    virtual ~Stage() = default;
    const std::string& name() const { return name_; }
    virtual int process(int value) = 0;
    virtual std::string describe(const std::string& prefix) const { return prefix + name_; }
    virtual int priority() const noexcept { return 1; }
    int run(int value) { return process(value) + bonus(); }

protected:
    virtual int bonus() const { return 0; }

private:
    std::string name_;
};

class Pipeline {
public:
    void add(std::shared_ptr<Stage> stage) { stages_.push_back(std::move(stage)); }
    int run(int value) {
        for (auto& stage : stages_) value = stage->run(value);
        return value;
    }
    int run_on_thread(int value) {
        std::thread([&] { value = run(value); }).join();
        return value;
    }

private:
    std::vector<std::shared_ptr<Stage>> stages_;
};

class Listener {
public:
    virtual ~Listener() = default;
    virtual void notify(int code) = 0;
    virtual void notify(const std::string& text, std::vector<int>& replies) { replies.push_back(int(text.size())); }

private:
    // Private, and still there to be overridden.
    virtual int weight() const { return 1; }
    friend int weigh(const Listener&);
};
inline int weigh(const Listener& listener) { return listener.weight(); }
inline std::vector<int> broadcast(Listener& listener) {
    std::vector<int> replies;
    listener.notify(7);
    listener.notify("four", replies);
    return replies;
}

class Window {
public:
    Window(int width, int height) : area_(width * height) {}
    virtual ~Window() = default;
    virtual int area() const { return area_; }

private:
    int area_;
};

}  // namespace subclasses
