% Big integers: factorials, Fibonacci numbers, digit sums and modular powers.

factorial(0, 1) :- !.
factorial(N, F) :- N1 is N - 1, factorial(N1, F1), F is N * F1.

fibonacci(0, A, _, A) :- !.
fibonacci(N, A, B, F) :- C is A + B, N1 is N - 1, fibonacci(N1, B, C, F).

digit_sum(0, Sum, Sum) :- !.
digit_sum(N, Sum0, Sum) :- Sum1 is Sum0 + N mod 10, N1 is N // 10, digit_sum(N1, Sum1, Sum).

power_mod(_, 0, _, 1) :- !.
power_mod(Base, Exponent, Modulus, Power) :-
    Half is Exponent >> 1,
    power_mod(Base, Half, Modulus, Root),
    (   Exponent mod 2 =:= 0
    ->  Power is Root * Root mod Modulus
    ;   Power is Root * Root * Base mod Modulus
    ).

main(N) :-
    forall(between(1, N, I),
           ( factorial(600, Factorial),
             digit_sum(Factorial, 0, Sum),
             fibonacci(3000, 0, 1, Fibonacci),
             Divisor is gcd(Factorial, Fibonacci),
             Prime is 2 ^ 521 - 1,
             power_mod(I, Fibonacci, Prime, Power),
             write(result(Sum, Divisor, Power)), nl )).
