:- begin_tests(readutil).

test(close, true([First, T, Last, End] =@= [[97, 13, 10|V1], V1, [98], []])) :-
    open_string("a\r\nb", S), read_line_to_codes(S, First, T), read_line_to_codes(S, Last, End), close(S).
test(close_2, true(Codes == [])) :- open_string("", S), read_stream_to_codes(S, Codes), close(S).
test(read_file_to_string_error, error(existence_error(source_sink, 'no such file'))) :-
    read_file_to_string('no such file', _, []).

:- end_tests(readutil).
