# What `cmake --install` lays out, beside the library, and the packages that `cpack` makes of it.
install(TARGETS mdpc age-plugin-mdpc mdpc-virtual-board)
install(DIRECTORY man/ DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 FILES_MATCHING PATTERN *.1)
install(DIRECTORY man/ DESTINATION ${CMAKE_INSTALL_MANDIR}/man5 FILES_MATCHING PATTERN *.5)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(FILES embedded/60-mdpc.rules DESTINATION lib/udev/rules.d)

install(FILES completions/mdpc.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME mdpc)
install(FILES completions/mdpc.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
# Debian's zsh searches site-functions only under /usr/local, and vendor-completions only under /usr.
install(FILES completions/_mdpc DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
install(FILES completions/_mdpc DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)

set(CPACK_GENERATOR DEB)
if(MDPC_STATIC)
  list(APPEND CPACK_GENERATOR TGZ)
endif()
set(CPACK_PACKAGE_FILE_NAME mdpc-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The mdpc project")
set(CPACK_PACKAGE_DESCRIPTION
  "mdpc encrypts files against quantum computers, to public keys or a passphrase.\nThe code has had no outside audit.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION utils)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
include(CPack)
