pkg_check_modules(WEB_LIBRARIES REQUIRED IMPORTED_TARGET gumbo libbrotlidec)
target_link_libraries(sayso_objects PUBLIC PkgConfig::WEB_LIBRARIES)

sayso_embed(sayso_objects sy_page_class_words "${CMAKE_CURRENT_LIST_DIR}/class-words.txt")
sayso_embed(sayso_objects sy_page_furniture "${CMAKE_CURRENT_LIST_DIR}/furniture.txt")
