import gc

# A scan makes millions of objects that live until it ends. By default they are searched after every 700.
gc.set_threshold(100_000)
