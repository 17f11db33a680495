% Strings: building a line of comma-separated values, splitting it, and converting its fields.

capitalised(Word, Capitalised) :-
    sub_string(Word, 0, 1, _, First),
    sub_string(Word, 1, _, 0, Rest),
    string_upper(First, Upper),
    string_concat(Upper, Rest, Capitalised).

score(I, Score) :-
    number_string(I, Id),
    string_concat(Id, ", ada king lovelace, london , 1815", Line),
    split_string(Line, ",", " ", [IdText, Name, City, YearText]),
    number_string(Number, IdText),
    number_string(Year, YearText),
    split_string(Name, " ", "", Words),
    maplist(capitalised, [City|Words], Parts),
    atomic_list_concat(Parts, ' ', Joined),
    atom_string(Joined, Title),
    once(sub_string(Title, Before, _, _, "Love")),
    string_chars(Title, Chars),
    length(Chars, Length),
    Score is Number mod 7 + Year + Before + Length.

main(N) :-
    aggregate_all(sum(Score), ( between(1, N, I), score(I, Score) ), Total),
    write(Total), nl.
