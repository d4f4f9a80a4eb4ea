import sys

# Following a value through one module takes about twenty frames, and the limit on nesting can be 200.
sys.setrecursionlimit(max(sys.getrecursionlimit(), 4000))
