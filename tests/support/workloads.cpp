#include "workloads.h"

#include "support.h"

namespace jitlens::test {

std::string workloadClassPath(std::string_view name) {
    static const TempFolder classes;
    const std::string file(name);
    if (!std::filesystem::exists(classes / (file + ".class"))) {
        const ProcessResult result = runProcess("javac", {"-J-XX:TieredStopAtLevel=1", "-d", classes.path().string(),
                                                          samplePath("workloads/" + file + ".java").string()});
        if (result.status != 0) {
            throw std::runtime_error("javac failed: " + result.err);
        }
    }
    return classes.path().string();
}

} // namespace jitlens::test
