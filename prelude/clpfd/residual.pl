% The goals that stand for a variable's domain and its pending constraints.
%
% A constraint is constraint(State, Kind, Variables, Integers), shared by its variables. State is
% bound once it is entailed. It is also bound here, so that each is shown once: copy_term/3 undoes
% that when it has the goals.

:- use_module(library(clpfd)).

%! '$fd_goals'(+X)//
%  The goals for X, but for the constraints that another variable has shown.
'$fd_goals'(X) -->
    { get_attr(X, clpfd, fd(_, _, _, OnFix, OnChange)),
      append(OnFix, OnChange, Constraints),
      fd_dom(X, Domain)
    },
    (   { Domain == inf..sup, member(constraint(State, _, _, _), Constraints), State \== entailed }
    ->  []
    ;   { '$fd_order'(X, _) }
    ->  []
    ;   [clpfd:(X in Domain)]
    ),
    pending_goals(Constraints).

pending_goals([]) --> [].
pending_goals([constraint(State, Kind, Xs, Integers)|Constraints]) -->
    (   { var(State) }
    ->  { State = shown, once(constraint_goal(Kind, Xs, Integers, Goal)) }, [clpfd:Goal]
    ;   []
    ),
    pending_goals(Constraints).

constraint_goal(#=, Xs, Integers, Goal) :- linear_goal(#=, Xs, Integers, Goal).
constraint_goal(#\=, Xs, Integers, Goal) :- linear_goal(#\=, Xs, Integers, Goal).
constraint_goal(#=<, Xs, Integers, Goal) :- linear_goal(#=<, Xs, Integers, Goal).
constraint_goal(is_equal, Xs, Integers, Goal) :- reified_goal(#=, Xs, Integers, Goal).
constraint_goal(is_unequal, Xs, Integers, Goal) :- reified_goal(#\=, Xs, Integers, Goal).
constraint_goal(is_at_most, Xs, Integers, Goal) :- reified_goal(#=<, Xs, Integers, Goal).
constraint_goal(plus, [X, Y, Z], _, X + Y #= Z).
constraint_goal(not_apart, [X, Y], [Distance], abs(X - Y) #\= Distance).
constraint_goal(compare, [Sign, X, Y], _, zcompare(Order, X, Y)) :- '$fd_order'(Sign, Order).
constraint_goal(and, [Truth, P, Q], _, P #/\ Q #<==> Truth).
constraint_goal(or, [Truth, P, Q], _, P #\/ Q #<==> Truth).
constraint_goal(implies, [Truth, P, Q], _, Goal) :-
    (   Truth == 1 -> Goal = (P #==> Q) ; Goal = ((P #==> Q) #<==> Truth) ).
constraint_goal(not, [Truth, P], _, #\ P #<==> Truth).
constraint_goal(member, [Truth, X], Bounds, X in Domain #<==> Truth) :-
    '$fd_domain'(Bounds, Domain).
constraint_goal(all_different, Xs, _, all_different(Xs)).
constraint_goal(all_distinct, Xs, _, all_distinct(Xs)).
constraint_goal(circuit, Xs, _, circuit(Xs)).
constraint_goal(element, [Index, X|Xs], _, element(Index, Xs, X)).
constraint_goal(table, Xs, Cells, tuples_in([Xs], Rows)) :- possible_rows(Cells, Xs, Rows).
constraint_goal(cardinality, Variables, Keys, global_cardinality(Xs, Pairs)) :-
    counted(Variables, Keys, Xs, Pairs).
constraint_goal(counts, Variables, Keys, global_cardinality(Xs, Pairs, [consistency(value)])) :-
    counted(Variables, Keys, Xs, Pairs).
constraint_goal(lexicographic, Variables, _, lex_chain([Xs, Ys])) :-
    length(Variables, Length),
    Half is Length // 2,
    length(Xs, Half),
    append(Xs, Ys, Variables).
constraint_goal(cumulative, Variables, [Limit], cumulative(Tasks, [limit(Limit)])) :-
    variables_tasks(Variables, Tasks).
constraint_goal(serialized, Starts, Durations, serialized(Starts, Durations)).
constraint_goal(Name, [X, Y, Z], _, Goal) :-
    function_term(Name, X, Y, Term),
    (   memberchk(Name, [abs, min, max, /\, \/, xor, \, msb, lsb, popcount])
    ->  Goal = (Z #= Term)
    ;   Goal = (Term #= Z)
    ).
constraint_goal(Name, [X, Y, Z, Defined], _, Goal) :-
    function_term(Name, X, Y, Term),
    Goal = ((Term #= Term #<==> Defined) #/\ (Defined #==> Term #= Z)).

function_term(Name, X, Y, Term) :-
    (   memberchk(Name, [abs, \, msb, lsb, popcount])
    ->  Term =.. [Name, X]
    ;   Name == (*), X == Y
    ->  Term = X^2
    ;   Term =.. [Name, X, Y]
    ).

possible_rows([], _, []).
possible_rows([Cell|Cells], Xs, Rows) :-
    same_length(Xs, Row),
    append(Row, Rest, [Cell|Cells]),
    (   maplist(may_equal, Xs, Row) -> Rows = [Row|More] ; Rows = More ),
    possible_rows(Rest, Xs, More).

may_equal(X, Value) :- fd_dom(X, Domain), Value in Domain.

counted(Variables, Keys, Xs, Pairs) :-
    length(Variables, Length),
    length(Keys, KeyCount),
    Count is Length - KeyCount,
    length(Xs, Count),
    append(Xs, Counts, Variables),
    pairs_keys_values(Pairs, Keys, Counts).

variables_tasks([], []).
variables_tasks([Start, End, Use|Variables], [task(Start, _, End, Use, _)|Tasks]) :-
    variables_tasks(Variables, Tasks).

reified_goal(Relation, [Truth|Xs], [Constant|Coefficients], Goal) :-
    (   Truth == 1
    ->  linear_goal(Relation, Xs, [Constant|Coefficients], Goal)
    ;   Truth == 0, Relation == (#=<)
    ->  maplist(negated, Coefficients, Opposites),
        Below is -Constant - 1,
        linear_goal(#=<, Xs, [Below|Opposites], Goal)
    ;   Truth == 0
    ->  ( Relation == (#=) -> Opposite = (#\=) ; Opposite = (#=) ),
        linear_goal(Opposite, Xs, [Constant|Coefficients], Goal)
    ;   linear_goal(Relation, Xs, [Constant|Coefficients], Condition),
        Goal = (Condition #<==> Truth)
    ).

negated(Integer, Opposite) :- Opposite is -Integer.

% The terms with positive coefficients go on the left, and the others on the right.
linear_goal(Relation, Xs, [Constant0|Coefficients], Goal) :-
    sides(Xs, Coefficients, Left, Right, Constant0, Constant),
    once(arranged(Relation, Left, Right, Constant, Goal)).

sides([], [], [], [], Constant, Constant).
sides([X|Xs], [Coefficient|Coefficients], Left, Right, Constant0, Constant) :-
    Size is abs(Coefficient),
    (   Size == 1 -> Term = X ; Term = Size*X ),
    (   integer(X)
    ->  Constant1 is Constant0 - Coefficient*X, Left = Lefts, Right = Rights
    ;   Coefficient > 0
    ->  Constant1 = Constant0, Left = [Term|Lefts], Right = Rights
    ;   Constant1 = Constant0, Left = Lefts, Right = [Term|Rights]
    ),
    sides(Xs, Coefficients, Lefts, Rights, Constant1, Constant).

% The sum of Left stands in Relation to the sum of Right plus Constant.
arranged(#=<, [X], [Y], 0, Y #>= X) :- var(X), var(Y).
arranged(#=<, [X], [Y], Constant, X #=< Y + Constant) :- var(X), var(Y).
arranged(#=<, [X], [], Constant, Constant #>= X) :- var(X).
arranged(#=<, [], [Y], Constant, Y #>= Least) :- var(Y), negated(Constant, Least).
arranged(#=, [X], [Y], Constant, Y + Constant #= X) :- var(X), var(Y), Constant > 0.
arranged(#=, [X], [Y, Z], 0, Z + Y #= X) :- var(X).
arranged(#\=, [X, Y], [Z], 0, Z #\= X + Y) :- var(X), var(Y), var(Z).
arranged(#\=, [X, Y], [], Constant, Constant #\= X + Y) :- var(X), var(Y).
arranged(#\=, [X], [Y], Constant, Y #\= X + Gap) :-
    var(X), var(Y), Constant < 0, negated(Constant, Gap).
arranged(Relation, [], [Y|Ys], Constant, Goal) :-
    Relation \== (#=<),
    negated(Constant, Opposite),
    arranged(Relation, [Y|Ys], [], Opposite, Goal).
arranged(Relation, Left, Right, Constant, Goal) :-
    (   ( Right == [] ; Left \== [], Constant >= 0 )
    ->  side_sum(Left, 0, LeftSum), side_sum(Right, Constant, RightSum)
    ;   negated(Constant, Opposite), side_sum(Left, Opposite, LeftSum), side_sum(Right, 0, RightSum)
    ),
    Goal =.. [Relation, LeftSum, RightSum].

side_sum([], Constant, Constant).
side_sum([Term|Terms], Constant, Sum) :-
    foldl(add_term, Terms, Term, Variables),
    (   Constant == 0 -> Sum = Variables ; Sum = Variables + Constant ).

add_term(Right, Left, Left + Right).
