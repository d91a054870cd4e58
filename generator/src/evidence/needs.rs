//! How a routine notes what it needs of its caller, and what could not be judged.

use super::machine::Machine;
use super::memory::State;
use super::place::{Place, Root};
use super::proof::{Fact, follows};
use super::summary::{Access, Ambient, Demand, Doubt, Need};
use super::term::{FALSE, Term};
use crate::model::code::RoutineId;

const MOST_NEEDS: usize = 16;
const LONGEST_PATH: usize = 16;

impl Machine<'_> {
    /// `what` is what the routine does.
    pub fn doubt(&mut self, what: &str) {
        self.doubt_in(self.routine, what);
    }

    pub fn doubt_in(&mut self, origin: RoutineId, what: &str) {
        if !self.is_muted && self.summary.ambient.doubt.is_none() {
            self.summary.ambient.doubt = Some(Doubt { origin, what: Some(what.to_owned()) });
        }
    }

    pub fn need(&mut self, demand: Demand, goal: Term) {
        self.add_need(Need { demand, goal, path: Vec::new(), is_vetted: false, origin: self.routine });
    }

    /// Its path goes on from where this routine is.
    pub fn add_need(&mut self, mut need: Need) {
        if self.is_muted || self.state.is_dead || matches!(need.goal, Term::Integer(1..)) {
            return;
        }
        need.path.splice(..0, self.state.facts.iter().cloned());
        need.path.retain(|fact| !matches!(fact.term, Term::Integer(1..)));
        let is_unreached = need.path.iter().any(|fact| fact.term == FALSE);
        if is_unreached || follows(&need.goal, &need.path) {
            return;
        }
        if need.demand == Demand::Presence && need.path.is_empty() && self.untested.contains(&need.goal) {
            self.fault("uses the result of a search that may have found nothing");
        }
        if need.goal == FALSE && need.path.is_empty() && matches!(need.demand, Demand::Item | Demand::Divisor) {
            self.fault(need.demand.deed());
        }
        need.goal = self.small(need.goal);
        let sources = need.goal.sources();
        let is_argument = |source: &&Place| matches!(source.root, Root::Parameter(_));
        need.is_vetted |=
            sources.iter().filter(is_argument).any(|it| self.state.vetted.iter().any(|by| by.overlaps(it)));
        if need.path.len() > LONGEST_PATH {
            let term = self.opaque(need.path.iter().flat_map(|fact| fact.term.sources()).collect());
            need.path = vec![Fact { term, is_enforced: false }];
        }
        let needs = &self.summary.needs;
        let is_covered = needs.iter().any(|known| known.goal == need.goal && need.path.starts_with(&known.path));
        let is_about_slot = need.demand == Demand::Presence && need.goal.has(&|it| matches!(it, Term::Loaded(..)));
        let may_be_met =
            !sources.is_empty() || is_about_slot || (need.demand == Demand::Assertion && need.goal == FALSE);
        if is_covered {
            return;
        }
        if may_be_met && needs.len() < MOST_NEEDS {
            self.summary.needs.push(need);
        } else if need.demand != Demand::Position {
            self.doubt_in(need.origin, need.demand.deed());
        }
    }

    /// The last test before the end of the process is what was asserted.
    pub fn abort(&mut self) {
        let goal = self.state.facts.pop_if(|fact| !fact.is_enforced).map_or(FALSE, |fact| fact.term.negated());
        self.need(Demand::Assertion, goal);
        self.state = State::dead();
    }

    pub fn add_ambient(&mut self, other: &Ambient) {
        if other.throws {
            self.may_throw();
        }
        let ambient = &mut self.summary.ambient;
        ambient.fault = ambient.fault.or(other.fault.filter(|_| !self.is_muted));
        ambient.doubt = ambient.doubt.take().or_else(|| other.doubt.clone());
        ambient.is_opaque |= other.is_opaque;
        ambient.calls_back |= other.calls_back;
        ambient.runs_hidden |= other.runs_hidden;
        ambient.locks |= other.locks;
        ambient.restores.extend(&other.restores);
        for (id, access) in &other.statics {
            let guard = self.state.locks_for(access.writes).find_map(|lock| lock.guard).filter(|_| access.is_bare);
            let covered = guard.map(|guard| Access { is_bare: false, guard: Some(guard), ..*access });
            ambient.statics.entry(*id).or_default().add(covered.unwrap_or(*access));
        }
        other.later.iter().for_each(|need| self.add_later(need));
    }

    /// Only whether a field is ever null can be told without its object.
    pub fn add_later(&mut self, need: &Need) {
        let Ambient { later, doubt, .. } = &mut self.summary.ambient;
        if doubt.is_some() || need.demand == Demand::Position || later.iter().any(|known| known.goal == need.goal) {
            return;
        }
        if need.demand == Demand::Presence && later.len() < MOST_NEEDS {
            later.push(Need { path: Vec::new(), ..need.clone() });
        } else {
            self.doubt_in(need.origin, need.demand.deed());
        }
    }
}
