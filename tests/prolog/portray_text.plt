portray(secret) :- write(hidden).

printed(Term, Text) :-
    setup_call_cleanup(portray_text(true), with_output_to(string(Text), print(Term)), portray_text(false)).

:- begin_tests(portray_text).

test(beside_the_programs_own, Text == "f(`a\\n\\``,hidden)") :- printed(f(`a\n\``, secret), Text).
test(not_text, Text == "[[104,105],[1,2,3]]") :- printed([`hi`, [1, 2, 3]], Text).
test(long, Text == "`ABCDEFGHIJKLMNOPQRSTUVWXY...vwxyz`") :- numlist(65, 122, Codes), printed(Codes, Text).
test(off, Text == "[97,98,99]") :- printed([], _), with_output_to(string(Text), print(`abc`)).

:- end_tests(portray_text).
