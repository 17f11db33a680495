single(X) :- not married(X).
