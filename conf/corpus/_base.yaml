language: null
script: null  # the audit expects it and ISCII is decoded into it; null: the language's
languages: []  # identify these languages: a document's label is its language
family: null  # a name for that list
source: sample  # sample, sib200, l3cube_headlines, l3cube_articles, or a YAML file like theirs
path: null  # your own file, folder or glob, in place of a source
test_path: null  # your own test documents, for evaluation=holdout
splits: null  # the training pool: train, dev, test, a list of them, or all
join: 1  # make one document of every so many in a category
per_category: null  # train on the first so many documents of each category
text_column: null  # null: found from the file
label_column: null  # or table_name: each file's or sheet's name
group_column: null  # documents with the same value share a fold
encoding: null  # null: Unicode; else a codec's name, iscii or pc_iscii
near_copies: true  # near-identical documents share a fold
