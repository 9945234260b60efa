useRig arm
0.5, 1
play "