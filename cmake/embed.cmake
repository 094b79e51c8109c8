# sayso_embed(TARGET SYMBOL FILE...) builds the files into TARGET, each closed by a NUL.
# SY_ASSET(SYMBOL) declares them in C.
function(sayso_embed target symbol)
  set(files "")
  foreach(file IN LISTS ARGN)
    get_filename_component(file "${file}" ABSOLUTE)
    list(APPEND files "${file}")
  endforeach()
  # The digest makes a compiler cache notice a change in the files.
  set(digest "")
  foreach(file IN LISTS files)
    file(MD5 "${file}" part)
    string(MD5 digest "${digest}${part}")
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  list(JOIN files "\\\"\\n.byte 0\\n.incbin \\\"" file)
  set(source "${PROJECT_BINARY_DIR}/generated/${symbol}.c")
  configure_file("${PROJECT_SOURCE_DIR}/cmake/asset.c.in" "${source}" @ONLY)
  target_sources(${target} PRIVATE "${source}")
endfunction()

# Compiles the word lists and patterns of lang/en/ into TARGET, and their names into lang/*.h.
# The compiler cuts words into tokens with the library's own code.
function(sayso_embed_lexicons target)
  file(GLOB sources CONFIGURE_DEPENDS lang/compiler/*.c)
  add_executable(compile-lang ${sources} src/base/arena.c src/base/map.c src/base/utf8.c
                              src/text/abbreviations.c src/text/characters.c src/text/tokens.c)

  file(GLOB files CONFIGURE_DEPENDS lang/en/*/*.txt lang/en/*/*.patterns)
  set(folder "${PROJECT_BINARY_DIR}/generated/lang")
  set(headers ${files})
  list(TRANSFORM headers REPLACE ".*/([^/]+)/[^/]+$" "${folder}/\\1.h")
  list(REMOVE_DUPLICATES headers)
  set(tables "${folder}/lists.c" "${folder}/patterns.c")
  list(JOIN files "\n" lines)
  file(CONFIGURE OUTPUT "${folder}/sources" CONTENT "${lines}\n")
  add_custom_command(
    OUTPUT "${folder}/stamp"
    BYPRODUCTS ${tables} ${headers} "${folder}/lists.h" "${folder}/examples.h"
    COMMAND compile-lang "${folder}/sources" "${folder}"
    COMMAND "${CMAKE_COMMAND}" -E touch "${folder}/stamp"
    DEPENDS compile-lang "${folder}/sources" ${files}
    COMMENT "Compiling lang/en" VERBATIM)
  add_custom_target(lang DEPENDS "${folder}/stamp")
  add_dependencies(${target} lang)
  target_sources(${target} PRIVATE ${tables})
endfunction()
