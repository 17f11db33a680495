% Parts of dates, and dates from text.

%! date_time_value(?Key, +Date, ?Value)
%  A date/9 term has this year, month, day, hour, minute, second, utc_offset, time_zone,
%  daylight_saving, date or time.
%  ?- stamp_date_time(0, D, 'UTC'), date_time_value(year, D, 1970).
date_time_value(year, date(Year, _, _, _, _, _, _, _, _), Year).
date_time_value(month, date(_, Month, _, _, _, _, _, _, _), Month).
date_time_value(day, date(_, _, Day, _, _, _, _, _, _), Day).
date_time_value(hour, date(_, _, _, Hour, _, _, _, _, _), Hour).
date_time_value(minute, date(_, _, _, _, Minute, _, _, _, _), Minute).
date_time_value(second, date(_, _, _, _, _, Second, _, _, _), Second).
date_time_value(utc_offset, date(_, _, _, _, _, _, Offset, _, _), Offset).
date_time_value(time_zone, date(_, _, _, _, _, _, _, Zone, _), Zone) :- Zone \== (-).
date_time_value(daylight_saving, date(_, _, _, _, _, _, _, _, Summer), Summer) :- Summer \== (-).
date_time_value(date, date(Year, Month, Day, _, _, _, _, _, _), date(Year, Month, Day)).
date_time_value(time, date(_, _, _, Hour, Minute, Second, _, _, _), time(Hour, Minute, Second)).

%! day_of_the_week(+Date, -Day)
%  date(Year, Month, DayOfMonth) falls on Day, from 1 for Monday to 7 for Sunday.
%  ?- day_of_the_week(date(2020, 3, 1), 7).
day_of_the_week(date(Year, Month, DayOfMonth), Day) :-
    date_time_stamp(date(Year, Month, DayOfMonth, 0, 0, 0, 0, -, -), Stamp),
    Day is (floor(Stamp / 86400) + 3) mod 7 + 1.

%! day_of_the_year(+Date, -Day)
%  date(Year, Month, DayOfMonth) is day number Day of its year.
%  ?- day_of_the_year(date(2020, 3, 1), 61).
day_of_the_year(date(Year, Month, DayOfMonth), Day) :-
    date_time_stamp(date(Year, Month, DayOfMonth, 0, 0, 0, 0, -, -), Stamp),
    date_time_stamp(date(Year, 1, 1, 0, 0, 0, 0, -, -), NewYear),
    Day is round((Stamp - NewYear) / 86400) + 1.

%! parse_time(+Text, -Stamp)
%  Text is a date in the form of ISO 8601, with or without a time and an offset, or of RFC 1123.
%  ?- parse_time('1970-01-02T00:00:30Z', 86430.0).
parse_time(Text, Stamp) :- parse_time(Text, _, Stamp).

%! parse_time(+Text, ?Format, -Stamp)
%  As parse_time/2, where Format is iso_8601 or rfc_1123.
%  ?- parse_time("1970-01-01T01:00+01:00", iso_8601, 0.0).
parse_time(Text, Format, Stamp) :-
    text_to_string(Text, String),
    string_codes(String, Codes),
    once(date(Format, Date, Codes, [])),
    date_time_stamp(Date, Stamp).

date(rfc_1123, date(Year, Month, Day, Hour, Minute, Second, Offset, -, -)) -->
    [_, _, _], ", ", ( field([_, _], Day) ; field([_], Day) ), " ", month(Month), " ", field([_, _, _, _], Year), " ",
    field([_, _], Hour), sixtieths(Minute), sixtieths(Second), " ", ( "GMT", { Offset = 0 } ; offset(Offset) ).
date(iso_8601, date(Year, Month, Day, Hour, Minute, Second, Offset, -, -)) -->
    field([_, _, _, _], Year), optional(0'-), field([_, _], Month), optional(0'-), field([_, _], Day),
    (   ( [0'T] ; [32] ),
        field([_, _], Hour), sixtieths(Minute), sixtieths(Whole), fraction(Whole, Second), offset(Offset)
    ;   []
    ).

month(Month) -->
    [A, B, C],
    { atom_codes(Name, [A, B, C]),
      nth1(Month, ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'], Name) }.

field(Digits, Value) --> digits(Digits), { number_codes(Value, Digits) }.

digits([Digit|Digits]) --> [Digit], { between(0'0, 0'9, Digit) }, digits(Digits).
digits([]) --> [].

optional(Code) --> ( [Code] -> [] ; [] ).

sixtieths(Value) --> ( optional(0':), field([_, _], Value) -> [] ; { Value = 0 } ).

fraction(Whole, Second) -->
    (   [0'.], digits([Digit|Digits])
    ->  { number_codes(Part, [0'0, 0'., Digit|Digits]), Second is Whole + Part }
    ;   { Second = Whole }
    ).

offset(0) --> [0'Z].
offset(West) -->
    ( [0'+], { Sign = -1 } ; [0'-], { Sign = 1 } ),
    field([_, _], Hours), sixtieths(Minutes),
    { West is Sign * (Hours * 3600 + Minutes * 60) }.
offset(_) --> [].
