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
