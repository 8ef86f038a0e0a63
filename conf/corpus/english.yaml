defaults: [_base, _self_]
language: english
script: Latin
