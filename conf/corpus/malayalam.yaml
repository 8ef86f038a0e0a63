defaults: [_base, _self_]
language: malayalam
script: Malayalam
