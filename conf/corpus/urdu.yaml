defaults: [_base, _self_]
language: urdu
script: Arabic
