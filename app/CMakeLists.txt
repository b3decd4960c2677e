find_package(CLI11 REQUIRED)

add_executable(jitlens)
jitlens_add_folders(jitlens .)
target_link_libraries(jitlens PRIVATE ui CLI11::CLI11)
target_precompile_headers(jitlens PRIVATE ${JITLENS_STANDARD_HEADERS} <CLI/CLI.hpp>)
# Nothing here is hot, and CLI11 is slow to optimise.
target_compile_options(jitlens PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
