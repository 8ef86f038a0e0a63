defaults: [_terms, _self_]
name: category_tfidf
tf: max
weight: category
