//! Gives each item of one Rust namespace a name of its own.

use std::collections::{BTreeMap, HashSet};

use crate::api::Lock;
use crate::rust::{legal, shortened, suffixed};

/// The names that one item would take, best first.
#[derive(Default)]
pub(crate) struct Wish {
    pub key: String,
    /// By the preset.
    pub renamed: Option<String>,
    /// The header's own name, in Rust's case.
    pub real: Option<String>,
    /// `real` is spelt exactly as in the header.
    pub exact: bool,
    /// It takes the name of this earlier wish, with a suffix.
    pub follows: Option<(usize, &'static str)>,
    pub invented: Vec<String>,
    /// Its first invented name may hide a base's.
    pub hides: bool,
}

impl Wish {
    /// For a declaration called `cpp`, which is `real` in Rust. Its own spelling is the first thing to fall back on.
    pub fn real(key: String, cpp: &str, real: String) -> Self {
        Self { key, exact: real == cpp, invented: vec![real.clone(), legal(cpp)], real: Some(real), ..Self::default() }
    }

    /// For a declaration that keeps its spelling, as types and enumerators do.
    pub fn as_written(key: String, cpp: &str) -> Self {
        Self::real(key, cpp, legal(cpp)).or(legal(cpp) + "_")
    }

    pub fn invented(key: String, names: impl IntoIterator<Item = String>) -> Self {
        Self { key, invented: names.into_iter().collect(), ..Self::default() }
    }

    pub fn or(mut self, name: String) -> Self {
        self.invented.push(name);
        self
    }

    pub fn renamed(self, name: Option<&str>) -> Self {
        Self { renamed: name.map(legal), ..self }
    }
}

/// The names that earlier runs gave out, and those that this one has.
pub(crate) struct Ledger<'l> {
    earlier: &'l Lock,
    granted: BTreeMap<String, String>,
}

impl<'l> Ledger<'l> {
    pub fn new(earlier: &'l Lock) -> Self {
        Self { earlier, granted: BTreeMap::new() }
    }

    /// For a name that several keys have.
    pub fn record(&mut self, key: String, name: String) {
        self.granted.insert(key, name);
    }

    pub fn into_lock(self) -> Lock {
        self.earlier.succeeded_by(self.granted)
    }
}

#[derive(Default)]
pub(crate) struct Namer {
    taken: HashSet<String>,
    /// Names that a base class has: a real name may hide them, as in C++, but an invented one may not.
    inherited: HashSet<String>,
    /// Names that go with a locked one, as `f_named` does with `f`. No newcomer gets them.
    held: HashSet<String>,
}

impl Namer {
    pub fn reserving<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        Self { taken: names.into_iter().map(str::to_owned).collect(), ..Self::default() }
    }

    /// For the members of a class, whose bases have these names.
    pub fn of_class(inherited: HashSet<String>) -> Self {
        Self { inherited, ..Self::reserving(["downcast_ref", "downcast_mut"]) }
    }

    pub fn has(&self, name: &str) -> bool {
        self.taken.contains(name)
    }

    pub fn hold(&mut self, names: impl Iterator<Item = String>) {
        self.held.extend(names);
    }

    fn claim_as_newcomer(&mut self, name: &str) -> bool {
        !self.held.contains(name) && self.claim(name)
    }

    /// Takes a name if it is free.
    pub fn claim(&mut self, name: &str) -> bool {
        self.taken.insert(name.to_owned())
    }

    /// Takes the first free name. A number is the last resort.
    pub fn invent(&mut self, names: &[String]) -> String {
        let first = names.first().map_or("item", String::as_str);
        let numbered = (2..).map(|number| suffixed(first, &number.to_string()));
        let mut all = names.iter().cloned().chain(numbered).map(shortened);
        all.find(|name| !self.inherited.contains(name) && self.claim_as_newcomer(name)).unwrap_or_default()
    }

    /// Names every wish. The preset comes first, then the lock, then real names, and then invented ones.
    pub fn grant(&mut self, wishes: &[Wish], ledger: &mut Ledger) -> Vec<String> {
        let settled = self.settle(wishes, ledger.earlier);
        let mut granted = Vec::new();
        for (name, wish) in settled.into_iter().zip(wishes) {
            let name = name.unwrap_or_else(|| self.invent_for(wish, &granted));
            ledger.granted.insert(wish.key.clone(), name.clone());
            granted.push(name);
        }
        granted
    }

    /// The names that need no inventing.
    fn settle(&mut self, wishes: &[Wish], earlier: &Lock) -> Vec<Option<String>> {
        let is_renamed = |wish: &Wish| {
            let mut leaders = std::iter::successors(Some(wish), |wish| wish.follows.map(|(leader, _)| &wishes[leader]));
            leaders.any(|wish| wish.renamed.is_some())
        };
        let held = std::mem::take(&mut self.held);
        let real = |wish: &Wish| wish.real.clone().filter(|name| !held.contains(name));
        let rounds: [&dyn Fn(&Wish) -> _; 5] = [
            &|wish| wish.renamed.clone(),
            &|wish| earlier.names.get(&wish.key).filter(|_| !is_renamed(wish)).cloned(),
            &|wish| earlier.absent.get(&wish.key).filter(|_| !is_renamed(wish)).cloned(),
            &|wish| real(wish).filter(|_| wish.exact),
            &real,
        ];
        let mut names = vec![None; wishes.len()];
        for choose in rounds {
            for (name, wish) in names.iter_mut().zip(wishes).filter(|(name, _)| name.is_none()) {
                *name = choose(wish).filter(|name| self.claim(name));
            }
        }
        self.held = held;
        names
    }

    /// `granted` has the names of the wishes before it.
    fn invent_for(&mut self, wish: &Wish, granted: &[String]) -> String {
        match wish.follows {
            Some((leader, suffix)) => {
                let name = suffixed(&granted[leader], suffix);
                // Where the leader hides a base's name, so do its followers.
                if self.inherited.contains(&granted[leader]) && self.claim_as_newcomer(&name) {
                    return name;
                }
                self.invent(&[&[name.clone(), suffixed(&name, "overload")], &wish.invented[..]].concat())
            }
            None if wish.hides && self.claim_as_newcomer(&wish.invented[0]) => wish.invented[0].clone(),
            None => self.invent(&wish.invented),
        }
    }
}
