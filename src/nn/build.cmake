sayso_embed(sayso_objects sy_builtin_model "${PROJECT_SOURCE_DIR}/models/default.model")
sayso_embed(sayso_objects sy_builtin_parser "${PROJECT_SOURCE_DIR}/models/parser.weights")
sayso_embed(sayso_objects sy_meaning_weights "${PROJECT_SOURCE_DIR}/models/meaning.weights")
sayso_embed(sayso_objects sy_transformer_weights "${PROJECT_SOURCE_DIR}/models/transformer.weights")
file(GLOB heads CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/models/*.head")
foreach(head IN LISTS heads)
  get_filename_component(name "${head}" NAME_WE)
  sayso_embed(sayso_objects sy_${name}_head "${head}")
endforeach()

# Only a kernel's own file may use its instructions: the choice is made at run time.
set(vectorize -O3 -fno-trapping-math -fno-math-errno)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  set(avx2 -mavx2 -mfma)
  set(vnni -mavx2 -mfma -mavx512f -mavx512vl -mavx512bw -mavx512vnni -mprefer-vector-width=512)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  set(dotprod -march=armv8.2-a+dotprod)
endif()
foreach(kernel scalar avx2 vnni neon dotprod)
  set_source_files_properties("${CMAKE_CURRENT_LIST_DIR}/kernel_${kernel}.c"
                              PROPERTIES COMPILE_OPTIONS "${vectorize};${${kernel}}")
endforeach()
set_source_files_properties("${CMAKE_CURRENT_LIST_DIR}/parser.c"
                            "${CMAKE_CURRENT_LIST_DIR}/meaning.c"
                            "${CMAKE_CURRENT_LIST_DIR}/spanning_tree.c"
                            "${CMAKE_CURRENT_LIST_DIR}/transformer.c"
                            PROPERTIES COMPILE_OPTIONS "${vectorize}")

if(EXISTS "${PROJECT_SOURCE_DIR}/train/bridge.c")
  file(GLOB_RECURSE bridges CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/train/*.c")
  add_library(sayso_bridge MODULE EXCLUDE_FROM_ALL ${bridges})
  target_link_libraries(sayso_bridge PRIVATE sayso_static)
  target_link_options(sayso_bridge PRIVATE -Wl,--as-needed)
endif()
