# mimetic needs nothing but the C++ library and has no start-up work, which matters inside the host's process.
find_library(MIMETIC mimetic REQUIRED)
kith_part(style ${MIMETIC})
# Its headers use std::unary_function, which libc++ otherwise leaves out.
target_compile_definitions(kith_style PRIVATE $<$<PLATFORM_ID:Darwin>:_LIBCPP_ENABLE_CXX17_REMOVED_UNARY_BINARY_FUNCTION>)
