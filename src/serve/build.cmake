# Only the program serves, so the library does not need CivetWeb.
find_path(CIVETWEB_INCLUDE_DIR civetweb.h REQUIRED)
find_library(CIVETWEB_LIBRARY civetweb REQUIRED)
target_include_directories(sayso SYSTEM PRIVATE "${CIVETWEB_INCLUDE_DIR}")
target_link_libraries(sayso PRIVATE "${CIVETWEB_LIBRARY}" Threads::Threads)

# Every file under web/ is built in, and served at its own path.
set(web "${PROJECT_SOURCE_DIR}/web")
file(GLOB_RECURSE web_files CONFIGURE_DEPENDS
     "${web}/*.html" "${web}/*.css" "${web}/*.js" "${web}/*.svg")
set(web_paths "")
foreach(file IN LISTS web_files)
  file(RELATIVE_PATH path "${web}" "${file}")
  string(APPEND web_paths "\"/${path}\",\n")
endforeach()
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/serve_web_paths.h" CONTENT "${web_paths}")
sayso_embed(sayso serve_web_files ${web_files})
