cmake_minimum_required(VERSION 3.18)
project(lode VERSION 0.1.0 LANGUAGES C
  DESCRIPTION "Explorer and miner for frequent patterns in graphs and trees")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
option(LODE_WERROR "Treat warnings as errors" OFF)
option(LODE_FUZZ "Build the libFuzzer targets, with clang; see tests/fuzz/run" OFF)
set(LODE_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
include(GNUInstallDirs)
include(CTest)

add_compile_definitions(_GNU_SOURCE LODE_VERSION="${PROJECT_VERSION}")
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wformat=2
  -Wvla "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>")
if(LODE_WERROR)
  add_compile_options(-Werror)
endif()
if(LODE_SANITIZE)
  add_compile_options(-fsanitize=${LODE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${LODE_SANITIZE})
endif()
if(LODE_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET glib-2.0>=2.68 libarchive zlib jansson>=2.11
  expat>=2.4)
# On its own, or a Graphviz outside the system's folders would give the headers but not the libraries.
pkg_check_modules(GRAPHVIZ REQUIRED IMPORTED_TARGET libcgraph libgvc)
pkg_check_modules(CURSES REQUIRED IMPORTED_TARGET ncursesw)
find_library(CSV_LIBRARY csv REQUIRED)

# Sets `out` to the C files under the given folders of src/.
function(lode_sources out)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/src/)
  list(TRANSFORM ARGN APPEND /*.c)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${ARGN})
  set(${out} ${files} PARENT_SCOPE)
endfunction()

lode_sources(library_sources model read notation filter match mine store explain draw write)
add_library(liblode STATIC ${library_sources})
set_target_properties(liblode PROPERTIES OUTPUT_NAME lode POSITION_INDEPENDENT_CODE ON)
# The same objects make the shared library, and must lose no inlining by it.
target_compile_options(liblode PRIVATE -fno-semantic-interposition)
target_include_directories(liblode PUBLIC include src)
target_link_libraries(liblode PUBLIC
  PkgConfig::GRAPHVIZ PkgConfig::LIBRARIES ${CSV_LIBRARY} Threads::Threads m)
include(cmake/Molecules.cmake OPTIONAL)

# The program less its main(), so that tests can link it.
lode_sources(program_sources explorer tui cli)
list(FILTER program_sources EXCLUDE REGEX /main\\.c$)
add_library(program STATIC ${program_sources})
target_link_libraries(program PUBLIC liblode PkgConfig::CURSES)

add_executable(lode src/cli/main.c)
target_link_libraries(lode PRIVATE program)

# The program finds its samples from its own place, in the build tree and once installed.
set(LODE_SAMPLES_DIR ${CMAKE_INSTALL_DATADIR}/lode/samples)
file(RELATIVE_PATH samples_from_bin
  ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/lode/samples)
set_source_files_properties(src/cli/command_explore.c PROPERTIES
  COMPILE_DEFINITIONS LODE_SAMPLES_FROM_BIN="${samples_from_bin}")
if(NOT PROJECT_BINARY_DIR STREQUAL PROJECT_SOURCE_DIR)
  file(RELATIVE_PATH samples_from_build ${PROJECT_BINARY_DIR} ${PROJECT_SOURCE_DIR}/samples)
  file(CREATE_LINK ${samples_from_build} ${PROJECT_BINARY_DIR}/samples SYMBOLIC)
endif()

include(cmake/Install.cmake)

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
