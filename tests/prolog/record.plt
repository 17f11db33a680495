:- use_module(library(record)).

:- record point(x:integer=0, y:integer=0, label), line(from:point, to:point).

:- begin_tests(record).

test(defaults, true(P =@= point(0, 0, _))) :- default_point(P).
test(later_fields_win, P == point(2, 0, a)) :- make_point([x(1), label(a), x(2)], P).
test(unknown_field, fail) :- make_point([z(1)], _).
test(unknown_fields_left, Rest == [z(1)]) :- make_point([z(1), x(2)], _, Rest).
test(type_checked, error(type_error(integer, a))) :- make_point([x(a)], _).
test(every_field, all(F == [x-1, y-2, label-a])) :- point_data(Name, point(1, 2, a), Value), F = Name-Value.
test(new_term, Old-New == point(1, 2, a)-point(1, 5, a)) :- Old = point(1, 2, a), set_y_of_point(5, Old, New).
test(in_place, P == point(1, 7, a)) :-
    duplicate_term(point(1, 2, a), P),
    \+ \+ ( set_x_of_point(6, P), nb_set_y_of_point(7, P) ).
test(record_as_type, error(type_error(record(user:point), a))) :- make_line([from(a)], _).
test(nested_check) :- P = point(1, 2, _), is_line(line(P, P)), \+ is_line(line(P, point(a, 2, _))), \+ is_line(_).
test(declaration, R == line(from:point, to:point)) :- current_record(line, user:R).
test(only_as_directive, error(context_error(nodirective, _))) :- record(late(x)).

:- end_tests(record).
