# Your own documents, in no stated language: give corpus.path.
defaults: [_base, _self_]
