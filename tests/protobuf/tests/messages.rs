use std::panic::{AssertUnwindSafe, catch_unwind};

use protobuf_tests::library::google::protobuf::Arena;
use protobuf_tests::library::google::protobuf::io::{ArrayOutputStream, CodedInputStream, CodedOutputStream};
use protobuf_tests::library::{Author, Binding, Book, book};
use tenon_runtime::Owned;

fn author(name: &str) -> Owned<Author> {
    let mut author = Author::new();
    author.set_name(name);
    author
}

#[track_caller]
fn panics<T>(call: impl FnOnce() -> T, wanted: &str) {
    let message = catch_unwind(AssertUnwindSafe(call)).err().expect("it returned").downcast::<String>().unwrap();
    assert!(message.contains(wanted), "{message}");
}

#[test]
fn strings_and_enums_survive_bytes() {
    let (mut book, mut copy) = (Book::new(), Book::new());
    assert_eq!(book.serialize_as_string(), "");
    book.set_title("Emma");
    book.set_cover(b"\0\xff");
    book.set_binding(Binding::HARDBACK);
    assert_eq!(book.serialize_as_string(), b"\x0a\x04Emma\x12\x02\0\xff\x18\x02".as_slice());
    assert!(copy.parse_from_string(book.serialize_as_string()));
    assert_eq!((&**copy.title(), &**copy.cover(), copy.binding()), (&b"Emma"[..], &b"\0\xff"[..], Binding::HARDBACK));
    assert!(!copy.parse_from_string(b"\x0a\x7f"));
}

#[test]
fn repeated_fields_index_and_iterate() {
    let mut book = Book::new();
    for (name, rating) in [("Ann", 4), ("Bo", 5)] {
        book.add_authors().set_name(name);
        book.add_tags(name.to_lowercase());
        book.add_ratings(rating);
    }
    book.set_tags(0, "first");
    book.mutable_ratings()[1] += 10;
    book.mutable_authors()[0].set_name("Al");
    assert_eq!(book.authors().iter().map(Author::name).collect::<Vec<_>>(), ["Al", "Bo"]);
    assert_eq!(book.tags().iter().collect::<Vec<_>>(), ["first", "bo"]);
    assert_eq!((book.ratings()[1], &book.tags()[1], book.authors_index(1).name()), (15, "bo".into(), "Bo".into()));
}

#[test]
fn an_index_out_of_range_panics() {
    let mut book = Book::new();
    book.add_authors();
    for index in [-1, 1, i32::MAX] {
        panics(|| book.authors_index(index).name().len(), "index < self.authors_size()");
        panics(|| book.mutable_authors_index(index).clear(), "index < self.authors_size()");
        panics(|| book.authors()[index].name().len(), "index < self.size()");
        panics(|| book.mutable_authors().swap_elements(0, index), "< self.size()");
        panics(|| book.ratings_index(index), "ratings_size");
        panics(|| book.set_ratings(index, 1), "ratings_size");
        panics(|| book.set_tags(index, "x"), "tags_size");
        panics(|| Book::descriptor().oneof_decl(index).is_some(), "oneof_decl_count");
    }
    panics(|| book.mutable_ratings().remove_last(), "empty");
    panics(|| book.mutable_authors().delete_subrange(1, i32::MAX), "size");
}

#[test]
fn maps_look_up_and_iterate() {
    let mut book = Book::new();
    book.mutable_roles().insert("editor", &author("Cy"));
    book.mutable_roles()["reader"].set_name("Di");
    book.mutable_notes().insert(7, "seven");
    assert_eq!((book.roles().size(), book.roles()["reader"].name()), (2, "Di".into()));
    assert_eq!((book.notes().get(7), book.notes().get(8)), (Some("seven".into()), None));
    assert_eq!((book.mutable_roles().erase("reader"), book.roles().contains("reader")), (1, false));
    assert_eq!(book.roles().get("editor").unwrap().name(), "Cy");
    assert_eq!(book.roles().iter().count(), 1);
    panics(|| book.roles()["nobody"].name().len(), "no such key");
}

#[test]
fn a_oneof_holds_its_last_case() {
    let mut book = Book::new();
    assert_eq!(book.price_case(), book::PriceCase::PRICE_NOT_SET);
    book.set_on_request("ask");
    book.set_euros(9.5);
    assert_eq!((book.price_case(), book.euros(), book.on_request().len()), (book::PriceCase::kEuros, 9.5, 0));
}

#[test]
fn ownership_passes_in_and_out() {
    let mut book = Book::new();
    book.set_allocated_editor(author("Ed"));
    book.set_allocated_title(Some(b"Emma"));
    assert_eq!((book.release_editor().unwrap().name(), book.release_title().unwrap()), ("Ed".into(), "Emma".into()));
    assert!(book.release_editor().is_none() && book.title().is_empty());
}

#[test]
fn a_field_may_be_named_like_an_accessor() {
    let mut book = Book::new();
    book.set_release_date("1815");
    book.mutable_data().set_name("raw");
    book.set_batch(3);
    assert_eq!((book.release_date(), book.data().name(), book.batch()), ("1815".into(), "raw".into(), 3));
}

#[test]
fn an_arena_owns_what_is_made_in_it() {
    let arena = Arena::new();
    let made = Book::default_instance().new_in(&arena);
    made.mutable_editor().set_name("Ed");
    assert!(std::ptr::eq(made.get_arena().unwrap(), &*arena));
    let (released, mut on_heap) = (made.release_editor().unwrap(), made.new_instance());
    made.set_title("Emma");
    on_heap.swap(made);
    drop(arena);
    assert_eq!((released.name(), on_heap.title(), on_heap.get_arena().is_none()), ("Ed".into(), "Emma".into(), true));
}

#[test]
fn debug_is_the_text_format() {
    let mut book = Book::new();
    book.set_title("Emma");
    book.add_authors().set_name("Jane");
    assert_eq!(format!("{book:?}"), "title: \"Emma\"\nauthors {\n  name: \"Jane\"\n}\n");
}

#[test]
fn a_message_of_another_type_is_refused() {
    let (mut jane, book) = (author("Jane"), Book::new());
    jane.merge_from_message(&author("Jo"));
    assert_eq!(jane.name(), "Jo");
    panics(|| jane.copy_from_message(&book), "GetDescriptor");
    let title = Book::descriptor().find_field_by_name("title").unwrap();
    panics(|| Author::get_reflection().get_string(&jane, title), "containing_type");
}

#[test]
fn coded_streams_write_and_read() {
    let mut bytes = [0u8; 6];
    {
        // SAFETY: the array outlives the stream.
        let mut sink = unsafe { ArrayOutputStream::new(bytes.as_mut_ptr().cast(), 6) };
        assert!(author("Jane").serialize_to_coded_stream(&mut CodedOutputStream::new(&mut sink)));
    }
    let mut read = Author::new();
    assert!(read.parse_from_coded_stream(&mut CodedInputStream::new_buffer(&bytes)));
    assert_eq!(read.name(), "Jane");
}
