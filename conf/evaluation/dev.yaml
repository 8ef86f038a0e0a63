defaults: [cv, _self_]
name: dev
