pkg_check_modules(CJSON REQUIRED IMPORTED_TARGET GLOBAL libcjson)
pkg_check_modules(DEFLATE REQUIRED IMPORTED_TARGET GLOBAL libdeflate)

mm_sources(sources .)
mm_part(export ${sources})
target_link_libraries(mm_export PRIVATE PkgConfig::CJSON PkgConfig::DEFLATE)
