defaults: [_base, _self_]
language: tamil
script: Tamil
