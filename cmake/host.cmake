# The host, `skiff`. Each layer may use only those before it.
