small(1).
a(X) : - small(X).
b(X) -: small(X).
c(X) = small(X).
d(X) if small(X).
