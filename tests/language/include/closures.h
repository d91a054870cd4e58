// `std::function` in both directions.
#pragma once
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace closures {

struct Point {
    int x, y;
};

class Message {
public:
    explicit Message(std::string body) : body_(std::move(body)) {}
    std::string body() const { return body_; }
    void append(const std::string& more) { body_ += more; }

private:
    std::string body_;
};

inline std::string describe(const std::function<std::string(const std::string&, std::string_view, const std::vector<int>&, std::optional<double>, Point)>& f) {
    return f(std::string("a\0b", 3), "view", {1, 2, 3}, 0.5, {4, 5});
}
inline std::string edit(std::function<void(Message&, std::vector<int>&, std::string&, int&)> f) {
    Message message("m");
    std::vector<int> numbers{1};
    std::string text = "t";
    int count = 1;
    f(message, numbers, text, count);
    return message.body() + " " + std::to_string(numbers.size()) + " " + text + " " + std::to_string(count);
}
inline std::string relay(std::function<std::unique_ptr<Message>(std::unique_ptr<Message>)> f) {
    auto message = f(std::make_unique<Message>("sent"));
    return message ? message->body() : "dropped";
}
inline std::string produce(std::function<Message()> f) { return f().body(); }
inline int total(std::function<std::vector<std::pair<std::string, int>>(const std::map<std::string, int>&)> f) {
    int total = 0;
    for (auto& [name, count] : f({{"ab", 2}})) total += int(name.size()) * count;
    return total;
}
inline int call_if_set(std::function<int()> f = nullptr) { return f ? f() : -1; }

inline std::function<int(int)> adder(int amount) { return [amount](int x) { return x < 0 ? throw std::domain_error("negative") : x + amount; }; }
inline std::function<int()> nothing() { return nullptr; }

inline int reject(int code) { throw std::out_of_range("code " + std::to_string(code)); }
inline int call(const std::function<int()>& f) {
    auto freed_by_unwinding = std::make_unique<int>(1);
    return f() + *freed_by_unwinding;
}
inline std::string catch_from(const std::function<void()>& f) {
    try {
        return f(), "nothing";
    } catch (const std::out_of_range& error) {
        return std::string("out_of_range: ") + error.what();
    } catch (const std::exception& error) {
        return std::string("exception: ") + error.what();
    }
}
inline void repeat(int times, const std::function<void(int)>& f) {
    for (int i = 0; i < times; ++i) f(i);
}

}  // namespace closures
