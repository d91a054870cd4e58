//! Follows an object's relocations backwards, from missing symbols to the functions that need them.
//!
//! Each function, vtable and variable has a section of its own, and an object holds every inline
//! function that it uses, so the sections of one object make the whole graph.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::path::Path;

use object::{Object, ObjectSection, ObjectSymbol, RelocationTarget, SectionIndex};

use crate::error::{Error, Result};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Node<'a> {
    Section(SectionIndex),
    Undefined(&'a str),
}

/// Maps each symbol of the object that leads to any of `missing` to the nearest of them.
pub(super) fn needs<'m>(path: &Path, missing: &BTreeSet<&'m str>) -> Result<HashMap<String, &'m str>> {
    let bytes = std::fs::read(path).map_err(|error| Error::io("read", path, error))?;
    let unreadable = |error| {
        Error::new(format!("cannot read the object {}: {error}", path.display()))
            .remedy("delete it, and take any -flto out of CXXFLAGS")
    };
    let file = object::File::parse(&*bytes).map_err(unreadable)?;
    let users = users(&file).map_err(unreadable)?;

    let mut reached = HashMap::new();
    let mut queue: VecDeque<_> = missing.iter().map(|&symbol| (Node::Undefined(symbol), symbol)).collect();
    while let Some((node, symbol)) = queue.pop_front() {
        for &user in users.get(&node).into_iter().flatten() {
            reached.entry(user).or_insert_with(|| {
                queue.push_back((Node::Section(user), symbol));
                symbol
            });
        }
    }
    let exported = file.symbols().filter(|symbol| symbol.is_global());
    Ok(exported
        .filter_map(|symbol| Some((symbol.name().ok()?.to_owned(), *reached.get(&symbol.section_index()?)?)))
        .collect())
}

/// The sections that refer to each node.
fn users<'a>(file: &object::File<'a>) -> object::Result<HashMap<Node<'a>, Vec<SectionIndex>>> {
    let mut users = HashMap::<_, Vec<_>>::new();
    let by_name: HashMap<_, _> =
        file.sections().filter_map(|section| Some((section.name().ok()?, section.index()))).collect();
    for section in file.sections() {
        for (_, relocation) in section.relocations() {
            let RelocationTarget::Symbol(index) = relocation.target() else { continue };
            let symbol = file.symbol_by_index(index)?;
            let target = symbol.section_index().map_or(Node::Undefined(symbol.name()?), Node::Section);
            users.entry(target).or_default().push(section.index());
        }
        // A function's `catch` clauses name types too, in a table that only its name ties to it.
        let function = section.name()?.strip_prefix(".gcc_except_table");
        if let Some(&code) = function.and_then(|function| by_name.get(format!(".text{function}").as_str())) {
            users.entry(Node::Section(section.index())).or_default().push(code);
        }
    }
    Ok(users)
}
