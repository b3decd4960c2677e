find_package(CLI11 REQUIRED)

add_library(app_common STATIC console.cpp options.cpp sides.cpp)
target_include_directories(app_common PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(app_common PUBLIC model CLI11::CLI11 Qt6::Core)
target_precompile_headers(app_common PRIVATE ${JITLENS_STANDARD_HEADERS} <CLI/CLI.hpp>)

# The commands that draw are a module that the program loads when it needs one of them. Qt's graphics libraries would
# cost every other command 5 ms and 10 MB.
add_library(app_graphical MODULE)
jitlens_add_folders(app_graphical graphical)
set_target_properties(app_graphical PROPERTIES OUTPUT_NAME jitlens-ui)
target_link_libraries(app_graphical PRIVATE app_common ui)
target_precompile_headers(app_graphical PRIVATE ${JITLENS_STANDARD_HEADERS} <CLI/CLI.hpp>)

add_executable(jitlens main.cpp compare_command.cpp record_command.cpp snapshot_command.cpp summary_command.cpp
  table_command.cpp trace_command.cpp)
target_link_libraries(jitlens PRIVATE app_common)
target_precompile_headers(jitlens PRIVATE ${JITLENS_STANDARD_HEADERS} <CLI/CLI.hpp>)
add_dependencies(jitlens app_graphical)

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # With the older tag, the program's search path also serves QLibrary.
  target_link_options(jitlens PRIVATE LINKER:--disable-new-dtags)
  target_link_options(app_graphical PRIVATE LINKER:-Bsymbolic-functions LINKER:--no-undefined)
endif()
foreach(target app_common app_graphical jitlens)
  # Nothing here is hot, and CLI11 is slow to optimise further.
  target_compile_options(${target} PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-Og>)
endforeach()
