credit: SIB-200, by Adelani et al. (github.com/dadelani/sib-200)
terms: The repository's licence is Apache-2.0; the sentences are from FLORES-200, under its terms.
sentence_column: index_id
url: https://raw.githubusercontent.com/dadelani/sib-200/593cea88519930f776c1a4a1980b6a35b39dca57/data/annotated/
folder: sib200
languages:
  assamese:
    train: [asm_Beng/train.tsv, "sha256:4c2ad2af0a7ad4f7544d5928b1393c55fde92fc01bbc60a9b2922bc9325bab52"]
    dev: [asm_Beng/dev.tsv, "sha256:407521b48c3320fb9a54d8a6116803f599339da4d5a685cae2e5f1b78d04a788"]
    test: [asm_Beng/test.tsv, "sha256:43828ee412a2de84eb2d38feb608511fde4152645c0a3ba8b9c194c51db5e254"]
  bengali:
    train: [ben_Beng/train.tsv, "sha256:7fb79c8bca20b10142ac16d30b913788ee173cde9bbd009b4a8c34f5161b2810"]
    dev: [ben_Beng/dev.tsv, "sha256:76e3eb79544dca81770813d451a9524e8f5f3a98aa12bd29718a3064412b0f5f"]
    test: [ben_Beng/test.tsv, "sha256:0d524daff72c5a72bf6aad931782a3a39e0e275676dd1ebf725bff91d76ef7a8"]
  english:
    train: [eng_Latn/train.tsv, "sha256:056c2989673d0724cb27edb0d9ee5c6305b2548c17f9fd8f2092f40c98ac0156"]
    dev: [eng_Latn/dev.tsv, "sha256:48fe23ed3c66e6978c6cdeff3f661ab9ea6451001d967e23d94796b009777181"]
    test: [eng_Latn/test.tsv, "sha256:fd7012f846f5a8caead1e7419023d64a28351893f3d9c7ebcde4c5481ca5d326"]
  gujarati:
    train: [guj_Gujr/train.tsv, "sha256:93d110dda4dc89c6ea913c440cbfbccbe94ea1b1f97f15a00ce6ee57ed868a80"]
    dev: [guj_Gujr/dev.tsv, "sha256:1b272d4fd2faeb6a19119a74de3c8add58be897ffa46bb7d8a9dbc803b558712"]
    test: [guj_Gujr/test.tsv, "sha256:87dd6a8318d204ce20d7092b76d4b31a44ebf301da5da2d795ceb7a342d89aa6"]
  hindi:
    train: [hin_Deva/train.tsv, "sha256:2cd00a2b1d0f3259a3ed5a7c349f91f8eb73d23e06001b51486b37d684e8fe47"]
    dev: [hin_Deva/dev.tsv, "sha256:fb0a429bf9957ac8386f53a987e816fba025d9e496bf590a4d1a40f7df242709"]
    test: [hin_Deva/test.tsv, "sha256:cf0fa55bb3ed7a146798fa22e6350eae49ae0fb96126e9d84726628b406b55c6"]
  kannada:
    train: [kan_Knda/train.tsv, "sha256:4535538f9595f36416354179bb0040909226ae82691e4ac73815b842fd15dc78"]
    dev: [kan_Knda/dev.tsv, "sha256:252ec6913aba0d0ed491189a177ca66b277a3aa0078aa9f4f21f40f98ce18279"]
    test: [kan_Knda/test.tsv, "sha256:a61e1a1ee70d27bbfa208dc3532e76c3de7bba591c50c6f8f68b3b2e5b2a3771"]
  kashmiri:
    train: [kas_Arab/train.tsv, "sha256:a1f7c928223c4300a0ea39996d665e6232cc1e9a21909192d7c829977b5d1847"]
    dev: [kas_Arab/dev.tsv, "sha256:dac15ad2b67c0148bbe0734b42bfd87f55e4ca7c3edcde3b8c06d72f21824509"]
    test: [kas_Arab/test.tsv, "sha256:82678ffc9ff2485ebbf0ad8e22e52e06a0436b840eab7689ac8296bdc5e3595a"]
  maithili:
    train: [mai_Deva/train.tsv, "sha256:ab014f723d805890fc4a7dfc2fa40a234ea825a9a76886cb3202527659979e2f"]
    dev: [mai_Deva/dev.tsv, "sha256:0c4b547b84f34a8cfe3638e1afecaf5ff70e8296ef856ba57c6dc97ec6efa979"]
    test: [mai_Deva/test.tsv, "sha256:e67921ed4cb5facc41701256c57c262b7a1386d1a66ab7182610cbe025abee44"]
  malayalam:
    train: [mal_Mlym/train.tsv, "sha256:28eef6d600653a93fac208906f1748f1a5d0f1b99891438c29240fe4eff0566b"]
    dev: [mal_Mlym/dev.tsv, "sha256:62cdc3eb7701952413bd9ade37901df98cd92c48f414a8116bb3e0d1e04c934d"]
    test: [mal_Mlym/test.tsv, "sha256:9c3f7978ab647ff8e2a2c0e05c3b19c633c32f8d77d9ea7e59c0eb4134be6f63"]
  manipuri:
    train: [mni_Beng/train.tsv, "sha256:da09a6af88ae97963a5ea6e5cc4d5e9c35aae2caa864c4c5939f4e8ea5efc7ee"]
    dev: [mni_Beng/dev.tsv, "sha256:15d3f388114ebbaf139750c9961855b12fbf507a971598f7512cf89afaa96473"]
    test: [mni_Beng/test.tsv, "sha256:1b02b0e49654e1b29acf4807ffdc689accdffd0412edf93049ea4f0487d34f22"]
  marathi:
    train: [mar_Deva/train.tsv, "sha256:81fd3125d8d8031e80bbd62ed93d6eb349c55e00344655fc5a94ff89877dd985"]
    dev: [mar_Deva/dev.tsv, "sha256:ac30680f591cfa70cc39738a4a325ebf4c5963d507e16d8c051081dd97bef46d"]
    test: [mar_Deva/test.tsv, "sha256:d06c9b7eb3b3dc81da1e8edaa121ae974a2134334b56a3c77f182a6c052e2c11"]
  nepali:
    train: [npi_Deva/train.tsv, "sha256:c9f75bf5dfa9e94aa1eb68d78307cfb30b5778796bf8bcd6936bd0422d4d1a89"]
    dev: [npi_Deva/dev.tsv, "sha256:8fefab43252465568287acca5bfbc19072eb0850b68b8e16497a0ba8c35c3d89"]
    test: [npi_Deva/test.tsv, "sha256:f57e4845ea020303db1a980d3e6790e7f0d68637e9bab22fb7319fa791d7d5d7"]
  odia:
    train: [ory_Orya/train.tsv, "sha256:11df8660ac8bc435a6e172181e6cf362cf4edcbdbca8a0f4677866e3e54dff0b"]
    dev: [ory_Orya/dev.tsv, "sha256:aca55af3332556297090e87c7dcd9d0440369c2472ca4bf0eace8ac428a09e7c"]
    test: [ory_Orya/test.tsv, "sha256:e757820438f1562f4d8356256a499cff23f79b5ba470eed7dcaf5beba014c443"]
  punjabi:
    train: [pan_Guru/train.tsv, "sha256:eb1ac69209c438e93e812df3c7532b093fda5ba8b9ec5c8553324be69dd0d1c5"]
    dev: [pan_Guru/dev.tsv, "sha256:cdea68c61f833d0cbe59215c40f3315877e08ccedfb03bde6903313ddbe8fe2e"]
    test: [pan_Guru/test.tsv, "sha256:d1327aad969aa03a4e662a14a189978fb4b422c63b4c7b3eb295a9b6385219ec"]
  sanskrit:
    train: [san_Deva/train.tsv, "sha256:8e6ef7a4d988aaa4567fa1d11879ae32a6e235b1861efc2d58e78404b4323634"]
    dev: [san_Deva/dev.tsv, "sha256:786bab84aaa5b58b0cc3ae29e047d3403b658dc13a949e999e3ebb962ff300ec"]
    test: [san_Deva/test.tsv, "sha256:e34095918c48c975c1a7bac8fe16c2f4526a115bbdeb8cb6ddf747b9e6b9b20c"]
  santali:
    train: [sat_Olck/train.tsv, "sha256:103069437782cc9f41a8638bafd6cd809f11a53837704ef4cec5f17a51136c62"]
    dev: [sat_Olck/dev.tsv, "sha256:bf3301d556afa43a2e6276eaec34733f56977bf877e0f407725fb1c9b28ef60f"]
    test: [sat_Olck/test.tsv, "sha256:232cac6a32cc1cb7bef91b1a80ea097f70d582cd17fb15730bb424ff9756aabc"]
  sindhi:
    train: [snd_Arab/train.tsv, "sha256:0796e66ef7004c48dc541c06e39dc53bbdb7514b77cb774c384f2a7e4083a787"]
    dev: [snd_Arab/dev.tsv, "sha256:fd42ba19b9324e1d6f7b30e77afacf61efa7e851620c5ff0fd3a774a0f5088da"]
    test: [snd_Arab/test.tsv, "sha256:0e13456e7920c96255273aaaccba764ff386c2ecdce12b3677cd6d38d7ee5a67"]
  tamil:
    train: [tam_Taml/train.tsv, "sha256:6a5cab97e681ece6d5995865ef54a2760f8159141ad23bb377e55d602f4eea16"]
    dev: [tam_Taml/dev.tsv, "sha256:e26d98fdc551755de545b0a907a7c6d1b98da57207f6adf7f49a3e822492ae72"]
    test: [tam_Taml/test.tsv, "sha256:2a73b9ebaa88f7e03577cda2cf95c95f1850043a9fd78ab61f0f7240cd108a80"]
  telugu:
    train: [tel_Telu/train.tsv, "sha256:79964b11d0b9663a9323d90557a2b02d6fa04b00c8204200c0795645b967b0ac"]
    dev: [tel_Telu/dev.tsv, "sha256:000ebaef0b2a6b3cd61a06df7c27598ab287efdc18c3a294e30510b287b5c569"]
    test: [tel_Telu/test.tsv, "sha256:9ee7b85d4dddc810cf1ab22b8ad5a2decbc4fc8ec18f1a7e6eb14da77691c916"]
  urdu:
    train: [urd_Arab/train.tsv, "sha256:a39b3b3aa099e10e5f7bb280f96520ef53eddc8383e614a3bfa99c71ea8d9e87"]
    dev: [urd_Arab/dev.tsv, "sha256:dcd31b30a145699589a7577151aadd104d5355627570e76bcbd0f1d3ba4398ce"]
    test: [urd_Arab/test.tsv, "sha256:d3eddad726ac3680ab88891ac6223a99d2ff46d203d14b932ea19ff4f891317f"]
