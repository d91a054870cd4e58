// The standard library's smart pointers, times, wide strings and other classes.
#pragma once
#include <chrono>
#include <cwchar>
#include <memory>
#include <mutex>
#include <random>
#include <string>
#include <string_view>
#include <system_error>
#include <thread>
#include <vector>

namespace standard_types {

class Line {
public:
    explicit Line(int port) : port_(port) {}
    int port() const { return port_; }

private:
    int port_;
};

inline int& fees() {
    static thread_local int total = 0;
    return total;
}
inline int closed() { return fees(); }

struct Closer {
    void operator()(Line* line) const { ++fees(), delete line; }
};
struct Biller {
    int fee;
    void operator()(Line* line) const { fees() += fee, delete line; }
};

inline std::unique_ptr<Line, Closer> dial(int port) { return std::unique_ptr<Line, Closer>(new Line(port)); }
inline std::unique_ptr<Line, void (*)(Line*)> dial_c(int port) {
    return {new Line(port), [](Line* line) { Closer()(line); }};
}
inline std::unique_ptr<Line, Biller> dial_billed(int port, int fee) { return {new Line(port), Biller{fee}}; }
inline int hang_up(std::unique_ptr<Line, Closer> line) { return line->port(); }

struct Session {
    std::string user = "ada";
};
inline std::shared_ptr<Session> log_in() { return std::make_shared<Session>(); }
inline std::weak_ptr<Session> watch(const std::shared_ptr<Session>& session) { return session; }
inline bool is_gone(const std::weak_ptr<Session>& session) { return session.expired(); }

using Moment = std::chrono::system_clock::time_point;
inline Moment expiry(Moment issued) { return issued + std::chrono::seconds(60); }
inline std::chrono::time_point<std::chrono::system_clock, std::chrono::seconds> whole_seconds(Moment moment) {
    return std::chrono::floor<std::chrono::seconds>(moment);
}
inline std::chrono::seconds overdue_by(int age) { return std::chrono::seconds(age - 60); }
inline long count_of(std::chrono::milliseconds span) { return span.count(); }
inline bool has_passed(std::chrono::steady_clock::time_point deadline) { return deadline <= std::chrono::steady_clock::now(); }

inline std::wstring wide() { return L"a\u00E9\U0001F600"; }
inline std::u16string utf16() { return u"a\u00E9\U0001F600"; }
inline int units16(const std::u16string& text) { return static_cast<int>(text.size()); }
inline int view_units(std::wstring_view text) { return static_cast<int>(text.size()); }
inline int c_units(const wchar_t* text) { return static_cast<int>(std::wcslen(text)); }
inline const wchar_t* title() { return L"ok"; }
constexpr const wchar_t* greeting = L"hi";

struct Database {
    int open_tables = 0;
};
struct Table {
    Table(Database* database) : count(&database->open_tables) { ++*count; }
    Table(const Table&) = delete;
    ~Table() { --*count; }
    int siblings() const { return *count - 1; }

private:
    int* count;
};
inline void open_tables(std::vector<Table*>* tables, Database** database) {
    *database = new Database;
    *tables = {new Table(*database), new Table(*database)};
}

inline std::mt19937 seeded(unsigned seed) { return std::mt19937(seed); }
inline unsigned roll(std::mt19937& engine) { return engine(); }
inline std::error_code missing() { return std::make_error_code(std::errc::no_such_file_or_directory); }
inline std::thread start() { return std::thread([] {}); }

class Account {
public:
    std::unique_lock<std::mutex> hold() { return std::unique_lock<std::mutex>(mutex_); }

private:
    std::mutex mutex_;
};

}  // namespace standard_types
