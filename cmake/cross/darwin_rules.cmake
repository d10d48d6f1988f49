# zig crashes when it is asked for a bundle, and Node loads an addon that is a dynamic library just as well.
set(CMAKE_SHARED_MODULE_CREATE_C_FLAGS -dynamiclib)
set(CMAKE_SHARED_MODULE_CREATE_CXX_FLAGS -dynamiclib)
# CMake offers search paths only where it can ask a Mac for its version.
set(CMAKE_SHARED_LIBRARY_RUNTIME_C_FLAG -Wl,-rpath,)
