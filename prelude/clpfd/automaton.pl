% Sequences that a finite automaton accepts. Each step is a row of a table of numbered arcs.

:- use_module(library(clpfd)).

%! automaton(+Xs, +Nodes, +Arcs)
%  Xs spell a path of Arcs, each arc(From, Integer, To), from a source(N) to a sink(N) of Nodes.
%  ?- automaton([X, Y], [source(a), sink(c)], [arc(a, 0, b), arc(b, 1, c)]), X-Y == 0-1.
automaton(Xs, Nodes, Arcs) :- automaton(Xs, _, Xs, Nodes, Arcs, [], [], _).

%! automaton(?Sequence, ?Template, +Xs, +Nodes, +Arcs, +Counters, +Initials, ?Finals)
%  Like automaton/3, with counters that go from Initials to Finals. An arc(From, Integer, To, Exprs)
%  gives their next values in terms of Counters and of Template, which is the element of Sequence.
%  ?- automaton(_, _, [1, 0, 1], [source(a), sink(a)], [arc(a, 0, a), arc(a, 1, a, [C+1])],
%         [C], [0], [N]), N == 2.
automaton(Sequence, Template, Xs, Nodes, Arcs, Counters, Initials, Finals) :-
    must_be(list(list), [Xs, Nodes, Arcs, Counters, Initials]),
    (   var(Sequence) -> Sequence = Xs ; must_be(list, Sequence) ),
    maplist(arc_parts(Counters), Arcs, Moves, Updates),
    findall(Name, state_name(Nodes, Moves, Name), Names),
    sort(Names, States),
    findall([From, X, To, Arc], numbered_move(States, Moves, From, X, To, Arc), Rows),
    state_among(source, Nodes, States, First),
    state_among(sink, Nodes, States, Last),
    foldl(automaton_step, Xs, Steps, First, Last),
    tuples_in(Steps, Rows),
    transpose(Updates, UpdatesByCounter),
    foldl(count_step(Template-Counters-UpdatesByCounter), Sequence, Steps, Initials, Finals).

arc_parts(Counters, Arc, move(From, X, To), Updates) :-
    (   Arc = arc(From, X, To) -> Updates = Counters ; Arc = arc(From, X, To, Updates) ).

state_name(Nodes, _, Name) :- member(Node, Nodes), arg(1, Node, Name).
state_name(_, Moves, Name) :- member(move(From, _, To), Moves), member(Name, [From, To]).

numbered_move(States, Moves, From, X, To, Arc) :-
    nth1(Arc, Moves, move(FromName, X, ToName)),
    once(nth1(From, States, FromName)),
    once(nth1(To, States, ToName)).

state_among(Role, Nodes, States, State) :-
    Node =.. [Role, Name],
    findall(Number, (member(Node, Nodes), nth1(Number, States, Name)), Numbers),
    list_to_fdset(Numbers, Set),
    State in_set Set.

automaton_step(X, [From, X, To, _Arc], From, To).

count_step(Pattern, Element, [_, _, _, Arc], Before, After) :-
    copy_term_nat(Pattern, Element-Before-UpdatesByCounter),
    maplist(updated_counter(Arc), UpdatesByCounter, After).

updated_counter(Arc, Expressions, Counter) :-
    maplist(#=, Values, Expressions),
    element(Arc, Values, Counter).
