defaults: [_base, _self_]
language: sanskrit
script: Devanagari
