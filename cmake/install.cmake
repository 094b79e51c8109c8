# What `cmake --install` puts in place, and the Debian package of the same files.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

include("${CMAKE_CURRENT_LIST_DIR}/python.cmake")

install(TARGETS sayso)
install(TARGETS sayso_static)
install(TARGETS sayso_shared EXPORT sayso INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY include/ TYPE INCLUDE)
install(DIRECTORY docs examples TYPE DOC)
install(FILES README.md TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)

set(generated "${PROJECT_BINARY_DIR}/generated")
set_target_properties(sayso_shared PROPERTIES EXPORT_NAME sayso)
install(EXPORT sayso NAMESPACE sayso:: FILE saysoConfig.cmake
        DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/sayso")
write_basic_package_version_file("${generated}/saysoConfigVersion.cmake"
                                 COMPATIBILITY SameMajorVersion)
install(FILES "${generated}/saysoConfigVersion.cmake"
        DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/sayso")

# The prefix is found from the file's own place, since `--prefix` may choose it later.
file(RELATIVE_PATH pc_prefix "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
string(REGEX REPLACE "/$" "" pc_prefix "${pc_prefix}")
set(pc_libraries ${LIBRARIES_LIBRARIES} ${WEB_LIBRARIES_LIBRARIES} ${MXML_LIBRARIES})
list(TRANSFORM pc_libraries PREPEND -l)
list(JOIN pc_libraries " " pc_libraries)
configure_file(cmake/sayso.pc.in "${generated}/sayso.pc" @ONLY)
install(FILES "${generated}/sayso.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

# The program writes its own man page and completions, so a cross build goes without.
if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(
    OUTPUT generated/sayso.1 generated/sayso.bash generated/_sayso generated/sayso.fish
    COMMAND sayso manual > generated/sayso.1
    COMMAND sayso completions bash > generated/sayso.bash
    COMMAND sayso completions zsh > generated/_sayso
    COMMAND sayso completions fish > generated/sayso.fish
    DEPENDS sayso
    COMMENT "Writing the man page and completions")
  add_custom_target(manual ALL DEPENDS generated/sayso.1)
  set(share "${CMAKE_INSTALL_DATADIR}")
  install(FILES "${generated}/sayso.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
  install(FILES "${generated}/sayso.bash" DESTINATION "${share}/bash-completion/completions"
          RENAME sayso)
  install(FILES "${generated}/_sayso" DESTINATION "${share}/zsh/site-functions")
  install(FILES "${generated}/sayso.fish" DESTINATION "${share}/fish/vendor_completions.d")
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};sayso;Unspecified;/")
set(CPACK_PACKAGE_CONTACT "The sayso authors <sayso@example.org>" CACHE STRING
    "The maintainer that the Debian package names")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "show on whose say-so a news story rests")
set(CPACK_PACKAGE_DESCRIPTION
    "Finds who said what in news articles, whether they are named, and who confirmed,
denied or would not comment. Holds the program, the C library and its header.")
set(CPACK_PRE_BUILD_SCRIPTS "${PROJECT_SOURCE_DIR}/cmake/debian.cmake")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION text)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libsqlite3-0 (>= 3.35)")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS poppler-utils)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
include(CPack)
