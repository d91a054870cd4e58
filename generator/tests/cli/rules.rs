//! What a rule covers when it lists a type.

use crate::project::{Project, assert_has};

#[test]
fn a_type_covers_its_pointers_but_for_those_that_may_be_arrays() {
    let project = Project::with(
        "#include <cstddef>
        namespace demo {
        struct Part { int size; };
        struct Other { int size; };
        struct Shape { virtual ~Shape() {} virtual int sides() const = 0; };
        inline int full(Part* part) { return part->size; }
        inline int constant(const Part* const part) { return part->size; }
        inline int unlisted(Other* other) { return other->size; }
        inline int exempt(Part* part) { return part->size; }
        inline int counted(std::size_t count, Other& skipped, Part* parts) { return count ? parts->size : 0; }
        inline int beside(unsigned arity, Part* parts) { return arity ? parts->size : 0; }
        inline int spanned(const Part* first, const Part* last) { return first == last; }
        inline int repeated(const Shape* shape, std::size_t count) { return shape->sides(); }
        inline void measure(std::size_t* bytes) { *bytes = 1; }
        }",
    );
    let rules = "rule = [
        { match = '*', trust = 'It only reads.', reference = ['demo::Part *', 'Shape*', 'Absent*'] },
        { match = '*', out = ['std::size_t*'] },
        { match = 'demo::exempt', raw = ['demo::Part*'] },
    ]";
    project.append("demo/preset.toml", rules);
    let warnings = project.tenon("generate demo").exits(0).stderr;
    assert_has(&warnings, &["lists the parameter `Absent*`"]);
    assert_eq!(warnings.matches("warning").count(), 1, "{warnings}");
    let rust: String = project.snapshot("demo/crate/src").into_values().collect();
    assert_has(
        &rust,
        &["pub fn full(part: &mut crate::Part)", "pub fn constant(part: &crate::Part)", "pub fn measure() ->"],
    );
    assert_has(&rust, &["pub fn repeated(shape: &crate::Shape,"]);
    for name in ["unlisted", "exempt", "counted", "beside", "spanned"] {
        assert_has(&rust, &[&format!("pub unsafe fn {name}(")]);
    }
}

#[test]
fn a_type_covers_only_the_fields_that_have_it() {
    let project = Project::with(
        "namespace demo {
        struct Part { int size; };
        struct Other { int size; };
        struct Holder { Part* part = nullptr; Other* other = nullptr; ~Holder() {} };
        }",
    );
    project.append("demo/preset.toml", "rule = [{ match = '*', reference = ['demo::Part*'] }]");
    let warnings = project.tenon("generate demo").exits(0).stderr;
    assert!(!warnings.contains("warning"), "{warnings}");
    let rust: String = project.snapshot("demo/crate/src").into_values().collect();
    assert_has(&rust, &["pub fn part(&self) -> Option<&crate::Part>", "pub fn other(&self) -> *mut crate::Other"]);
}

#[test]
fn integers_are_for_plain_enums() {
    let project = Project::with("namespace demo { enum class Mode { Fast }; }");
    project.append("demo/preset.toml", "rule = [{ match = 'demo::Mode', integers = true }]");
    assert_has(&project.tenon("generate demo").exits(0).stderr, &["sets `integers`, and matches no plain enum"]);
}
