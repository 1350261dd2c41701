# RDKit reads SMILES and SDF. Linking it would add about 5 ms and 9 MB to every run, so its adapter
# is a module that src/read/molecules.c loads on first use.
option(LODE_MOLECULES "Read SMILES and SDF, if RDKit is found" ON)
set(rdkit_found ${LODE_MOLECULES})
find_path(RDKIT_INCLUDE_DIR GraphMol/RWMol.h PATH_SUFFIXES rdkit)
foreach(part FileParsers SmilesParse GraphMol RDGeneral)
  find_library(RDKIT_${part}_LIBRARY RDKit${part})
  list(APPEND rdkit_libraries ${RDKIT_${part}_LIBRARY})
  if(NOT RDKIT_${part}_LIBRARY OR NOT RDKIT_INCLUDE_DIR)
    set(rdkit_found OFF)
  endif()
endforeach()

set(module_folder ${CMAKE_INSTALL_FULL_LIBDIR}/lode)
file(RELATIVE_PATH module_from_program ${CMAKE_INSTALL_FULL_BINDIR} ${module_folder})
set_property(SOURCE src/read/molecules.c APPEND PROPERTY COMPILE_DEFINITIONS
  LODE_MODULE_FOLDER="${module_folder}" LODE_MODULE_FROM_PROGRAM="${module_from_program}")
target_link_libraries(liblode PUBLIC ${CMAKE_DL_LIBS})

if(NOT rdkit_found)
  message(STATUS "Building without RDKit (librdkit-dev): lode will not read SMILES or SDF")
  return()
endif()

enable_language(CXX)
add_library(lode-rdkit MODULE src/read/rdkit/adapter.cpp)
set_target_properties(lode-rdkit PROPERTIES PREFIX "" CXX_STANDARD 17
  INSTALL_RPATH_USE_LINK_PATH ON)
target_include_directories(lode-rdkit PRIVATE src)
target_include_directories(lode-rdkit SYSTEM PRIVATE ${RDKIT_INCLUDE_DIR})
target_link_libraries(lode-rdkit PRIVATE ${rdkit_libraries})
install(TARGETS lode-rdkit LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/lode)

# A program in the build tree looks beside itself.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
file(CREATE_LINK ../lode-rdkit.so ${PROJECT_BINARY_DIR}/tests/lode-rdkit.so SYMBOLIC)
add_library(with_rdkit INTERFACE)
add_dependencies(with_rdkit lode-rdkit)
target_compile_definitions(with_rdkit INTERFACE LODE_WITH_RDKIT)
target_link_libraries(liblode INTERFACE with_rdkit)

if(LODE_SANITIZE MATCHES address)
  target_compile_definitions(lode-rdkit PRIVATE LODE_CHECKS_LEAKS)
endif()
# A C program's sanitizer runtime lacks the check of virtual calls, and can follow exceptions only
# if the C++ library is there from the start.
if(LODE_SANITIZE)
  target_compile_options(lode-rdkit PRIVATE -fno-sanitize=vptr
    $<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=function>)
  target_link_libraries(with_rdkit INTERFACE -Wl,--push-state,--no-as-needed,-lstdc++,--pop-state)
endif()
