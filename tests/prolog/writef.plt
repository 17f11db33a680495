:- begin_tests(writef).

test(swritef, true(S == "A +('B',1) 'C' 'D'")) :- swritef(S, '%w %d %p %t', ['A', 'B'+1, 'C', 'D']).
test(swritef_2, true(S == "[a,\"s\"] '$VAR'(1)")) :- swritef(S, '%d %d', [[a, "s"], '$VAR'(1)]).
test(swritef_3, true(S == "hi A xxx")) :- swritef(S, '%s %n %r', [`hi`, 65, x, 3]).
test(swritef_4, true(S == "a   |   b|  c |  d  |long ")) :-
    swritef(S, '%4l|%4r|%4c|%5C|%1l', [a, b, c, d, long]).
test(swritef_5, true(S == "a\nb\nc\tA%\\\\q")) :- swritef(S, 'a\\nb\\lc\\t\\65\\%\\\\\\q', []).
test(swritef_6, true(S == "a %w %q 100%")) :- swritef(S, '%w %w %q 100%', [a]).
test(swritef_7, true(S == "a")) :- swritef(S, "%w", [a, b]).
test(swritef_8, true(S == "a")) :- swritef(S, `%w`, [a]).
test(swritef_9, true(S == " long| long |  long ")) :- swritef(S, '%4r|%5c|%7c', [long, long, long]).

:- end_tests(writef).
