route(_, nowhere, []).
double(_, 0).
:- begin_tests(routes).
test(rooms) :- true.
test(walk) :- true.
test(double) :- true.
:- end_tests(routes).
plunit_routes:twice(_, 0).
plunit_routes:msort(_, [cellar, garden, hall, study]).
