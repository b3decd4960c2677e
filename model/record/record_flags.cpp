#include "record/record_flags.h"

#include "readers/input/text.h"

#include <jitlens/model/error.h>

#include <absl/strings/str_join.h>
#include <absl/strings/str_replace.h>

namespace jitlens {
namespace {

/// Whether the command asks the JVM to print something, which -XX:-DisplayVMOutput would hide.
bool wantsVmOutput(const JavaCommand& command) {
    return std::ranges::any_of(command.options, [](const std::string& option) {
        const bool unifiedLogging = option.starts_with("-XX:+PrintGC");
        return (option.starts_with("-XX:+Print") && !unifiedLogging) || option.starts_with("-XX:+Trace") ||
               option == "-XX:+CITime" || option == "-XX:+DisplayVMOutput" ||
               (option.starts_with("-XX:CompileCommand=") && (contains(option, "print") || contains(option, "Print")));
    });
}

void addCompilationLog(const JavaCommand& command, const std::filesystem::path& folder, RecordFlags& result) {
    result.flags.insert(result.flags.end(), {"-XX:+UnlockDiagnosticVMOptions", "-XX:+LogCompilation"});
    if (const std::optional<std::string> own = command.valueOf("-XX:LogFile=")) {
        result.ownLogs.push_back(*own);
    } else if (command.valueOf("-XX:+LogCompilation") || command.valueOf("-XX:+LogVMOutput")) {
        result.ownLogs.emplace_back("hotspot_%p.log");
    } else {
        // With the process id in the name, a JVM that hands its options on to another loses nothing.
        result.flags.push_back("-XX:LogFile=" + (folder / "hotspot-%p.log").string());
    }
}

/// MemStat and machine code are VM output, which goes to the log and, unless all of it is hidden, to standard output.
void addVmOutput(const JvmTraits& jvm, const JavaCommand& command, const std::vector<std::string>& compileCommands,
                 RecordFlags& result) {
    constexpr int firstWithOwnHexDump = 13;
    constexpr int firstWithNodeCounts = 25;
    std::vector<std::string> commands = compileCommands;
    const bool wanted = wantsVmOutput(command);
    if (wanted && !commands.empty()) {
        result.notes.emplace_back("what the command asks the JVM to print is in the log, not on standard output");
    }
    if (jvm.version >= firstWithNodeCounts && !jvm.usesGraal) {
        if (wanted && commands.empty()) {
            result.notes.emplace_back("node counts are not recorded: they would mix with what the command asks the JVM "
                                      "to print; to have both, add -XX:CompileCommand=MemStat,*.*,print");
        } else {
            commands.emplace_back("-XX:CompileCommand=MemStat,*.*,print");
        }
    }
    if (!compileCommands.empty()) {
        // Without it only calls and safepoints name their bytecode.
        result.flags.emplace_back("-XX:+DebugNonSafepoints");
        if (jvm.version < firstWithOwnHexDump) {
            result.notes.emplace_back("this JDK prints machine code only if it has the hsdis library");
        } else {
            // Its warning that there is no hsdis would go to standard output.
            result.flags.emplace_back("-Xlog:os=error");
        }
    }
    if (!commands.empty()) {
        result.hidesVmOutput = true;
        result.flags.insert(result.flags.end(), {"-XX:-DisplayVMOutput", "-XX:CompileCommand=quiet"});
        result.flags.insert(result.flags.end(), commands.begin(), commands.end());
    }
}

void addGraalMetrics(const JvmTraits& jvm, const JavaCommand& command, const std::filesystem::path& folder,
                     bool manyProcesses, RecordFlags& result) {
    constexpr int firstWithNewPrefix = 22;
    constexpr int firstWithProcessIds = 25;
    if (manyProcesses && jvm.version < firstWithProcessIds) {
        result.notes.emplace_back("Graal's metrics are left out: this version cannot write a file for each process");
        return;
    }
    const auto own = [&](const std::string& option) {
        const std::optional<std::string> value = command.valueOf("-Djdk.graal." + option + '=');
        return value ? value : command.valueOf("-Dgraal." + option + '=');
    };
    const auto set = [&](const std::string& option, const std::string& value) {
        if (!own(option)) {
            result.flags.push_back((jvm.version >= firstWithNewPrefix ? "-Djdk.graal." : "-Dgraal.") + option + '=' +
                                   value);
        }
    };
    const auto setFile = [&](const std::string& option, const std::string& name) {
        set(option, (folder / (name + (manyProcesses ? "-%p.csv" : ".csv"))).string());
        if (own(option)) {
            result.ownLogs.push_back(*own(option));
        }
    };
    if (jvm.version == 9) {
        set("Count", "");
        set("MethodMeter", "");
        set("GlobalMetricsInterceptedByMethodMetrics", "Timers,Counters,MemUseTrackers");
        setFile("MethodMeterFile", "graal-metrics");
        setFile("DebugValueFile", "graal-totals");
        return;
    }
    set("Counters", "");
    set("Timers", "");
    setFile("MetricsFile", "graal-metrics");
    setFile("AggregatedMetricsFile", "graal-totals");
}

std::string gcLogFlag(const std::filesystem::path& folder) {
    const std::filesystem::path file = folder / "gc-%p.log";
    const std::string quote = contains(file.relative_path().string(), ":") ? "\"" : "";
    return "-Xlog:gc*,gc+refine*=debug:file=" + quote + file.string() + quote +
           ":uptime,pid,tid,level,tags:filecount=0";
}

/// The flags as one argument for a POSIX shell, to be split again at blanks outside double quotes.
std::string asShellWord(const std::vector<std::string>& flags) {
    const std::string joined = absl::StrJoin(flags, " ", [](std::string* out, const std::string& flag) {
        *out += contains(flag, " ") ? '"' + flag + '"' : flag;
    });
    return '\'' + absl::StrReplaceAll(joined, {{"'", R"('\'')"}}) + '\'';
}

} // namespace

RecordFlags recordFlags(const JvmTraits& jvm, const JavaCommand& command, const std::filesystem::path& folder,
                        const std::vector<std::string>& compileCommands, bool manyProcesses) {
    constexpr int firstWithUnifiedLogging = 9;
    RecordFlags result;
    addCompilationLog(command, folder, result);
    addVmOutput(jvm, command, compileCommands, result);
    if (jvm.usesGraal) {
        addGraalMetrics(jvm, command, folder, manyProcesses, result);
    }
    if (jvm.usesG1 && jvm.version >= firstWithUnifiedLogging) {
        result.flags.push_back(gcLogFlag(folder));
    }
    return result;
}

std::string assemblyCommand(std::string_view pattern) {
    if (pattern.empty() || pattern.find_first_of(" ,\t\r\n") != std::string_view::npos) {
        throw UsageError("a pattern of methods has no blanks or commas; write it as java.util.HashMap::put*");
    }
    // The JVM takes "java.util.HashMap::put" and "java/util/HashMap.put", but not the mixture that tables show.
    std::string methods(pattern);
    if (!contains(pattern, "::") && !contains(pattern, "/")) {
        const std::size_t dot = methods.rfind('.');
        methods = dot == std::string::npos ? methods + "::*" : methods.replace(dot, 1, "::");
    }
    return "-XX:CompileCommand=print," + methods;
}

std::string describeFlags(Launcher launcher, const std::vector<std::string>& flags) {
    switch (launcher) {
    case Launcher::Maven:
        // -DargLine would be ignored where the POM configures argLine, and would replace it where that is a property.
        return "Add this to the mvn command. It adds to the argLine of the JVMs that Surefire starts; for Failsafe's, "
               "the\n"
               "property is maven.failsafe.debug:\n\n    -Dmaven.surefire.debug=" +
               asShellWord(flags) + '\n';
    case Launcher::Jmh:
        // Each of JMH's three options replaces its namesake in @Fork, and benchmarks set this one least.
        return "Add this to JMH's arguments, for each fork. If a benchmark's @Fork sets jvmArgsPrepend, use "
               "-jvmArgsAppend:"
               "\n\n    -jvmArgsPrepend " +
               asShellWord(flags) + '\n';
    case Launcher::Script:
        return "Set this variable, for every JVM that the command starts:\n\n    JAVA_TOOL_OPTIONS=" +
               asShellWord(flags) + '\n';
    case Launcher::Gradle: break;
    }
    const std::string list = absl::StrJoin(flags, ",\n", [](std::string* out, const std::string& flag) {
        *out += "        \"" + absl::StrReplaceAll(flag, {{"\\", "\\\\"}, {"\"", "\\\""}, {"$", "\\$"}}) + '"';
    });
    return "Add this to the Test or JavaExec task in build.gradle or build.gradle.kts:\n\n    jvmArgs(\n" + list +
           ")\n";
}

} // namespace jitlens
