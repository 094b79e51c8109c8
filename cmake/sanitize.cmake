# sayso_use_fast_kernels(PROGRAM): under the sanitizers, links kernels that are not instrumented in
# place of the library's, which run 40 times slower. The C tests that do not ask for this check them.
if(SAYSO_SANITIZE)
  file(GLOB kernels CONFIGURE_DEPENDS src/nn/kernel_*.c)
  add_library(fast_kernels OBJECT ${kernels})
  target_compile_options(fast_kernels PRIVATE -fno-sanitize=all)
endif()

function(sayso_use_fast_kernels program)
  if(SAYSO_SANITIZE)
    target_link_libraries(${program} PRIVATE fast_kernels)
  endif()
endfunction()
