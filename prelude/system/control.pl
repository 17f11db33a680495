% Control constructs as predicates. In a clause's body the compiler deals with
% them itself, and these definitions serve call/1.

%! ','(:First, :Second)
%  Runs First and then Second.
%  ?- X = 1, X == 1.
','(First, Second) :- call((First, Second)).

%! ;(:Either, :Or)
%  Runs Either, and on backtracking Or. (If -> Then ; Else) is a conditional.
%  ?- findall(X, ( X = 1 ; X = 2 ), [1, 2]).
(Module:Either ; Or) :- call(Module:(Either ; Or)).

%! ->(:Condition, :Then)
%  Runs Then after the first solution of Condition, and fails if it has none.
%  ?- findall(X, ( member(X, [1, 2]) -> true ), [1]).
(Condition -> Then) :- call((Condition -> Then)).

%! *->(:Condition, :Then)
%  Runs Then after each solution of Condition. An else part runs if it has none.
%  ?- findall(X, ( member(X, [1, 2]) *-> true ; X = 0 ), [1, 2]).
(Condition *-> Then) :- call((Condition *-> Then)).

%! \+(:Goal)
%  Goal has no solution.
%  ?- \+ member(c, [a, b]).
\+ Goal :- \+ Goal.

%! not(:Goal)
%  The same as \+.
%  ?- not(member(c, [a, b])).
not(Goal) :- \+ Goal.

%! \=(@Left, @Right)
%  The terms do not unify.
%  ?- a \= b.
Left \= Right :- \+ Left = Right.

%! once(:Goal)
%  Runs Goal for its first solution only.
%  ?- findall(X, once(member(X, [1, 2])), [1]).
once(Goal) :- ( Goal -> true ).

%! ignore(:Goal)
%  Runs Goal for its first solution, and succeeds even if it has none.
%  ?- ignore(fail).
ignore(Goal) :- ( Goal -> true ; true ).

%! forall(:Condition, :Action)
%  Action holds for every solution of Condition. Binds nothing.
%  ?- forall(member(X, [1, 2]), X > 0).
forall(Condition, Action) :- \+ ( Condition, \+ Action ).

%! findall(?Template, :Goal, -List)
%  List has a copy of Template for each solution of Goal.
%  ?- findall(X, member(X, [a, b]), L), L == [a, b].
findall(Template, Goal, List) :- findall(Template, Goal, List).

%! findall(?Template, :Goal, -List, ?Tail)
%  As findall/3, with a list that ends in Tail.
%  ?- findall(X, member(X, [a]), L, [b]), L == [a, b].
findall(Template, Goal, List, Tail) :-
    '$$open_bag',
    (   Goal, '$$add_to_bag'(Template), fail
    ;   '$$close_bag'(List, Tail)
    ).

%! repeat
%  Succeeds again on every backtracking.
%  ?- repeat, !.
repeat.
repeat :- repeat.
