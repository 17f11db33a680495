% zcompare/3. The solver knows the order as a sign, -1, 0 or 1, and an attribute on each of the two
% variables keeps it in step with the other.

:- use_module(library(clpfd)).

%! zcompare(?Order, ?X, ?Y)
%  Order is <, = or >, as the integer X is less than, equal to or greater than Y.
%  ?- X in 1..3, zcompare(Order, X, 5), Order == (<).
zcompare(Order, X, Y) :-
    (   integer(X), integer(Y)
    ->  compare(Found, X, Y), Order = Found
    ;   '$fd_operands'([X, Y]),
        tie(Order, Sign),
        '$fd_post'(compare, [Sign, X, Y], [])
    ).

tie(Order, Sign) :-
    (   nonvar(Order)
    ->  order_sign(Order, Sign)
    ;   nonvar(Sign)
    ->  sign_order(Sign, Order)
    ;   get_attr(Order, '$clpfd/comparison', sign(Known))
    ->  Sign = Known
    ;   put_attr(Order, '$clpfd/comparison', sign(Sign)),
        put_attr(Sign, '$clpfd/comparison', order(Order))
    ).

order_sign(<, -1).
order_sign(=, 0).
order_sign(>, 1).

sign_order(-1, <).
sign_order(0, =).
sign_order(1, >).

attr_unify_hook(sign(Sign), Order) :- tie(Order, Sign).
attr_unify_hook(order(Order), Sign) :- ( var(Sign) -> true ; tie(Order, Sign) ).

attribute_goals(_) --> [].

%! '$fd_order'(?Sign, -Order)
%  Sign stands for the Order of a zcompare/3.
'$fd_order'(Sign, Order) :-
    (   integer(Sign)
    ->  sign_order(Sign, Order)
    ;   get_attr(Sign, '$clpfd/comparison', order(Order))
    ).
