#pragma once

#include <string>
#include <string_view>

namespace jitlens::test {

/// The class path of a program in tests/data/workloads, such as "Tour", which is compiled on first use.
std::string workloadClassPath(std::string_view name);

} // namespace jitlens::test
