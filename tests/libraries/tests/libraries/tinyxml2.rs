use std::cell::RefCell;
use std::rc::Rc;

use tenon_runtime::Owned;
use tenon_test_libraries::tinyxml2::xml_visitor::{Base, Overrides};
use tenon_test_libraries::tinyxml2::{
    XMLAttribute, XMLDocument, XMLElement, XMLError, XMLPrinter, XMLText, XMLVisitor,
};

fn shelf() -> Owned<XMLDocument> {
    let mut document = XMLDocument::new();
    let text = r#"<shelf><book year="1851">Whales</book><book year="1922">Dublin</book></shelf>"#;
    assert_eq!(document.parse(text), XMLError::XML_SUCCESS);
    document
}

/// Without the layout that the printer adds.
fn printed(document: &XMLDocument) -> String {
    let mut printer = XMLPrinter::new();
    document.print_with(Some(&mut printer));
    printer.c_str().unwrap().to_str().unwrap().lines().map(str::trim).collect()
}

#[test]
fn walks_a_parsed_document() {
    let document = shelf();
    let first = document.root_element().unwrap().first_child_element_with(Some(c"book"));
    let books = std::iter::successors(first, |book| book.next_sibling_element());
    let found: Vec<_> = books.map(|book| (book.int_attribute("year"), book.get_text().unwrap())).collect();
    assert_eq!(found, [(1851, c"Whales".into()), (1922, c"Dublin".into())]);

    let mut year = 0;
    assert_eq!(first.unwrap().query_int_attribute("pages", &mut year), XMLError::XML_NO_ATTRIBUTE);
    assert_eq!(first.unwrap().query_int_attribute("year", &mut year), XMLError::XML_SUCCESS);
    assert_eq!(year, 1851);
}

#[test]
fn malformed_text_gives_its_line() {
    let mut document = XMLDocument::new();
    assert_eq!(document.parse("<a>\n<b></a>"), XMLError::XML_ERROR_MISMATCHED_ELEMENT);
    assert_eq!(document.error_line_num(), 2);
}

#[test]
fn edits_show_in_the_printed_text() {
    let document = shelf();
    let root = document.root_element().unwrap();
    let book = root.insert_new_child_element("book").unwrap();
    book.set_attribute_i32("year", 1979);
    book.set_text("Cities & winters");
    let first = root.first_child().unwrap();
    #[expect(unsafe_code, reason = "`first` is not used again")]
    unsafe {
        root.delete_child(first.into());
    }
    let expected = r#"<shelf><book year="1922">Dublin</book><book year="1979">Cities &amp; winters</book></shelf>"#;
    assert_eq!(printed(&document), expected);
}

struct Outline(Rc<RefCell<Vec<String>>>);

impl Overrides for Outline {
    fn visit_enter_xml_element(&self, base: &mut Base, element: &XMLElement, first: Option<&XMLAttribute>) -> bool {
        let year = first.map(|attribute| attribute.int_value());
        self.0.borrow_mut().push(format!("{:?} {year:?}", element.name().unwrap()));
        year != Some(1922) && base.visit_enter_xml_element(element, first)
    }

    fn visit_xml_text(&self, _: &mut Base, text: &XMLText) -> bool {
        self.0.borrow_mut().push(text.value().unwrap().into_string().unwrap());
        true
    }
}

#[test]
fn a_visitor_in_rust_steers_the_walk() {
    let seen = Rc::default();
    let mut visitor = XMLVisitor::subclass(Outline(Rc::clone(&seen)));
    assert!(shelf().accept(&mut visitor));
    assert_eq!(*seen.borrow(), [r#""shelf" None"#, r#""book" Some(1851)"#, "Whales", r#""book" Some(1922)"#]);
    drop(visitor);
    assert_eq!(Rc::strong_count(&seen), 1);
}
