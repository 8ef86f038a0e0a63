credit: L3Cube-IndicNews articles, by Mirashi et al. (github.com/l3cube-pune/indic-nlp)
terms: CC BY-NC-SA 4.0, for research only.
url: https://raw.githubusercontent.com/l3cube-pune/indic-nlp/0c6014be94385b357e31ce6250da7094e8a7c0fb/L3Cube-IndicNews/
folder: l3cube
languages:
  bengali:
    train: [Bengali/LDC/Bengal_LDC_Train.csv.zip, "git:ef154c014ab506304d314f8c7311ad83cc34c6f2"]
    dev: [Bengali/LDC/Bengal_LDC_Valid.csv, "git:bdb5666bba5677fe1105165a0bbbe1085fc78d06"]
    test: [Bengali/LDC/Bengal_LDC_Test.csv, "git:c50d085ed2bea4689a51294246ed57ee0c7e2762"]
  gujarati:
    train: [Gujarati/LDC/Gujarati_LDC_Train.csv.zip, "git:6feb01867a96211dbc7ed7af1bca2de751e786ef"]
    dev: [Gujarati/LDC/Gujarati_LDC_Valid.csv, "git:ff4873b7660ac642354a9df62cb9d66844f76455"]
    test: [Gujarati/LDC/Gujarati_LDC_Test.csv, "git:627b9630d05603764f8d1f19879e433d8d7dd5a8"]
  hindi:
    train: [Hindi/LDC/Hindi_LDC_Train.csv.zip, "git:5ca5d94c6740692c21e3d7cb0ce8770c0a81cad8"]
    dev: [Hindi/LDC/Hindi_LDC_Valid.csv, "git:07285504041a6593fb911c8bb554563d28a4f93b"]
    test: [Hindi/LDC/Hindi_LDC_Test.csv, "git:b2c6ad79605df47efadfbe0c09c3003ecd56a455"]
  kannada:
    train: [Kannada/LDC/Kannada_LDC_Train.csv.zip, "git:191b745a9161670731496ca0b0d8af438a8a94b7"]
    dev: [Kannada/LDC/Kannada_LDC_Valid.csv, "git:6983f8f12f6dc40a1f72016cabb23d770070d77b"]
    test: [Kannada/LDC/Kannada_LDC_Test.csv, "git:503324a9c6b1f8b1ef7f7ad32050722dfdc133da"]
  malayalam:
    train: [Malayalam/LDC/Malayalam_LDC_Train.csv.zip, "git:a063d65da0f51e425ba3cd126dacbe5507822e7c"]
    dev: [Malayalam/LDC/Malayalam_LDC_Valid.csv, "git:b07991b490efd7e3c35a982dfd1192eaf2fec13a"]
    test: [Malayalam/LDC/Malayalam_LDC_Test.csv, "git:7c6ccc1edeb9cd250c7f8257eca3fd8bad22347c"]
  marathi:
    train: [Marathi/LDC/Marathi_LDC_Train.csv, "git:6802a83b2619b4f79c114629c842a61b6f759d15"]
    dev: [Marathi/LDC/Marathi_LDC_Valid.csv, "git:cfe8de893b74952f1749d970d366d6519a1a9463"]
    test: [Marathi/LDC/Marathi_LDC_Test.csv, "git:cf738b4ebffbf962a53c162ec65e7e3dafeb3faa"]
  odia:
    train: [Odia/LDC/Odia_LDC_Train.csv.zip, "git:a38e832b049409628ffd2084e19d70c3fea7393d"]
    dev: [Odia/LDC/Odia_LDC_Valid.csv, "git:8895a8fb90f3d8c7868dcfa56eb5ee9aff5cff3d"]
    test: [Odia/LDC/Odia_LDC_Test.csv, "git:f631b35d945088ef0166f2a7161e1df62960af90"]
  punjabi:
    train: [Punjabi/LDC/Punjabi_LDC_Train.csv.zip, "git:1fc2df6b65720130b8458ac096860c8119a18d29"]
    dev: [Punjabi/LDC/Punjabi_LDC_Valid.csv, "git:3a53ce5c5a855773d5b9107eec7cccebf5350b67"]
    test: [Punjabi/LDC/Punjabi_LDC_Test.csv, "git:4125afb646ce2b58cbec4ab6138be07c4f298131"]
  tamil:
    train: [Tamil/LDC/Tamil_LDC_Train.csv.zip, "git:a234d6afee62ecbf8e92f2975db5bc049ce77577"]
    dev: [Tamil/LDC/Tamil_LDC_Valid.csv, "git:dd5262c35232490454a59c9f187dfaa86cab0e02"]
    test: [Tamil/LDC/Tamil_LDC_Test.csv, "git:7a471b270fe78a94443fde6e90af537375a0facb"]
  telugu:
    train: [Telugu/LDC/Telugu_LDC_Train.csv.zip, "git:bf49e54ce7b91ae1f5ef64363b0a111a09dc2815"]
    dev: [Telugu/LDC/Telugu_LDC_Valid.csv, "git:c6d9c687dc208af1e893875e355b50bbdd77a1e8"]
    test: [Telugu/LDC/Telugu_LDC_Test.csv, "git:060703343e168e266a96a53d5c67d3c6fb68fad6"]
