tokens: words  # or whitespace: split on white space alone
stop_words: 0  # how many of the most frequent training words to drop, or a list, or a file
stem: false
word_ngrams: 1  # count runs of 1 to this many words; 0: none
char_min: 2  # count runs of char_min to char_max units inside words
char_max: 0  # 0: none
char_unit: code_point  # or syllable
min_df: 1  # a term must occur in this many training documents
max_terms: null  # min_df rises until no more terms than this are left
tf: log  # binary, raw, log or max
weight: idf  # none, idf, icf, category or idf_icf
norm: cosine  # or none
word_weight: 1.0  # of words against character n-grams
phrase_weight: 1.0  # of runs of words against character n-grams
dimensions: 0  # LSI; 0: none
space:  # searched with sweep.groups=[features,selector,model]
  min_df: choice(1, 2)
  stem: choice(false, true)
