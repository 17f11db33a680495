parent(tom, bob).

father(X) :- parnet(X, _).
mother(X) :- parent(X).
size(List, N) :- lenght(List, N).
people(Xs) :- findall(X, person(X), Xs).

% These come into being later, or are allowed for.
remember(X) :- assertz(seen(X)).
known(X) :- seen(X).
optional :- catch(plug_in, _, true).
