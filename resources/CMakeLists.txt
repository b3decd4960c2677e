# The program finds its data at ../share/jitlens from its own folder, in a build as in an installation.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/../share)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/../share/jitlens SYMBOLIC)
