man(bob).
married(tom).
parent(tom, bob).

bachelor(X) :- \+ married(X), man(X).
siblings(X, Y) :- X \= Y, parent(P, X), parent(P, Y).
