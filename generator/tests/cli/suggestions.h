#pragma once
#include <cstddef>
#include <string>

namespace demo {

class Status {
public:
    explicit Status(int code = 0) : code_(code) {}
    bool ok() const { return code_ == 0; }
    int code() const { return code_; }
    std::string ToString() const { return "failure " + std::to_string(code_); }

private:
    int code_;
};

template <class T> class StatusOr {
public:
    StatusOr(T value) : value_(value) {}
    bool ok() const { return status_.ok(); }
    const Status& status() const { return status_; }
    const T& value() const { return value_; }

private:
    Status status_;
    T value_;
};

enum Fault { FAULT_OK, FAULT_FULL };
inline const char* describe(Fault fault) { return fault == FAULT_OK ? "fine" : "full"; }

class Text {
public:
    Text(const char* data, std::size_t size) : data_(data), size_(size) {}
    const char* data() const { return data_; }
    std::size_t size() const { return size_; }

private:
    const char* data_;
    std::size_t size_;
};

template <class T> class View {
public:
    View(const T* items, std::size_t size) : items_(items), size_(size) {}
    const T* begin() const { return items_; }
    const T* end() const { return items_ + size_; }

private:
    const T* items_;
    std::size_t size_;
};

struct Page {
    int refs = 0;
    int number = 4;
};

template <class T> class Ref {
public:
    Ref(T* object) : object_(object) { ++object_->refs; }
    Ref(const Ref& other) : Ref(other.object_) {}
    ~Ref() {
        if (--object_->refs == 0) delete object_;
    }
    T* get() const { return object_; }
    explicit operator bool() const { return object_; }

private:
    T* object_;
};

class Picture {
public:
    Picture() : page_(new Page{1}) {}
    Picture(const Picture& other) : page_(other.page_) { ++page_->refs; }
    ~Picture() {
        if (--page_->refs == 0) delete page_;
    }

private:
    Page* page_;
};

struct Table {
    std::string name;
    long rows = 2;
};

// These are in the library.
Status check(int code);
Status put(Table* table, Text key);
Status open(Text name, Table** table);
Status count_rows(const Table* table, long* total);
StatusOr<int> parse(Text digits);
Fault fill(int level);
int sum(View<int> numbers);
Ref<Page> first_page();
Picture blank();
Table* new_table();
void tableclose(Table* table);
int unpack(char* into, long* room);
Page* new_page();
long count_all(const Table* first, std::size_t count);

}  // namespace demo
