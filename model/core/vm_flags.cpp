#include <jitlens/model/vm_flags.h>

#include "readers/input/text.h"

#include <algorithm>
#include <array>
#include <cctype>

namespace jitlens {
namespace {

bool isNameCharacter(char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_';
}

bool isFlagName(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, isNameCharacter);
}

/// "325", "-1", "0.1", "2500k", "0x1000".
bool isFlagNumber(std::string_view text) {
    takePrefix(text, "-");
    const std::size_t end = text.find_first_not_of(takePrefix(text, "0x") ? "0123456789abcdefABCDEF" : "0123456789.,");
    return !text.empty() && end != 0 &&
           (end == std::string_view::npos || (end + 1 == text.size() && contains("kKmMgGtT", text.substr(end))));
}

std::string_view lastPathComponent(std::string_view path) {
    return path.substr(path.find_last_of("/\\") + 1);
}

bool startsWithAny(std::string_view text, std::initializer_list<std::string_view> prefixes) {
    return std::ranges::any_of(prefixes, [text](std::string_view prefix) { return text.starts_with(prefix); });
}

/// The JVM joins its arguments with spaces and quotes nothing, so a value with spaces runs on to the next option.
std::vector<std::string_view> splitOptions(std::string_view arguments) {
    std::vector<std::string_view> options;
    for (std::string_view word = takeWord(arguments); !word.empty(); word = takeWord(arguments)) {
        // A program that embeds a JVM gives it these three hooks as options.
        const bool isHook = word == "exit" || word == "abort" || word == "vfprintf";
        if ((word.starts_with('-') && word.size() > 1) || isHook || options.empty()) {
            options.push_back(word);
        } else {
            options.back() = {options.back().data(), word.data() + word.size()};
        }
    }
    return options;
}

/// Whether words follow an option that has no text for a value, as in "-jar a.jar" or "-Xmx1g Main". The JVM is never
/// given such words, so they are from a command.
bool isCommandPiece(std::string_view option) {
    std::string_view first = takeWord(option);
    takePrefix(first, "-XX:");
    const std::size_t mark = first.find_first_of(":=");
    return !option.empty() && (mark == std::string_view::npos || (!first.starts_with("-D") && first[mark] == '=' &&
                                                                  isFlagNumber(first.substr(mark + 1))));
}

/// Without what can be told to belong to the command of an option such as -XX:OnError.
std::vector<std::string_view> withoutCommands(const std::vector<std::string_view>& options) {
    std::vector<std::string_view> kept;
    std::optional<std::size_t> keptBeforeCommand;
    for (const std::string_view option : options) {
        if (option.starts_with("-XX:On") && option.substr(0, option.find('=')).ends_with("Error")) {
            keptBeforeCommand = kept.size();
        } else if (keptBeforeCommand && isCommandPiece(option)) {
            kept.resize(*keptBeforeCommand);
        } else {
            kept.push_back(option);
        }
    }
    return kept;
}

/// Empty for an option that is not known to be harmless.
std::string shareableForm(std::string_view option) {
    std::string_view value = option;
    std::string_view name = takeUntil(value, '=');
    if (startsWithAny(name, {"-Dgraal.", "-Djdk.graal."})) {
        // A path that ends in a separator, or a folder's own, would name a folder.
        const bool namesFolder = name.ends_with("Path") || name.ends_with("Dir") || name.ends_with("Directory");
        return namesFolder ? "" : std::string(name).append("=").append(lastPathComponent(value));
    }
    if (takePrefix(name, "-XX:")) {
        constexpr std::array<std::string_view, 9> wordValued = {
            "CompileCommand",       "CompileOnly",      "CompilationMode",
            "DisableIntrinsic",     "ControlIntrinsic", "NativeMemoryTracking",
            "PrintAssemblyOptions", "ShenandoahGCMode", "ShenandoahGCHeuristics"};
        const bool isSwitch = (takePrefix(name, "+") || takePrefix(name, "-")) && option.ends_with(name);
        const bool isText = name.ends_with("File") || name.ends_with("Path");
        const bool harmless = isSwitch || (isFlagNumber(value) && !isText) || std::ranges::count(wordValued, name) > 0;
        return isFlagName(name) && harmless ? std::string(option) : "";
    }
    constexpr std::array<std::string_view, 12> modes = {"-Xbatch",     "-Xcomp",     "-Xint",        "-Xmixed",
                                                        "-server",     "-client",    "-ea",          "-esa",
                                                        "-Xshare:off", "-Xshare:on", "-Xshare:auto", "-Xnoclassgc"};
    const bool isSize = startsWithAny(option, {"-Xmx", "-Xms", "-Xmn", "-Xss"}) && isFlagNumber(option.substr(4));
    return isSize || std::ranges::count(modes, option) > 0 ? std::string(option) : "";
}

} // namespace

std::vector<std::string> tuningFlags(std::string_view jvmArguments) {
    std::vector<std::string> flags;
    for (const std::string_view option : withoutCommands(splitOptions(jvmArguments))) {
        if (std::string flag = shareableForm(option); !flag.empty()) {
            flags.push_back(std::move(flag));
        }
    }
    return flags;
}

std::string mainClassOf(std::string_view javaCommand) {
    javaCommand = trimmed(javaCommand);
    std::string_view rest = javaCommand;
    const std::string_view first = takeWord(rest);
    const std::string_view name = lastPathComponent(first);
    const auto isProgramFile = [](std::string_view text) {
        return text.ends_with(".jar") || text.ends_with(".war") || text.ends_with(".java");
    };
    // Without a separator it is a class, unless a relative path has a space in its first folder's name.
    std::string_view afterFirst = rest;
    const std::string_view second = takeWord(afterFirst);
    const bool mayBeFolder = !contains(first, ".") && second.ends_with(".jar") && second != lastPathComponent(second) &&
                             !startsWithAny(second, {"/", ".", "-"}) && !contains(second, ":");
    const bool isModule = std::ranges::count(first, '/') == 1 && !first.starts_with('/') && contains(name, ".");
    if (isProgramFile(name) || isModule || (name == first && !mayBeFolder)) {
        return std::string(name);
    }
    // The path has spaces in it, so only a file's ending shows where it stops.
    for (std::string_view word = takeWord(rest); !word.empty() && !word.starts_with('-'); word = takeWord(rest)) {
        if (isProgramFile(word)) {
            return std::string(lastPathComponent(word));
        }
    }
    return {};
}

std::optional<std::string_view> flagValue(const Run& run, std::string_view name) {
    std::optional<std::string_view> found;
    for (const VmFlag& flag : run.flags) {
        std::string_view text = run.strings[flag.text];
        if (!takePrefix(text, "-XX:") && !takePrefix(text, "-D")) {
            continue;
        }
        if ((text.starts_with('+') || text.starts_with('-')) && text.substr(1) == name) {
            found = text.starts_with('+') ? "true" : "false";
        } else if (takeUntil(text, '=') == name) {
            found = text;
        }
    }
    return found;
}

MaybeInt jdkFeatureVersion(const Run& run) {
    std::string_view version = run.strings[run.vm.version];
    const MaybeInt major = takeInteger(version);
    if (major == 1 && takePrefix(version, ".")) {
        return takeInteger(version);
    }
    // Up to JDK 8 the VM had a version of its own, "25.472-b08", with a build and no "+".
    if (major && *major >= 11 && *major <= 25 && contains(version, "-b") && !contains(version, "+")) {
        return *major == 25 ? 8 : *major >= 21 ? 7 : 6;
    }
    return major;
}

} // namespace jitlens
