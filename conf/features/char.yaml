defaults: [_terms, _self_]
name: char
word_ngrams: 0
char_max: 5
space:
  char_max: choice(3, 4, 5)
