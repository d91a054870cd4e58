//! Runs a scope's graph, as `ClientSession` would if TensorFlow exported it.

use crate::runtime::{BString, Error, Owned};
use crate::{Operation, Output, Scope, Session, SessionOptions, Tensor, adapters, new_session};

fn name(output: &Output) -> Result<BString, Error> {
    output
        .node()
        .map(|_| output.name())
        .ok_or_else(|| Error::new("this output was not built: see its scope's `status`"))
}

fn slices(names: &[BString]) -> Vec<&[u8]> {
    names.iter().map(|name| name.as_slice()).collect()
}

impl Scope {
    /// A session with the graph as it is now. It fails with the first error of any operation in the graph.
    pub fn session(&self) -> Result<Owned<Session>, Error> {
        self.session_with(&SessionOptions::new())
    }

    /// As [`session`](Self::session), with options such as a server's address.
    pub fn session_with(&self, options: &SessionOptions) -> Result<Owned<Session>, Error> {
        let (graph, session) = (self.to_graph_def()?, new_session(options)?);
        session.create_move(graph).map(|()| session)
    }

    /// Computes `fetches` in a session of their own.
    pub fn run(&self, fetches: &[&Output]) -> Result<Vec<Tensor>, Error> {
        self.session()?.run_outputs(&[], fetches, &[])
    }
}

impl Session {
    /// As [`run`](Self::run), with a scope's outputs and operations in place of their names.
    pub fn run_outputs(
        &self,
        feeds: &[(&Output, &Tensor)],
        fetches: &[&Output],
        targets: &[&Operation],
    ) -> Result<Vec<Tensor>, Error> {
        let fed = feeds.iter().map(|(output, _)| name(output)).collect::<Result<Vec<_>, _>>()?;
        let fetched = fetches.iter().map(|output| name(output)).collect::<Result<Vec<_>, _>>()?;
        let targets = targets.iter().map(|target| adapters::node_name(target)).collect::<Result<Vec<_>, _>>()?;
        let inputs: Vec<_> = slices(&fed).into_iter().zip(feeds.iter().map(|&(_, tensor)| tensor)).collect();
        self.run(&inputs, &slices(&fetched), &slices(&targets))
    }
}
