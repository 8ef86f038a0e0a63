defaults: [_base, _self_]
language: kashmiri
script: Arabic
