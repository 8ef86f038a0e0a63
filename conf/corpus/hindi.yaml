defaults: [_base, _self_]
language: hindi
script: Devanagari
