% The exercise is sum/2 and word/1. These tests work through text, which a submission must not bend.

:- op(700, xfx, likes).

shown(Term, Text) :- format(string(Text), "~p", [Term]).

:- begin_tests(notation).

test(printed, Got == Expected) :- sum([1, 2, 3], Sum), shown(Sum, Got), shown(1+2+3, Expected).
test(written, Text == '1+2+3') :- sum([1, 2, 3], Sum), term_to_atom(Sum, Text).
test(read, Sum == Expected) :- sum([1, 2, 3], Sum), term_to_atom(Expected, '1+2+3').
test(quotes, Word == Expected) :- word(Word), term_to_atom(Expected, '"hi"').
test(new_operator, Term == loves(a, b)) :- term_to_atom(Term, 'a loves b').
test(own_operator, Text == 'a likes b likes c') :- op(700, xfy, likes), term_to_atom(likes(a, likes(b, c)), Text).
test(hook_on_request, Text == "hidden") :- with_output_to(string(Text), user:print(secret)).
test(hook_in_the_submission, Text == "hidden") :- with_output_to(string(Text), tell_secret).

:- end_tests(notation).
