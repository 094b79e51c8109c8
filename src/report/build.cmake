# The reports carry their style sheets and their script inside them.
foreach(file theme.css story.css audit.css report.js patterns.svg)
  string(MAKE_C_IDENTIFIER "sy_${file}" symbol)
  sayso_embed(sayso_objects ${symbol} "${PROJECT_SOURCE_DIR}/web/report/${file}")
endforeach()

# A report's content security policy lets only this script run, and names it by its SHA-256 in
# base 64. Three hexadecimal digits make two such characters; the last digit is padded.
function(sayso_write_script_hash script header)
  file(SHA256 "${script}" hex)
  set(alphabet "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/")
  set(hash "")
  foreach(at RANGE 0 63 3)
    string(SUBSTRING "${hex}00" ${at} 3 digits)
    foreach(half "/ 64" "% 64")
      math(EXPR index "0x${digits} ${half}")
      string(SUBSTRING "${alphabet}" ${index} 1 character)
      string(APPEND hash "${character}")
    endforeach()
  endforeach()
  string(SUBSTRING "${hash}" 0 43 hash)
  file(CONFIGURE OUTPUT "${header}" CONTENT "#define SY_REPORT_SCRIPT_HASH \"${hash}=\"\n")
endfunction()
sayso_write_script_hash("${PROJECT_SOURCE_DIR}/web/report/report.js"
                        "${PROJECT_BINARY_DIR}/generated/report_script_hash.h")
