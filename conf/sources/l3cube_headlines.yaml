credit: L3Cube-IndicNews headlines, by Mirashi et al. (github.com/l3cube-pune/indic-nlp)
terms: CC BY-NC-SA 4.0, for research only.
url: https://raw.githubusercontent.com/l3cube-pune/indic-nlp/0c6014be94385b357e31ce6250da7094e8a7c0fb/L3Cube-IndicNews/
folder: l3cube
languages:
  bengali:
    train: [Bengali/SHC/Bengal_SHC_Train.csv, "sha256:0bc57a779ac344bb2c671ed3d6e64c60b3426f19dea410ab8107002d819b7643"]
    dev: [Bengali/SHC/Bengal_SHC_Valid.csv, "sha256:375a199f0f42cda313d9062ee476b6d5bac1683282b886569bf9cf74097676f8"]
    test: [Bengali/SHC/Bengal_SHC_Test.csv, "sha256:46b45e4a5e27bdb9352c09ff4cac1092b0850202573874c4953bc9bdeb8eb449"]
  gujarati:
    train: [Gujarati/SHC/Gujarati_SHC_Train.csv, "git:df443e19ef263c23afc998f74b49c04e12450a8f"]
    dev: [Gujarati/SHC/Gujarati_SHC_Valid.csv, "sha256:1091d04a85a229b8e772f76e9e6eb267950a64fa023332624ba042bd6b820bff"]
    test: [Gujarati/SHC/Gujarati_SHC_Test.csv, "sha256:0a65d65caa793d1c621520b882a70b918032f7da964a2a10f282c1da9974cbc2"]
  hindi:
    train: [Hindi/SHC/Hindi_SHC_Train.csv, "git:4bf4c68be7d07e159d9bc03d1467158a880776a0"]
    dev: [Hindi/SHC/Hindi_SHC_Valid.csv, "sha256:df681b57d0859c39829b21fffdd46e7e881c8f4c5f452f3c9dd7a940460f5b53"]
    test: [Hindi/SHC/Hindi_SHC_Test.csv, "sha256:03fd7a26628ffa43b426472732dee8a344b1a280690ebd32a814e0db9c323323"]
  kannada:
    train: [Kannada/SHC/Kannada_SHC_Train.csv, "git:c82b2bd62328cb185a86108923642a6b3fd449f7"]
    dev: [Kannada/SHC/Kannada_SHC_Valid.csv, "sha256:0a941f13274425b5d9c2b6650397b5a066ee8149c891e2a747459d83a662f682"]
    test: [Kannada/SHC/Kannada_SHC_Test.csv, "sha256:8d31c0a0a128c3ba88873788d6251e9c7a96f1ec563e6e3c810b66c3beadef73"]
  malayalam:
    train: [Malayalam/SHC/Malayalam_SHC_Train.csv, "git:5c6e55553d061f8310bcf8246e25d6a5904d18c9"]
    dev: [Malayalam/SHC/Malayalam_SHC_Valid.csv, "sha256:9d1dbe798c3c4412d1f39da4da69b71bab8022c311642e8d8c62854b109684e6"]
    test: [Malayalam/SHC/Malayalam_SHC_Test.csv, "sha256:bff3c7dabd2919a9792200683834d2a060a7f5adc273764d4a779d54d497a504"]
  marathi:
    train: [Marathi/SHC/Marathi_SHC_Train.csv, "git:5f78bd1141ddcd13a4ec7957b19de36a75247dda"]
    dev: [Marathi/SHC/Marathi_SHC_Valid.csv, "sha256:4682ba92da0119c84f7d8456c20c9ee206fcd7f37c0e94710f8437ae9916663a"]
    test: [Marathi/SHC/Marathi_SHC_Test.csv, "sha256:c7e2e3894554ea929c9d2c6e81ef5a7ae204f99f261d84e947b5e95d9b9eb8e8"]
  odia:
    train: [Odia/SHC/Odia_SHC_Train.csv, "git:277b7974113cf88f93ffd71d7c7c4f285eecc5aa"]
    dev: [Odia/SHC/Odia_SHC_Valid.csv, "sha256:2e74113b974993a809c79b5d91b7fed2146a2f141b3862f2502c18e4b51a05ba"]
    test: [Odia/SHC/Odia_SHC_Test.csv, "sha256:eb3101d8af8397b1dc86fb27baaaa2959d6cd148bf17c758830030a314b98d80"]
  punjabi:
    train: [Punjabi/SHC/Punjabi_SHC_Train.csv, "git:2fd91090e33e2b74c8031723729cf9bad554ab32"]
    dev: [Punjabi/SHC/Punjabi_SHC_Valid.csv, "sha256:00785e46b86fd9bfcc16212034277a8e91bafc049a8079d0b126e294ab2bc81f"]
    test: [Punjabi/SHC/Punjabi_SHC_Test.csv, "sha256:af3fc7a85e87fd4e2adc02daba4baf493cf65339f77a777c72efc3b3c4b1977d"]
  tamil:
    train: [Tamil/SHC/Tamil_SHC_Train.csv, "git:69f8bf40bc026cfdf78395e3e0b7daf67f74c343"]
    dev: [Tamil/SHC/Tamil_SHC_Valid.csv, "sha256:035592969d44f6686b84ad8e4b370380fb5c2bbf4db450473311e8b196870e67"]
    test: [Tamil/SHC/Tamil_SHC_Test.csv, "sha256:9cac20fea815ef1d19c69f5fc3e471f27740f799cb0739721f7d83a98fde8ff2"]
  telugu:
    train: [Telugu/SHC/Telugu_SHC_Train.csv, "git:9c68aaf1764d836aff7d716ab3559354966186a6"]
    dev: [Telugu/SHC/Telugu_SHC_Valid.csv, "sha256:2ae4745439e3849cf82d08a40d4798b00173541c498a421f9e6562a8620007a7"]
    test: [Telugu/SHC/Telugu_SHC_Test.csv, "sha256:ffe8b8fff8af17174aaaea28a0e830790e0720b5ee4e12f2145cf13297877504"]
