double(X, Y) :- Y #= 2*X.
john likes mary.
