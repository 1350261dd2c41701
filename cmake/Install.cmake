# What `cmake --install` and `cpack` deliver.

# The installed library is shared, so that it can show the lode_ names and hide the rest.
add_library(shared_library SHARED $<TARGET_OBJECTS:liblode>)
set(exports ${CMAKE_CURRENT_LIST_DIR}/exports.map)
target_link_libraries(shared_library PRIVATE liblode)
target_link_options(shared_library PRIVATE LINKER:--version-script=${exports})
set_target_properties(shared_library PROPERTIES OUTPUT_NAME lode LINK_DEPENDS ${exports}
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

install(TARGETS lode shared_library)
install(DIRECTORY include/lode TYPE INCLUDE)
install(DIRECTORY samples/ DESTINATION ${LODE_SAMPLES_DIR})
install(FILES README.md CHANGELOG.md TYPE DOC OPTIONAL)

file(RELATIVE_PATH include_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/lode.pc.in lode.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/lode.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(FILES cmake/completions/lode.bash RENAME lode
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES cmake/completions/lode.zsh RENAME _lode
  DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
install(FILES cmake/completions/lode.fish
  DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)

find_program(LOWDOWN lowdown)
if(LOWDOWN)
  file(GLOB page_sources CONFIGURE_DEPENDS man/*.md)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/man)
  set(page_style ${CMAKE_CURRENT_LIST_DIR}/man_style.sed)
  foreach(source IN LISTS page_sources)
    get_filename_component(name ${source} NAME_WLE)
    string(REGEX MATCH "[0-9]$" section ${name})
    set(page ${PROJECT_BINARY_DIR}/man/${name})
    add_custom_command(OUTPUT ${page} DEPENDS ${source} ${page_style} VERBATIM
      COMMAND ${LOWDOWN} -s -Tman --out-no-smarty --parse-no-super
        -M "source=lode ${PROJECT_VERSION}" -o ${page}.roff ${source}
      COMMAND sed -f ${page_style} ${page}.roff > ${page})
    install(FILES ${page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man${section})
    list(APPEND pages ${page})
  endforeach()
  add_custom_target(manual ALL DEPENDS ${pages})
else()
  message(WARNING "lowdown is missing, so the manual is installed as Markdown, not as man pages")
  install(DIRECTORY man/ TYPE DOC)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The lode project")
set(CPACK_PACKAGE_DESCRIPTION "lode finds the substructures that recur in molecules, treebanks,
control-flow graphs and other collections of graphs or trees. It is a
terminal explorer, a batch miner and a C library.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Graphviz's layouts are plug-ins, and pictures need a font: the linker sees neither.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "graphviz, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS xdg-utils)
include(CPack)
