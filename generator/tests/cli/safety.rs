//! Which generated functions are `unsafe`.

use crate::project::{Project, assert_has};

#[test]
fn a_base_body_is_unsafe_where_its_own_function_checks_or_demands_something() {
    let project = Project::with(
        "#include <string>
        class Plugin {
            std::string name_;
            const char* label_;
        public:
            virtual void run() = 0;
            virtual const char* name() const { return name_.c_str(); }
            virtual void label(const char* text) { label_ = text; }
            virtual char at(int index) const { return name_[index]; }
            virtual char front() const { return name_[0]; }
            virtual int size() const { return name_.size(); }
        };",
    );
    project.append(
        "demo/preset.toml",
        "[[rule]]\nmatch = 'Plugin::at'\nrequires = ['{1} < {}.size()']\n[[rule]]\nmatch = 'Plugin::front'\nunsafe = 'Not empty.'\n",
    );
    project.tenon("generate demo").exits(0);
    let functions =
        ["pub unsafe fn name(", "pub unsafe fn label(", "pub unsafe fn at(", "pub unsafe fn front(", "pub fn size("];
    assert_has(&project.text("demo/crate/src/plugin/subclass.rs"), &functions);
}

#[test]
fn a_result_that_may_outlive_an_argument_or_a_cache_is_unsafe() {
    let project = Project::generated(
        "#include <string>
        struct Picker { virtual void run() = 0; virtual const char* pick(const char* text) const { return text; } };
        struct Window { const char* start; };
        class Cache { mutable std::string text_; public: Window window() const { return {text_.data()}; } };",
    );
    assert_has(&project.text("demo/crate/src/picker/subclass.rs"), &["pub unsafe fn pick("]);
    assert_has(&project.text("demo/crate/src/cache.rs"), &["pub unsafe fn window("]);
}

#[test]
fn freeing_through_one_of_several_handles_is_unsafe() {
    let project = Project::generated(
        "#include <memory>\n#include <string>\n#include <vector>
        struct Data { std::string name; std::vector<std::unique_ptr<Data>> children; };
        class Node {
            Data* data;
            friend class Document;
            explicit Node(Data* data) : data(data) {}
        public:
            Node child(unsigned index) const { return Node(data->children.at(index).get()); }
            const std::string& name() const { return data->name; }
            void rename(const std::string& name) { data->name = name; }
            void prune() { data->children.clear(); }
        };
        class Document { std::unique_ptr<Data> top = std::make_unique<Data>(); public: Node root() { return Node(top.get()); } };",
    );
    for (method, safety) in [("child", "safe"), ("name", "safe"), ("rename", "unsafe"), ("prune", "unsafe")] {
        assert_eq!(project.reported(&format!("Node::{method}"))["safety"], safety, "{method}");
    }
}

#[test]
fn copying_the_callback_that_another_object_keeps_is_unsafe() {
    let project = Project::generated(
        "class Horn {
            void (*listener)(void*) = nullptr;
            void* user = nullptr;
        public:
            void on_sound(void (*given)(void*), void* data) { listener = given, user = data; }
            void copy_from(const Horn& other) { listener = other.listener, user = other.user; }
            bool is_like(const Horn& other) const { return !listener == !other.listener; }
        };",
    );
    for (method, safety) in [("on_sound", "safe"), ("copy_from", "unsafe"), ("is_like", "safe")] {
        assert_eq!(project.reported(&format!("Horn::{method}"))["safety"], safety, "{method}");
    }
}

#[test]
fn a_parent_is_not_lent_to_be_changed_though_its_link_is_hidden() {
    let project = Project::empty();
    project.put(
        "demo.h",
        "struct Link; class Node { Link* link; Node(const Node&); public: Node& parent(); Node& child(); };",
    );
    project.put(
        "library.cpp",
        "#include \"demo.h\"\nNode& Node::parent() { return *this; }\nNode& Node::child() { return *this; }",
    );
    project.shell("$CXX -c -fPIC library.cpp; ar rcs liblibrary.a library.o");
    project.tenon("init demo --header demo.h --library liblibrary.a --trust").exits(0);
    project.tenon("generate demo").exits(0);
    let functions = [
        "fn parent(&mut self) -> Result<&crate::Node, Error>",
        "fn child(&mut self) -> Result<&mut crate::Node, Error>",
    ];
    assert_has(&project.text("demo/crate/src/node.rs"), &functions);
}
