pkg_check_modules(LIBXML2 REQUIRED IMPORTED_TARGET libxml-2.0)
target_link_libraries(sayso_objects PUBLIC PkgConfig::LIBXML2)

sayso_embed(sayso_objects sy_page_class_words "${CMAKE_CURRENT_LIST_DIR}/class-words.txt")
sayso_embed(sayso_objects sy_page_furniture "${CMAKE_CURRENT_LIST_DIR}/furniture.txt")
