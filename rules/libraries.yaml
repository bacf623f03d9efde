version: 1

# Frames that fold away in a stack. The innermost frame that is not listed here is the headline.
# Other installed packages count as your code, because model code often lives in site-packages.
libraries:
  packages: [torch, torch_npu, mindspore]

  # Files under lib/python3.x, outside site-packages, are always the standard library.
  # Function events have relative paths, so there it is known by these names.
  standard_modules: [
    asyncio, bdb, cProfile, collections, concurrent, contextlib, copy, copyreg, dataclasses, enum, functools,
    importlib, inspect, json, logging, multiprocessing, pdb, pickle, pkgutil, queue, runpy, selectors, socket,
    subprocess, threading, typing, unittest, warnings, weakref]

  # * stands for any text, slashes included.
  paths:
    - "<string>"
    - "<frozen *>"
    - "*/pytorch/torch/*"
    - "*/pytorch/torch_npu/*"

  # These are your code, whatever the lists above say.
  own_paths: []
