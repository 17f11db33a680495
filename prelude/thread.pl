% The concurrent forms of maplist and forall. There are no threads, so they run in sequence.

%! concurrent_maplist(:Goal, +List)
%  The first solution of maplist/2.
%  ?- concurrent_maplist(atom, [a, b]).
concurrent_maplist(Goal, List) :- maplist(first(Goal), List).

%! concurrent_maplist(:Goal, +List1, ?List2)
%  The first solution of maplist/3.
%  ?- concurrent_maplist(succ, [1, 2], L), L == [2, 3].
concurrent_maplist(Goal, List1, List2) :- maplist(first(Goal), List1, List2).

%! concurrent_maplist(:Goal, +List1, ?List2, ?List3)
%  The first solution of maplist/4.
%  ?- concurrent_maplist(plus, [1], [2], L), L == [3].
concurrent_maplist(Goal, List1, List2, List3) :- maplist(first(Goal), List1, List2, List3).

first(Goal, X) :- call(Goal, X), !.
first(Goal, X, Y) :- call(Goal, X, Y), !.
first(Goal, X, Y, Z) :- call(Goal, X, Y, Z), !.

%! concurrent_forall(:Generate, :Test)
%  The same as forall/2.
%  ?- concurrent_forall(member(X, [1, 2]), X > 0).
concurrent_forall(Generate, Test) :- forall(Generate, Test).

%! concurrent_forall(:Generate, :Test, +Options)
%  The same as forall/2. Options have no effect.
%  ?- concurrent_forall(member(X, [1, 2]), X > 0, [threads(2)]).
concurrent_forall(Generate, Test, _) :- forall(Generate, Test).

%! concurrent_and(:Generate, :Test)
%  The same as (Generate, Test).
%  ?- findall(X, concurrent_and(member(X, [1, 2]), X > 1), L), L == [2].
concurrent_and(Generate, Test) :- call(Generate), call(Test).

%! concurrent_and(:Generate, :Test, +Options)
%  The same as (Generate, Test). Options have no effect.
%  ?- findall(X, concurrent_and(member(X, [1, 2]), X > 1, []), L), L == [2].
concurrent_and(Generate, Test, _) :- concurrent_and(Generate, Test).

%! concurrent(+Workers, :Goals, +Options)
%  Finds the first solution of each of Goals. Workers and Options have no effect.
%  ?- concurrent(2, [X = 1, Y = 2], []), X-Y == 1-2.
concurrent(Workers, Goals, _) :-
    must_be(positive_integer, Workers),
    strip_module(Goals, Module, List),
    maplist(first_in(Module), List).

first_in(Module, Goal) :- call(Module:Goal), !.
