defaults: [_base, _self_]
language: maithili
script: Devanagari
