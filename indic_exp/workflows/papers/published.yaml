# The figures as the papers print them, misprints included (docs/papers.md lists those).
# Scores are in percent. The first paper's Oriya is odia here.
raghuveer_murthy:
  table1:
    columns: [documents, Aesthetics, Social Sciences, Natural Sciences, Translated, Official and Media, Commerce]
    rows:
      assamese: [1109, 387, 161, 98, 39, 418, 6]
      bengali: [1268, 371, 239, 133, 30, 484, 11]
      gujarati: [262, 111, 60, 43, 9, 3, 36]
      hindi: [1232, 449, 294, 96, 44, 300, 49]
      kannada: [483, 133, 214, 79, 8, 5, 42]
      malayalam: [585, 122, 209, 165, 26, 32, 31]
      odia: [1139, 360, 95, 136, 23, 517, 8]
      punjabi: [895, 390, 166, 17, 61, 261, 0]
      tamil: [747, 225, 301, 140, 18, 57, 6]
      telugu: [748, 281, 247, 144, 30, 30, 16]
  table2:
    columns: [features, P, R, F]
    rows:
      assamese: [185341, 85.04, 63.33, 72.60]
      bengali: [182464, 87.44, 64.08, 73.96]
      gujarati: [105785, 86.70, 53.29, 66.01]
      hindi: [124930, 84.73, 55.66, 67.19]
      kannada: [344296, 87.40, 60.40, 71.44]
      malayalam: [535960, 88.60, 54.75, 67.68]
      odia: [152432, 92.09, 78.87, 84.97]
      punjabi: [105502, 82.13, 51.48, 63.29]
      tamil: [449337, 83.20, 60.63, 70.15]
      telugu: [623266, 90.01, 60.53, 72.39]
  table3:
    columns: [features, F before, threshold, kept, P, R, F]
    rows:
      assamese: [185341, 72.60, 1.0e-05, 41343, 83.13, 67.23, 76.28]
      bengali: [182464, 73.96, 1.0e-05, 33603, 87.11, 74.67, 80.41]
      gujarati: [105875, 66.01, 5.0e-05, 53689, 88.50, 70.53, 78.50]
      hindi: [124930, 67.19, 8.0e-06, 37213, 82.76, 74.89, 78.63]
      kannada: [344296, 71.44, 5.0e-05, 47519, 83.02, 74.66, 79.62]
      malayalam: [535960, 67.68, 1.2e-03, 18203, 88.91, 72.05, 79.06]
      odia: [152432, 84.97, 5.0e-06, 32194, 91.14, 83.47, 87.14]
      punjabi: [105502, 63.29, 1.0e-05, 29318, 82.80, 71.14, 76.53]
      tamil: [449337, 70.15, 3.0e-05, 37476, 80.08, 74.04, 76.97]
      telugu: [623266, 72.39, 1.0e-05, 55638, 86.33, 75.19, 80.38]
  table4:
    columns: [Aesthetics, Social Sciences, Natural Sciences, Translated, Official and Media, Commerce]
    rows:
      Aesthetics: [1989, 111, 25, 4, 87, 0]
      Social Sciences: [147, 1281, 41, 0, 47, 3]
      Natural Sciences: [27, 62, 756, 0, 17, 0]
      Translated: [88, 32, 6, 16, 5, 0]
      Official and Media: [136, 26, 11, 6, 1499, 0]
      Commerce: [0, 41, 12, 0, 1, 75]
  table5:
    columns: [NB, kNN, SVM]
    rows:
      assamese: [58.52, 64.20, 76.28]
      bengali: [69.72, 69.53, 80.41]
      gujarati: [71.40, 77.27, 78.50]
      hindi: [68.90, 66.31, 78.63]
      kannada: [69.73, 75.25, 79.62]
      malayalam: [70.30, 76.41, 79.06]
      odia: [74.47, 77.90, 87.14]
      punjabi: [60.02, 70.10, 76.53]
      tamil: [62.95, 73.89, 76.97]
      telugu: [72.90, 75.60, 80.38]
  table6:
    columns: [RBF gamma=0.6, RBF gamma=0.8, RBF gamma=1, poly d=1, poly d=2, poly d=3, SVM]
    rows:
      assamese: [61.52, 54.9, 52.05, 75.28, 74.10, 73.27, 76.28]
      bengali: [77.98, 76.22, 74.92, 79.48, 78.22, 78.21, 80.41]
      gujarati: [70.91, 71.38, 71.38, 74.91, 70.30, 71.85, 78.50]
      hindi: [68.39, 65.83, 63.17, 78.63, 78.69, 78.69, 78.63]
      kannada: [71.39, 67.67, 63.15, 78.60, 75.12, 70.87, 79.62]
      malayalam: [75.55, 72.96, 71.84, 75.75, 72.72, 70.28, 79.06]
      odia: [86.22, 86.05, 86.01, 87.14, 86.84, 85.79, 87.14]
      punjabi: [75.92, 75.92, 75.82, 76.53, 76.28, 76.11, 76.53]
      tamil: [76.56, 76.33, 75.81, 74.94, 72.95, 72.10, 76.97]
      telugu: [76.22, 74.69, 74.90, 79.01, 75.23, 73.72, 80.38]
  table7:
    columns: [documents, Politics, Sports, Business, Cinema]
    rows:
      telugu: [794, 307, 205, 189, 93]
  table8:
    columns: [features, F before, threshold, kept, SVM, NB, kNN]
    rows:
      telugu: [171996, 95.05, 1.0e-05, 18930, 96.39, 91.70, 93.47]
swamy_hanumanthappa:
  corpus:
    columns: [documents, tokens, vocabulary]
    rows:
      kannada: [100, 26315, 20417]
      tamil: [100, 20360, 15941]
      telugu: [100, 18427, 14652]
  confusion kNN:
    columns: [kannada, tamil, telugu]
    rows: {kannada: [87, 2, 11], tamil: [2, 96, 2], telugu: [4, 0, 96]}
  confusion C4.5:
    columns: [kannada, tamil, telugu]
    rows: {kannada: [99, 1, 0], tamil: [1, 97, 2], telugu: [4, 0, 96]}
  confusion NB:
    columns: [kannada, tamil, telugu]
    rows: {kannada: [100, 0, 0], tamil: [2, 98, 0], telugu: [5, 0, 95]}
  scores kNN:
    columns: [P, R, F]
    rows: {kannada: [94, 87, 90], tamil: [98, 96, 97], telugu: [88, 96, 92], (mean): [93, 93, 93]}
  scores C4.5:
    columns: [P, R, F]
    rows: {kannada: [93, 100, 97], tamil: [99, 100, 98], telugu: [98, 100, 97], (mean): [97, 100, 97]}
  scores NB:
    columns: [P, R, F]
    rows: {kannada: [94, 100, 97], tamil: [100, 98, 99], telugu: [100, 95, 97], (mean): [98, 98, 98]}
  accuracy:
    columns: [accuracy]
    rows: {kNN: [93], C4.5: [97.33], NB: [97.66]}
