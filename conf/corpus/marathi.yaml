defaults: [_base, _self_]
language: marathi
script: Devanagari
