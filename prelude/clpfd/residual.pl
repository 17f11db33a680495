% The goals that stand for a variable's domain and its pending constraints.
%
% A constraint is constraint(State, Kind, Variables, Integers), shared by its variables. State is
% bound once it is entailed. Here it is bound to shown(Youngest, Pieces), so that each is shown once:
% copy_term/3 undoes that when it has the goals.
%
% A piece is Shown-Goal. Most constraints are one piece, but some are split as SWI-Prolog splits them,
% with new variables for sums. A piece is shown by its oldest variable, or after the youngest
% variable of the constraint if it has only new ones.

:- use_module(library(clpfd)).

%! '$fd_goals'(+X)//
%  The goals for X, but for the constraints that another variable has shown.
'$fd_goals'(X) -->
    { constraints(X, OnFix, OnChange), fd_dom(X, Domain) },
    (   { Domain == inf..sup, '$fd_tied'(X) }
    ->  []
    ;   { '$fd_order'(X, _) }
    ->  []
    ;   [clpfd:(X in Domain)]
    ),
    foldl(own_pieces(X), OnFix),
    { foldl(own_pieces(X), OnChange, Goals, []), partition(is_linear, Goals, Linear, Others) },
    Linear,
    Others,
    foldl(last_pieces(X), OnChange).

constraints(X, OnFix, OnChange) :- get_attr(X, clpfd, fd(_, _, _, OnFix, OnChange)).

is_linear(_:Goal) :-
    member(Shape, [_ #=< _, _ #>= _, _ + _ #= _, _ #= _ + _]),
    subsumes_term(Shape, Goal).

%! '$fd_tied'(@X)
%  X has a constraint that is not entailed.
'$fd_tied'(X) :-
    constraints(X, OnFix, OnChange),
    member(Constraints, [OnFix, OnChange]),
    member(constraint(State, _, _, _), Constraints),
    State \== entailed,
    !.

own_pieces(X, constraint(State, Kind, Xs, Integers)) -->
    { var(State) -> split(Kind, Xs, Integers, State) ; true },
    (   { State = shown(_, Pieces) } -> foldl(piece_with(X), Pieces) ; [] ).

last_pieces(X, constraint(State, _, _, _)) -->
    (   { State = shown(Youngest, Pieces), Youngest == X } -> foldl(piece, Pieces) ; [] ).

piece_with(X, Shown-Goal) --> ( { var(Shown), contains_var(X, Goal) } -> piece(Shown-Goal) ; [] ).

piece(Shown-Goal) --> ( { var(Shown) } -> { Shown = true }, [clpfd:Goal] ; [] ).

split(Kind, Xs, Integers, shown(Youngest, Pieces)) :-
    (   phrase(several_goals(Kind, Xs, Integers), Goals)
    ->  true
    ;   once(constraint_goal(Kind, Xs, Integers, Goal)), Goals = [Goal]
    ),
    pairs_values(Pieces, Goals),
    include(var, Xs, Variables),
    (   max_member(Youngest, Variables) -> true ; true ).

several_goals(is_equal, Xs, Integers) --> reified_sums(#=, Xs, Integers).
several_goals(is_unequal, Xs, Integers) --> reified_sums(#\=, Xs, Integers).
several_goals(is_at_most, Xs, Integers) --> reified_sums(#=<, Xs, Integers).
several_goals(#=<, [X, Y], [Constant, Unit, Unit]) -->
    { var(X), var(Y), abs(Unit) =:= 1, Bound = (Unit*Sum #=< Constant) },
    definitions([X + Y #= Sum], Bound).
several_goals(max, [X, Y, Z], _) --> undecided(Z, X), undecided(Z, Y), [Z #= max(X, Y)].
several_goals(min, [X, Y, Z], _) --> undecided(X, Z), undecided(Y, Z), [Z #= min(X, Y)].
several_goals(Name, [X, Y, Z, Defined], _) -->
    { memberchk(Name, [//, div, mod, rem]), function_term(Name, X, Y, Term) },
    (   { Defined == 1 } -> [Term #= Z] ; [Y #\= 0 #<==> Defined, Defined #==> Term #= Z] ).

undecided(Greater, Lesser) -->
    (   { var(Greater), var(Lesser), fd_inf(Greater, Min), fd_sup(Lesser, Max),
          \+ ( integer(Min), integer(Max), Min >= Max ) }
    ->  [Greater #>= Lesser]
    ;   []
    ).

% A long sum stays whole, since each variable looks through all the pieces.
reified_sums(Relation, [Truth|Xs], [Constant0|Coefficients]) -->
    { var(Truth),
      length(Xs, Length), Length =< 16,
      sides(Xs, Coefficients, Lefts, Rights, Constant0, Constant),
      place_constant(Lefts, Rights, Constant, LeftSum, RightSum),
      phrase((operand(LeftSum, Left), operand(RightSum, Right)), Definitions),
      (   Relation == (#=<) -> Condition = (Right #>= Left) ; Condition =.. [Relation, Left, Right] )
    },
    [Condition #<==> Truth],
    definitions(Definitions, true).

% Operand is a variable or an integer that the definitions make equal to the expression.
operand(Expression, Operand) -->
    (   { compound(Expression) }
    ->  { Expression =.. [Name, A, B], Flat =.. [Name, X, Y] },
        operand(A, X), operand(B, Y), [Flat #= Operand]
    ;   { Operand = Expression }
    ).

% The definitions of new variables, and the domains that these have if Bound holds.
definitions(Definitions, Bound) -->
    { maplist(arg(2), Definitions, News),
      findall(Domains, (maplist(call, Definitions), Bound, maplist(fd_dom, News, Domains)), [Domains])
    },
    foldl(definition, Definitions, Domains).

definition(Expression #= New, Domain) -->
    (   { Domain == inf..sup } -> [] ; [New in Domain] ),
    [Expression #= New].

constraint_goal(#=, Xs, Integers, Goal) :- linear_goal(#=, Xs, Integers, Goal).
constraint_goal(#\=, Xs, Integers, Goal) :- linear_goal(#\=, Xs, Integers, Goal).
constraint_goal(#=<, Xs, Integers, Goal) :- linear_goal(#=<, Xs, Integers, Goal).
constraint_goal(is_equal, Xs, Integers, Goal) :- reified_goal(#=, Xs, Integers, Goal).
constraint_goal(is_unequal, Xs, Integers, Goal) :- reified_goal(#\=, Xs, Integers, Goal).
constraint_goal(is_at_most, Xs, Integers, Goal) :- reified_goal(#=<, Xs, Integers, Goal).
constraint_goal(plus, [X, Y, Z], _, Sum #= Z) :- ( X == Y -> Sum = 2*X ; Sum = X + Y ).
constraint_goal(not_apart, [X, Y], [Distance], abs(X - Y) #\= Distance).
constraint_goal(apart, [X, Y], [Distance], abs(X - Y) #>= Distance).
constraint_goal(compare, [Sign, X, Y], _, Goal) :-
    integer(Sign), Sign =\= 0, Unit is -Sign, linear_goal(#=<, [X, Y], [-1, Unit, Sign], Goal).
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

reified_goal(Relation, [Truth|Xs], Integers, Condition #<==> Truth) :-
    var(Truth),
    linear_goal(Relation, Xs, Integers, Condition).
reified_goal(Relation, [1|Xs], Integers, Goal) :- linear_goal(Relation, Xs, Integers, Goal).
reified_goal(#=, [0|Xs], Integers, Goal) :- linear_goal(#\=, Xs, Integers, Goal).
reified_goal(#\=, [0|Xs], Integers, Goal) :- linear_goal(#=, Xs, Integers, Goal).
reified_goal(#=<, [0|Xs], [Constant|Coefficients], Goal) :-
    maplist(negated, Coefficients, Opposites),
    Below is -Constant - 1,
    linear_goal(#=<, Xs, [Below|Opposites], Goal).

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
arranged(#=, [X], [Y, Z], 0, Z + Y #= X) :- var(X), var(Y), var(Z).
arranged(#\=, [X, Y], [Z], 0, Z #\= X + Y) :- var(X), var(Y), var(Z).
arranged(#\=, [X, Y], [], Constant, Constant #\= X + Y) :- var(X), var(Y).
arranged(#\=, [X], [Y], Constant, Y #\= X + Gap) :-
    var(X), var(Y), Constant < 0, negated(Constant, Gap).
arranged(Relation, [], [Y|Ys], Constant, Goal) :-
    Relation \== (#=<),
    negated(Constant, Opposite),
    arranged(Relation, [Y|Ys], [], Opposite, Goal).
arranged(Relation, Left, Right, Constant, Goal) :-
    place_constant(Left, Right, Constant, LeftSum, RightSum),
    Goal =.. [Relation, LeftSum, RightSum].

place_constant(Left, Right, Constant, LeftSum, RightSum) :-
    (   ( Right == [] ; Left \== [], Constant >= 0 )
    ->  side_sum(Left, 0, LeftSum), side_sum(Right, Constant, RightSum)
    ;   negated(Constant, Opposite), side_sum(Left, Opposite, LeftSum), side_sum(Right, 0, RightSum)
    ).

side_sum([], Constant, Constant).
side_sum([Term|Terms], Constant, Sum) :-
    foldl(add_term, Terms, Term, Variables),
    (   Constant == 0 -> Sum = Variables ; Sum = Variables + Constant ).

add_term(Right, Left, Left + Right).
