Likes(mary, wine).
drinks(X) :- Likes(X, _).
Sunny :- true.
