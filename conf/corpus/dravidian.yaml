defaults: [_base, _self_]
family: dravidian
languages: [kannada, tamil, telugu]
