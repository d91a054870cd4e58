//! Runs a pickle's instructions to get a graph of its objects. Calls are recorded, not made.
//!
//! Objects refer to each other by number, so sharing, cycles and depth cost nothing here, and memory grows only in
//! step with the pickle's length.

use std::collections::HashMap;
use std::fmt::Display;

use super::globals::{Function, Global, not_allowed};
use super::graph::{Graph, Id, Node};
use super::opcodes::*;
use crate::runtime::Error;

struct Machine<'a> {
    input: &'a [u8],
    nodes: Vec<Node>,
    stack: Vec<Id>,
    /// The stack's height at each open `MARK`.
    marks: Vec<usize>,
    memo: HashMap<usize, Id>,
}

pub(super) fn malformed(cause: impl Display) -> Error {
    Error::new(format_args!("its pickle is malformed: {cause}"))
}

pub(super) fn parse(pickle: &[u8]) -> Result<Graph, Error> {
    let [PROTO, 2..=5, input @ ..] = pickle else { return Err(Error::new("its pickle is not of protocol 2 to 5")) };
    let mut machine = Machine { input, nodes: Vec::new(), stack: Vec::new(), marks: Vec::new(), memo: HashMap::new() };
    loop {
        match machine.array()? {
            [STOP] => return Ok(Graph { root: machine.pop()?, nodes: machine.nodes, pickle_len: pickle.len() }),
            [opcode] => machine.step(opcode)?,
        }
    }
}

impl<'a> Machine<'a> {
    fn step(&mut self, opcode: u8) -> Result<(), Error> {
        match opcode {
            FRAME => drop(self.take(8)?),
            MARK => self.marks.push(self.stack.len()),
            POP => drop(self.pop()?),
            POP_MARK => drop(self.pop_to_mark()?),
            BINPUT => self.unsigned(1).and_then(|key| self.remember(key))?,
            LONG_BINPUT => self.unsigned(4).and_then(|key| self.remember(key))?,
            MEMOIZE => self.remember(self.memo.len())?,
            BINGET => self.unsigned(1).and_then(|key| self.recall(key))?,
            LONG_BINGET => self.unsigned(4).and_then(|key| self.recall(key))?,
            APPEND => self.pop_several(1).and_then(|items| self.append(items))?,
            APPENDS => self.pop_to_mark().and_then(|items| self.append(items))?,
            SETITEM => self.pop_several(2).and_then(|items| self.set_items(items))?,
            SETITEMS => self.pop_to_mark().and_then(|items| self.set_items(items))?,
            // A state dict's attribute `_metadata` has its layers' versions, which only Python's layers read.
            BUILD => match self.pop().and_then(|_| self.top())? {
                Node::Dict(_) => {}
                _ => return Err(malformed("it sets attributes on what is not a dict")),
            },
            _ => {
                let node = self.new_node(opcode)?;
                self.stack.push(self.nodes.len());
                self.nodes.try_reserve(1).map_err(Error::new)?;
                self.nodes.push(node);
            }
        }
        Ok(())
    }

    fn new_node(&mut self, opcode: u8) -> Result<Node, Error> {
        Ok(match opcode {
            NONE => Node::None,
            NEWTRUE => Node::Bool(true),
            NEWFALSE => Node::Bool(false),
            BININT1 => Node::Int(self.unsigned(1)? as i64),
            BININT2 => Node::Int(self.unsigned(2)? as i64),
            BININT => Node::Int(i32::from_le_bytes(self.array()?).into()),
            LONG1 => Node::Int(signed(self.counted(1)?)?),
            LONG4 => Node::Int(signed(self.counted(4)?)?),
            BINFLOAT => Node::Float(f64::from_be_bytes(self.array()?)),
            SHORT_BINUNICODE => Node::Str(text(self.counted(1)?)?.into()),
            BINUNICODE => Node::Str(text(self.counted(4)?)?.into()),
            BINUNICODE8 => Node::Str(text(self.counted(8)?)?.into()),
            SHORT_BINBYTES => Node::Bytes(self.counted(1)?.into()),
            BINBYTES => Node::Bytes(self.counted(4)?.into()),
            BINBYTES8 | BYTEARRAY8 => Node::Bytes(self.counted(8)?.into()),
            EMPTY_LIST => Node::List(Vec::new()),
            EMPTY_DICT => Node::Dict(Vec::new()),
            EMPTY_TUPLE => Node::Tuple(Vec::new()),
            TUPLE1 => Node::Tuple(self.pop_several(1)?),
            TUPLE2 => Node::Tuple(self.pop_several(2)?),
            TUPLE3 => Node::Tuple(self.pop_several(3)?),
            TUPLE => Node::Tuple(self.pop_to_mark()?),
            GLOBAL => Node::Global(Global::named(self.line()?, self.line()?)?),
            STACK_GLOBAL => match self.pop_two()? {
                [Node::Str(module), Node::Str(name)] => Node::Global(Global::named(module, name)?),
                _ => return Err(malformed("a global's name is not a str")),
            },
            REDUCE => self.call()?,
            BINPERSID => Node::Storage(self.pop()?),
            EMPTY_SET => return Err(not_allowed("builtins", "set")),
            FROZENSET => return Err(not_allowed("builtins", "frozenset")),
            _ => return Err(malformed(format_args!("the instruction {opcode:#04x} is not supported"))),
        })
    }

    fn call(&mut self) -> Result<Node, Error> {
        let (arguments, callee) = (self.pop()?, self.pop()?);
        match (&self.nodes[callee], &self.nodes[arguments]) {
            // Later instructions fill it.
            (Node::Global(Global::Function(Function::OrderedDict)), Node::Tuple(items)) if items.is_empty() => {
                Ok(Node::Dict(Vec::new()))
            }
            (&Node::Global(Global::Function(function)), Node::Tuple(_)) => Ok(Node::Call(function, arguments)),
            _ => Err(malformed("a call needs a function and a tuple")),
        }
    }

    fn append(&mut self, items: Vec<Id>) -> Result<(), Error> {
        let Node::List(list) = self.top()? else { return Err(malformed("it appends to what is not a list")) };
        list.extend(items);
        Ok(())
    }

    fn set_items(&mut self, items: Vec<Id>) -> Result<(), Error> {
        let (Node::Dict(entries), (pairs, [])) = (self.top()?, items.as_chunks()) else {
            return Err(malformed("setting items needs a dict, and a value for each key"));
        };
        entries.extend_from_slice(pairs);
        Ok(())
    }

    fn remember(&mut self, key: usize) -> Result<(), Error> {
        self.memo.insert(key, *self.stack.last().ok_or_else(underflow)?);
        Ok(())
    }

    fn recall(&mut self, key: usize) -> Result<(), Error> {
        self.stack.push(*self.memo.get(&key).ok_or_else(|| malformed("it recalls an object that it never stored"))?);
        Ok(())
    }

    fn top(&mut self) -> Result<&mut Node, Error> {
        Ok(&mut self.nodes[*self.stack.last().ok_or_else(underflow)?])
    }

    fn pop(&mut self) -> Result<Id, Error> {
        self.stack.pop().ok_or_else(underflow)
    }

    fn pop_two(&mut self) -> Result<[&Node; 2], Error> {
        let (second, first) = (self.pop()?, self.pop()?);
        Ok([&self.nodes[first], &self.nodes[second]])
    }

    fn pop_several(&mut self, count: usize) -> Result<Vec<Id>, Error> {
        let start = self.stack.len().checked_sub(count).ok_or_else(underflow)?;
        Ok(self.stack.drain(start..).collect())
    }

    fn pop_to_mark(&mut self) -> Result<Vec<Id>, Error> {
        let count = self.marks.pop().and_then(|mark| self.stack.len().checked_sub(mark));
        self.pop_several(count.ok_or_else(underflow)?)
    }

    fn take(&mut self, len: usize) -> Result<&'a [u8], Error> {
        self.input.split_off(..len).ok_or_else(|| malformed("it ends too soon"))
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], Error> {
        Ok(self.take(N)?.try_into().expect("`take` gives as many bytes as asked"))
    }

    /// A little-endian number of `width` bytes.
    fn unsigned(&mut self, width: usize) -> Result<usize, Error> {
        Ok(self.take(width)?.iter().rfold(0, |number, &byte| number << 8 | usize::from(byte)))
    }

    /// Bytes that follow their count.
    fn counted(&mut self, width: usize) -> Result<&'a [u8], Error> {
        self.unsigned(width).and_then(|len| self.take(len))
    }

    fn line(&mut self) -> Result<&'a str, Error> {
        let len = self.input.iter().take_while(|&&byte| byte != b'\n').count();
        text(&self.take(len + 1)?[..len])
    }
}

fn underflow() -> Error {
    malformed("it takes more from its stack than it put there")
}

fn text(bytes: &[u8]) -> Result<&str, Error> {
    str::from_utf8(bytes).map_err(|_| Error::new("it holds a str that is not valid UTF-8"))
}

/// Little-endian two's complement, of any width.
fn signed(bytes: &[u8]) -> Result<i64, Error> {
    let sign = bytes.last().map_or(0, |&last| i64::from(last as i8 >> 7));
    let number = bytes.iter().try_rfold(sign, |number, &byte| number.checked_mul(256)?.checked_add(byte.into()));
    number.ok_or_else(|| Error::new("it holds an int that does not fit in an `i64`"))
}
