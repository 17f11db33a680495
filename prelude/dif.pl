% The goals that stand for what is left of a dif/2, whose reasoning is built in.

% An equation is shown by its left side if that is a variable, and is then closed, with its group,
% so that it is shown once. copy_term/3 undoes that when it has the goals.
attribute_goals(X) -->
    { get_attr(X, dif, Newest), reverse(Newest, Equations) },
    equation_goals(Equations, X).

equation_goals([], _) --> [].
equation_goals([Equation|Equations], X) -->
    (   { Equation = equation(true, Left, Right, Group), ( Left == X ; nonvar(Left) ) }
    ->  (   { Group = group(_, Members) }
        ->  { open_sides(Members, Lefts, Rights) }, group_goal(Lefts, Rights)
        ;   { setarg(1, Equation, false) }, [dif(Left, Right)]
        )
    ;   []
    ),
    equation_goals(Equations, X).

open_sides(Equations, Lefts, Rights) :- foldl(add_sides, Equations, []-[], Lefts-Rights).

add_sides(Equation, Lefts-Rights, Sides) :-
    (   Equation = equation(true, Left, Right, _)
    ->  setarg(1, Equation, false), Sides = [Left|Lefts]-[Right|Rights]
    ;   Sides = Lefts-Rights
    ).

% Equations that could each hold may be unable to hold together, and then nothing is left to show.
group_goal(Lefts, Rights) -->
    (   { unifiable(Lefts, Rights, Newest) }
    ->  { reverse(Newest, Bindings), bindings_goal(Bindings, Goal) }, [Goal]
    ;   []
    ).

bindings_goal([X = Value], dif(X, Value)) :- !.
bindings_goal(Bindings, dif(Left, Right)) :-
    maplist(binding_sides, Bindings, Xs, Values),
    Left =.. [f|Xs],
    Right =.. [f|Values].

% Of two variables, SWI-Prolog shows the later one on the left.
binding_sides(X = Value, Left, Right) :-
    (   var(Value) -> Left-Right = Value-X ; Left-Right = X-Value ).
