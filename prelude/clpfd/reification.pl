% Logic over constraints, whose truth values are the integers 0 and 1.

:- use_module(library(clpfd)).

%! #<==>(?P, ?Q)
%  P and Q are both true or both false. Each is a constraint, or a variable for a truth value.
%  ?- X in 1..3, X #> 5 #<==> B, B == 0.
P #<==> Q :- reify(P, Truth), reify(Q, Truth).

%! #==>(?P, ?Q)
%  If P is true, so is Q.
%  ?- X #= 1 #==> Y #= 2, X = 1, Y == 2.
P #==> Q :- reify(P #==> Q, 1).

%! #<==(?P, ?Q)
%  P is true if Q is.
%  ?- Y #= 2 #<== X #= 1, X = 1, Y == 2.
P #<== Q :- reify(Q #==> P, 1).

%! #/\(?P, ?Q)
%  P and Q are both true.
%  ?- X #> 1 #/\ X #< 3, X == 2.
P #/\ Q :- reify(P, 1), reify(Q, 1).

%! #\/(?P, ?Q)
%  P or Q is true, or both.
%  ?- X #< 0 #\/ X #= 4, X #> 0, X == 4.
P #\/ Q :-
    (   listed_values(P #\/ Q, X, Domain)
    ->  X in Domain
    ;   reify(P #\/ Q, 1)
    ).

%! #\(?P, ?Q)
%  Either P or Q is true, but not both.
%  ?- P #\ Q, P = 1, Q == 0.
P #\ Q :- reify(P #\ Q, 1).

%! #\(?P)
%  P is false.
%  ?- X in 1..2, #\ X #= 1, X == 2.
#\ P :- reify(P, 0).

% The formula only lists values for the one variable X.
listed_values(Formula, _, _) :- var(Formula), !, fail.
listed_values(P #\/ Q, X, Left\/Right) :-
    listed_values(P, X, Left),
    listed_values(Q, Y, Right),
    X == Y.
listed_values(X #= Value, X, Value) :- var(X), integer(Value).
listed_values(Value #= X, X, Value) :- var(X), integer(Value).
listed_values(X in Domain, X, Domain) :- var(X).

% Truth is 1 if the formula holds, and 0 if not.
reify(Formula, Truth) :-
    (   var(Formula)
    ->  Formula in 0..1, Truth = Formula
    ;   reifier(Formula, Truth, Goal)
    ->  call(Goal)
    ;   domain_error(clpfd_reifiable_expression, Formula)
    ).

reifier(0, Truth, Truth = 0).
reifier(1, Truth, Truth = 1).
reifier(?(X), Truth, reify_variable(X, Truth)).
reifier(#(X), Truth, reify_variable(X, Truth)).
reifier(X #= Y, Truth, '$fd_reify'(#=, X, Y, Truth)).
reifier(X #\= Y, Truth, '$fd_reify'(#\=, X, Y, Truth)).
reifier(X #< Y, Truth, '$fd_reify'(#<, X, Y, Truth)).
reifier(X #> Y, Truth, '$fd_reify'(#>, X, Y, Truth)).
reifier(X #=< Y, Truth, '$fd_reify'(#=<, X, Y, Truth)).
reifier(X #>= Y, Truth, '$fd_reify'(#>=, X, Y, Truth)).
reifier(X in Domain, Truth, reify_membership(X, Domain, Truth)).
reifier(X in_set Set, Truth, reify_set_membership(X, Set, Truth)).
reifier(tuples_in(Tuples, Rows), Truth, reify_tuples(Tuples, Rows, Truth)).
reifier(#\ P, Truth, reify_negation(P, Truth)).
reifier(P #/\ Q, Truth, connect(and, P, Q, Truth)).
reifier(P #\/ Q, Truth, connect(or, P, Q, Truth)).
reifier(P #==> Q, Truth, connect(implies, P, Q, Truth)).
reifier(P #<== Q, Truth, connect(implies, Q, P, Truth)).
reifier(P #<==> Q, Truth, compare_truths(#=, P, Q, Truth)).
reifier(P #\ Q, Truth, compare_truths(#\=, P, Q, Truth)).

reify_variable(X, Truth) :- X in 0..1, Truth = X.

reify_membership(X, Domain, Truth) :-
    '$fd_parse_domain'(Domain, Bounds),
    '$fd_post'(member, [Truth, X], Bounds).

reify_set_membership(X, Set, Truth) :-
    fdset_to_range(Set, Domain),
    reify_membership(X, Domain, Truth).

reify_negation(P, Truth) :-
    '$fd_post'(not, [Truth, Opposite], []),
    reify(P, Opposite).

connect(Connective, P, Q, Truth) :-
    reify(P, Left),
    reify(Q, Right),
    '$fd_post'(Connective, [Truth, Left, Right], []).

compare_truths(Relation, P, Q, Truth) :-
    reify(P, Left),
    reify(Q, Right),
    '$fd_reify'(Relation, Left, Right, Truth).

reify_tuples(Tuples, Rows, Truth) :-
    must_be(list, Tuples),
    maplist('$fd_operands', Tuples),
    must_be(list(list(integer)), Rows),
    foldl(and_some_row(Rows), Tuples, 1, Formula),
    reify(Formula, Truth).

and_some_row(Rows, Tuple, Formula, Formula #/\ SomeRow) :-
    include(same_length(Tuple), Rows, Fitting),
    foldl(or_row(Tuple), Fitting, 0, SomeRow).

or_row(Tuple, Row, Formula, Formula #\/ Equal) :- foldl(and_equal, Tuple, Row, 1, Equal).

and_equal(X, Value, Formula, Formula #/\ X #= Value).
