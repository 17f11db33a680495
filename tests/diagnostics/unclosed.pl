a :- write('hello), nl.
b :- write("hello).
c :- write('don't').
d(X) :- member(X, [a, b).
e(X) :- member(X, [a, b].
f(a)).
/* The end
g.
