:- begin_tests(lazy_lists).

test(read_once_despite_backtracking, Codes == `abc`) :-
    open_string("abc", In), lazy_list(lazy_get_codes(In, 1), Codes),
    \+ Codes = `abd`, \+ Codes = `ab`, lazy_list_materialize(Codes).
test(no_further_than_needed, Rest == "bc") :-
    open_string("abc", In), lazy_list(lazy_get_codes(In, 1), Codes), Codes = [_|_], read_string(In, _, Rest).
test(endless, Item == 4) :- lazy_list([N, M, N]>>succ(N, M), 1, List), nth1(4, List, Item).

:- end_tests(lazy_lists).
