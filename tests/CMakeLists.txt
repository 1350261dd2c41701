pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
if(NOT CMOCKA_FOUND)
  message(WARNING "cmocka is missing, so the tests are not built")
  return()
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC program PkgConfig::CMOCKA)
target_compile_definitions(test_support PUBLIC
  LODE_PROGRAM="$<TARGET_FILE:lode>" LODE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# Each test_*.c is one cmocka program.
file(GLOB test_sources CONFIGURE_DEPENDS unit/test_*.c terminal/test_*.c)
foreach(source IN LISTS test_sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  add_dependencies(${name} lode)
  add_test(NAME ${name} COMMAND ${name})
  # GLib's slice allocator hides leaks and locks from the sanitizers.
  set_tests_properties(${name} PROPERTIES TIMEOUT 300 ENVIRONMENT G_SLICE=always-malloc)
endforeach()

if(NOT LODE_SANITIZE)
  add_test(NAME installed COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/installed.sh
    ${CMAKE_COMMAND} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR} ${CMAKE_C_COMPILER})
endif()

add_subdirectory(fuzz)
