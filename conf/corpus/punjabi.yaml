defaults: [_base, _self_]
language: punjabi
script: Gurmukhi
