# What `cmake --install` and `cpack` give.
set(data ${CMAKE_INSTALL_DATADIR}/motionmachine)

include(libraries.cmake)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE ${PROJECT_SOURCE_DIR}/README.md TYPE DOC)

if(MM_PARTS STREQUAL "all")
  install(TARGETS mm mmplay)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC PATTERN "remake*" EXCLUDE)

  # Side by side, since the programs name their assets by relative paths.
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/programs DESTINATION ${data}
    PATTERN CMakeLists.txt EXCLUDE PATTERN "*.mmb" EXCLUDE)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/assets DESTINATION ${data}
    FILES_MATCHING REGEX "\\.(png|jpg|obj|mtl|glb)$" PATTERN recipes EXCLUDE)

  # What `mm export` makes an .html file from. They are there once `./dev web` has run.
  install(FILES ${PROJECT_BINARY_DIR}/web/player.html DESTINATION ${data}/web OPTIONAL)
  install(FILES ${PROJECT_BINARY_DIR}/web/engine/font.ttf DESTINATION ${data}/web/engine OPTIONAL)

  foreach(command mm mmplay)
    install(FILES completion.bash RENAME ${command}
      DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
  endforeach()

  # The manual page is made from the help of a command that this machine can run.
  if(NOT CMAKE_CROSSCOMPILING)
    add_custom_command(OUTPUT mm.1
      COMMAND ${CMAKE_COMMAND} -DMM=$<TARGET_FILE:mm> -DVERSION=${PROJECT_VERSION}
        -P ${CMAKE_CURRENT_SOURCE_DIR}/manual.cmake
      DEPENDS mm manual.cmake mm.1.in VERBATIM)
    add_custom_target(manual ALL DEPENDS mm.1)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/mm.1 mmplay.1
      DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  endif()

  add_subdirectory(editors)

  set(CPACK_DEBIAN_PACKAGE_DEPENDS libgl1-mesa-dri)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS ffmpeg)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Motion Machine authors")
set(CPACK_PACKAGE_DESCRIPTION "A small language over a matrix stack, with its viewer and libraries.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
