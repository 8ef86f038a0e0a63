defaults: [_base, _self_]
language: telugu
script: Telugu
