% Terms on binary streams. Each is its canonical text, three bytes a character, and then an end mark.

%! fast_write(+Stream, @Term)
%  Writes Term to a binary stream, for fast_read/2.
%  ?- tmp_file_stream(binary, F, O), fast_write(O, a), close(O), size_file(F, N), delete_file(F), N > 0.
fast_write(Stream, Term) :-
    format(codes(Codes), "~k", [Term]),
    maplist(put_character(Stream), Codes),
    end_mark(Mark), put_byte(Stream, Mark).

% No character starts with this byte.
end_mark(255).

put_character(Stream, Code) :-
    forall(member(Shift, [16, 8, 0]), ( Byte is Code >> Shift /\ 255, put_byte(Stream, Byte) )).

%! fast_read(+Stream, -Term)
%  Reads a term that fast_write/2 wrote, or end_of_file.
%  ?- tmp_file_stream(binary, F, O), fast_write(O, f(X, X, "é")), close(O), open(F, read, I, [type(binary)]), fast_read(I, T), fast_read(I, E), close(I), delete_file(F), T-E =@= f(Y, Y, "é")-end_of_file.
fast_read(Stream, Term) :-
    (   peek_byte(Stream, -1)
    ->  Term = end_of_file
    ;   characters(Stream, Codes), string_codes(Text, Codes),
        term_string(Read, Text, [double_quotes(string)]), Term = Read
    ).

characters(Stream, Codes) :-
    get_byte(Stream, High),
    (   end_mark(High)
    ->  Codes = []
    ;   get_byte(Stream, Middle), get_byte(Stream, Low),
        ( Low >= 0, High =< 16 -> true ; throw(error(syntax_error(illegal_fast_term), _)) ),
        Code is High << 16 + Middle << 8 + Low,
        Codes = [Code|More],
        characters(Stream, More)
    ).
