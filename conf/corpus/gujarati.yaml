defaults: [_base, _self_]
language: gujarati
script: Gujarati
