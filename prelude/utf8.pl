% UTF-8 as a grammar over bytes.

%! utf8_codes(?Codes)//
%  The bytes of Codes in UTF-8.
%  ?- phrase(utf8_codes([233]), Bytes), phrase(utf8_codes(Codes), Bytes), Bytes-Codes == [195, 169]-[233].
utf8_codes([Code|Codes]) --> character(Code), !, utf8_codes(Codes).
utf8_codes([]) --> [].

character(Code, Bytes, Rest) :-
    (   nonvar(Code)
    ->  string_bytes([Code], Own, utf8), append(Own, Rest, Bytes)
    ;   Bytes = [First|More],
        width(First, Count), length(Others, Count), append(Others, Rest, More),
        string_bytes(Text, [First|Others], utf8), string_codes(Text, [Code]),
        string_bytes(Text, [First|Others], utf8)
    ).

% How many bytes follow the first.
width(First, Count) :- ( First < 0x80 -> Count = 0 ; First < 0xE0 -> Count = 1 ; First < 0xF0 -> Count = 2 ; Count = 3 ).
