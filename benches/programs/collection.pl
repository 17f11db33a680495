% The share of a run that goes to collection while about 500 MB is live.
%
%   hornbook benches/programs/collection.pl -g 'report(garbage)' -g 'report(growth)' -t halt

tree(0, leaf) :- !.
tree(Depth, node(Left, Depth, Right)) :- Below is Depth - 1, tree(Below, Left), tree(Below, Right).

% Short-lived lists beside a tree of 512 MB.
work(garbage, Tree) :- tree(24, Tree), lists(10000000).
% A search tree that grows to 150 MB by insertions in scattered order, beside a tree of 256 MB.
work(growth, Tree-Assoc) :- tree(23, Tree), empty_assoc(Empty), insertions(3000000, Empty, Assoc).

lists(0) :- !.
lists(Count) :- numlist(1, 20, List), reverse(List, _), Left is Count - 1, lists(Left).

insertions(0, Assoc, Assoc) :- !.
insertions(Count, Assoc0, Assoc) :-
    Key is Count * 7919 mod 10000019,
    put_assoc(Key, Assoc0, Count, Assoc1),
    Left is Count - 1,
    insertions(Left, Assoc1, Assoc).

clocks(Total, Collecting) :-
    statistics(cputime, Total),
    statistics(garbage_collection, [_, _, Milliseconds|_]),
    Collecting is Milliseconds / 1000.

report(Work) :-
    clocks(Total0, Collecting0),
    work(Work, Live),
    clocks(Total1, Collecting1),
    compound(Live),
    Total is Total1 - Total0,
    Share is 100 * (Collecting1 - Collecting0) / Total,
    format("~w: ~1f s, ~0f% of it collecting~n", [Work, Total, Share]).
