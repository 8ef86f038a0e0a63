defaults: [_base, _self_]
language: nepali
script: Devanagari
