# The sanitizers make the loops over all weights some 40 times slower. A program that is given to
# sayso_uninstrumented_kernels links plain copies of those files, in place of the library's. The C
# tests of the networks do not, so every kernel still runs instrumented.
if(SAYSO_SANITIZE)
  file(GLOB kernels CONFIGURE_DEPENDS src/nn/kernel_*.c)
  add_library(uninstrumented_kernels OBJECT ${kernels} src/nn/weights.c)
  target_compile_options(uninstrumented_kernels PRIVATE -fno-sanitize=all)
endif()

function(sayso_uninstrumented_kernels program)
  if(SAYSO_SANITIZE)
    target_link_libraries(${program} PRIVATE uninstrumented_kernels)
  endif()
endfunction()
