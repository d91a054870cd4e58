use tinyxml2::{XMLDocument, XMLError};

const SHELF: &str = r#"<shelf>
    <book year="1818">Frankenstein</book>
    <book year="1851">Moby-Dick</book>
</shelf>"#;

fn main() {
    // A C++ object. Its destructor runs when it is dropped.
    let mut document = XMLDocument::new();
    assert_eq!(document.parse(SHELF), XMLError::XML_SUCCESS);

    // `const XMLElement*` is `Option<&XMLElement>`, which borrows from the document.
    let mut next = document.root_element().and_then(|shelf| shelf.first_child_element());
    while let Some(book) = next {
        let title = book.get_text().unwrap_or_default();
        println!("{} is from {}", title.to_string_lossy(), book.int_attribute("year"));
        next = book.next_sibling_element();
    }

    let error = document.parse("<shelf>\n<book></shelf>");
    println!("A missing end tag gives {error:?} on line {}", document.error_line_num());
}
