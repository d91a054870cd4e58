// Shows how a template calls its functor: each use is an error that names the types. It is parsed, and never compiled.
namespace tenon {
template <class Subject> using Same = Subject;
template <class Subject> Subject make();

template <int index, class... Arguments> struct TenonCalled;
template <int index, class Result> struct TenonWanted;

template <int index> struct Answer {
    template <class Result> operator Result() const { throw TenonWanted<index, Result>(); }
};
template <int index> struct Spy {
    template <class... Arguments> Answer<index> operator()(Arguments&&...) const { throw TenonCalled<index, Arguments...>(); }
};
}  // namespace tenon
