% Goals that wait for a variable to be bound. The attribute is a goal, or '$and'(Earlier, Later).

%! freeze(?X, :Goal)
%  Runs Goal as soon as X is bound.
%  ?- freeze(X, Y is X + 1), X = 1, Y == 2.
freeze(X, Goal) :- ( var(X) -> suspend(X, Goal) ; call(Goal) ).

suspend(X, Goals) :-
    (   get_attr(X, freeze, Earlier)
    ->  put_attr(X, freeze, '$and'(Earlier, Goals))
    ;   put_attr(X, freeze, Goals)
    ).

attr_unify_hook(Goals, Value) :- ( var(Value) -> suspend(Value, Goals) ; thaw(Goals) ).

thaw('$and'(Earlier, Later)) :- !, thaw(Earlier), thaw(Later).
thaw(Goal) :- call(Goal).

attribute_goals(X) --> { get_attr(X, freeze, Goals) }, frozen_goals(Goals, X).

frozen_goals('$and'(Earlier, Later), X) --> !, frozen_goals(Earlier, X), frozen_goals(Later, X).
frozen_goals(Goal, X) --> [freeze(X, Goal)].
