#pragma once

#include <jitlens/model/record.h>

#include <array>

namespace jitlens {

/// In the order in which a JVM applies them; the last overrules the command line.
inline constexpr std::array optionVariables = {"JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"};

/// Whether the whole word matches the regular expression.
bool wordMatches(const char* pattern, std::string_view text);

/// A command line that starts a JVM.
struct JavaCommand {
    /// None if no argument names Java's launcher.
    static std::optional<JavaCommand> parse(const std::vector<std::string>& command,
                                            const std::filesystem::path& workingFolder);

    /// What follows the prefix in the last option that has it.
    std::optional<std::string> valueOf(std::string_view prefix) const;

    std::size_t javaIndex = 0;
    std::size_t optionsEnd = 0; ///< the index of the first argument that is not the JVM's
    std::string java;
    /// Those of the environment and of argument files too.
    std::vector<std::string> options;
    std::string main; ///< the class, jar, module or source file
};

} // namespace jitlens
