a(X) :- X <= 3.
b(X) :- X != 3.
c(X) :- X => 3.
d(X) :- ( X => 3 -> true ; fail ).
e(X) :- X =! 3.
f(X) :- X > 1 && X < 3.
g(X) :- !member(X, [a]).
h(X) :- /+ member(X, [a]).
i(X) :- if X > 1 then true.
// a comment.
