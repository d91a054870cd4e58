// Handles into a document: small classes that are copied freely, and own nothing.
#pragma once
#include <list>
#include <memory>
#include <string>

namespace documents {

struct Data {
    std::string name;
    std::list<Data> children;
};

class Label {
public:
    explicit Label(Data* data = nullptr) : data_(data) {}
    void set(const std::string& text) {
        if (data_) data_->name = text;
    }

private:
    Data* data_;
};

class Node {
public:
    explicit Node(Data* data = nullptr) : data_(data) {}
    const char* name() const { return data_ ? data_->name.c_str() : ""; }
    Label label() const { return Label(data_); }
    Node first() const { return Node(data_ && !data_->children.empty() ? &data_->children.front() : nullptr); }
    Node append(const std::string& name) { return Node(data_ ? &data_->children.emplace_back(Data{name, {}}) : nullptr); }
    bool is_parent_of(const Node& child) const {
        if (!data_) return false;
        for (const Data& own : data_->children) {
            if (&own == child.data_) return true;
        }
        return false;
    }
    void rename_after(Node other) {
        if (data_ && other.data_) data_->name = other.data_->name;
    }
    void remove_children() {
        if (data_) data_->children.clear();
    }
    bool operator==(const Node& other) const { return data_ == other.data_; }

private:
    Data* data_;
};

class Document {
public:
    Node root() { return Node(&root_); }
    void reset() { root_ = Data(); }

private:
    Data root_;
};

// Its const methods give parts that can be changed.
class Settings {
public:
    class Entry {
    public:
        int value() const { return value_; }
        void set(int value) { value_ = value; }

    private:
        int value_ = 1;
    };

    Entry& entry() const { return *entry_; }

private:
    std::unique_ptr<Entry> entry_ = std::make_unique<Entry>();
};

}  // namespace documents
