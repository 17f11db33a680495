:- begin_tests(csv).

test(csv, true(R == [row(a, ' b ', 2.5, 3, 'x"y', '', ' 4'), row(c, d, e, f, g, 'h\ni', j)])) :-
    phrase(csv(R), `a, b ,2.5,"3","x""y",, 4\r\nc,d,e,f,g,"h\ni",j`).
test(csv_2, true(R == [row(a), row(''), row(c)])) :- phrase(csv(R), `a\n\nc\n`).
test(csv_3, true(R == [])) :- phrase(csv(R), []).
test(csv_error, error(domain_error(row_arity(2), 1))) :- phrase(csv(_), `a,b\nc\n`).
test(csv_fails, fail) :- phrase(csv(_), `"a`).
test(csv_4, true(R == [p(a, b), p(c)])) :- phrase(csv(R, [match_arity(false), functor(p)]), `a,b\nc`).
test(csv_5, true(R == [row(a, '" b"', 1)])) :-
    phrase(csv(R, [strip(true), case(down)]), ` A , " b" , 1 `).
test(csv_6, true(R == [row('"a"', b)])) :- phrase(csv(R, [ignore_quotes(true)]), `"a",b`).
test(csv_7, true(R == [row(a)])) :- phrase(csv(R, [skip_header('#')]), `# note\na`).
test(atom_codes, true(A == 'a,"b,c","x""y",1.5,"l\nm"\r\n')) :-
    phrase(csv([row(a, 'b,c', "x\"y", 1.5, 'l\nm')]), C), atom_codes(A, C).
test(rows_of_any_length, all(Row == [row(a, b), row(c)])) :-
    tmp_file(csv, File),
    setup_call_cleanup(csv_write_file(File, [row(a, b), row(c)]), csv_read_file_row(File, Row, []), delete_file(File)).

:- end_tests(csv).
